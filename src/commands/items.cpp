// What any player can type to handle items.
#include "commands/player.hpp"
#include "wildkeep/catalog/phrases/gear.hpp"
#include "wildkeep/catalog/phrases/scenery.hpp"
#include "wildkeep/catalog/phrases/social.hpp"
#include "wildkeep/world/auto_walks.hpp"
#include "wildkeep/world/storages.hpp"

#include <algorithm>

namespace wildkeep::commands {

namespace {

/// How far `get all` goes, and for how many things.
constexpr Length gathering_range = 6 * metre;
constexpr std::size_t most_gathered = 50;

Result<Effect> inventory(Call& call) {
    const Catalog& catalog = *call.world.catalog;
    const std::vector<const Stack*> pack = usable(catalog, call.character().pack);
    std::vector<std::string> lines{phrase(catalog, "pack_holds", pack.size(), catalog.rules.player.pack_size)};
    for (const Stack* stack : pack) {
        std::string what = describe_stack(catalog, *stack);
        if (!stack->contents.empty() && !is_locked(catalog, *stack)) {
            what = phrase(catalog, {social_phrases, "trade_holding"}, what, list_briefly(catalog, stack->contents));
        }
        lines.push_back("  " + (stack->worn ? phrase(catalog, {gear_phrases, "marked_equipped"}, what) : what));
    }
    return join_lines(std::move(lines));
}

/// One action for each stack.
Plan plan_for_each(std::span<const NamedStack> stacks, const StackAction& action_for) {
    Plan plan{.keeps_going = stacks.size() > 1};
    std::ranges::transform(stacks, std::back_inserter(plan.steps), action_for);
    return plan;
}

/// Another of the same name, if that stack is worn.
ItemId spare_for(const Catalog& catalog, const std::vector<Stack>& pack, ItemId id) {
    const Stack& named = *std::ranges::find(pack, id, &Stack::id);
    const auto spare = std::ranges::find_if(pack, [&](const Stack& other) {
        return named.worn && !other.worn && other.item == named.item &&
               item_name(catalog, other) == item_name(catalog, named);
    });
    return spare != pack.end() ? spare->id : id;
}

/// A container can be used from a little further off than other things.
std::optional<action::Walk> walk_to_container(const Call& call, const GroundDrop& container) {
    return can_get_at(call.world, call.character(), container) ? std::nullopt : std::optional{approach(container)};
}

/// With no name, the one at hand or else the nearest in sight.
Result<const GroundDrop*> container_called(const Call& call, std::string_view name) {
    call.work += name.empty() ? work_of_sight(call.world, call.character().place) : 0;
    if (const GroundDrop* at_hand = name.empty() ? nearest_container(call.world, call.character()) : nullptr) {
        return at_hand;
    }
    const Result<const Body*> body =
        body_called(call, name, [&](const Body& one) { return is_container(call.world, one); });
    if (!body) {
        return refuse(*call.world.catalog, Code::not_found, "no_container");
    }
    return Entities::as<GroundDrop>(**body);
}

/// Fails if there are none.
Result<std::vector<NamedStack>> stacks_inside(const Catalog& catalog, const Stack& container, std::string_view what) {
    std::vector<NamedStack> stacks = TRY(stacks_called(catalog, container.contents, what));
    if (stacks.empty()) {
        const std::string name = sentence(std::string{item_name(catalog, container)});
        return Wanted{what}.name.empty()
                   ? refuse(catalog, Code::not_found, "container_empty", name)
                   : refuse(catalog, Code::not_found, {scenery_phrases, "not_inside"}, name, what);
    }
    return stacks;
}

Result<Plan> plan_taking(const World& world, EntityId id, std::string_view what) {
    const auto* container = world.entities.find<GroundDrop>(id);
    if (container == nullptr) {
        return refuse(*world.catalog, Code::not_found, "no_container");
    }
    const std::vector<NamedStack> stacks = TRY(stacks_inside(*world.catalog, container->stack, what));
    return plan_for_each(stacks, [&](const NamedStack& stack) { return action::Take{id, stack.id, stack.quantity}; });
}

/// What a container holds is not known until it has been opened.
Result<Effect> take_from(const Call& call, const GroundDrop& container, std::string_view what) {
    std::optional<action::Walk> walk = walk_to_container(call, container);
    if (!walk && container.stack.filled_at && !is_locked(*call.world.catalog, container.stack)) {
        const Plan plan = TRY(plan_taking(call.world, container.id, what));
        return plan.steps.size() == 1 ? Effect{call.intent(plan.steps.front())} : Effect{plan};
    }
    Plan plan{.steps = {action::Open{container.id}},
              .then = [id = container.id, wanted = std::string{what}](const World& world, const Character&) {
                  return plan_taking(world, id, wanted);
              }};
    if (walk) {
        plan.steps.insert(plan.steps.begin(), std::move(*walk));
    }
    return plan;
}

/// Lying about, and neither furniture nor another player's loot.
bool is_for_the_taking(const Call& call, const Body& body) {
    const auto* drop = Entities::as<GroundDrop>(body);
    return drop != nullptr && call.world.catalog->items.find(drop->stack.item)->movable &&
           !is_container(call.world, body) && !is_reserved_from(call.world, *drop, call.caller.character);
}

Result<Effect> get_all(const Call& call, const Wanted& wanted) {
    std::vector<const Body*> bodies = in_sight(call);
    std::erase_if(bodies, [&](const Body* body) {
        return !is_for_the_taking(call, *body) ||
               (wanted.name.empty() && !within(call.character().place.position, body->place.position, gathering_range));
    });
    call.work += work_of_names(bodies.size());
    bodies = bodies_called(call.world, bodies, wanted);
    if (bodies.empty()) {
        return refuse(*call.world.catalog, Code::not_found, "nothing_to_pick_up");
    }
    Plan plan{.keeps_going = true};
    for (const Body* body : std::span{bodies}.first(std::min(bodies.size(), most_gathered))) {
        plan.steps.emplace_back(approach(*body));
        plan.steps.emplace_back(action::Pickup{body->id});
    }
    return plan;
}

Result<Effect> get_one(const Call& call, std::string_view name) {
    const Catalog& catalog = *call.world.catalog;
    const auto is_drop = [](const Body& body) { return body.kind == EntityKind::drop; };
    if (name.empty()) {
        const Result<const Body*> nearest =
            body_called(call, "", [&](const Body& body) { return is_for_the_taking(call, body); });
        const bool has_any_in_reach =
            body_called(call, "", [&](const Body& body) {
                return is_drop(body) && in_reach(call.world, call.character().place, body.place);
            }).has_value();
        return nearest && !has_any_in_reach ? after_walking(call, approach(**nearest), action::Pickup{(*nearest)->id})
                                            : call.intent(action::Pickup{});
    }
    const Result<const Body*> drop = body_called(call, name, is_drop);
    if (drop) {
        return after_walking(call, approach(**drop), action::Pickup{(*drop)->id});
    }
    if (const Result<const Body*> other = body_called(call, name, [](const Body&) { return true; })) {
        const std::string what = sentence(std::string{display_name(call.world, **other)});
        return (*other)->kind == EntityKind::node
                   ? refuse(catalog, Code::forbidden, {scenery_phrases, "harvest_instead"}, what)
                   : refuse(catalog, Code::forbidden, "immovable", what);
    }
    if (const Arguments words{name, "N NAME..."}; words.has(1) && parse_integer(words.word(0))) {
        if (const Result<const Body*> pile = body_called(call, words.rest(1), is_drop)) {
            const bool is_all_of_it = parse_integer(words.word(0)) == Entities::as<GroundDrop>(**pile)->stack.quantity;
            return is_all_of_it ? Result<Effect>{after_walking(call, approach(**pile), action::Pickup{(*pile)->id})}
                                : refuse(catalog, Code::bad_request, {scenery_phrases, "whole_pile"});
        }
    }
    return std::unexpected{drop.error()};
}

Result<Effect> take_from_bag(const Call& call, ItemId bag, std::string_view what) {
    const auto plan_unstowing = [bag, wanted = std::string{what}](const World& world,
                                                                  const Character& self) -> Result<Plan> {
        const Catalog& catalog = *world.catalog;
        const auto held = std::ranges::find(self.pack, bag, &Stack::id);
        if (held == self.pack.end()) {
            return refuse(catalog, Code::not_found, "no_container");
        }
        const std::vector<NamedStack> stacks = TRY(stacks_inside(catalog, *held, wanted));
        return plan_for_each(stacks, [](const NamedStack& stack) { return action::Unstow{stack.id, stack.quantity}; });
    };
    call.work += work_of_names(std::ranges::find(call.character().pack, bag, &Stack::id)->contents.size());
    return Plan{.steps = {action::OpenBag{bag}}, .then = plan_unstowing};
}

Result<Effect> get(Call& call) {
    const std::string_view text = call.arguments.rest(0);
    if (const auto parts = split_at(text, "from")) {
        if (const Stack* bag = bag_meant(call, parts->second)) {
            return take_from_bag(call, bag->id, parts->first);
        }
        const Result<const GroundDrop*> container = container_called(call, parts->second);
        // It may be a "letter from home".
        if (container || !nearest_called(call, EntityKind::drop, text)) {
            const GroundDrop* one = TRY(container);
            return take_from(call, *one, parts->first);
        }
    }
    const Wanted wanted{text};
    return wanted.all ? get_all(call, wanted) : get_one(call, text);
}

Result<Effect> loot_container(Call& call) {
    const std::string_view text = call.arguments.rest(0);
    if (const auto parts = split_at(text, "from")) {
        if (const Result<const GroundDrop*> container = container_called(call, parts->second)) {
            return take_from(call, **container, parts->first);
        }
    }
    const GroundDrop* one = TRY(container_called(call, ""));
    return take_from(call, *one, text);
}

Result<Effect> put_away(Call& call) {
    std::string_view what = call.arguments.rest(0);
    std::string_view where;
    for (const std::string_view word : {"in", "into"}) {
        if (const auto parts = split_at(what, word); parts && where.empty()) {
            // It may be a "ship in a bottle".
            if (container_called(call, parts->second) || bag_called(call, parts->second) != nullptr ||
                !stack_called(call, call.character().pack, true)) {
                std::tie(what, where) = *parts;
            }
        }
    }
    if (const Stack* bag = bag_meant(call, where)) {
        return with_carried(call, what, std::nullopt,
                            [&](const NamedStack& stack) { return action::Stow{stack.id, bag->id, stack.quantity}; });
    }
    const GroundDrop* container = TRY(container_called(call, where));
    return with_carried(call, what, walk_to_container(call, *container),
                        [&](const NamedStack& stack) { return action::Put{container->id, stack.id, stack.quantity}; });
}

Result<Effect> drop(Call& call) {
    return with_carried(call, call.arguments.rest(0), std::nullopt,
                        [](const NamedStack& stack) { return action::Drop{stack.id, stack.quantity}; });
}

Result<Effect> use(Call& call) {
    const Result<NamedStack> carried = stack_called(call, call.character().pack, true);
    if (const WorldObject* object = carried ? nullptr : object_called(call, call.arguments.rest(0)).first) {
        return use_object(call, *object);
    }
    const NamedStack stack = TRY(carried);
    return call.intent(action::Use{stack.id});
}

Result<Effect> give_away(Call& call) {
    const std::string_view text = call.arguments.rest(0);
    const auto hand = [&](std::string_view what, const Body& recipient) {
        const action::Walk walk = approach(recipient);
        return with_carried(
            call, what, is_at_hand(call.world, call.character(), walk) ? std::nullopt : std::optional{walk},
            [&](const NamedStack& stack) { return action::Give{recipient.id, stack.id, stack.quantity}; });
    };
    if (const auto parts = split_at(text, "to")) {
        const Body* recipient = recipient_called(call, parts->second);
        return recipient != nullptr ? hand(parts->first, *recipient)
                                    : refuse(*call.world.catalog, Code::not_found, {scenery_phrases, "no_recipient"});
    }
    // With no "to", the player comes last or first, and only a whole name tells it from the item.
    if (const std::size_t gap = text.rfind(' '); gap != std::string_view::npos) {
        for (const auto& [what, whom] : {std::pair{text.substr(0, gap), text.substr(gap + 1)},
                                         std::pair{call.arguments.rest(1), call.arguments.word(0)}}) {
            const Body* recipient = recipient_called(call, whom);
            if (recipient != nullptr && lower_case(display_name(call.world, *recipient)) == lower_case(whom)) {
                return hand(what, *recipient);
            }
        }
    }
    return refuse(*call.world.catalog, Code::bad_request, {scenery_phrases, "give_to_whom"});
}

} // namespace

const Stack* bag_meant(const Call& call, std::string_view name) {
    const Result<const GroundDrop*> container = container_called(call, name);
    return container && can_get_at(call.world, call.character(), **container) ? nullptr : bag_called(call, name);
}

Effect for_each_stack(const Call& call, std::span<const NamedStack> stacks, const StackAction& action_for) {
    Plan plan = plan_for_each(stacks, action_for);
    return plan.steps.size() == 1 ? Effect{call.intent(plan.steps.front())} : Effect{std::move(plan)};
}

Result<Effect> with_carried(const Call& call, std::string_view what, std::optional<action::Walk> walk,
                            const StackAction& action_for) {
    const Catalog& catalog = *call.world.catalog;
    std::vector<NamedStack> stacks = TRY(stacks_called(catalog, call.character().pack, what));
    const Wanted wanted{what};
    if (stacks.empty()) {
        return wanted.name.empty() ? refuse(catalog, Code::not_found, {scenery_phrases, "nothing_carried"})
                                   : refuse(catalog, Code::not_found, "carries_none", what);
    }
    if (wanted.name == trimmed(what) && !wanted.id) { // "1.sword" and "#17" say which one.
        stacks.front().id = spare_for(catalog, call.character().pack, stacks.front().id);
    }
    Plan plan = plan_for_each(stacks, action_for);
    if (walk) {
        plan.steps.insert(plan.steps.begin(), std::move(*walk));
    }
    return plan.steps.size() == 1 ? Effect{call.intent(plan.steps.front())} : Effect{std::move(plan)};
}

const Body* recipient_called(const Call& call, std::string_view name) {
    const Wanted wanted{name};
    const std::string lowered = lower_case(name);
    std::vector<const Body*> begun;
    for (const Body* body : in_sight(call)) {
        if (body->kind != EntityKind::player) {
            continue;
        }
        const std::string own = lower_case(display_name(call.world, *body));
        if (own == lowered || (name.starts_with('#') && wanted.id == std::to_underlying(body->id))) {
            return body;
        }
        if (own.starts_with(lowered)) {
            begun.push_back(body);
        }
    }
    return begun.size() == 1 ? begun.front() : nullptr;
}

void add_item_commands(Table& table) {
    add_for_players(table, "inventory", "", "Lists your pack.", inventory, {"i", "inv"});
    add_for_players(table, "get", "[NAME...]",
                    "Picks up that item, the nearest or all; or takes it \"from\" a container or a bag.", get,
                    {"take", "g"});
    add_for_players(table, "drop", "[N] NAME...", "Drops a stack, N of it, or all.", drop);
    add_for_players(table, "give", "[N] NAME...", "Hands a stack, or N of it, \"to\" a player.", give_away);
    add_for_players(table, "use", "NAME...", "Uses an item in your pack, or else a lever or the like.", use,
                    {"eat", "drink", "quaff"});
    add_for_players(table, "loot", "[N] NAME...", "Takes from the nearest container.", loot_container);
    add_for_players(table, "put", "[N] NAME...", "Puts into the nearest container, or \"in\" a named one or a bag.",
                    put_away);
    add_gear_commands(table);
}

} // namespace wildkeep::commands

// Staff commands that act on one entity.
#include "commands/groups.hpp"
#include "wildkeep/world/record_json.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace wildkeep::commands {

namespace {

constexpr std::int64_t highest_level = 1'000'000;
constexpr std::size_t most_traits = 256;

Result<Effect> teleport(Call& call) {
    const Place& here = call.character().place;
    const auto space = look_up(call.world.catalog->spaces, "map or building",
                               call.arguments.has(2) ? call.arguments.word(2) : here.space.text());
    const Result<Vec> position = position_argument(call.arguments);
    if (!position || !space) {
        return std::unexpected{!position ? position.error() : space.error()};
    }
    const bool same_floor = !call.arguments.has(2) && (*space)->grid->at(cell_of(*position, here.level)).exists();
    return effect_of(level_argument(call.arguments, 3, same_floor ? here.level : 0), [&](std::int32_t level) {
        return order::Teleport{call.caller.character, {(*space)->id, *position, level}};
    });
}

/// The player that an argument names, or the caller if it was left out.
Result<EntityId> player_argument(const Call& call, std::size_t index) {
    if (!call.arguments.has(index)) {
        if (call.caller.character == EntityId::none) {
            return fail(Code::bad_request, "At the console, name the player.");
        }
        return call.caller.character;
    }
    for (const Character* character : call.world.entities.all<Character>()) {
        if (lower_case(character->name) == lower_case(call.arguments.word(index))) {
            return character->id;
        }
    }
    return fail(Code::not_found, "No player called {} is in the world.", call.arguments.word(index));
}

/// By id, or a player by name.
Result<const Actor*> actor_argument(const Call& call) {
    const Result<EntityId> id =
        parse_integer(call.arguments.word(0)) ? call.arguments.entity(0) : player_argument(call, 0);
    if (!id) {
        return std::unexpected{id.error()};
    }
    if (const auto* actor = call.world.entities.find<Actor>(*id)) {
        return actor;
    }
    return fail(Code::not_found, "There is no player or NPC with the id {}.", std::to_underlying(*id));
}

Result<Effect> give(Call& call) {
    const auto item = look_up(call.world.catalog->items, "item", call.arguments.word(0));
    const Result<std::int64_t> quantity = call.arguments.has(1) ? call.arguments.integer(1, 1, max_quantity) : 1;
    if (!item || !quantity) {
        return std::unexpected{!item ? item.error() : quantity.error()};
    }
    return effect_of(player_argument(call, 2), [&](EntityId target) {
        return order::Give{target, {(*item)->id, static_cast<std::int32_t>(*quantity)}};
    });
}

Result<Effect> spawn(Call& call) {
    return effect_of(look_up(call.world.catalog->mobiles, "mobile", call.arguments.word(0)),
                     [&](const MobileTemplate* mobile) { return order::Spawn{mobile->id, call.character().place}; });
}

Result<Effect> remove_entity(Call& call) {
    return effect_of(call.arguments.entity(0), [](EntityId target) { return order::Remove{target}; });
}

Result<Effect> kill_actor(Call& call) {
    return effect_of(actor_argument(call), [](const Actor* target) { return order::Kill{target->id}; });
}

Result<Effect> force_door(Call& call) {
    constexpr std::array<std::string_view, 4> verbs{"open", "close", "lock", "unlock"};
    const auto* verb = std::ranges::find(verbs, lower_case(call.arguments.word(0)));
    if (verb == verbs.end()) {
        return fail(Code::bad_request, "ACTION must be one of {}.", fmt::join(verbs, ", "));
    }
    return call.intent(
        action::WorkDoor{.verb = static_cast<action::WorkDoor::Verb>(verb - verbs.begin()), .master_key = true});
}

Result<Effect> set_level(Call& call) {
    return effect_of(actor_argument(call), [&](const Actor* target) {
        return effect_of(call.arguments.integer(1, 0, highest_level), [&](std::int64_t level) {
            return order::SetLevel{target->id, static_cast<std::int32_t>(level)};
        });
    });
}

Result<Effect> set_tag(Call& call, bool present) {
    return effect_of(actor_argument(call), [&](const Actor* target) -> Result<Effect> {
        if (present && target->tags.size() >= most_traits) {
            return fail(Code::bad_request, "It has {} tags already, which is the most.", most_traits);
        }
        return order::SetTag{target->id, std::string{call.arguments.word(1)}, present};
    });
}

std::optional<PropValue> prop_argument(const Arguments& arguments, std::size_t index) {
    const std::string_view typed = arguments.rest(index);
    if (typed.empty()) {
        return std::nullopt;
    }
    if (typed == "true" || typed == "false") {
        return typed == "true";
    }
    if (const std::optional<std::int64_t> whole = parse_integer(typed)) {
        return *whole;
    }
    if (const std::optional<double> number = parse_number(typed)) {
        return *number;
    }
    return std::string{arguments.has(index + 1) ? typed : arguments.word(index)};
}

Result<Effect> set_prop(Call& call) {
    return effect_of(actor_argument(call), [&](const Actor* target) -> Result<Effect> {
        order::SetProp set{target->id, std::string{call.arguments.word(1)}, prop_argument(call.arguments, 2)};
        if (set.value && target->props.size() >= most_traits && !target->props.contains(set.name)) {
            return fail(Code::bad_request, "It has {} props already, which is the most.", most_traits);
        }
        return set;
    });
}

std::string describe_actor(const World& world, const Actor& actor) {
    std::vector<std::string> lines{fmt::format("{} [{}] at {}", display_name(world, actor),
                                               std::to_underlying(actor.id), describe_place(actor.place)),
                                   fmt::format("level {}, health {}/{}", actor.level, actor.health, actor.max_health),
                                   fmt::format("tags: {}", to_json(tags_of(world, actor))),
                                   fmt::format("props: {}", to_json(props_of(world, actor)))};
    if (const auto* npc = Entities::as<Npc>(actor)) {
        lines.push_back(fmt::format("mobile {}, {}", npc->mobile, npc->thinks_at ? "awake" : "asleep"));
    } else {
        for (const Stack& stack : static_cast<const Character&>(actor).pack) {
            lines.push_back(fmt::format("  {} x {}{}", stack.quantity, stack.item,
                                        world.catalog->items.find(stack.item) != nullptr ? "" : " (dormant)"));
        }
    }
    return join_lines(std::move(lines));
}

Result<Effect> inspect(Call& call) {
    return effect_of(actor_argument(call), [&](const Actor* actor) { return describe_actor(call.world, *actor); });
}

} // namespace

void add_staff_commands(Table& table) {
    table.add(
        {".tp", "X Y [MAP] [LEVEL]", Role::builder, Needs::character, "Moves you; MAP may be a building.", teleport});
    table.add({".door", "ACTION", Role::builder, Needs::character,
               "Opens, closes, locks or unlocks the nearest door with no key.", force_door});
    table.add(
        {".give", "ITEM [N] [PLAYER]", Role::gm, Needs::nothing, "Makes items in your pack, or a player's.", give});
    table.add({".spawn", "MOBILE", Role::gm, Needs::character, "Places an NPC where you stand.", spawn});
    table.add({".remove", "ID", Role::gm, Needs::nothing, "Removes an NPC or a drop, with no loot.", remove_entity});
    table.add(
        {".kill", "ID", Role::gm, Needs::nothing, "Kills an NPC, which drops its loot, or a player.", kill_actor});
    table.add({".inspect", "[ID]", Role::gm, Needs::nothing, "Shows an NPC's or a player's state.", inspect});
    table.add({".level", "ID LEVEL", Role::gm, Needs::nothing, "Sets an NPC's or a player's level.", set_level});
    table.add(
        {".tag", "ID TAG", Role::gm, Needs::nothing, "Adds a tag.", [](Call& call) { return set_tag(call, true); }});
    table.add({".untag", "ID TAG", Role::gm, Needs::nothing, "Removes a tag that was added.",
               [](Call& call) { return set_tag(call, false); }});
    table.add({".prop", "ID NAME [VALUE...]", Role::gm, Needs::nothing, "Sets a prop, or with no value removes it.",
               set_prop});
}

} // namespace wildkeep::commands

#include "sim/containers/containers.hpp"

#include "sim/item_actions/item_actions.hpp"
#include "sim/items/inventory.hpp"
#include "sim/items/pack.hpp"
#include "wildkeep/catalog/modifiers.hpp"
#include "wildkeep/catalog/phrases/economy.hpp"
#include "wildkeep/sim/transaction.hpp"

#include <algorithm>

namespace wildkeep::sim {

namespace {

/// The container, if the character may use it now. Whether it is locked is left to the caller.
Result<GroundDrop*> container_at_hand(World& world, const Character& character, std::optional<EntityId> id) {
    const GroundDrop* found = id ? world.entities.find<GroundDrop>(*id) : nearest_container(world, character);
    if (found == nullptr || found->place.space != character.place.space ||
        container_rules(*world.catalog, found->stack) == nullptr) {
        return refuse(*world.catalog, Code::not_found, "no_container");
    }
    if (!can_get_at(world, character, *found)) {
        return refuse(*world.catalog, Code::too_far, "out_of_reach",
                      sentence(std::string{display_name(world, *found)}));
    }
    TRY(check_not_reserved(world, character, *found));
    TRY(check_can_save(world));
    return world.entities.find<GroundDrop>(found->id);
}

/// Rolls its loot into it, as far as there is room, if that has never been done or is due again. Returns whether it
/// did.
bool fill_if_due(World& world, Stack& chest, const Place& place, const Character& opener) {
    const Catalog& catalog = *world.catalog;
    const ContainerRules& rules = *container_rules(catalog, chest);
    if (chest.filled_at && !(rules.refill && world.now() >= *chest.filled_at + *rules.refill)) {
        return false;
    }
    chest.filled_at = world.now();
    const ItemTemplate& item = *catalog.items.find(chest.item);
    for (auto [amount, properties] :
         roll_items(catalog, item.loot, world.random.loot, chest_context(item, chest.properties))) {
        amount.quantity = room_in(catalog, chest.contents, rules.capacity,
                                  {.item = amount.item, .quantity = amount.quantity, .properties = properties});
        if (amount.quantity > 0) {
            stow_in(world, chest.contents, inside(chest, place),
                    make_stack(world, amount, {Cause::fill, opener.name, chest.item}, properties));
        }
    }
    return true;
}

/// Returns whether it was locked.
Result<bool> unlock_with_key(const Catalog& catalog, const Character& character, Stack& chest) {
    if (!is_locked(catalog, chest)) {
        return false;
    }
    if (std::ranges::count(character.pack, container_rules(catalog, chest)->key, &Stack::item) == 0) {
        return refuse(catalog, Code::locked, "is_locked", item_name(catalog, chest));
    }
    return chest.unlocked = true;
}

/// For a change in a Transaction. The bag stays where it is until the pack next gains or loses a stack.
Result<Stack*> open_bag(World& world, EntityId owner, ItemId id) {
    const Catalog& catalog = *world.catalog;
    TRY(check_can_save(world));
    Character& character = *world.entities.find<Character>(owner);
    const Portion found = TRY(find_portion(world, character.pack, id, std::nullopt));
    Stack& bag = character.pack[found.index];
    if (!is_bag(catalog, bag)) {
        return refuse(catalog, Code::forbidden, {economy_phrases, "bag_none"},
                      sentence(std::string{item_name(catalog, bag)}));
    }
    std::ignore = TRY(unlock_with_key(catalog, character, bag));
    fill_if_due(world, bag, character.place, character);
    pack_changed(world, character);
    world.events.emplace_back(event::PanelChanged{.character = owner, .panel = Panel::bag, .bag = id});
    return &bag;
}

std::string list_contents(const Catalog& catalog, const Stack& chest) {
    std::vector<std::string> names;
    for (const Stack* held : usable(catalog, chest.contents)) {
        names.push_back(describe_stack(catalog, *held));
    }
    const std::string name = sentence(std::string{item_name(catalog, chest)});
    return names.empty() ? phrase(catalog, "container_empty", name)
                         : phrase(catalog, "container_holds", name, fmt::format("{}", fmt::join(names, ", ")));
}

Result<GroundDrop*> unlocked_container_at_hand(World& world, Character& character, EntityId id) {
    Result<GroundDrop*> found = container_at_hand(world, character, id);
    if (found && is_locked(*world.catalog, (*found)->stack)) {
        return refuse(*world.catalog, Code::locked, "door_locked", display_name(world, **found));
    }
    return found;
}

} // namespace

Outcome perform(World& world, Character& character, const action::Open& open) {
    GroundDrop* found = TRY(container_at_hand(world, character, open.container));
    const Catalog& catalog = *world.catalog;
    GroundDrop& container = *found;
    const bool was_locked = TRY(unlock_with_key(catalog, character, container.stack));
    if (was_locked) {
        world.entities.note(container, Change::identity);
        world.save(container);
    }
    if (fill_if_due(world, container.stack, container.place, character)) {
        contents_changed(world, container);
    }
    return Done{.text = list_contents(catalog, container.stack), .entity = container.id, .taken = container.stack};
}

Outcome perform(World& world, Character& character, const action::Take& take) {
    GroundDrop* container = TRY(unlocked_container_at_hand(world, character, take.container));
    const Stack taken = TRY(move_item(world, {take.container}, {character.id}, take.stack, take.quantity, character.id,
                                      {Cause::withdraw, character.name, container->stack.item}));
    world.events.emplace_back(event::PickedUp{character.id, taken});
    return Done{.text = phrase(*world.catalog, "took", describe_stack(*world.catalog, taken)), .taken = taken};
}

Outcome perform(World& world, Character& character, const action::Put& put) {
    GroundDrop* container = TRY(unlocked_container_at_hand(world, character, put.container));
    const Stack moved = TRY(move_item(world, {character.id}, {put.container}, put.stack, put.quantity, character.id,
                                      {Cause::put, character.name, container->stack.item}));
    return done(world, "put", describe_stack(*world.catalog, moved), item_name(*world.catalog, container->stack));
}

Outcome perform(World& world, Character& character, const action::OpenBag& open) {
    const Stack* bag = TRY(open_bag(world, character.id, open.bag));
    return Done{.text = list_contents(*world.catalog, *bag)};
}

Outcome perform(World& world, Character& character, const action::Stow& stow) {
    const Catalog& catalog = *world.catalog;
    Transaction transaction{world};
    const Stack* bag = TRY(open_bag(world, character.id, stow.bag));
    StackInTransit loose = TRY(withdraw(world, {character.id}, stow.stack, stow.quantity, character.id,
                                        {Cause::put, character.name, bag->item}));
    if (container_rules(catalog, loose.stack) != nullptr) {
        return refuse(catalog, Code::forbidden, "no_nesting");
    }
    Stack& into = *std::ranges::find(character.pack, stow.bag, &Stack::id);
    const std::string what = describe_stack(catalog, loose.stack);
    const std::string name{item_name(catalog, into)};
    if (room_in(catalog, into.contents, container_rules(catalog, into)->capacity, loose.stack) < loose.stack.quantity) {
        return refuse(catalog, Code::pack_full, "container_full", sentence(name), what);
    }
    stow_in(world, into.contents, inside(into, character.place), std::move(loose));
    transaction.commit();
    return done(world, "put", what, name);
}

Outcome perform(World& world, Character& character, const action::Unstow& unstow) {
    const auto holder = std::ranges::find_if(character.pack, [&](const Stack& bag) {
        return std::ranges::count(bag.contents, unstow.stack, &Stack::id) > 0;
    });
    if (holder == character.pack.end()) {
        return refuse(*world.catalog, Code::not_found, "no_such_stack", std::to_underlying(unstow.stack));
    }
    Transaction transaction{world};
    Stack* bag = TRY(open_bag(world, character.id, holder->id));
    const Portion portion = TRY(find_portion(world, bag->contents, unstow.stack, unstow.quantity));
    TRY(deposit(world, {character.id},
                take_portion(world, bag->contents, inside(*bag, character.place), portion,
                             {Cause::withdraw, character.name, bag->item}),
                character.id));
    transaction.commit();
    return done(world, "took", describe_stack(*world.catalog, portion.sample));
}

} // namespace wildkeep::sim

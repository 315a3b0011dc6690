#include "sim/containers/containers.hpp"

#include "sim/item_actions/item_actions.hpp"
#include "sim/items/inventory.hpp"
#include "sim/items/pack.hpp"
#include "wildkeep/catalog/modifiers.hpp"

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

/// Rolls its loot into it, as far as there is room, if that has never been done or is due again.
void fill_if_due(World& world, GroundDrop& container, const Character& opener) {
    const Catalog& catalog = *world.catalog;
    Stack& chest = container.stack;
    const ContainerRules& rules = *container_rules(catalog, chest);
    if (chest.filled_at && !(rules.refill && world.now() >= *chest.filled_at + *rules.refill)) {
        return;
    }
    chest.filled_at = world.now();
    const ItemTemplate& item = *catalog.items.find(chest.item);
    for (auto [amount, properties] :
         roll_items(catalog, item.loot, world.random.loot, chest_context(item, chest.properties))) {
        amount.quantity = room_in(catalog, chest.contents, rules.capacity,
                                  {.item = amount.item, .quantity = amount.quantity, .properties = properties});
        if (amount.quantity > 0) {
            stow_in(world, chest.contents, inside(container),
                    make_stack(world, amount, {Cause::fill, opener.name, chest.item}, properties));
        }
    }
    contents_changed(world, container);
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
    if (is_locked(catalog, container.stack)) {
        if (std::ranges::count(character.pack, container_rules(catalog, container.stack)->key, &Stack::item) == 0) {
            return refuse(catalog, Code::locked, "is_locked", display_name(world, container));
        }
        container.stack.unlocked = true;
        world.entities.note(container, Change::identity);
        world.save(container);
    }
    fill_if_due(world, container, character);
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

} // namespace wildkeep::sim

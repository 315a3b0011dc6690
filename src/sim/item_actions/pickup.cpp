#include "sim/item_actions/item_actions.hpp"

#include "sim/item_spawns/item_spawns.hpp"
#include "sim/items/belongings.hpp"
#include "sim/items/drops.hpp"
#include "sim/items/inventory.hpp"
#include "sim/items/pack.hpp"
#include "sim/items/placement.hpp"
#include "wildkeep/catalog/gear.hpp"
#include "wildkeep/sim/transaction.hpp"
#include "wildkeep/world/dungeons.hpp"

namespace wildkeep::sim {

namespace {

/// What a bag holds, and whatever is dropped in an instance, may come back by the lost and found.
Result<> check_may_drop(const World& world, const Character& character, const Stack& stack) {
    const bool in_instance = find_instance(world, character.place.space) != nullptr;
    const std::ptrdiff_t returnable = std::ssize(stack.contents) + (in_instance ? 1 : 0);
    const Result<> room = returnable > 0 ? check_lost_and_found_has_room(world, character.id, returnable) : Result<>{};
    return room ? check_litter(world, character) : room;
}

/// What a bag holds is its carrier's. A chest that staff lift keeps its own loot and its depositors.
std::span<Stack> carried_contents(const World& world, Stack& container) {
    return world.catalog->items.find(container.item)->movable ? std::span{container.contents} : std::span<Stack>{};
}

Result<> check_may_take(const World& world, const Character& character, const GroundDrop& drop, bool by_staff) {
    const std::string_view name = display_name(world, drop);
    TRY(check_reach(world, character.place, drop.place, name));
    if (!world.catalog->items.find(drop.stack.item)->movable && !by_staff) {
        return refuse(*world.catalog, Code::forbidden, "immovable", sentence(std::string{name}));
    }
    return check_not_reserved(world, character, drop);
}

Result<EntityId> choose_drop(const World& world, const Character& character, const action::Pickup& pickup,
                             bool by_staff) {
    if (pickup.target) {
        if (const auto* node = world.entities.find<ResourceNode>(*pickup.target)) {
            return refuse(*world.catalog, Code::forbidden, "immovable", sentence(node->name));
        }
        const auto* drop = world.entities.find<GroundDrop>(*pickup.target);
        if (drop == nullptr || drop->place.space != character.place.space || !may_see(world, character, *drop)) {
            return refuse(*world.catalog, Code::not_found, "no_such_drop");
        }
        TRY(check_may_take(world, character, *drop, by_staff));
        return drop->id;
    }
    std::optional<Failure> refusal;
    for (const Body* body : world.entities.near(character.place, reach)) {
        const auto* drop = Entities::as<GroundDrop>(*body);
        if (drop == nullptr || !may_see(world, character, *drop)) {
            continue;
        }
        // Staff lift a chest only by naming it, and not by reaching for what lies beside it.
        const bool is_container = container_rules(*world.catalog, drop->stack) != nullptr;
        const Result<> allowed = check_may_take(world, character, *drop, by_staff && !is_container);
        if (allowed) {
            return drop->id;
        }
        if (allowed.error().code == Code::forbidden && !refusal) {
            refusal = allowed.error();
        }
    }
    return refusal ? std::unexpected{*refusal} : refuse(*world.catalog, Code::not_found, "nothing_to_pick_up");
}

/// Takes `quantity` from a drop, leaving the rest.
StackInTransit take_from(World& world, Character& character, GroundDrop& drop, std::int32_t quantity,
                         const Reason& why) {
    if (drop.spawn) {
        return take_spawned(world, character, drop, why);
    }
    if (quantity < drop.stack.quantity) {
        world.entities.note(drop, Change::quantity);
        world.save(drop);
        return take_part(world, drop.stack, ground_at(drop.place), quantity, why);
    }
    StackInTransit whole = take_whole(drop.stack, ground_at(drop.place), why);
    lift(world, drop);
    return whole;
}

} // namespace

Result<> check_not_reserved(const World& world, const Character& character, const GroundDrop& drop) {
    if (is_reserved_from(world, drop, character.id)) {
        const auto wait = std::chrono::ceil<std::chrono::seconds>(drop.free_at - world.now());
        return refuse(*world.catalog, Code::forbidden, "reserved_loot", wait.count());
    }
    return {};
}

std::int32_t takeable(const World& world, const Character& character, const GroundDrop& drop) {
    const std::int32_t room = room_for(world, character, drop.stack);
    return drop.spawn && room < drop.stack.quantity ? 0 : room;
}

Stack collect(World& world, Character& character, GroundDrop& drop, const Reason& why) {
    StackInTransit loose = take_from(world, character, drop, takeable(world, character, drop), why);
    for (Stack& held : carried_contents(world, loose.stack)) {
        held.deposits.clear();
    }
    Stack taken = loose.stack;
    stow(world, character, std::move(loose));
    world.events.emplace_back(event::PickedUp{character.id, taken});
    return taken;
}

Outcome perform(World& world, Character& character, const action::Pickup& pickup, bool by_staff) {
    TRY(check_can_save(world));
    const EntityId chosen = TRY(choose_drop(world, character, pickup, by_staff));
    GroundDrop& drop = *world.entities.find<GroundDrop>(chosen);
    if (takeable(world, character, drop) == 0) {
        return refuse(*world.catalog, Code::pack_full, "pack_full", describe_stack(*world.catalog, drop.stack));
    }
    const Stack taken = collect(world, character, drop, {Cause::pickup, character.name});
    return Done{.text = phrase(*world.catalog, "picked_up", describe_stack(*world.catalog, taken)), .taken = taken};
}

Outcome perform(World& world, Character& character, const action::Drop& drop) {
    TRY(check_can_save(world));
    Transaction transaction{world};
    StackInTransit loose =
        TRY(withdraw(world, {character.id}, drop.stack, drop.quantity, character.id, {Cause::drop, character.name}));
    TRY(check_may_drop(world, character, loose.stack));
    for (Stack& held : carried_contents(world, loose.stack)) {
        held.deposits = {{character.id, held.quantity}};
    }
    DropSite site{world, character.place, world.catalog->gear->placement.distance_max};
    GroundDrop dropped = plain_drop(world, std::move(loose), site.thrown_spot(character.yaw));
    dropped.discarded = true;
    dropped.dropped_by = character.id;
    lay_down(world, dropped);
    transaction.commit();
    return Done{.text = phrase(*world.catalog, "dropped", describe_stack(*world.catalog, dropped.stack)),
                .entity = dropped.id};
}

} // namespace wildkeep::sim

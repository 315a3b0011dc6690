#include "sim/items/handling.hpp"

#include "sim/item_spawns/item_spawns.hpp"
#include "sim/items/drops.hpp"
#include "sim/items/pack.hpp"
#include "sim/items/placement.hpp"
#include "wildkeep/catalog/gear.hpp"

#include <algorithm>

namespace wildkeep::sim {

namespace {

/// With no limit, one player could heap up more than a newcomer's first frame can carry.
constexpr std::ptrdiff_t most_discarded_in_sector = 500;

bool is_littered(const World& world, const SectorKey& sector) {
    return std::ranges::count_if(world.entities.in_sector(sector), [](const Body* body) {
               const auto* drop = Entities::as<GroundDrop>(*body);
               return drop != nullptr && drop->discarded;
           }) >= most_discarded_in_sector;
}

Result<> check_may_take(const World& world, const Character& character, const GroundDrop& drop, bool by_staff) {
    const std::string_view name = display_name(world, drop);
    if (Result<> near = check_reach(world, character.place, drop.place, name); !near) {
        return near;
    }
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
        const Result<> allowed = check_may_take(world, character, *drop, by_staff);
        return allowed ? Result<EntityId>{drop->id} : std::unexpected{allowed.error()};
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
Loose take_from(World& world, Character& character, GroundDrop& drop, std::int32_t quantity, const Why& why) {
    if (drop.spawn) {
        return take_spawned(world, character, drop, why);
    }
    if (quantity < drop.stack.quantity) {
        world.entities.note(drop, Change::quantity);
        world.save(drop);
        return take_part(world, drop.stack, ground_at(drop.place), quantity, why);
    }
    Loose whole = take_whole(drop.stack, ground_at(drop.place), why);
    lift(world, drop);
    return whole;
}

} // namespace

Result<> check_not_reserved(const World& world, const Character& character, const GroundDrop& drop) {
    if (drop.owner != EntityId::none && drop.owner != character.id && world.now() < drop.free_at) {
        const auto wait = std::chrono::ceil<std::chrono::seconds>(drop.free_at - world.now());
        return refuse(*world.catalog, Code::forbidden, "reserved_loot", wait.count());
    }
    return {};
}

std::int32_t takeable(const World& world, const Character& character, const GroundDrop& drop) {
    const std::int32_t room = room_for(world, character, drop.stack);
    return drop.spawn && room < drop.stack.quantity ? 0 : room;
}

Stack collect(World& world, Character& character, GroundDrop& drop, const Why& why) {
    Loose loose = take_from(world, character, drop, takeable(world, character, drop), why);
    Stack taken = loose.stack;
    stow(world, character, std::move(loose));
    world.events.emplace_back(event::PickedUp{character.id, taken});
    return taken;
}

Outcome perform(World& world, Character& character, const action::Pickup& pickup, bool by_staff) {
    if (world.saving_paused) {
        return cannot_save(world);
    }
    const Result<EntityId> chosen = choose_drop(world, character, pickup, by_staff);
    if (!chosen) {
        return std::unexpected{chosen.error()};
    }
    GroundDrop& drop = *world.entities.find<GroundDrop>(*chosen);
    if (takeable(world, character, drop) == 0) {
        return refuse(*world.catalog, Code::pack_full, "pack_full", describe_stack(*world.catalog, drop.stack));
    }
    const Stack taken = collect(world, character, drop, {Cause::pickup, character.name});
    return Done{.text = phrase(*world.catalog, "picked_up", describe_stack(*world.catalog, taken)), .taken = taken};
}

Outcome perform(World& world, Character& character, const action::Drop& drop) {
    if (world.saving_paused) {
        return cannot_save(world);
    }
    const Result<Portion> portion = find_portion(world, character.pack, drop.stack, drop.quantity);
    if (!portion) {
        return std::unexpected{portion.error()};
    }
    if (is_littered(world, character.sector)) {
        return refuse(*world.catalog, Code::forbidden, "littered");
    }
    Loose loose = take_portion(world, character.pack, pack_of(character), *portion, {Cause::drop, character.name});
    DropSite site{world, character.place, world.catalog->gear->placement.distance_max};
    GroundDrop dropped = plain_drop(world, std::move(loose), site.thrown_spot(character.yaw));
    dropped.discarded = true;
    pack_changed(world, character);
    return Done{.text = phrase(*world.catalog, "dropped", describe_stack(*world.catalog, dropped.stack)),
                .entity = lay_down(world, dropped).id};
}

} // namespace wildkeep::sim

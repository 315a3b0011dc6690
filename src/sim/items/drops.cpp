#include "sim/items/drops.hpp"

#include "sim/actors/actors.hpp"
#include "sim/items/belongings.hpp"
#include "sim/items/pack.hpp"
#include "sim/items/placement.hpp"
#include "wildkeep/catalog/gear.hpp"

#include <algorithm>

namespace wildkeep::sim {

namespace {

/// How far past its radius, at least, loot may spread to find room.
constexpr Length loot_overflow = 2 * metre;

/// Where loot spreads from. If a player cannot be where the victim was, as with a fish, it lands by the killer.
Place loot_origin(const World& world, const Walker& walker, const Place& victim, const Character* killer) {
    if (killer != nullptr && !can_stand(world.ground(victim.space), walker, victim.cell())) {
        return killer->place;
    }
    return footing_near(world, walker, victim).value_or(victim);
}

} // namespace

GroundDrop plain_drop(World& world, StackInTransit loose, const Place& place) {
    GroundDrop drop;
    drop.id = world.new_id<EntityId>();
    drop.place = place;
    drop.z = surface_at(world, place);
    drop.yaw = Yaw{world.random.scatter.between(0, yaw_per_turn - 1)};
    drop.stack = settle(world, std::move(loose), ground_at(place));
    const ItemTemplate* item = world.catalog->items.find(drop.stack.item);
    const Ticks lifetime =
        item != nullptr && item->decays ? item->decay.value_or(world.catalog->rules.drops.decay) : Ticks{};
    if (lifetime > Ticks{}) {
        drop.decays_at = world.now() + lifetime;
    }
    return drop;
}

const GroundDrop& lay_down(World& world, const GroundDrop& drop) {
    world.save(drop);
    if (world.catalog->items.find(drop.stack.item) == nullptr) {
        world.undo.keep(world.dormant_drops, drop.id);
        return world.dormant_drops[drop.id] = drop;
    }
    return admit_drop(world, drop);
}

const GroundDrop& admit_drop(World& world, const GroundDrop& drop) {
    if (drop.decays_at) {
        world.timers.schedule(std::max(*drop.decays_at, world.now() + Ticks{1}), {Timer::Kind::decay, drop.id});
    }
    count_in_region(world, drop.region, +1);
    count_belongings(world, drop, +1);
    return world.entities.add(drop);
}

void lift(World& world, const GroundDrop& drop) {
    count_in_region(world, drop.region, -1);
    count_belongings(world, drop, -1);
    world.save(drop);
    world.entities.remove(drop.id);
}

void destroy(World& world, const GroundDrop& drop, const Reason& why) {
    end_or_return(world, drop, why);
    lift(world, drop);
}

void spread_loot(World& world, std::vector<StackInTransit> loot, const Place& victim, const Character* killer,
                 const std::vector<EntityId>& shared_with) {
    if (loot.empty()) {
        return;
    }
    const DropPlacement& rules = world.catalog->gear->placement;
    DropSite site{world, loot_origin(world, player_walker(*world.catalog), victim, killer),
                  rules.radius + std::max(loot_overflow, rules.spacing)};
    for (StackInTransit& loose : loot) {
        GroundDrop drop = plain_drop(world, std::move(loose), site.loot_spot());
        if (killer != nullptr) {
            drop.owner = killer->id;
            drop.shared_with = shared_with;
            drop.free_at = world.now() + world.catalog->rules.drops.reserved;
        }
        lay_down(world, drop);
    }
}

Vec scattered(Random& random, Vec centre, Length radius) {
    while (true) {
        const Vec offset{random.between(-radius, radius), random.between(-radius, radius)};
        if (within({}, offset, radius)) {
            return centre + offset;
        }
    }
}

void decay_drop(World& world, EntityId id) {
    if (const auto* drop = world.entities.find<GroundDrop>(id)) {
        destroy(world, *drop, {Cause::decay});
    }
}

} // namespace wildkeep::sim

#include "sim/items/drops.hpp"

#include "sim/items/pack.hpp"
#include "sim/movement/travel.hpp"
#include "wildkeep/grid/queries.hpp"

#include <algorithm>

namespace wildkeep::sim {

namespace {

constexpr Length loot_spacing = metre / 2;
/// Loot lies this near to the middle of a cell, and so never against a wall.
constexpr Length loot_jitter = metre / 3;
constexpr std::int32_t loot_steps = 3;
constexpr int tries_in_a_cell = 6;

/// Where loot spreads from. If a player cannot be where the victim was, as with a fish, it lands by the killer.
Place loot_origin(const World& world, const Walker& walker, const Place& victim, const Character* killer) {
    if (killer != nullptr && !can_stand(world.ground(victim.space), walker, victim.cell())) {
        return killer->place;
    }
    return footing_near(world, walker, victim).value_or(victim);
}

/// The cells for loot, nearest first: never a door, which could shut on it, or a warp.
std::vector<CellPos> loot_cells(const World& world, Walker walker, const Place& origin) {
    const Ground ground = world.ground(origin.space);
    walker.opens_doors = false;
    std::vector<CellPos> cells = reachable_cells(ground, walker, origin.cell(), loot_steps);
    std::erase_if(cells, [&](CellPos cell) {
        const Cell found = ground.grid->at(cell);
        return found.has(Cell::door) || found.has(Cell::warp);
    });
    std::ranges::sort(
        cells, {}, [&](CellPos cell) { return std::pair{distance_squared(origin.position, centre_of(cell)), cell}; });
    return cells.empty() ? std::vector{origin.cell()} : cells;
}

/// The first spot that is far enough from every other drop, or in a crowd the one with most room.
Vec free_spot(Random& random, std::span<const CellPos> cells, std::span<const Vec> taken) {
    Vec best;
    std::int64_t best_room = -1;
    for (const CellPos cell : cells) {
        for (int attempt = 0; attempt < tries_in_a_cell; ++attempt) {
            const Vec spot = scattered(random, centre_of(cell), loot_jitter);
            std::int64_t room = squared(loot_spacing);
            for (const Vec other : taken) {
                room = std::min(room, distance_squared(spot, other));
            }
            if (room == squared(loot_spacing)) {
                return spot;
            }
            if (room > best_room) {
                best = spot;
                best_room = room;
            }
        }
    }
    return best;
}

} // namespace

GroundDrop plain_drop(World& world, const Stack& stack, const Place& place) {
    GroundDrop drop;
    drop.id = world.new_id<EntityId>();
    drop.place = place;
    drop.z = surface_at(world, place);
    drop.yaw = Yaw{world.clockwork.scatter.between(0, yaw_per_turn - 1)};
    drop.stack = stack;
    const ItemTemplate* item = world.catalog->items.find(stack.item);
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
        return world.dormant_drops[drop.id] = drop;
    }
    return admit_drop(world, drop);
}

const GroundDrop& admit_drop(World& world, const GroundDrop& drop) {
    if (drop.decays_at) {
        world.timers.schedule(std::max(*drop.decays_at, world.now() + Ticks{1}), {Timer::Kind::decay, drop.id});
    }
    if (drop.region) {
        ++world.regions.at(drop.region).live;
    }
    return world.entities.add(drop);
}

void lift(World& world, const GroundDrop& drop) {
    if (drop.region) {
        --world.regions.at(drop.region).live;
    }
    world.save(drop);
    world.entities.remove(drop.id);
}

void destroy(World& world, const GroundDrop& drop) {
    end_stack(world, drop.stack);
    lift(world, drop);
}

void dissolve(World& world, const GroundDrop& drop) {
    if (drop.stack.has_deposits) {
        const Place place = world.spaces.contains(drop.place.space) ? drop.place : world.catalog->rules.start;
        spread_loot(world, std::exchange(world.entities.find<GroundDrop>(drop.id)->stack.contents, {}), place, nullptr);
    }
    destroy(world, drop);
}

void spread_loot(World& world, std::span<const Stack> loot, const Place& victim, const Character* killer) {
    if (loot.empty()) {
        return;
    }
    const Walker walker = player_walker(*world.catalog);
    Place place = loot_origin(world, walker, victim, killer);
    const std::vector<CellPos> cells = loot_cells(world, walker, place);

    // A heap of thousands would make each kill slow, and past this many there is no room to find anyway.
    constexpr std::size_t most_avoided = 200;
    std::vector<Vec> taken;
    for (const Body* body : world.entities.near(place, 2 * loot_steps * metre)) {
        if (body->kind == EntityKind::drop && body->place.level == place.level && taken.size() < most_avoided) {
            taken.push_back(body->place.position);
        }
    }

    for (const Stack& stack : loot) {
        place.position = taken.emplace_back(free_spot(world.clockwork.scatter, cells, taken));
        GroundDrop drop = plain_drop(world, stack, place);
        if (killer != nullptr) {
            drop.owner = killer->id;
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
        destroy(world, *drop);
    }
}

} // namespace wildkeep::sim

#include "sim/npcs/wandering.hpp"

#include "sim/actors/actors.hpp"
#include "sim/movement/routes.hpp"
#include "sim/movement/walking.hpp"
#include "wildkeep/grid/queries.hpp"
#include "wildkeep/sim/scripts.hpp"
#include "wildkeep/world/battle.hpp"

#include <algorithm>

namespace wildkeep::sim {

namespace {

constexpr int longest_stroll = 4;

/// Sets off for the next waypoint that the NPC's space has. False if it has none of them.
bool patrol(World& world, Npc& npc) {
    const std::vector<ContentId>& stops = world.catalog->mobiles.find(npc.mobile)->patrol;
    const std::vector<PatrolPoint>& waypoints = world.definition(npc.place.space).waypoints;
    bool on_route = false;
    for (std::size_t tried = 0; tried < stops.size(); ++tried) {
        const std::size_t leg = (npc.patrol_leg + tried) % stops.size();
        const auto next = std::ranges::find(waypoints, stops[leg], &PatrolPoint::id);
        on_route = on_route || next != waypoints.end();
        if (next != waypoints.end() && next->place.cell() != npc.place.cell()) {
            npc.patrol_leg = static_cast<std::int32_t>(leg);
            world.save_soon(npc);
            ask_for_route(world, npc, next->place);
            break;
        }
    }
    return on_route;
}

bool is_home(const World& world, const Npc& npc, CellPos cell) {
    const SpawnRegion* region = world.catalog->npc_regions.find(npc.region);
    const auto holds = [&](const Rect& area) { return area.contains(cell.x, cell.y); };
    return holds(npc.home) && (region == nullptr || std::ranges::none_of(region->exclude, holds));
}

/// A few cells in a straight line, which needs no path search.
void stroll(World& world, const Npc& npc) {
    Random& random = world.random.wandering;
    const auto direction = static_cast<Direction>(random.below(std::to_underlying(Direction::up)));
    const int length = random.between(1, longest_stroll);
    const Ground ground = world.ground(npc.place.space);
    const Walker walker = walker_of(world, npc);

    std::vector<CellPos> cells{npc.place.cell()};
    while (std::ssize(cells) <= length) {
        const CellPos next = neighbour(cells.back(), direction);
        const Cell cell = ground.grid->at(next);
        // Resting in a doorway would keep its door from closing.
        if (cell.has(Cell::door) || cell.has(Cell::warp) || !is_home(world, npc, next) ||
            !can_step(ground, walker, cells.back(), next)) {
            break;
        }
        cells.push_back(next);
    }
    if (cells.size() > 1) {
        follow_cells(world, npc, cells, centre_of(cells.back()));
    }
}

/// Walks on in a new direction, by preference one that keeps it at home until it next thinks.
void roam(World& world, Npc& npc) {
    constexpr int most_tries = 4;
    Random& random = world.random.wandering;
    const auto leg =
        static_cast<Length>(world.catalog->mobiles.find(npc.mobile)->speed * (*npc.thinks_at - world.now()).count());
    for (int tries = 0; tries < most_tries; ++tries) {
        const Vec direction{random.between(-metre, metre), random.between(-metre, metre)};
        if (is_home(world, npc, cell_of(npc.place.position + scaled_to(direction, leg), npc.place.level))) {
            steer_actor(world, npc, direction);
            return;
        }
    }
    stroll(world, npc);
}

/// Heads for a spot at home that is near; if there is no way to that one, the next thought picks another.
void walk_home(World& world, const Npc& npc) {
    constexpr std::int32_t search_radius = 8;
    const CellPos edge = nearest_home_cell(npc);
    const Rect around{edge.x - search_radius, edge.y - search_radius, edge.x + search_radius, edge.y + search_radius};
    std::vector<CellPos> spots =
        cells_in_rect(world.ground(npc.place.space), walker_of(world, npc), around, edge.level);
    std::erase_if(spots, [&](CellPos cell) { return !is_home(world, npc, cell); });
    if (!spots.empty()) {
        ask_for_route(world, npc, centre_place(npc.place.space, spots[world.random.wandering.below(spots.size())]));
    }
}

} // namespace

void wake_npcs(World& world) {
    std::vector<EntityId> sleepers;
    for (const SectorKey& sector : world.entities.take_newly_watched()) {
        for (const Body* body : world.entities.in_sector(sector)) {
            if (body->kind == EntityKind::npc) {
                sleepers.push_back(body->id);
            }
        }
    }
    // Waking draws a random number, and the order within a sector depends on its history.
    std::ranges::sort(sleepers);
    for (const EntityId id : sleepers) {
        wake_if_watched(world, *world.entities.find<Npc>(id));
    }
}

void think(World& world, EntityId id) {
    auto* npc = world.entities.find<Npc>(id);
    if (npc == nullptr || npc->thinks_at != world.now()) {
        return;
    }
    const Activity& activity = world.activity;
    // Only roaming steers an NPC, and each leg of that ends with the next thought.
    const Motion* motion = activity.motions.find(id);
    const bool was_roaming = motion != nullptr && motion->steering != Vec{};
    const bool watched = world.entities.is_watched(npc->sector);
    if (was_roaming) {
        steer_actor(world, *npc, {});
    }
    const bool busy = (motion != nullptr && !(was_roaming && watched)) || activity.fights.contains(id) ||
                      activity.routing.requests.contains(id) || world.battle->casts.contains(id);
    // It falls asleep only at rest, since one that walked into a watched sector asleep would never be woken.
    if (!busy && !watched) {
        npc->thinks_at.reset();
        return;
    }
    think_later(world, *npc);
    if (is_directed(world, *npc)) {
        if (watched && !activity.fights.contains(id)) {
            world.events.emplace_back(event::Thinks{id});
        }
        return;
    }
    if (busy || npc->employer != EntityId::none || patrol(world, *npc)) {
        return;
    }
    if (!is_home(world, *npc, npc->place.cell())) {
        walk_home(world, *npc);
    } else if (world.catalog->mobiles.find(npc->mobile)->roams) {
        roam(world, *npc);
    } else {
        stroll(world, *npc);
    }
}

CellPos nearest_home_cell(const Npc& npc) {
    const CellPos cell = npc.place.cell();
    return {std::clamp(cell.x, npc.home.x1, npc.home.x2), std::clamp(cell.y, npc.home.y1, npc.home.y2), cell.level};
}

} // namespace wildkeep::sim

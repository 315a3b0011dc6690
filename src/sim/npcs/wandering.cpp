#include "sim/npcs/wandering.hpp"

#include "sim/movement/routes.hpp"
#include "wildkeep/grid/queries.hpp"

#include <algorithm>

namespace wildkeep::sim {

namespace {

constexpr Ticks shortest_pause = std::chrono::seconds{2};
constexpr Ticks longest_pause = std::chrono::seconds{6};
constexpr int longest_stroll = 4;

void think_later(World& world, Npc& npc) {
    npc.thinks_at =
        world.now() + Ticks{world.clockwork.wandering.between(shortest_pause.count(), longest_pause.count())};
    world.timers.schedule(*npc.thinks_at, {Timer::Kind::think, npc.id});
}

bool is_home(const World& world, const Npc& npc, CellPos cell) {
    const SpawnRegion* region = world.catalog->npc_regions.find(npc.region);
    const auto holds = [&](const Rect& area) { return area.contains(cell.x, cell.y); };
    return holds(npc.home) && (region == nullptr || std::ranges::none_of(region->exclude, holds));
}

/// A few cells in a straight line, which needs no path search.
void stroll(World& world, const Npc& npc) {
    Random& random = world.clockwork.wandering;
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

/// Heads for a spot at home that is near; if there is no way to that one, the next thought picks another.
void walk_home(World& world, const Npc& npc) {
    constexpr std::int32_t search_radius = 8;
    const CellPos edge = nearest_home_cell(npc);
    const Rect around{edge.x - search_radius, edge.y - search_radius, edge.x + search_radius, edge.y + search_radius};
    std::vector<CellPos> spots =
        cells_in_rect(world.ground(npc.place.space), walker_of(world, npc), around, edge.level);
    std::erase_if(spots, [&](CellPos cell) { return !is_home(world, npc, cell); });
    if (!spots.empty()) {
        ask_for_route(world, npc, centre_place(npc.place.space, spots[world.clockwork.wandering.below(spots.size())]));
    }
}

} // namespace

void wake_if_watched(World& world, Npc& npc) {
    if (!npc.thinks_at && world.entities.is_watched(npc.sector)) {
        think_later(world, npc);
    }
}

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
    const bool busy =
        activity.motions.contains(id) || activity.fights.contains(id) || activity.routing.requests.contains(id);
    // It falls asleep only at rest, since one that walked into a watched sector asleep would never be woken.
    if (!busy && !world.entities.is_watched(npc->sector)) {
        npc->thinks_at.reset();
        return;
    }
    think_later(world, *npc);
    if (busy) {
        return;
    }
    if (is_home(world, *npc, npc->place.cell())) {
        stroll(world, *npc);
    } else {
        walk_home(world, *npc);
    }
}

CellPos nearest_home_cell(const Npc& npc) {
    const CellPos cell = npc.place.cell();
    return {std::clamp(cell.x, npc.home.x1, npc.home.x2), std::clamp(cell.y, npc.home.y1, npc.home.y2), cell.level};
}

} // namespace wildkeep::sim

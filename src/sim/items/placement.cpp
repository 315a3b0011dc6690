#include "sim/items/placement.hpp"

#include "sim/items/drops.hpp"
#include "wildkeep/catalog/gear.hpp"
#include "wildkeep/core/trigonometry.hpp"
#include "wildkeep/grid/queries.hpp"

#include <algorithm>

namespace wildkeep::sim {

namespace {

/// A drop keeps this far from ground that it could not lie on, and so is never against a wall.
constexpr Length drop_margin = metre / 6;
constexpr Length longest_fall = 5 * metre;
constexpr int tries_in_range = 16;
constexpr int tries_in_a_cell = 6;

/// A heap of thousands would make each kill slow, and past this many there is no room to find anyway.
constexpr std::size_t most_avoided = 200;

/// Nearest first: never a door, which could shut on a drop, or a warp.
std::vector<CellPos> landing_cells(const World& world, const Place& origin, std::int32_t steps) {
    const Ground ground = world.ground(origin.space);
    Walker walker = player_walker(*world.catalog);
    walker.opens_doors = false;
    const Length feet = surface_at(world, origin);
    std::vector<CellPos> cells = reachable_cells(ground, walker, origin.cell(), steps);
    std::erase_if(cells, [&](CellPos cell) {
        const Cell found = ground.grid->at(cell);
        return found.has(Cell::door) || found.has(Cell::warp) ||
               found.z() > feet + world.catalog->gear->placement.elevation || found.z() < feet - longest_fall;
    });
    std::ranges::sort(
        cells, {}, [&](CellPos cell) { return std::pair{distance_squared(origin.position, centre_of(cell)), cell}; });
    return cells;
}

} // namespace

DropSite::DropSite(World& world, const Place& origin, Length range)
    : catalog_(world.catalog.get()),
      ground_(world.ground(origin.space)),
      random_(&world.random.scatter),
      origin_(origin),
      cells_(landing_cells(world, origin, (range + metre - 1) / metre)) {
    for (const Body* body : world.entities.near(origin, 2 * range + catalog_->gear->placement.spacing)) {
        if (body->kind == EntityKind::drop && body->place.level == origin.level && taken_.size() < most_avoided) {
            taken_.push_back(body->place.position);
        }
    }
}

bool DropSite::is_clear(Vec spot) const {
    constexpr std::array<Vec, 4> corners{{{-drop_margin, -drop_margin},
                                          {drop_margin, -drop_margin},
                                          {-drop_margin, drop_margin},
                                          {drop_margin, drop_margin}}};
    return std::ranges::all_of(corners, [&](Vec corner) {
        return std::ranges::find(cells_, cell_of(spot + corner, origin_.level)) != cells_.end();
    });
}

/// Keeps the spot if it has more room than any so far, and says whether that is enough.
bool DropSite::consider(Vec spot) {
    const std::int64_t wanted = squared(catalog_->gear->placement.spacing);
    std::int64_t room = wanted;
    for (const Vec other : taken_) {
        room = std::min(room, distance_squared(spot, other));
    }
    if (room > best_room_) {
        best_ = spot;
        best_room_ = room;
    }
    return room == wanted;
}

Place DropSite::claim_best() {
    Place place = origin_;
    place.position = std::exchange(best_room_, -1) >= 0 ? best_ : origin_.position;
    if (taken_.size() < 2 * most_avoided) {
        taken_.push_back(place.position);
    }
    return place;
}

Place DropSite::loot_spot() {
    for (int attempt = 0; attempt < tries_in_range; ++attempt) {
        const Vec spot = scattered(*random_, origin_.position, catalog_->gear->placement.radius);
        if (is_clear(spot) && consider(spot)) {
            return claim_best();
        }
    }
    for (const CellPos cell : cells_) {
        for (int attempt = 0; attempt < tries_in_a_cell; ++attempt) {
            if (consider(scattered(*random_, centre_of(cell), metre / 2 - drop_margin))) {
                return claim_best();
            }
        }
    }
    return claim_best();
}

Place DropSite::thrown_spot(Yaw facing) {
    const DropPlacement& rules = catalog_->gear->placement;
    const auto in_sight_and_reach = [&](Vec spot) {
        return within(origin_.position, spot, reach) && line_of_sight(ground_, origin_.level, origin_.position, spot);
    };
    for (int attempt = 0; attempt < tries_in_range; ++attempt) {
        const std::int32_t turn = random_->between(rules.angle_min, rules.angle_max);
        const Yaw yaw{(std::to_underlying(facing) + turn + yaw_per_turn) % yaw_per_turn};
        const Vec spot = origin_.position + heading(yaw, random_->between(rules.distance_min, rules.distance_max));
        if (is_clear(spot) && in_sight_and_reach(spot) && consider(spot)) {
            break;
        }
    }
    return claim_best();
}

} // namespace wildkeep::sim

// Where in a region a mobile or an item may appear.
#include "sim/npcs/regions.hpp"

#include "wildkeep/grid/wilderness.hpp"
#include "wildkeep/sim/region_causes.hpp"

#include <algorithm>
#include <expected>
#include <ranges>

namespace wildkeep::sim {

namespace {

constexpr int random_tries = 100;
constexpr std::uint64_t surveyed_cells = 65'536;
/// A look at a wilderness costs about a microsecond, and its biomes are too broad to be missed.
constexpr std::uint64_t surveyed_wild_cells = 8'192;
/// To explain a region to staff. The Overseer asks that of every region that is off, again and again.
constexpr std::uint64_t explaining_cells = 64;
constexpr std::uint64_t plenty_of_spots = 4;
constexpr std::size_t most_explained_walkers = 8;
/// The height of a person, in tenths of a metre.
constexpr std::int32_t headroom = 16;

/// Why a cell is no spot.
struct Miss {
    Obstacle obstacle = Obstacle::off_map;
    const Terrain* terrain = nullptr;

    /// Keeps the one that passed more checks.
    void keep_nearer(const Miss& other) { *this = other.obstacle > obstacle ? other : *this; }
};

/// The cells of a region's areas, numbered one area after another.
class Cells {
public:
    Cells(const World& world, const SpawnRegion& region) : region_(region), ground_(world.ground(region.map)) {
        const Rect& map = ground_.grid->bounds();
        for (const Rect& area : region.areas) {
            if (area.overlaps(map)) {
                const Rect on_map = overlap_of(area, map);
                parts_.push_back({area, on_map, count_});
                count_ += on_map.area();
            }
        }
    }

    [[nodiscard]] std::uint64_t count() const { return count_; }

    [[nodiscard]] std::expected<Spot, Miss> spot(std::uint64_t number, const Walker& walker) const {
        const Part& part = *std::prev(std::ranges::upper_bound(parts_, number, {}, &Part::first));
        const auto width = static_cast<std::uint64_t>(part.on_map.width());
        const auto x = part.on_map.x1 + static_cast<std::int32_t>((number - part.first) % width);
        const auto y = part.on_map.y1 + static_cast<std::int32_t>((number - part.first) / width);
        if (std::ranges::any_of(region_.exclude, [&](const Rect& excluded) { return excluded.contains(x, y); })) {
            return std::unexpected{Miss{Obstacle::excluded}};
        }
        if (const std::optional<Miss> hopeless = miss_in_wild(x, y, walker)) {
            return std::unexpected{*hopeless};
        }
        Miss nearest;
        for (const Movement element : {Movement::land, Movement::water}) {
            if (overlaps(walker.movement, element)) {
                const std::expected<CellPos, Miss> cell = highest_surface(x, y, {element, false, walker.avoids});
                if (cell) {
                    return Spot{*cell, part.area};
                }
                nearest.keep_nearer(cell.error());
            }
        }
        return std::unexpected{nearest};
    }

    /// Looks at an even spread of at most `looks` cells. Empty if `enough` of them are spots, or all of them.
    [[nodiscard]] std::optional<Miss> survey(std::uint64_t looks, std::uint64_t enough, const Walker& walker) const {
        const std::uint64_t stride = (count_ + looks - 1) / looks;
        Miss nearest;
        std::uint64_t spots = 0;
        for (std::uint64_t first = 0; first < count_; first += stride) {
            // One cell from each stretch, and not always its first, which could miss whole columns.
            const std::expected<Spot, Miss> found =
                spot(std::min(first + mix_bits(first) % stride, count_ - 1), walker);
            if (!found) {
                nearest.keep_nearer(found.error());
            } else if (++spots >= std::min(enough, count_)) {
                return std::nullopt;
            }
        }
        return nearest;
    }

private:
    struct Part {
        Rect area;
        Rect on_map;
        std::uint64_t first = 0;
    };

    /// Tries are scattered, so in a wide wilderness each would make a whole chunk to read one cell of it.
    [[nodiscard]] std::optional<Miss> miss_in_wild(std::int32_t x, std::int32_t y, const Walker& walker) const {
        const Wilderness* land = ground_.grid->plan().wilderness.get();
        if (land == nullptr) {
            return std::nullopt;
        }
        const LandSample sample = land->sample(x, y);
        if (sample.in_segment) {
            return std::nullopt;
        }
        const std::optional<Obstacle> obstacle = region_.z && sample.cell.height > *region_.z
                                                     ? Obstacle::too_high
                                                     : obstacle_of_terrain(sample.cell, walker);
        return obstacle.transform([&](Obstacle found) { return Miss{found, &ground_.grid->terrain_of(sample.cell)}; });
    }

    [[nodiscard]] std::expected<CellPos, Miss> highest_surface(std::int32_t x, std::int32_t y,
                                                               const Walker& walker) const {
        const Grid& grid = *ground_.grid;
        const std::int64_t ceiling = region_.z ? *region_.z : std::int64_t{grid.at({x, y, 0}).height} + region_.pref_z;
        std::optional<std::int32_t> floor_above;
        Miss nearest;
        for (const std::int32_t level : grid.levels() | std::views::reverse) {
            const CellPos position{x, y, level};
            const Cell cell = grid.at(position);
            if (!cell.exists()) {
                continue;
            }
            const bool has_room = !floor_above || *floor_above - cell.height >= headroom;
            floor_above = cell.height;
            // A cellar is not a place to fall back on when the ground above it is a wall or a pond.
            const bool buried = level < 0 && grid.at({x, y, 0}).exists() && grid.at({x, y, 0}).height <= ceiling;
            if (buried) {
                continue;
            }
            const std::optional<Obstacle> obstacle = cell.height > ceiling ? Obstacle::too_high
                                                     : !has_room           ? Obstacle::no_headroom
                                                                           : obstacle_at(position, cell, walker);
            if (!obstacle) {
                return position;
            }
            nearest.keep_nearer({*obstacle, &grid.terrain_of(cell)});
        }
        return std::unexpected{nearest};
    }

    [[nodiscard]] std::optional<Obstacle> obstacle_of_terrain(Cell cell, const Walker& walker) const {
        const Terrain& terrain = ground_.grid->terrain_of(cell);
        if (!overlaps(terrain.movement, walker.movement)) {
            return Obstacle::wrong_element;
        }
        if (walker.avoids[cell.terrain]) {
            return Obstacle::avoided;
        }
        return terrain.spawnable ? std::nullopt : std::optional{Obstacle::unspawnable};
    }

    [[nodiscard]] std::optional<Obstacle> obstacle_at(CellPos position, Cell cell, const Walker& walker) const {
        if (const std::optional<Obstacle> obstacle = obstacle_of_terrain(cell, walker)) {
            return obstacle;
        }
        if (!can_stand(ground_, walker, position) || cell.has(Cell::door) || cell.has(Cell::warp)) {
            return Obstacle::blocked;
        }
        return region_.only_outside && ground_.grid->is_roofed(position) ? std::optional{Obstacle::roofed}
                                                                         : std::nullopt;
    }

    const SpawnRegion& region_;
    Ground ground_;
    std::vector<Part> parts_;
    std::uint64_t count_ = 0;
};

bool has_container(const World& world, const Place& place) {
    return std::ranges::any_of(world.entities.near(place, metre), [&](const Body* body) {
        const auto* drop = Entities::as<GroundDrop>(*body);
        return drop != nullptr && drop->place.cell() == place.cell() &&
               container_rules(*world.catalog, drop->stack) != nullptr;
    });
}

/// Adds one mobile for each way of walking. `seen` has the lists that have been gone through.
void gather_walkers(const Catalog& catalog, std::span<const NpcChoice> pool, std::set<ContentId>& seen,
                    std::vector<const MobileTemplate*>& mobiles) {
    for (const NpcChoice& choice : pool) {
        if (choice.weight == 0 || mobiles.size() >= most_explained_walkers) {
            continue;
        }
        if (!choice.mobile) {
            if (seen.insert(choice.list).second) {
                gather_walkers(catalog, catalog.npc_lists.find(choice.list)->entries, seen, mobiles);
            }
            continue;
        }
        const MobileTemplate* mobile = catalog.mobiles.find(choice.mobile);
        if (std::ranges::none_of(mobiles,
                                 [&](const MobileTemplate* other) { return other->walker == mobile->walker; })) {
            mobiles.push_back(mobile);
        }
    }
}

} // namespace

std::optional<Spot> random_spot(const World& world, const SpawnRegion& region, const Walker& walker, Random& random,
                                bool for_container) {
    const Cells cells{world, region};
    for (int attempt = 0; attempt < random_tries && cells.count() > 0; ++attempt) {
        const std::expected<Spot, Miss> spot = cells.spot(random.below(cells.count()), walker);
        if (spot && !(for_container && has_container(world, centre_place(region.map, spot->cell)))) {
            return *spot;
        }
    }
    return std::nullopt;
}

bool has_any_spot(const World& world, const SpawnRegion& region, const Walker& walker) {
    const Cells cells{world, region};
    const bool wide_and_wild = world.ground(region.map).grid->plan().wilderness && cells.count() > surveyed_cells;
    return !cells.survey(wide_and_wild ? surveyed_wild_cells : surveyed_cells, 1, walker);
}

std::optional<SpotShortage> spot_shortage(const World& world, const SpawnRegion& region) {
    std::vector<const MobileTemplate*> mobiles;
    std::set<ContentId> seen;
    gather_walkers(*world.catalog, region.pool, seen, mobiles);
    if (!region.items.empty()) {
        mobiles.push_back(nullptr);
    }
    const Cells cells{world, region};
    for (const MobileTemplate* mobile : mobiles) {
        if (const std::optional<Miss> miss =
                cells.survey(explaining_cells, plenty_of_spots, mobile != nullptr ? mobile->walker : Walker{})) {
            return SpotShortage{mobile, miss->obstacle, miss->terrain};
        }
    }
    return std::nullopt;
}

} // namespace wildkeep::sim

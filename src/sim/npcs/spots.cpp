// Where in a region a mobile or an item may appear.
#include "sim/npcs/regions.hpp"

#include "wildkeep/grid/wilderness.hpp"

#include <algorithm>
#include <ranges>

namespace wildkeep::sim {

namespace {

constexpr int random_tries = 100;
constexpr std::uint64_t surveyed_cells = 65'536;
/// A look at a wilderness costs about a microsecond, and its biomes are too broad to be missed.
constexpr std::uint64_t surveyed_wild_cells = 8'192;
/// The height of a person, in tenths of a metre.
constexpr std::int32_t headroom = 16;

/// The cells of a region's areas, numbered one area after another.
class Cells {
public:
    Cells(const World& world, const SpawnRegion& region) : region_(region), ground_(world.ground(region.map)) {
        const Rect& map = ground_.grid->bounds();
        for (const Rect& area : region.areas) {
            if (area.overlaps(map)) {
                const Rect on_map{std::max(area.x1, map.x1), std::max(area.y1, map.y1), std::min(area.x2, map.x2),
                                  std::min(area.y2, map.y2)};
                parts_.push_back({area, on_map, count_});
                count_ += on_map.area();
            }
        }
    }

    [[nodiscard]] std::uint64_t count() const { return count_; }

    [[nodiscard]] std::optional<Spot> spot(std::uint64_t number, const Walker& walker) const {
        const Part& part = *std::prev(std::ranges::upper_bound(parts_, number, {}, &Part::first));
        const auto width = static_cast<std::uint64_t>(part.on_map.width());
        const auto x = part.on_map.x1 + static_cast<std::int32_t>((number - part.first) % width);
        const auto y = part.on_map.y1 + static_cast<std::int32_t>((number - part.first) / width);
        if (std::ranges::any_of(region_.exclude, [&](const Rect& excluded) { return excluded.contains(x, y); })) {
            return std::nullopt;
        }
        if (is_hopeless_wild(x, y, walker)) {
            return std::nullopt;
        }
        for (const Movement element : {Movement::land, Movement::water}) {
            if (overlaps(walker.movement, element)) {
                if (const std::optional<CellPos> cell = highest_surface(x, y, {element, false, walker.avoids})) {
                    return Spot{*cell, part.area};
                }
            }
        }
        return std::nullopt;
    }

private:
    struct Part {
        Rect area;
        Rect on_map;
        std::uint64_t first = 0;
    };

    /// Tries are scattered, so in a wide wilderness each would make a whole chunk to read one cell of it.
    [[nodiscard]] bool is_hopeless_wild(std::int32_t x, std::int32_t y, const Walker& walker) const {
        const Wilderness* land = ground_.grid->plan().wilderness.get();
        if (land == nullptr) {
            return false;
        }
        const LandSample sample = land->sample(x, y);
        const Terrain& terrain = ground_.grid->terrain_of(sample.cell);
        return !sample.in_segment &&
               (!terrain.spawnable || !overlaps(terrain.movement, walker.movement) ||
                walker.avoids[sample.cell.terrain] || (region_.z && sample.cell.height > *region_.z));
    }

    [[nodiscard]] std::optional<CellPos> highest_surface(std::int32_t x, std::int32_t y, const Walker& walker) const {
        const Grid& grid = *ground_.grid;
        const std::int64_t ceiling = region_.z ? *region_.z : std::int64_t{grid.at({x, y, 0}).height} + region_.pref_z;
        std::optional<std::int32_t> floor_above;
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
            if (cell.height <= ceiling && has_room && !buried && suits(position, cell, walker)) {
                return position;
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] bool suits(CellPos position, Cell cell, const Walker& walker) const {
        return can_stand(ground_, walker, position) && ground_.grid->terrain_of(cell).spawnable &&
               !cell.has(Cell::door) && !cell.has(Cell::warp) &&
               !(region_.only_outside && ground_.grid->is_roofed(position));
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

} // namespace

std::optional<Spot> random_spot(const World& world, const SpawnRegion& region, const Walker& walker, Random& random,
                                bool for_container) {
    const Cells cells{world, region};
    for (int attempt = 0; attempt < random_tries && cells.count() > 0; ++attempt) {
        const std::optional<Spot> spot = cells.spot(random.below(cells.count()), walker);
        if (spot && !(for_container && has_container(world, centre_place(region.map, spot->cell)))) {
            return spot;
        }
    }
    return std::nullopt;
}

bool has_any_spot(const World& world, const SpawnRegion& region, const Walker& walker) {
    const Cells cells{world, region};
    const bool wide_and_wild = world.ground(region.map).grid->plan().wilderness && cells.count() > surveyed_cells;
    const std::uint64_t looks = wide_and_wild ? surveyed_wild_cells : surveyed_cells;
    const std::uint64_t stride = (cells.count() + looks - 1) / looks;
    for (std::uint64_t first = 0; first < cells.count(); first += stride) {
        // One cell from each stretch, and not always its first, which could miss whole columns.
        const std::uint64_t number = std::min(first + mix_bits(first) % stride, cells.count() - 1);
        if (cells.spot(number, walker)) {
            return true;
        }
    }
    return false;
}

} // namespace wildkeep::sim

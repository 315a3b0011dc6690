// Land that is worked out from a seed. A cell depends on its position alone, so the order of visits changes nothing.
#pragma once

#include "wildkeep/grid/grid.hpp"

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace wildkeep {

/// Any change to the cells or sites that a plan gives is a new version, and the old ones stay.
inline constexpr std::int32_t newest_generator = 1;

/// A climate's measures lie strictly between minus this and this.
inline constexpr std::int32_t climate_unit = 1 << 14;

/// Chances are counted out of this.
inline constexpr std::uint32_t chance_unit = 1U << 20U;

/// Elevation, moisture, temperature, and a fine grain for groves, outcrops and the like.
using LandClimate = std::array<std::int32_t, 4>;
enum ClimateAxis : std::uint8_t { elevation_axis, moisture_axis, temperature_axis, grain_axis };

/// From `min` up to but not including `max`.
struct ClimateBand {
    std::int32_t min = -climate_unit;
    std::int32_t max = climate_unit;

    friend bool operator==(ClimateBand, ClimateBand) = default;
};

/// By ClimateAxis.
using ClimateBox = std::array<ClimateBand, 4>;

/// A terrain that takes the place of some of the ground: trees, boulders, snow on the peaks.
struct ScatterRule {
    TerrainIndex terrain = 0;
    std::uint32_t chance = chance_unit; ///< The chances of those that suit a cell add up.
    ClimateBox where;

    friend bool operator==(const ScatterRule&, const ScatterRule&) = default;
};

struct LandCover {
    TerrainIndex ground = 0;
    std::vector<ScatterRule> features;

    friend bool operator==(const LandCover&, const LandCover&) = default;
};

/// A biome, as far as cells go.
struct LandKind {
    ClimateBox where; ///< Its grain is not looked at.
    LandCover cover;
    bool blends = true; ///< Its cover mingles with its neighbours' along a border.

    friend bool operator==(const LandKind&, const LandKind&) = default;
};

/// A landmark's level disc.
struct Clearing {
    CellPos centre;
    std::int32_t radius = 0;
    LandCover cover;
    std::optional<TerrainIndex> centrepiece;

    [[nodiscard]] bool contains(std::int32_t x, std::int32_t y) const {
        return squared(x - centre.x) + squared(y - centre.y) <= squared(radius) + radius;
    }

    friend bool operator==(const Clearing&, const Clearing&) = default;
};

/// What the land must know of a segment to meet it.
struct Footprint {
    Rect area;
    /// The heights of its north row, south row, west column and east column; or one for them all.
    std::vector<std::int16_t> rim;
    bool open = false; ///< Some of its rim can be walked on, so dry land must lie outside.

    friend bool operator==(const Footprint&, const Footprint&) = default;
};

Footprint footprint_of(const Rect& area, std::span<const Patch> patches, std::span<const Terrain> terrains);

struct LandShape {
    std::int32_t version = 1;
    std::uint64_t seed = 0;
    std::int32_t scale = 100; ///< In cells: about the distance from one hilltop to the next valley.
    std::int32_t octaves = 4;
    std::int32_t persistence = 500; ///< In thousandths.
    std::int32_t lacunarity = 2000; ///< In thousandths.
    std::int32_t water_level = -climate_unit * 3 / 10;
    std::int32_t sand_level = -climate_unit / 10;
    std::int32_t relief = 120; ///< Tenths of a metre for each climate_unit of elevation above the water.
    std::int32_t transition = climate_unit / 20;

    friend bool operator==(const LandShape&, const LandShape&) = default;
};

inline constexpr std::size_t max_land_kinds = 32;

struct LandPlan {
    LandShape shape;
    std::vector<LandKind> kinds; ///< At least one. A place has the first that suits it, or else the nearest.
    TerrainIndex verge = 0;      ///< For the way round a segment or a clearing, where no biome's ground can be walked.
    std::vector<Clearing> clearings; ///< A later one wins.
    std::vector<Footprint> footprints;
};

/// What lies at one place.
struct LandSample {
    Cell cell;
    LandClimate climate{};
    std::size_t kind = 0;
    std::optional<std::size_t> clearing;
    bool in_segment = false; ///< Then `cell` is not what the grid has.
};

/// It keeps nothing of what it makes, and any thread may read it.
class Wilderness {
public:
    static constexpr std::int32_t widest_area = 32;

    Wilderness(LandPlan plan, std::span<const Terrain> terrains);
    Wilderness(const Wilderness&) = delete;
    Wilderness& operator=(const Wilderness&) = delete;
    ~Wilderness();

    [[nodiscard]] const LandPlan& plan() const;

    /// Writes the cells of an area no larger than `widest_area` each way, in rows that are `stride` apart.
    void paint(const Rect& area, std::span<Cell> cells, std::size_t stride) const;

    /// Some tens of times dearer, for each cell, than `paint`.
    [[nodiscard]] LandSample sample(std::int32_t x, std::int32_t y) const;

    /// Every terrain that it may make within `bounds`, with a guess at how much.
    [[nodiscard]] std::vector<TerrainUse> terrain_uses(const Rect& bounds) const;

    /// Round all the cells that are not the same in `after`. `twins` gives the index there of each terrain here.
    [[nodiscard]] std::optional<Rect> differences(const Wilderness& after,
                                                  const std::array<TerrainIndex, 256>& twins) const;

private:
    struct Land;
    std::unique_ptr<const Land> land_;
};

/// `area`, grown to hold wherever the wildernesses of two plans differ.
std::optional<Rect> with_wilderness_changes(std::optional<Rect> area, const GridPlan& before, const GridPlan& after);

} // namespace wildkeep

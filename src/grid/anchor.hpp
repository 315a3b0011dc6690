// A segment or a clearing, as something that the land around must meet.
#pragma once

#include "wildkeep/grid/wilderness.hpp"

namespace wildkeep {

struct Anchor {
    /// How much the land may rise or fall with each cell away from the rim, in tenths of a metre.
    static constexpr std::int32_t slope = 3;
    /// How wide the way round it is, which nothing obstructs.
    static constexpr std::int32_t verge = 2;
    /// This near, the land is sure to be dry. It takes in every lattice point that a cell of the verge depends on.
    static constexpr std::int32_t firm = 9;

    Footprint footprint;
    std::optional<Clearing> clearing;
    std::size_t index = 0;   ///< Among the clearings.
    std::int32_t dry = 0;    ///< The elevation that lower land is raised to,
    std::int32_t margin = 1; ///< less and less over this many cells.
    std::int32_t top = 0;    ///< The rim's greatest height.
    Rect reach;              ///< It changes no cell beyond.

    /// In cells, roughly as the crow flies; 0 within.
    [[nodiscard]] std::int32_t distance(std::int32_t x, std::int32_t y) const;

    [[nodiscard]] std::int32_t raised(std::int32_t elevation, std::int32_t x, std::int32_t y) const;

    /// Higher land sinks gently towards a segment, which would otherwise lie in a pit of its own shape.
    [[nodiscard]] std::int32_t eased(std::int32_t height, std::int32_t distance) const;

    /// The nearest to `height` from which the rim can be walked to.
    [[nodiscard]] std::int32_t levelled(std::int32_t height, std::int32_t x, std::int32_t y) const;
};

Anchor anchor_of(const Footprint& footprint, const LandShape& shape);
Anchor anchor_of(const Clearing& clearing, std::size_t index, std::int16_t height, const LandShape& shape);

/// The elevation below which a clearing's land is raised: a landmark may stand on a beach, where a segment may not.
constexpr std::int32_t dry_for_clearings(const LandShape& shape) {
    return (shape.water_level + shape.sand_level) / 2 + climate_unit / 200;
}

/// In tenths of a metre. The water is at 0.
constexpr std::int32_t natural_height(const LandShape& shape, std::int32_t elevation) {
    return elevation > shape.water_level ? (elevation - shape.water_level) * shape.relief / climate_unit : 0;
}

} // namespace wildkeep

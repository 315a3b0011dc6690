// Which biome a climate has, in three table look-ups however many biomes there are.
#pragma once

#include "wildkeep/grid/wilderness.hpp"

#include <algorithm>

namespace wildkeep {

class ClimateChart {
public:
    explicit ClimateChart(std::span<const LandKind> kinds);

    [[nodiscard]] std::size_t kind_of(const LandClimate& climate) const {
        std::size_t box = 0;
        for (std::size_t axis = 0; axis < axes; ++axis) {
            box = box * counts_[axis] + bands_[axis][step_of(climate[axis])];
        }
        return kinds_[box];
    }

private:
    static constexpr std::size_t axes = 3;
    /// Thresholds count to about a thousandth.
    static constexpr std::int32_t step_size = 16;
    static constexpr std::size_t steps = 2 * climate_unit / step_size;

    static std::size_t step_of(std::int32_t value) {
        return static_cast<std::size_t>(std::clamp(value + climate_unit, 0, 2 * climate_unit - 1)) / step_size;
    }

    /// Cuts an axis at every threshold and between them, and gives the middle of each piece.
    std::vector<std::int32_t> cut(std::span<const LandKind> kinds, std::size_t axis);

    std::array<std::array<std::uint8_t, steps>, axes> bands_{};
    std::array<std::size_t, axes> counts_{};
    std::vector<std::uint8_t> kinds_;
};

} // namespace wildkeep

#include "grid/climate_chart.hpp"

#include "wildkeep/core/assert.hpp"

#include <set>
#include <utility>

namespace wildkeep {

namespace {

std::uint8_t nearest_kind(std::span<const LandKind> kinds, const LandClimate& climate) {
    const auto distance = [&](const LandKind& kind) {
        std::int64_t sum = 0;
        for (const ClimateAxis axis : {elevation_axis, moisture_axis, temperature_axis}) {
            sum +=
                squared(std::max({kind.where[axis].min - climate[axis], climate[axis] - kind.where[axis].max + 1, 0}));
        }
        return sum;
    };
    return static_cast<std::uint8_t>(std::ranges::min_element(kinds, {}, distance) - kinds.begin());
}

} // namespace

ClimateChart::ClimateChart(std::span<const LandKind> kinds) {
    WILDKEEP_ASSERT(!kinds.empty() && kinds.size() <= max_land_kinds);
    const std::array middles{cut(kinds, elevation_axis), cut(kinds, moisture_axis), cut(kinds, temperature_axis)};
    kinds_.reserve(counts_[0] * counts_[1] * counts_[2]);
    for (const std::int32_t elevation : middles[elevation_axis]) {
        for (const std::int32_t moisture : middles[moisture_axis]) {
            for (const std::int32_t temperature : middles[temperature_axis]) {
                kinds_.push_back(nearest_kind(kinds, {elevation, moisture, temperature}));
            }
        }
    }
}

std::vector<std::int32_t> ClimateChart::cut(std::span<const LandKind> kinds, std::size_t axis) {
    std::set<std::size_t> ends{steps};
    for (const LandKind& kind : kinds) {
        for (const std::int32_t threshold : {kind.where[axis].min, kind.where[axis].max}) {
            ends.insert(threshold < climate_unit ? step_of(threshold) : steps);
        }
    }
    // In a gap, the nearest biome changes half way across.
    for (std::size_t last = 0; const std::size_t end : std::set{ends}) {
        ends.insert((std::exchange(last, end) + end) / 2);
    }
    ends.erase(0);
    std::vector<std::int32_t> middles;
    std::size_t first = 0;
    for (const std::size_t end : ends) {
        std::ranges::fill(std::span{bands_[axis]}.subspan(first, end - first),
                          static_cast<std::uint8_t>(middles.size()));
        middles.push_back(static_cast<std::int32_t>(first + end) * step_size / 2 - climate_unit);
        first = end;
    }
    counts_[axis] = middles.size();
    return middles;
}

} // namespace wildkeep

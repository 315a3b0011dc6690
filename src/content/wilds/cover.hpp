// What biomes and landmarks share: thresholds of climate, and the ground with its features.
#pragma once

#include "content/loading.hpp"
#include "wildkeep/grid/wilderness.hpp"

namespace wildkeep::content {

/// The elevations that each wilderness sets and that thresholds may name.
inline constexpr std::array<std::string_view, 5> land_level_names{"water_level", "sand_level", "grass_level",
                                                                  "forest_level", "mountain_level"};
using LandLevels = std::array<std::int32_t, land_level_names.size()>;

/// From -1 to 1.
std::optional<std::int32_t> read_climate_value(const Value& value);

/// Out of chance_unit.
std::uint32_t read_chance(const Value& value, double otherwise);

/// The keys elevation, moisture and temperature. The result may name levels, until `with_levels` has had it.
ClimateBox read_climate_box(Fields& fields);

/// The same goes for the features' thresholds.
LandCover read_land_cover(Loading& loading, const Value& terrain, const Value& features);

ClimateBox with_levels(ClimateBox box, const LandLevels& levels);
LandCover with_levels(LandCover cover, const LandLevels& levels);

/// False after an error in one of its terrains.
bool is_known(const LandCover& cover);

} // namespace wildkeep::content

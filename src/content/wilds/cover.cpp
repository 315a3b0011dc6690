#include "content/wilds/cover.hpp"

#include "content/decoders.hpp"

#include <algorithm>
#include <cmath>

namespace wildkeep::content {

namespace {

/// A threshold of this or more stands for a level, by its place in land_level_names.
constexpr std::int32_t first_named_level = 2 * climate_unit;
constexpr std::size_t max_cover_features = 16;

std::optional<std::int32_t> read_threshold(const Value& value, bool may_name_level) {
    if (!may_name_level || !value.is(Node::Kind::string)) {
        return read_climate_value(value);
    }
    const auto& names = land_level_names;
    const std::optional<std::size_t> level = value.choice({names[0], names[1], names[2], names[3], names[4]});
    return level ? std::optional{first_named_level + static_cast<std::int32_t>(*level)} : std::nullopt;
}

ClimateBand read_climate_band(const Value& table, bool may_name_levels = false) {
    ClimateBand band;
    Fields fields{table};
    band.min = read_threshold(fields["min"], may_name_levels).value_or(band.min);
    band.max = read_threshold(fields["max"], may_name_levels).value_or(band.max);
    fields.finish();
    if (band.min >= band.max && (band.min >= first_named_level) == (band.max >= first_named_level)) {
        table.error(R"({} can never be met: its "min" must be below its "max")", in_quotes(table.key()));
    }
    return band;
}

ScatterRule read_scatter_rule(Loading& loading, const Value& table) {
    Fields fields{table};
    ScatterRule feature{.terrain = read_terrain_id(loading, fields.require("terrain")),
                        .chance = read_chance(fields["chance"], 1),
                        .where = read_climate_box(fields)};
    feature.where[grain_axis] = read_climate_band(fields["grain"]);
    fields.finish();
    return feature;
}

} // namespace

std::optional<std::int32_t> read_climate_value(const Value& value) {
    const std::optional<double> number = value.number(-1, 1);
    return number ? std::optional{static_cast<std::int32_t>(*number * climate_unit)} : std::nullopt;
}

std::uint32_t read_chance(const Value& value, double otherwise) {
    return static_cast<std::uint32_t>(std::lround(value.number(0, 1).value_or(otherwise) * chance_unit));
}

ClimateBox read_climate_box(Fields& fields) {
    return {read_climate_band(fields["elevation"], /*may_name_levels=*/true), read_climate_band(fields["moisture"]),
            read_climate_band(fields["temperature"]), ClimateBand{}};
}

LandCover read_land_cover(Loading& loading, const Value& terrain, const Value& features) {
    LandCover cover{.ground = read_terrain_id(loading, terrain)};
    for (const Value& table : features.list()) {
        cover.features.push_back(read_scatter_rule(loading, table));
    }
    if (cover.features.size() > max_cover_features) {
        features.error("there are {} features, and the limit is {}", cover.features.size(), max_cover_features);
    }
    return cover;
}

ClimateBox with_levels(ClimateBox box, const LandLevels& levels) {
    for (std::int32_t* threshold : {&box[elevation_axis].min, &box[elevation_axis].max}) {
        if (*threshold >= first_named_level) {
            *threshold = levels.at(*threshold - first_named_level);
        }
    }
    return box;
}

LandCover with_levels(LandCover cover, const LandLevels& levels) {
    for (ScatterRule& feature : cover.features) {
        feature.where = with_levels(feature.where, levels);
    }
    return cover;
}

bool is_known(const LandCover& cover) {
    return cover.ground != unknown_terrain &&
           std::ranges::count(cover.features, unknown_terrain, &ScatterRule::terrain) == 0;
}

} // namespace wildkeep::content

// The world file's `[calendar]`, and conditions on the sky.
#include "content/decoders.hpp"
#include "content/descriptions/descriptions.hpp"
#include "wildkeep/catalog/scenery.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace wildkeep::content {

namespace {

template <std::size_t Size>
std::optional<std::size_t> read_sky_name(const Value& value, const std::array<std::string_view, Size>& names) {
    return std::apply([&](auto... name) { return value.choice({name...}); }, names);
}

template <std::size_t Size>
std::uint8_t read_sky_names(const Value& value, const std::array<std::string_view, Size>& names) {
    if (!value) {
        return UINT8_MAX;
    }
    const bool is_list = value.is(Node::Kind::list);
    if (is_list && value.node()->children.empty()) {
        value.error("{} lists nothing, so it could never hold; leave it out to allow any", in_quotes(value.key()));
    }
    unsigned bits = 0;
    for (const Value& one : is_list ? value.list() : std::vector{value}) {
        if (const std::optional<std::size_t> index = read_sky_name(one, names)) {
            bits |= 1U << *index;
        }
    }
    return static_cast<std::uint8_t>(bits);
}

/// A season that the table leaves out keeps its weights.
Climate read_climate(const Value& table, Climate climate) {
    constexpr std::int32_t greatest_weight = 1'000'000;
    Fields seasons{table};
    for (std::size_t season = 0; season < climate.size(); ++season) {
        const Value given = seasons[enum_names<Season>.at(season)];
        Fields kinds{given};
        Climate::value_type weights{};
        bool are_valid = true;
        for (std::size_t kind = 0; kind < weights.size(); ++kind) {
            const Value value = kinds[enum_names<Weather>.at(kind)];
            const std::optional<std::int32_t> weight = value.int32(0, greatest_weight);
            are_valid = are_valid && (weight || !value);
            weights.at(kind) = weight.value_or(0);
        }
        are_valid = kinds.finish() && are_valid;
        if (std::ranges::max(weights) > 0) {
            climate.at(season) = weights;
        } else if (given && are_valid) {
            given.error("{} needs some kind of weather with a weight above 0", in_quotes(given.key()));
        }
    }
    seasons.finish();
    return climate;
}

void read_local_climates(Loading& loading, const Value& table, Calendar& calendar) {
    for (const Value& member : table.members()) {
        const ContentId id = ContentId::find(member.key());
        const Climate climate = read_climate(member, calendar.climate);
        if (loading.maps.contains(id) || loading.biomes.contains(id)) {
            calendar.climates[id] = climate;
            (loading.maps.contains(id) ? loading.maps : loading.biomes).resolve_key(member);
        } else if (!loading.maps.in_doubt(member.key()) && !loading.biomes.in_doubt(member.key())) {
            const std::string biome = loading.biomes.suggestion(member.key());
            member.error("the climate {} is of no biome or map{}", in_quotes(member.key()),
                         biome.empty() ? loading.maps.suggestion(member.key()) : biome);
        }
    }
}

} // namespace

void read_calendar(Loading& loading) {
    const std::vector<const ParsedFile*> files = loading.files_of(FileKind::world);
    if (files.empty()) {
        return;
    }
    constexpr double a_year_in_minutes = 525'600;
    Calendar& calendar = loading.catalog.scenery->calendar;
    Fields fields{files.front()->value().peek("calendar")};
    if (const std::optional<double> minutes = fields["day_minutes"].number(0, a_year_in_minutes)) {
        calendar.day_length = Ticks{std::llround(*minutes * 60 * ticks_per_second)};
        if (*minutes > 0 && calendar.day_length < std::chrono::seconds{1}) {
            fields["day_minutes"].error("a day must last at least a second, or be 0 for time to stand still");
        }
    }
    calendar.season_days = fields["season_days"].int32(1, 1000).value_or(calendar.season_days);
    calendar.start_hour = fields["start_hour"].int32(0, 23).value_or(calendar.start_hour);
    calendar.start_season = static_cast<Season>(read_sky_name(fields["start_season"], enum_names<Season>).value_or(0));
    calendar.weather_hours = fields["weather_hours"].int32(1, 1000).value_or(calendar.weather_hours);
    calendar.weather_area = fields["weather_area_m"].int32(16, max_coordinate).value_or(calendar.weather_area);
    calendar.climate = read_climate(fields["weather"], calendar.climate);
    read_local_climates(loading, fields["climates"], calendar);
    fields.finish();
    check_moods(files.front()->value().peek("moods"));
}

SkyCondition read_sky_condition(Fields& fields) {
    return {.times = read_sky_names(fields["time"], enum_names<TimeOfDay>),
            .seasons = read_sky_names(fields["season"], enum_names<Season>),
            .weathers = read_sky_names(fields["weather"], enum_names<Weather>)};
}

} // namespace wildkeep::content

#include "wildkeep/world/sky.hpp"

#include "wildkeep/catalog/scenery.hpp"
#include "wildkeep/catalog/wilds.hpp"

#include <algorithm>
#include <numeric>

namespace wildkeep {

namespace {

constexpr auto seasons_per_year = static_cast<std::int64_t>(enum_names<Season>.size());

/// The place under the open sky whose weather a place has.
const Place& outdoors_of(const World& world, const Place& place) {
    const std::optional<Place>& outside = world.definition(place.space).outside;
    return outside ? *outside : place;
}

const Climate& climate_at(const World& world, const Place& place) {
    const Calendar& calendar = world.catalog->scenery->calendar;
    if (calendar.climates.empty()) {
        return calendar.climate;
    }
    const Biome* biome = wild_at(*world.catalog, place.space, cell_of(place.position, 0)).biome;
    for (const ContentId id : {biome != nullptr ? biome->id : place.space, place.space}) {
        if (const auto own = calendar.climates.find(id); own != calendar.climates.end()) {
            return own->second;
        }
    }
    return calendar.climate;
}

/// Neighbouring climates share the roll, so a storm over the plain is seldom a clear day in the wood beside it.
Weather natural_weather(const World& world, const Place& place, const Date& date) {
    const Calendar& calendar = world.catalog->scenery->calendar;
    const CellPos cell = place.cell();
    std::uint64_t area = mix_bits(world.catalog->rules.seed ^ stable_hash(place.space.text()));
    // Worlds are built round 0, 0, so that is the middle of an area and not the corner of four.
    for (const std::int32_t along : {cell.x, cell.y}) {
        const std::int32_t square = floor_div(along + calendar.weather_area / 2, calendar.weather_area);
        area = mix_bits(area + static_cast<std::uint32_t>(square));
    }
    // Each area changes at a moment of its own.
    const auto spell_length = static_cast<std::uint64_t>(calendar.weather_hours * seconds_per_hour);
    const std::uint64_t spell = (static_cast<std::uint64_t>(date.seconds) + area % spell_length) / spell_length;

    const Climate::value_type& weights = climate_at(world, place).at(std::to_underlying(date.season));
    const auto total = static_cast<std::uint64_t>(std::reduce(weights.begin(), weights.end()));
    auto roll = static_cast<std::int32_t>((mix_bits(area + spell) >> 32U) * total >> 32U);
    std::size_t kind = 0;
    for (; roll >= weights.at(kind); ++kind) {
        roll -= weights.at(kind);
    }
    return static_cast<Weather>(kind);
}

Weather weather_at(const World& world, const Place& place, const Date& date) {
    const Place& outdoors = outdoors_of(world, place);
    for (const WeatherSpell& spell : world.clock.calendar.spells) {
        if (spell.space == outdoors.space && (!spell.until || world.now() < *spell.until) &&
            std::to_underlying(spell.weather) < enum_names<Weather>.size()) {
            return spell.weather;
        }
    }
    return natural_weather(world, outdoors, date);
}

std::int32_t daylight(const Date& date, Weather weather) {
    constexpr std::array<std::int32_t, 25> by_hour{0,   2,   4,   6,   10, 20, 55, 85, 100, 100, 100, 100, 100,
                                                   100, 100, 100, 100, 90, 60, 30, 18, 10,  5,   2,   0};
    constexpr std::array<std::int32_t, enum_names<Weather>.size()> let_through{100, 85, 75, 55, 85, 70, 95};
    const std::int32_t open_sky = by_hour.at(date.hour) * (60 - date.minute) + by_hour.at(date.hour + 1) * date.minute;
    return open_sky * let_through.at(std::to_underlying(weather)) / (60 * 100);
}

std::int64_t calendar_seconds(const World& world) {
    const CalendarState& state = world.clock.calendar;
    if (state.season_days <= 0) {
        const Calendar& calendar = world.catalog->scenery->calendar;
        return std::int64_t{std::to_underlying(calendar.start_season)} * calendar.season_days * seconds_per_day +
               calendar.start_hour * seconds_per_hour;
    }
    const std::int64_t ticks = (world.now() - state.since).count();
    return std::max<std::int64_t>(0, state.seconds +
                                         (state.day_ticks > 0 ? ticks * seconds_per_day / state.day_ticks : 0));
}

} // namespace

Date date_of(const World& world) {
    const std::int32_t saved_days = world.clock.calendar.season_days;
    const std::int32_t season_days = saved_days > 0 ? saved_days : world.catalog->scenery->calendar.season_days;
    const std::int64_t seconds = calendar_seconds(world);
    const std::int64_t days = seconds / seconds_per_day;
    const auto hour = static_cast<std::int32_t>(seconds % seconds_per_day / seconds_per_hour);
    return {.seconds = seconds,
            .year = days / season_days / seasons_per_year + 1,
            .season = static_cast<Season>(days / season_days % seasons_per_year),
            .day = static_cast<std::int32_t>(days % season_days + 1),
            .hour = hour,
            .minute = static_cast<std::int32_t>(seconds % seconds_per_hour / 60),
            .time = time_of_hour(hour)};
}

Sky sky_at(const World& world, const Place& place) {
    const Date date = date_of(world);
    const Weather weather = weather_at(world, place, date);
    return {date, weather, daylight(date, weather), world.definition(place.space).grid->is_roofed(place.cell())};
}

} // namespace wildkeep

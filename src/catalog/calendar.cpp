#include "wildkeep/catalog/calendar.hpp"

#include "wildkeep/core/text.hpp"

#include <algorithm>
#include <utility>

namespace wildkeep {

namespace {

template <typename Enum>
std::optional<Enum> sky_value_called(std::span<const std::string_view> names, std::string_view name) {
    const auto found = std::ranges::find(names, lower_case(name));
    return found != names.end() ? std::optional{static_cast<Enum>(found - names.begin())} : std::nullopt;
}

constexpr std::array<std::int32_t, time_names.size()> first_hours{5, 7, 11, 13, 17, 19, 21, 23};

} // namespace

std::string_view name_of(TimeOfDay time) {
    return time_names.at(std::to_underlying(time));
}

std::string_view name_of(Season season) {
    return season_names.at(std::to_underlying(season));
}

std::string_view name_of(Weather weather) {
    return weather_names.at(std::to_underlying(weather));
}

std::optional<TimeOfDay> time_called(std::string_view name) {
    return sky_value_called<TimeOfDay>(time_names, name);
}

std::optional<Season> season_called(std::string_view name) {
    return sky_value_called<Season>(season_names, name);
}

std::optional<Weather> weather_called(std::string_view name) {
    return sky_value_called<Weather>(weather_names, name);
}

TimeOfDay time_of_hour(std::int32_t hour) {
    // Midnight is the two hours around it, and there is night on both sides of that.
    if (hour < first_hours.front()) {
        return hour == 0 ? TimeOfDay::midnight : TimeOfDay::night;
    }
    return static_cast<TimeOfDay>(std::ranges::upper_bound(first_hours, hour) - first_hours.begin() - 1);
}

std::int32_t first_hour_of(TimeOfDay time) {
    return first_hours.at(std::to_underlying(time));
}

bool SkyCondition::allows(SkyState sky_state) const {
    const auto has = [](unsigned bits, auto value) { return ((bits >> std::to_underlying(value)) & 1U) != 0; };
    return has(times, sky_state.time) && has(seasons, sky_state.season) && has(weathers, sky_state.weather);
}

} // namespace wildkeep

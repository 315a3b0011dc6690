#include "wildkeep/catalog/calendar.hpp"

#include <algorithm>
#include <utility>

namespace wildkeep {

namespace {

constexpr std::array<std::int32_t, enum_names<TimeOfDay>.size()> first_hours{5, 7, 11, 13, 17, 19, 21, 23};

} // namespace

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

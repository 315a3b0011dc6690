// Times of day, seasons and kinds of weather, and the rules by which a world passes through them.
#pragma once

#include "wildkeep/core/content_id.hpp"
#include "wildkeep/core/enum_names.hpp"
#include "wildkeep/core/tick.hpp"

#include <array>
#include <cstdint>
#include <map>

namespace wildkeep {

enum class TimeOfDay : std::uint8_t { dawn, morning, noon, afternoon, dusk, evening, night, midnight };
constexpr auto names_of(TimeOfDay /*time_of_day*/) {
    return name_list({"dawn", "morning", "noon", "afternoon", "dusk", "evening", "night", "midnight"});
}
enum class Season : std::uint8_t { spring, summer, autumn, winter };
constexpr auto names_of(Season /*season*/) {
    return name_list({"spring", "summer", "autumn", "winter"});
}
enum class Weather : std::uint8_t { clear, cloudy, rain, storm, snow, fog, wind };
constexpr auto names_of(Weather /*weather*/) {
    return name_list({"clear", "cloudy", "rain", "storm", "snow", "fog", "wind"});
}

/// By the calendar, whose day may pass in any number of ticks.
inline constexpr std::int64_t seconds_per_hour = 3600;
inline constexpr std::int64_t seconds_per_day = 24 * seconds_per_hour;

TimeOfDay time_of_hour(std::int32_t hour);

/// The hour at which it begins.
std::int32_t first_hour_of(TimeOfDay time);

/// All that a description or a spawn region may ask of the sky.
struct SkyState {
    TimeOfDay time{};
    Season season{};
    Weather weather{};

    friend bool operator==(SkyState, SkyState) = default;
};

/// Each member has a bit for every value that it allows.
struct SkyCondition {
    std::uint8_t times = UINT8_MAX;
    std::uint8_t seasons = UINT8_MAX;
    std::uint8_t weathers = UINT8_MAX;

    [[nodiscard]] bool allows(SkyState sky_state) const;
};

/// The weight of each kind of weather, in each season.
using Climate = std::array<std::array<std::int32_t, enum_names<Weather>.size()>, enum_names<Season>.size()>;

struct Calendar {
    Ticks day_length = std::chrono::minutes{96}; ///< Zero: time stands still.
    std::int32_t season_days = 7;
    std::int32_t start_hour = 9;
    Season start_season = Season::spring;
    std::int32_t weather_hours = 3;  ///< How long an area keeps its weather.
    std::int32_t weather_area = 512; ///< The side of an area, in cells.
    Climate climate{
        {{35, 25, 20, 4, 0, 8, 8}, {55, 18, 10, 9, 0, 2, 6}, {20, 25, 22, 6, 0, 14, 13}, {20, 25, 5, 4, 28, 10, 8}}};
    std::map<ContentId, Climate> climates; ///< Of the biomes and maps that have their own.
};

} // namespace wildkeep

// The date, and the sky over a place. Both are worked out when asked for, so they cost nothing where nobody looks.
#pragma once

#include "wildkeep/catalog/calendar.hpp"
#include "wildkeep/world/world.hpp"

namespace wildkeep {

struct Date {
    std::int64_t seconds = 0; ///< Of the calendar, since the first midnight of its first spring.
    std::int64_t year = 1;
    Season season{};
    std::int32_t day = 1; ///< Of the season.
    std::int32_t hour = 0;
    std::int32_t minute = 0;
    TimeOfDay time{};
};

struct Sky {
    Date date;
    Weather weather{};        ///< Inside a building, that at its door.
    std::int32_t light = 100; ///< Out of doors, from 0 at midnight to 100 on a clear day. It changes by degrees.
    bool roofed = false;

    [[nodiscard]] SkyState sky_state() const { return {date.time, date.season, weather}; }
};

Date date_of(const World& world);
Sky sky_at(const World& world, const Place& place);

} // namespace wildkeep

// Setting the date and the weather.
#pragma once

#include "sim/rules.hpp"

namespace wildkeep::sim {

Outcome execute(World& world, const order::SetDate& order);
Outcome execute(World& world, const order::SetWeather& order);

/// Starts a new world's calendar, and carries the date over when the content changes the length of days or seasons.
void keep_calendar(World& world);

} // namespace wildkeep::sim

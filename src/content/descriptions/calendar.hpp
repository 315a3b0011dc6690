// The world file's `[calendar]`, and conditions on the sky.
#pragma once

#include "content/loading.hpp"
#include "wildkeep/catalog/calendar.hpp"

namespace wildkeep::content {

/// With `[moods]`. Needs the ids of maps and biomes.
void read_calendar(Loading& loading);

/// The keys time, season and weather: each one name or a list.
SkyCondition read_sky_condition(Fields& fields);

} // namespace wildkeep::content

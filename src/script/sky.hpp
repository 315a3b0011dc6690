// What scripts can ask about the date and the weather.
#pragma once

#include "script/values.hpp"

namespace wildkeep::script {

int calendar_date(lua_State* lua);
int sky_over(lua_State* lua);

} // namespace wildkeep::script

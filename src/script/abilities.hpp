// The methods of entities that concern abilities.
#pragma once

#include "script/values.hpp"

namespace wildkeep::script {

int cast_ability(lua_State* lua);
int cooldown_left(lua_State* lua);

} // namespace wildkeep::script

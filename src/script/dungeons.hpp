// The functions of `world` that concern spawners, dungeons and parties.
#pragma once

#include "script/values.hpp"

namespace wildkeep::script {

int trigger_spawner(lua_State* lua);
int describe_area(lua_State* lua);
int is_cleared(lua_State* lua);
int list_party(lua_State* lua);
int enter_dungeon(lua_State* lua);

} // namespace wildkeep::script

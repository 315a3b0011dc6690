// What scripts say: to players, and to the log.
#pragma once

#include "script/values.hpp"

namespace wildkeep::script {

int speak(lua_State* lua);
int tell_player(lua_State* lua);

/// Adds `log` and `print`.
void open_log(lua_State* lua);

/// For text that is kept where other players may read it. Ends the call if it repeats what a muted player typed.
void check_not_muted(lua_State* lua, std::string_view text);

} // namespace wildkeep::script

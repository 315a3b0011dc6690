// Text with lines, styles and links. Only the functions of `rich` make any, and a string is always one plain line, so
// nothing that a player types or sends can pass for it.
#pragma once

#include "script/handles.hpp"
#include "wildkeep/core/prose.hpp"

namespace wildkeep::script {

std::span<const luaL_Reg> rich_functions();

bool is_rich_text(lua_State* lua, int index);

/// A rich text, or a string or a number, which is made plain and cut to `longest_string` bytes.
Prose check_prose(lua_State* lua, int index, std::size_t longest_string);

} // namespace wildkeep::script

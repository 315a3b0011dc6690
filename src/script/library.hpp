// The part of Lua's standard library that scripts get: nothing that reaches outside, differs from run to run, or works
// for long without being charged for it.
#pragma once

#include "script/sandbox.hpp"

namespace wildkeep::script {

void open_library(lua_State* lua);

/// Raises an error for a value whose every element would take a long look through metatables.
void check_chains(lua_State* lua, int table);

/// In place of `next`, `pairs` and `table.sort`, whose order depends on addresses and the clock.
int ordered_next(lua_State* lua);
int ordered_pairs(lua_State* lua);
int stable_sort(lua_State* lua);

/// Calls `visit` with each key at index -2 and its value at -1, in the order of `pairs`.
void for_each_entry(lua_State* lua, int table, const std::function<void()>& visit);

} // namespace wildkeep::script

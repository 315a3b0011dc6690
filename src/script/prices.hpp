// What Lua's operations cost beyond one instruction. Comparing two strings is one instruction however long they are,
// and so is looking through a chain of metatables or passing on a thousand arguments.
#pragma once

#include <lua.hpp>

#include <cstdint>

namespace wildkeep::script {

/// Of the instruction that is about to run. Only for the count hook, which is given `frame`.
std::int64_t price_of_instruction(lua_State* lua, lua_Debug& frame);

// Each of these is for the value at `index`, and is 0 for a value of a type to which it does not apply.

/// Reading a string as a number.
std::int64_t price_to_parse(lua_State* lua, int index);

/// Writing a number as a string.
std::int64_t price_to_print(lua_State* lua, int index);

/// Comparing a string with another by `<`, at most.
std::int64_t price_to_order(lua_State* lua, int index);

/// Going over all of a large table's slots, the emptied ones too.
std::int64_t price_to_traverse(lua_State* lua, int index);

/// Finding a key in a table. Long strings take long to compare, and numbers that are alike may share a slot.
std::int64_t price_to_find(lua_State* lua, int table, int key);

/// Calling a table through its chain of __call, each link of which moves all the arguments above it on the stack.
std::int64_t price_to_call(lua_State* lua, int index);

/// How many tables that field of its metatable leads through, as for "__index".
int chain_length(lua_State* lua, int index, const char* event);

/// The C library takes a step for each power of two by which the two differ.
std::int64_t price_of_remainder(double dividend, double divisor);

} // namespace wildkeep::script

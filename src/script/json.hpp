// Lua values as JSON, and back.
#pragma once

#include "script/sandbox.hpp"
#include "wildkeep/core/failure.hpp"

namespace wildkeep::script {

/// What becomes of the whole numbers among the keys of a table that is not a list.
enum class NumberKeys : bool {
    as_text, ///< For clients: 7 is "7".
    kept,    ///< For stores: 7 is "[7]", and a text that starts with a bracket gains another.
};

/// Raises an error for what JSON cannot hold, and fails for a value of more than `limits::json_bytes`.
Result<std::string> check_json(lua_State* lua, int index, NumberKeys keys);

/// Null is nil.
void push_json(lua_State* lua, std::string_view json, NumberKeys keys);

/// The texts in a value, with spaces between: all that a player could be saying with it.
std::string words_in(std::string_view json);

} // namespace wildkeep::script

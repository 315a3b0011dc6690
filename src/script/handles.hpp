// Values that scripts can hold and pass on but neither make nor change, such as a store or a styled text. Each is some
// bytes with the metatable of its kind.
#pragma once

#include "script/sandbox.hpp"

#include <optional>
#include <span>

namespace wildkeep::script {

struct HandleKind {
    const char* name = nullptr;
    std::span<const luaL_Reg> methods;
    std::span<const luaL_Reg> fields; ///< Each is called with the handle when it is read.
    std::span<const luaL_Reg> metamethods;
};

void push_handle(lua_State* lua, const HandleKind& kind, std::string_view bytes);

/// Empty for any other value.
std::optional<std::string_view> handle_bytes(lua_State* lua, int index, const HandleKind& kind);
std::string_view check_handle(lua_State* lua, int index, const HandleKind& kind);

void push_functions(lua_State* lua, std::span<const luaL_Reg> functions);

} // namespace wildkeep::script

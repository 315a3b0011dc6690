#include "script/handles.hpp"
#include "script/limits.hpp"

#include <algorithm>

namespace wildkeep::script {

namespace {

/// Its upvalue is the kind.
int index_handle(lua_State* lua) {
    const auto& kind = *static_cast<const HandleKind*>(lua_touserdata(lua, lua_upvalueindex(1)));
    const std::string_view key = check_text(lua, 2).substr(0, limits::name_bytes);
    const auto name = [](const luaL_Reg& function) { return std::string_view{function.name}; };
    if (const auto method = std::ranges::find(kind.methods, key, name); method != kind.methods.end()) {
        lua_pushcfunction(lua, method->func);
        return 1;
    }
    if (const auto field = std::ranges::find(kind.fields, key, name); field != kind.fields.end()) {
        return field->func(lua);
    }
    raise_error(lua, "a {} has no \"{}\"", kind.name, key);
}

} // namespace

void push_handle(lua_State* lua, const HandleKind& kind, std::string_view bytes) {
    charge(lua, 8 + std::ssize(bytes) / 64);
    bytes.copy(static_cast<char*>(lua_newuserdatauv(lua, bytes.size(), 0)), bytes.size());
    // The metatable is made when it is first needed, since each call copies all that a script has loaded.
    if (luaL_newmetatable(lua, kind.name) != 0) {
        for (const luaL_Reg& metamethod : kind.metamethods) {
            lua_pushcfunction(lua, metamethod.func);
            lua_setfield(lua, -2, metamethod.name);
        }
        lua_pushlightuserdata(lua, const_cast<HandleKind*>(&kind));
        lua_pushcclosure(lua, index_handle, 1);
        lua_setfield(lua, -2, "__index");
        lua_pushstring(lua, kind.name);
        lua_setfield(lua, -2, "__metatable");
    }
    lua_setmetatable(lua, -2);
}

std::optional<std::string_view> handle_bytes(lua_State* lua, int index, const HandleKind& kind) {
    const void* bytes = lua_type(lua, index) == LUA_TUSERDATA ? luaL_testudata(lua, index, kind.name) : nullptr;
    return bytes != nullptr ? std::optional{std::string_view{static_cast<const char*>(bytes), lua_rawlen(lua, index)}}
                            : std::nullopt;
}

std::string_view check_handle(lua_State* lua, int index, const HandleKind& kind) {
    const std::optional<std::string_view> bytes = handle_bytes(lua, index, kind);
    luaL_argexpected(lua, bytes.has_value(), index, kind.name);
    return *bytes;
}

void push_functions(lua_State* lua, std::span<const luaL_Reg> functions) {
    lua_createtable(lua, 0, static_cast<int>(functions.size()));
    for (const luaL_Reg& function : functions) {
        lua_pushcfunction(lua, function.func);
        lua_setfield(lua, -2, function.name);
    }
}

} // namespace wildkeep::script

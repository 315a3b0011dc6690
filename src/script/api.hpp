// What scripts can ask of the world and do to it. Each list is also what schemas/wildkeep.d.lua is checked against.
#pragma once

#include "script/values.hpp"

namespace wildkeep::script {

/// Adds `world`, `math.random` and the fields and methods of entities to a state that has the library.
void open_api(lua_State* lua);

struct Field {
    std::string_view name;
    void (*push)(lua_State* lua, const World& world, const Body& body); ///< May push nothing, for nil.
};

std::span<const Field> entity_fields();
std::span<const luaL_Reg> entity_methods();
std::span<const luaL_Reg> world_functions();

// Methods of entities, in the order of the files that hold them.

int get_prop(lua_State* lua);
int get_props(lua_State* lua);
int set_prop(lua_State* lua);
int has_tag(lua_State* lua);
int set_tag(lua_State* lua);
int set_level(lua_State* lua);
int set_timer(lua_State* lua);
int cancel_timer(lua_State* lua);

int biome_under(lua_State* lua);

int count_items(lua_State* lua);
int list_pack(lua_State* lua);
int exchange_items(lua_State* lua);

} // namespace wildkeep::script

// What scripts may ask about the wilderness.
#include "wildkeep/catalog/wilds.hpp"

#include "script/api.hpp"

namespace wildkeep::script {

int biome_under(lua_State* lua) {
    const Body* body = find_entity(lua, 1);
    charge(lua, limits::work_per_deed);
    const WildSpot spot =
        body != nullptr ? wild_at(*scene_of(lua).world.catalog, body->place.space, body->place.cell()) : WildSpot{};
    if (spot.biome == nullptr) {
        lua_pushnil(lua);
        return 1;
    }
    const auto set_text = [&](const char* key, std::string_view text) {
        lua_pushlstring(lua, text.data(), text.size());
        lua_setfield(lua, -2, key);
    };
    lua_newtable(lua);
    set_text("id", spot.biome->id.text());
    set_text("name", spot.biome->name);
    set_text("sector_type", spot.biome->sector_type);
    if (spot.landmark != nullptr) {
        set_text("landmark", spot.landmark->id.text());
    }
    lua_newtable(lua);
    for (const std::string& flag : spot.biome->flags) {
        lua_pushboolean(lua, 1);
        lua_setfield(lua, -2, flag.c_str());
    }
    lua_setfield(lua, -2, "flags");
    return 1;
}

} // namespace wildkeep::script

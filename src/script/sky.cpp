// What scripts can ask about the date and the weather.
#include "wildkeep/world/sky.hpp"
#include "script/api_groups.hpp"

namespace wildkeep::script {

namespace {

void push_date(lua_State* lua, const Date& date) {
    lua_createtable(lua, 0, 9);
    set_text(lua, "time", name_of(date.time));
    set_text(lua, "season", name_of(date.season));
    using Number = std::pair<const char*, lua_Integer>;
    for (const auto& [key, number] : {Number{"year", date.year}, Number{"day", date.day}, Number{"hour", date.hour},
                                      Number{"minute", date.minute}}) {
        lua_pushinteger(lua, number);
        lua_setfield(lua, -2, key);
    }
}

} // namespace

int calendar_date(lua_State* lua) {
    push_date(lua, date_of(scene_of(lua).world));
    return 1;
}

int sky_over(lua_State* lua) {
    const Scene& scene = scene_of(lua);
    lua_settop(lua, 1);
    const Place own = usual_place(lua);
    const std::optional<Place> place = lua_isnil(lua, 1) ? own : check_place(lua, 1, own);
    if (!place || !scene.world.spaces.contains(place->space)) {
        return 0;
    }
    const Sky sky = sky_at(scene.world, *place);
    push_date(lua, sky.date);
    set_text(lua, "weather", name_of(sky.weather));
    lua_pushinteger(lua, sky.light);
    lua_setfield(lua, -2, "light");
    push_flag(lua, sky.roofed);
    lua_setfield(lua, -2, "roofed");
    return 1;
}

} // namespace wildkeep::script

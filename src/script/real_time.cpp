// The real time, which reaches the world as an input.
#include "script/api_groups.hpp"
#include "script/values.hpp"

namespace wildkeep::script {

int real_seconds(lua_State* lua) {
    const World& world = scene_of(lua).world;
    lua_pushinteger(lua, world.clock.real.at(world.now()));
    return 1;
}

int real_date(lua_State* lua) {
    namespace chrono = std::chrono;
    const World& world = begin_deed(lua).world;
    const chrono::sys_seconds local{chrono::seconds{world.clock.real.at(world.now()) + world.clock.real.utc_offset}};
    const auto day = chrono::floor<chrono::days>(local);
    const chrono::year_month_day date{day};
    const chrono::hh_mm_ss time{local - day};
    lua_createtable(lua, 0, 9);
    set_integer(lua, "year", int{date.year()});
    set_integer(lua, "month", unsigned{date.month()});
    set_integer(lua, "day", unsigned{date.day()});
    set_integer(lua, "weekday", chrono::weekday{day}.iso_encoding());
    set_integer(lua, "hour", time.hours().count());
    set_integer(lua, "minute", time.minutes().count());
    set_integer(lua, "second", time.seconds().count());
    set_integer(lua, "day_number", day.time_since_epoch().count());
    set_text(lua, "text",
             fmt::format("{:04}-{:02}-{:02}", int{date.year()}, unsigned{date.month()}, unsigned{date.day()}));
    return 1;
}

} // namespace wildkeep::script

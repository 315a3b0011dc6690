#include "script/values.hpp"

#include "script/library.hpp"
#include "script/limits.hpp"
#include "script/prices.hpp"
#include "wildkeep/core/overloaded.hpp"
#include "wildkeep/world/queries.hpp"
#include "wildkeep/world/stats.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace wildkeep::script {

void set_text(lua_State* lua, const char* key, std::string_view text) {
    push_text(lua, text);
    lua_setfield(lua, -2, key);
}

void set_integer(lua_State* lua, const char* key, std::int64_t number) {
    lua_pushinteger(lua, number);
    lua_setfield(lua, -2, key);
}

Scene& scene_of(lua_State* lua) {
    Sandbox& box = Sandbox::of(lua);
    if (box.scene() == nullptr) {
        raise_text(lua, "there is no world while a script loads; do this in a hook");
    }
    box.charge(2);
    return *box.scene();
}

Scene& begin_deed(lua_State* lua) {
    charge(lua, limits::work_per_deed);
    return scene_of(lua);
}

void push_entity(lua_State* lua, EntityId id) {
    if (id == EntityId::none) {
        lua_pushnil(lua);
    } else {
        lua_pushlightuserdata(lua, std::bit_cast<void*>(id));
    }
}

EntityId check_entity(lua_State* lua, int index) {
    luaL_argexpected(lua, lua_islightuserdata(lua, index), index, "entity");
    return std::bit_cast<EntityId>(lua_touserdata(lua, index));
}

Place usual_place(lua_State* lua) {
    const Scene& scene = scene_of(lua);
    if (scene.subject == EntityId::none) {
        return scene.world.catalog->rules.start;
    }
    const Body* subject = scene.fallen != nullptr && scene.fallen->id == scene.subject
                              ? scene.fallen
                              : std::as_const(scene.world).entities.find(scene.subject);
    return subject != nullptr ? subject->place : Place{};
}

int push_gone(lua_State* lua) {
    return push_refusal(lua, {Code::not_found, "That is no longer in the world."});
}

int push_flag(lua_State* lua, bool flag) {
    lua_pushboolean(lua, flag ? 1 : 0);
    return 1;
}

int push_refusal(lua_State* lua, const Failure& failure) {
    push_flag(lua, false);
    push_text(lua, failure.message);
    push_text(lua, name_of(failure.code));
    return 3;
}

void push_prop(lua_State* lua, const PropValue& value) {
    std::visit(Overloaded{[&](bool flag) { push_flag(lua, flag); },
                          [&](std::int64_t number) { lua_pushinteger(lua, number); },
                          [&](double number) { lua_pushnumber(lua, number); },
                          [&](const std::string& text) { push_text(lua, text); }},
               value);
}

void push_props(lua_State* lua, const Props& props) {
    charge(lua, 8 * std::ssize(props));
    lua_createtable(lua, 0, static_cast<int>(props.size()));
    for (const auto& [name, value] : props) {
        push_text(lua, name);
        push_prop(lua, value);
        lua_rawset(lua, -3);
    }
}

void push_item(lua_State* lua, const Stack& stack) {
    const Catalog& catalog = *begin_deed(lua).world.catalog;
    Props props = stack.properties.props;
    if (const ItemTemplate* item = catalog.items.find(stack.item)) {
        props.insert(item->props.begin(), item->props.end());
    }
    lua_newtable(lua);
    set_integer(lua, "id", static_cast<std::int64_t>(stack.id));
    set_text(lua, "template", stack.item.text());
    set_text(lua, "name", item_name(catalog, stack));
    set_integer(lua, "quantity", stack.quantity);
    push_props(lua, props);
    lua_setfield(lua, -2, "props");
    push_flag(lua, stack.worn);
    lua_setfield(lua, -2, "worn");
    if (const std::string_view slot = slot_of(catalog, stack); !slot.empty()) {
        set_text(lua, "slot", slot);
    }
}

void push_room(lua_State* lua, const Room& room) {
    push_area(lua, room.area);
    set_text(lua, "id", room.id.text());
    set_text(lua, "name", room.name);
}

void push_area(lua_State* lua, const Rect& area) {
    lua_createtable(lua, 0, 4);
    set_integer(lua, "x1", area.x1);
    set_integer(lua, "y1", area.y1);
    set_integer(lua, "x2", area.x2);
    set_integer(lua, "y2", area.y2);
}

void push_place(lua_State* lua, const Place& place) {
    lua_createtable(lua, 0, 4);
    for (const auto& [key, length] : {std::pair{"x", place.position.x}, std::pair{"y", place.position.y}}) {
        lua_pushnumber(lua, to_metres(length));
        lua_setfield(lua, -2, key);
    }
    set_text(lua, "space", place.space.text());
    set_integer(lua, "floor", place.level);
}

void push_reaction(lua_State* lua, const Reaction& reaction) {
    lua_createtable(lua, 0, 4);
    set_text(lua, "id", reaction.id.text());
    push_props(lua, reaction.props);
    lua_setfield(lua, -2, "props");
}

std::int64_t check_whole(lua_State* lua, int index, std::string_view what, std::int64_t min, std::int64_t max) {
    charge(lua, price_to_parse(lua, index));
    int is_whole = 0;
    const std::int64_t number = lua_tointegerx(lua, index, &is_whole);
    if (is_whole == 0 || number < min || number > max) {
        raise_error(lua, "{} must be a whole number from {} to {}", what, min, max);
    }
    return number;
}

double check_within(lua_State* lua, int index, std::string_view what, double min, double max) {
    charge(lua, price_to_parse(lua, index));
    int is_number = 0;
    const double number = lua_tonumberx(lua, index, &is_number);
    if (is_number == 0 || std::isnan(number) || number < min || number > max) {
        raise_error(lua, "{} must be a number from {} to {}", what, min, max);
    }
    return number;
}

std::string check_name(lua_State* lua, int index, std::string_view what) {
    const std::string_view name = lua_type(lua, index) == LUA_TSTRING ? check_text(lua, index) : std::string_view{};
    if (name.empty() || name.size() > limits::name_bytes || plain_text(name) != name) {
        raise_error(lua, "{} must be plain text of 1 to {} bytes", what, limits::name_bytes);
    }
    charge(lua, 4);
    return std::string{name};
}

std::string check_word(lua_State* lua, int index, std::string_view what) {
    if (lua_type(lua, index) != LUA_TSTRING || !is_word(check_text(lua, index))) {
        raise_error(lua, "{} is {}", what, word_rule);
    }
    charge(lua, 8);
    return std::string{check_text(lua, index)};
}

bool afford_suggestion(lua_State* lua, std::string_view word, std::size_t names) {
    const auto work = static_cast<std::int64_t>(names * (4 + 2 * word.size()));
    const bool affordable = work <= limits::work_per_call / 4;
    charge(lua, affordable ? work : 0);
    return affordable;
}

Result<PropValue> check_prop(lua_State* lua, int index) {
    const int type = lua_type(lua, index);
    if (type == LUA_TBOOLEAN) {
        return lua_toboolean(lua, index) != 0;
    }
    if (type == LUA_TSTRING && lua_rawlen(lua, index) > limits::text_bytes) {
        return fail(Code::bad_request, "A prop's text is at most {} bytes long.", limits::text_bytes);
    }
    if (type == LUA_TSTRING) {
        charge(lua, std::ssize(check_text(lua, index)) / 2);
        return plain_text(check_text(lua, index));
    }
    if (type != LUA_TNUMBER || !std::isfinite(lua_tonumber(lua, index))) {
        raise_text(lua, "a prop must be a boolean, a finite number or a string");
    }
    // 2.0 would be saved as "2", and so come back from a restart as another type.
    int is_whole = 0;
    const std::int64_t whole = lua_tointegerx(lua, index, &is_whole);
    return is_whole != 0 ? PropValue{whole} : PropValue{lua_tonumber(lua, index)};
}

void check_keys(lua_State* lua, int table, std::string_view what, std::initializer_list<std::string_view> known) {
    if (!lua_istable(lua, table)) {
        raise_error(lua, "{} must be a table", what);
    }
    for_each_entry(lua, table, [&] {
        const std::string_view key = lua_type(lua, -2) == LUA_TSTRING ? check_text(lua, -2) : "";
        if (std::ranges::count(known, key) == 0) {
            raise_error(lua, "{} takes only the keys {}, not \"{}\"", what, fmt::join(known, ", "), key);
        }
    });
}

std::optional<Place> check_place(lua_State* lua, int index, const Place& from) {
    if (lua_islightuserdata(lua, index)) {
        const Body* body = find_entity(lua, index);
        return body != nullptr ? std::optional{body->place} : std::nullopt;
    }
    check_keys(lua, index, "a place", {"x", "y", "space", "floor"});
    const int top = lua_gettop(lua);
    const auto coordinate = [&](const char* key) {
        lua_getfield(lua, index, key);
        return from_metres(check_within(lua, -1, key, -max_coordinate, max_coordinate));
    };
    Place place{from.space, {coordinate("x"), coordinate("y")}, from.level};
    if (lua_getfield(lua, index, "space") != LUA_TNIL) {
        // An instance is in no catalog.
        const World& world = scene_of(lua).world;
        const ContentId live = lua_type(lua, -1) == LUA_TSTRING ? ContentId::find(check_text(lua, -1)) : ContentId{};
        place.space = world.spaces.contains(live)
                          ? live
                          : check_id(lua, -1, "space", world.catalog->spaces, world.catalog->renames.spaces).id;
        place.level = place.space == from.space ? from.level : 0;
    }
    if (lua_getfield(lua, index, "floor") != LUA_TNIL) {
        constexpr std::int64_t furthest_floor = 1000;
        place.level = static_cast<std::int32_t>(check_whole(lua, -1, "floor", -furthest_floor, furthest_floor));
    }
    lua_settop(lua, top);
    return place.space ? std::optional{place} : std::nullopt;
}

} // namespace wildkeep::script

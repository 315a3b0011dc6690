// What lasts from one call to the next: an actor's props, tags, level and timers.
#include "script/api.hpp"
#include "script/api_groups.hpp"
#include "wildkeep/sim/script_api.hpp"
#include "wildkeep/world/queries.hpp"

#include <algorithm>
#include <cmath>

namespace wildkeep::script {

namespace {

constexpr std::string_view spawn_prefix = "spawn.";

const PropValue* find_prop(const Props& props, std::string_view name) {
    const auto found = props.find(name);
    return found != props.end() ? &found->second : nullptr;
}

int change_script_timer(lua_State* lua, std::optional<Ticks> delay) {
    const Scene& scene = begin_deed(lua);
    const EntityId actor = check_entity(lua, 1);
    return push_result(lua, script_api::set_script_timer(scene.world, actor, scene.script,
                                                         check_name(lua, 2, "a timer's name"), delay));
}

} // namespace

int get_prop(lua_State* lua) {
    const World& world = scene_of(lua).world;
    const auto* actor = find_entity<Actor>(lua, 1);
    const std::string name = check_name(lua, 2, "a prop's name");
    lua_settop(lua, 3);
    if (actor == nullptr) {
        return 1;
    }
    // props_of copies them all, which only those that it works out itself are worth.
    const Props all = name.starts_with(spawn_prefix) ? props_of(world, *actor) : Props{};
    charge(lua, 4 * std::ssize(all));
    const PropValue* value = find_prop(all.empty() ? actor->traits->props : all, name);
    if (const auto* npc = Entities::as<Npc>(*actor); npc != nullptr && value == nullptr) {
        value = find_prop(world.catalog->mobiles.find(npc->mobile)->props, name);
    }
    if (value != nullptr) {
        push_prop(lua, *value);
    }
    return 1;
}

int get_props(lua_State* lua) {
    const auto* actor = find_entity<Actor>(lua, 1);
    push_props(lua, actor != nullptr ? props_of(scene_of(lua).world, *actor) : Props{});
    return 1;
}

int set_prop(lua_State* lua) {
    World& world = begin_deed(lua).world;
    order::SetProp set{check_entity(lua, 1), check_name(lua, 2, "a prop's name")};
    if (set.name.starts_with(spawn_prefix)) {
        raise_error(lua, "the props that start with \"{}\" are the server's", spawn_prefix);
    }
    if (!lua_isnoneornil(lua, 3)) {
        const Result<PropValue> value = check_prop(lua, 3);
        if (!value) {
            return push_refusal(lua, value.error());
        }
        set.value = *value;
        if (lua_type(lua, 3) == LUA_TSTRING && set.target != scene_of(lua).subject) {
            check_not_muted(lua, check_text(lua, 3));
        }
    }
    const auto* actor = world.entities.find<Actor>(set.target);
    if (actor != nullptr && set.value && actor->traits->props.size() >= limits::props_per_actor &&
        !actor->traits->props.contains(set.name)) {
        return push_result(
            lua, Result<>{fail(Code::bad_request, "An actor has at most {} props.", limits::props_per_actor)});
    }
    return push_result(lua, script_api::carry_out(world, set));
}

int has_tag(lua_State* lua) {
    const auto* actor = find_entity<Actor>(lua, 1);
    const std::string tag = check_name(lua, 2, "a tag");
    const auto tags = actor != nullptr ? tags_of(scene_of(lua).world, *actor) : std::vector<std::string>{};
    charge(lua, 4 * std::ssize(tags));
    return push_flag(lua, std::ranges::count(tags, tag) > 0);
}

int set_tag(lua_State* lua) {
    World& world = begin_deed(lua).world;
    const order::SetTag set{check_entity(lua, 1), check_name(lua, 2, "a tag"),
                            lua_isnone(lua, 3) || lua_toboolean(lua, 3) != 0};
    const auto* actor = world.entities.find<Actor>(set.target);
    if (actor != nullptr && set.present && actor->traits->tags.size() >= limits::tags_per_actor &&
        std::ranges::count(actor->traits->tags, set.tag) == 0) {
        return push_result(lua,
                           Result<>{fail(Code::bad_request, "An actor has at most {} tags.", limits::tags_per_actor)});
    }
    return push_result(lua, script_api::carry_out(world, set));
}

int set_level(lua_State* lua) {
    World& world = begin_deed(lua).world;
    const order::SetLevel set{check_entity(lua, 1),
                              static_cast<std::int32_t>(check_whole(lua, 2, "a level", 1, limits::level))};
    return push_result(lua, script_api::carry_out(world, set));
}

int set_timer(lua_State* lua) {
    const double seconds = check_within(lua, 3, "a timer's seconds", 0, limits::timer_seconds);
    return change_script_timer(lua, Ticks{std::max<std::int64_t>(1, std::llround(seconds * ticks_per_second))});
}

int cancel_timer(lua_State* lua) {
    return change_script_timer(lua, std::nullopt);
}

} // namespace wildkeep::script

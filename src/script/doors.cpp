// `world.door`.
#include "script/api_groups.hpp"
#include "script/values.hpp"
#include "wildkeep/core/text.hpp"
#include "wildkeep/sim/script_api.hpp"

namespace wildkeep::script {

namespace {

using DoorVerb = action::UseDoor::Verb;

std::optional<script_api::DoorPosition> seek_door(lua_State* lua, ContentId near, std::string_view id) {
    const World& world = begin_deed(lua).world;
    const std::optional<script_api::DoorPosition> door = script_api::find_door(world, near, id);
    charge(lua, door && door->space == near ? std::ssize(world.definition(near).doors)
                                            : 4 * std::ssize(world.catalog->spaces));
    return door;
}

/// The handle holds the space and the id, with a tab between. Empty if its instance has closed.
std::optional<script_api::DoorPosition> door_of(lua_State* lua) {
    std::string_view id = check_handle(lua, 1, door_kind());
    const ContentId space = ContentId::find(take_until(id, "\t"));
    return seek_door(lua, space, id);
}

template <DoorVerb Verb>
int work_door(lua_State* lua) {
    const std::optional<script_api::DoorPosition> door = door_of(lua);
    charge(lua, limits::work_to_search);
    return door ? push_result(lua, script_api::work_door(scene_of(lua).world, *door, Verb)) : push_gone(lua);
}

int door_state(lua_State* lua) {
    const std::optional<script_api::DoorPosition> door = door_of(lua);
    if (door) {
        push_text(lua, name_of(scene_of(lua).world.ground(door->space).doors[door->index]));
    }
    return door ? 1 : 0;
}

} // namespace

const HandleKind& door_kind() {
    static constexpr luaL_Reg methods[] = {{"open", work_door<DoorVerb::open>},
                                           {"close", work_door<DoorVerb::close>},
                                           {"lock", work_door<DoorVerb::lock>},
                                           {"unlock", work_door<DoorVerb::unlock>}};
    static constexpr luaL_Reg fields[] = {{"state", door_state}};
    static constexpr HandleKind kind{.name = "door", .methods = methods, .fields = fields};
    return kind;
}

int find_door(lua_State* lua) {
    const std::string_view id = check_text(lua, 1).substr(0, limits::text_bytes);
    const Body* near = lua_isnoneornil(lua, 2) ? nullptr : find_entity(lua, 2);
    const std::optional<script_api::DoorPosition> door =
        seek_door(lua, near != nullptr ? near->place.space : usual_place(lua).space, id);
    if (!door) {
        raise_error(lua, "there is no door \"{}\" here or outside dungeons", id);
    }
    push_handle(lua, door_kind(),
                fmt::format("{}\t{}", door->space, scene_of(lua).world.definition(door->space).doors[door->index].id));
    return 1;
}

} // namespace wildkeep::script

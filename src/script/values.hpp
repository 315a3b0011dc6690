// The world's things as Lua values, and arguments checked on their way back.
#pragma once

#include "script/limits.hpp"
#include "script/sandbox.hpp"

namespace wildkeep::script {

/// What one call is about.
struct Scene {
    World& world;
    ContentId script;
    EntityId subject{};          ///< The hook's first argument.
    const Npc* fallen = nullptr; ///< Gone from the world, but this call may still read it.
    int& spawns_this_tick;
    const std::int64_t& work_this_tick; ///< Of all scripts.
    bool hears_claims = false;
    int spawns = 0;
    int messages = 0;
    int announcements = 0;
    int emitted = 0;
    boost::unordered_flat_map<EntityId, int> messages_by_entity;
    std::string_view typed; ///< After a command's name, or aloud.
    EntityId player{};      ///< Who typed that, or else the subject.

    bool was_muted = false;
};

/// Raises an error while the script loads, when there is no world.
Scene& scene_of(lua_State* lua);

/// The same, and charges for a change to the world.
Scene& begin_deed(lua_State* lua);

/// A handle is only the entity's id, so it costs no memory and cannot dangle. Pushes nil for none.
void push_entity(lua_State* lua, EntityId id);
EntityId check_entity(lua_State* lua, int index);

/// Null if the entity has gone or is of another kind.
template <typename Record = Body>
const Record* find_entity(lua_State* lua, int index) {
    const Scene& scene = scene_of(lua);
    const EntityId id = check_entity(lua, index);
    return scene.fallen != nullptr && scene.fallen->id == id ? Entities::as<Record>(*scene.fallen)
                                                             : std::as_const(scene.world).entities.find<Record>(id);
}

/// Where the hook's first argument is, or in a call that is about nobody, where new players start.
Place usual_place(lua_State* lua);

/// A field of the table on top of the stack.
void set_text(lua_State* lua, const char* key, std::string_view text);
void set_integer(lua_State* lua, const char* key, std::int64_t number);

/// Each returns how many values it pushed, for a function's `return`.
int push_flag(lua_State* lua, bool flag);
int push_refusal(lua_State* lua, const Failure& failure);
int push_gone(lua_State* lua);

template <typename T>
int push_result(lua_State* lua, const Result<T>& result) {
    return result ? push_flag(lua, true) : push_refusal(lua, result.error());
}

void push_prop(lua_State* lua, const PropValue& value);
void push_props(lua_State* lua, const Props& props);
void push_item(lua_State* lua, const Stack& stack);
void push_room(lua_State* lua, const Room& room);
void push_area(lua_State* lua, const Rect& area);
void push_place(lua_State* lua, const Place& place);
void push_reaction(lua_State* lua, const Reaction& reaction);

/// `what` names the value in the error.
std::int64_t check_whole(lua_State* lua, int index, std::string_view what, std::int64_t min, std::int64_t max);
double check_within(lua_State* lua, int index, std::string_view what, double min, double max);
std::string check_name(lua_State* lua, int index, std::string_view what);
std::string check_word(lua_State* lua, int index, std::string_view what);

/// Fails for a string that is too long.
Result<PropValue> check_prop(lua_State* lua, int index);

/// Raises an error unless every key of the table is one of `known`.
void check_keys(lua_State* lua, int table, std::string_view what, std::initializer_list<std::string_view> known);

/// An entity, or a table whose space and floor default to those of `from`. Empty for an entity that has gone.
std::optional<Place> check_place(lua_State* lua, int index, const Place& from);

/// Charges for finding which of so many names a word is a misspelling of. False if that would take too long.
bool afford_suggestion(lua_State* lua, std::string_view word, std::size_t names);

/// The definition that a string names, or that has been renamed from it.
template <typename Definition>
const Definition& check_id(lua_State* lua, int index, std::string_view what, const Definitions<Definition>& all,
                           const FormerIds& former = {}) {
    if (lua_type(lua, index) != LUA_TSTRING) {
        raise_error(lua, "the id of the {} must be a string", what);
    }
    const std::string_view id = check_text(lua, index).substr(0, limits::text_bytes);
    const Definition* found = all.find(id);
    found = found != nullptr ? found : all.find(former.follow(ContentId::find(id)));
    if (found == nullptr) {
        raise_error(lua, "there is no {} \"{}\"{}", what, id,
                    afford_suggestion(lua, id, all.size()) ? all.suggestion(id) : "");
    }
    return *found;
}

} // namespace wildkeep::script

// The parts of the Lua API that have files of their own.
#pragma once

#include "script/handles.hpp"
#include "script/values.hpp"

namespace wildkeep::script {

int cast_ability(lua_State* lua);
int cooldown_left(lua_State* lua);

std::span<const luaL_Reg> rule_methods();
std::span<const luaL_Reg> play_methods();
int post_to_channel(lua_State* lua);

const HandleKind& store_kind();
int open_store(lua_State* lua);

const HandleKind& door_kind();
int find_door(lua_State* lua);

const HandleKind& storage_kind();
int open_storage(lua_State* lua);
int wear_item(lua_State* lua);
int take_off_item(lua_State* lua);
int transfer_items(lua_State* lua);
int drop_item(lua_State* lua);

int real_seconds(lua_State* lua);
int real_date(lua_State* lua);

int trigger_spawner(lua_State* lua);
int describe_area(lua_State* lua);
int is_cleared(lua_State* lua);
int list_party(lua_State* lua);
int enter_dungeon(lua_State* lua);

int speak(lua_State* lua);
int tell_player(lua_State* lua);
int send_custom(lua_State* lua);
int announce(lua_State* lua);
int emit_event(lua_State* lua);
bool is_about_a_muted_player(lua_State* lua);

/// Whether a message for the player who is argument 1 is held back by a mute or an ignore.
bool is_unwelcome(lua_State* lua, const std::function<std::string()>& text);
/// Counts one for the entity that is argument 1, unless there have been too many.
Result<> count_message(lua_State* lua);

/// For a text that goes to many: whose words it repeats, if anyone's. Empty if a mute holds it back.
std::optional<std::string> check_broadcast(lua_State* lua, std::string_view words);

/// Adds `log` and `print`.
void open_log(lua_State* lua);

/// For text that is kept where other players may read it. Ends the call if it repeats what a muted player typed.
void check_not_muted(lua_State* lua, std::string_view text);

int calendar_date(lua_State* lua);
int sky_over(lua_State* lua);

} // namespace wildkeep::script

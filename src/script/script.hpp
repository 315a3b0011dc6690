// One loaded file: which hooks and commands it has, and the sandbox that runs them.
#pragma once

#include "script/sandbox.hpp"

#include <array>
#include <bitset>

namespace wildkeep::script {

enum class Hook : std::uint8_t {
    spawn,
    think,
    fight,
    hit,
    death,
    speech,
    timer,
    use,
    pickup,
    login,
    kill,
    player_death,
    enter_room,
    enter_dungeon,
    room_cleared,
    enemy_spawned
};

inline constexpr std::array<std::string_view, 16> hook_names{
    "on_spawn",      "on_think",         "on_fight",        "on_hit",          "on_death", "on_speech",
    "on_timer",      "on_use",           "on_pickup",       "on_login",        "on_kill",  "on_player_death",
    "on_enter_room", "on_enter_dungeon", "on_room_cleared", "on_enemy_spawned"};

struct Registration {
    ScriptCommand command;
    std::string file;
    int line = 1;
};

struct Script {
    Script(const ScriptSource& source, Arena& scratch)
        : id(source.id), file(source.file), sandbox(source.file, scratch) {}

    [[nodiscard]] bool has(Hook hook) const { return hooks[std::to_underlying(hook)]; }

    ContentId id;
    std::string file;
    bool is_rule = false;
    bool for_mobiles = false;
    bool for_items = false;

    Sandbox sandbox;
    std::bitset<hook_names.size()> hooks;
    std::vector<Registration> commands;

    std::int64_t work_this_tick = 0;
};

/// Runs the file's top level and reads the table that it returns. Adds what is wrong to `compiled`.
void load_script(Script& script, const Catalog& catalog, Compiled& compiled);

/// For use inside a call: each pushes one of the script's functions.
void push_hook(lua_State* lua, Hook hook);
void push_command(lua_State* lua, const std::string& name);

} // namespace wildkeep::script

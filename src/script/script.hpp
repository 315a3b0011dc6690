// One loaded file: which hooks and commands it has, and the sandbox that runs them.
#pragma once

#include "script/sandbox.hpp"

#include <array>
#include <bitset>

namespace wildkeep::script {

enum class Hook : std::uint8_t {
    spawn,
    think,
    hit,
    death,
    speech,
    timer,
    use,
    pickup,
    login,
    kill,
    player_death,
    enter_room
};

inline constexpr std::array<std::string_view, 12> hook_names{
    "on_spawn", "on_think",  "on_hit",   "on_death", "on_speech",       "on_timer",
    "on_use",   "on_pickup", "on_login", "on_kill",  "on_player_death", "on_enter_room"};

struct Registration {
    ScriptCommand command;
    std::string file;
    int line = 1;
};

struct Script {
    Script(const ScriptSource& source, Arena& scratch)
        : id(source.id), file(source.file), sandbox(source.file, scratch) {}

    [[nodiscard]] bool has(Hook hook) const { return !stopped && hooks[std::to_underlying(hook)]; }

    ContentId id;
    std::string file;
    bool is_rule = false;
    bool for_mobiles = false;
    bool for_items = false;

    Sandbox sandbox;
    std::bitset<hook_names.size()> hooks;
    std::vector<Registration> commands;

    bool stopped = false;
    std::int64_t work_this_tick = 0;
};

/// Runs the file's top level and reads the table that it returns. Adds what is wrong to `compiled`.
void load_script(Script& script, const Catalog& catalog, Compiled& compiled);

/// For use inside a call: each pushes one of the script's functions.
void push_hook(lua_State* lua, Hook hook);
void push_command(lua_State* lua, const std::string& name);

} // namespace wildkeep::script

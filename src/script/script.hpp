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
    enemy_spawned,
    logout,
    level_up,
    damage,
    cast,
    interact,
    step,
    step_off,
    effect_start,
    effect_tick,
    effect_end,
    claim,
    choice,
    buy,
    sell,
    buy_back,
    craft,
    quest_start,
    quest_stage,
    quest_finish,
    quest_abandon,
    trade,
    rename,
    erase
};

inline constexpr std::array<std::string_view, 39> hook_names{
    "on_spawn",       "on_think",         "on_fight",        "on_hit",           "on_death",        "on_speech",
    "on_timer",       "on_use",           "on_pickup",       "on_login",         "on_kill",         "on_player_death",
    "on_enter_room",  "on_enter_dungeon", "on_room_cleared", "on_enemy_spawned", "on_logout",       "on_level_up",
    "on_damage",      "on_cast",          "on_interact",     "on_step",          "on_step_off",     "on_effect_start",
    "on_effect_tick", "on_effect_end",    "on_claim",        "on_choice",        "on_buy",          "on_sell",
    "on_buy_back",    "on_craft",         "on_quest_start",  "on_quest_stage",   "on_quest_finish", "on_quest_abandon",
    "on_trade",       "on_rename",        "on_erase"};

/// One of a script's functions, by the table that it is in and its name there.
struct EntryPoint {
    enum class Table : std::uint8_t { hooks, commands, calls, service_calls, schedules };
    friend constexpr auto names_of(Table /*table*/) {
        return name_list({"hooks", "commands", "calls", "service_calls", "schedules"});
    }

    EntryPoint(Hook which) : hook(which), name(hook_names.at(std::to_underlying(which))) {}
    EntryPoint(Table in, std::string_view key) : table(in), name(key) {}

    std::optional<Hook> hook;
    Table table = Table::hooks;
    std::string_view name;
};

/// Something that a script has under a name that no other may use.
template <typename What>
struct Registration {
    What what;
    std::string file;
    int line = 1;
};

struct Script {
    Script(const ScriptSource& source, Arena& scratch)
        : id(source.id), file(source.file), sandbox(source.file, scratch) {}

    [[nodiscard]] bool has(Hook hook) const { return hooks[std::to_underlying(hook)]; }
    /// Otherwise it runs only as a part of the scripts that require it.
    [[nodiscard]] bool is_in_use() const { return is_rule || for_mobiles || for_items || for_others; }

    ContentId id;
    std::string file;
    bool is_rule = false;
    bool for_mobiles = false;
    bool for_items = false;
    bool for_others = false; ///< Some other kind of definition names it.

    Sandbox sandbox;
    std::bitset<hook_names.size()> hooks;
    std::vector<Registration<ScriptCommand>> commands;
    std::vector<Registration<std::string>> calls;
    std::vector<Registration<std::string>> service_calls;
    std::vector<Registration<ScriptSchedule>> schedules;

    std::int64_t work_this_tick = 0;
};

/// Runs the file's top level and reads the table that it returns. Adds what is wrong to `compiled`.
void load_script(Script& script, const Catalog& catalog, Compiled& compiled);

/// For use inside a call.
void push_function(lua_State* lua, const EntryPoint& function);

} // namespace wildkeep::script

#include "script/script.hpp"

#include "script/api.hpp"
#include "script/library.hpp"

#include <algorithm>

namespace wildkeep::script {

namespace {

using Kept = EntryPoint::Table;

/// Of a table in the registry, where a script cannot change it. Its functions are kept there too.
constexpr const char* modules_key = "modules";

/// Pushes the table that a file returns, running the file unless this sandbox already has.
void push_module(lua_State* lua, const ScriptSource& source) {
    const char* id = source.file.c_str();
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, modules_key);
    const int type = lua_getfield(lua, -1, id);
    if (type == LUA_TBOOLEAN) {
        raise_error(lua, "{} requires itself, directly or through another script", source.file);
    }
    if (type == LUA_TTABLE) {
        return;
    }
    push_flag(lua, false);
    lua_setfield(lua, -3, id);
    lua_pop(lua, 1);

    // One call through a chain of these can take longer than the whole budget, so it must be priced before it is made.
    if (source.text.contains("__call")) {
        Sandbox::of(lua).price_every_instruction();
    }
    const std::string chunk_name = "@" + source.file;
    if (luaL_loadbufferx(lua, source.text.data(), source.text.size(), chunk_name.c_str(), "t") != LUA_OK) {
        lua_error(lua);
    }
    lua_call(lua, 0, 1);
    if (!lua_istable(lua, -1)) {
        raise_error(lua, "{} must end by returning a table", source.file);
    }
    lua_pushvalue(lua, -1);
    lua_setfield(lua, -3, id);
}

/// Its upvalue is the catalog, which is there only while the script loads.
int require_script(lua_State* lua) {
    if (Sandbox::of(lua).scene() != nullptr) {
        raise_text(lua, "require works only while a script loads; move it to the top of the file");
    }
    const auto* catalog = static_cast<const Catalog*>(lua_touserdata(lua, lua_upvalueindex(1)));
    push_module(lua, check_id(lua, 1, "script", catalog->scripts));
    return 1;
}

/// Its upvalue holds the globals.
int assign_global(lua_State* lua) {
    if (Sandbox::of(lua).scene() != nullptr) {
        raise_error(lua, "the global \"{}\" cannot be set in a hook; use a local, or a prop for what must last",
                    check_text(lua, 2));
    }
    lua_rawset(lua, lua_upvalueindex(1));
    return 0;
}

/// Puts an empty table before the globals, so that every assignment to one is seen.
void guard_globals(lua_State* lua) {
    lua_newtable(lua);
    lua_newtable(lua);
    lua_pushglobaltable(lua);
    lua_setfield(lua, -2, "__index");
    lua_pushglobaltable(lua);
    lua_pushcclosure(lua, assign_global, 1);
    lua_setfield(lua, -2, "__newindex");
    push_flag(lua, false);
    lua_setfield(lua, -2, "__metatable");
    lua_setmetatable(lua, -2);
    lua_rawseti(lua, LUA_REGISTRYINDEX, LUA_RIDX_GLOBALS);
}

/// Reads the table that a script returned.
class ScriptReader {
public:
    ScriptReader(lua_State* lua, Script& script, const ScriptSource& source, Compiled& compiled)
        : lua_(lua), script_(script), source_(source), compiled_(compiled) {}

    /// With the table on top of the stack.
    void run() {
        for_each_entry(lua_, -1, [&] {
            const std::string_view key = lua_type(lua_, -2) == LUA_TSTRING ? check_text(lua_, -2) : "";
            if (const auto* name = std::ranges::find(hook_names, key); name != hook_names.end()) {
                read_hook(static_cast<Hook>(name - hook_names.begin()), key);
            } else if (key == "commands") {
                read_commands();
            } else if (key == "calls") {
                read_named(key, [&](std::string_view call) { read_call(Kept::calls, call, script_.calls); });
            } else if (key == "service_calls") {
                read_named(key,
                           [&](std::string_view call) { read_call(Kept::service_calls, call, script_.service_calls); });
            } else if (key == "schedules") {
                read_named(key, [&](std::string_view schedule) { read_schedule(schedule); });
            } else {
                check_spelling(key);
            }
        });
    }

private:
    /// About the value on top of the stack: where it is defined if it is a function, else where `key` is first written.
    [[nodiscard]] Problem about(std::string_view key, std::string message) const {
        lua_Debug function{};
        if (lua_isfunction(lua_, -1) && lua_iscfunction(lua_, -1) == 0) {
            lua_pushvalue(lua_, -1);
            lua_getinfo(lua_, ">S", &function);
            return {function.source + 1, function.linedefined, std::move(message)};
        }
        const std::size_t at = source_.text.find(key);
        const std::string_view before = std::string_view{source_.text}.substr(0, at == std::string::npos ? 0 : at);
        return {source_.file, 1 + static_cast<int>(std::ranges::count(before, '\n')), std::move(message)};
    }

    /// Files the function on top of the stack in one of the registry's tables.
    void keep(Kept table, std::string_view name) const {
        luaL_getsubtable(lua_, LUA_REGISTRYINDEX, std::string{name_of(table)}.c_str());
        push_text(lua_, name);
        lua_pushvalue(lua_, -3);
        lua_rawset(lua_, -3);
        lua_pop(lua_, 1);
    }

    void read_hook(Hook hook, std::string_view name) {
        if (!lua_isfunction(lua_, -1)) {
            compiled_.errors.push_back(about(name, fmt::format("{} must be a function", name)));
            return;
        }
        keep(Kept::hooks, name);
        script_.hooks.set(std::to_underlying(hook));

        const bool about_npcs = hook < Hook::timer;
        const bool about_players = script_.is_rule || script_.for_items;
        if (about_npcs && about_players && !script_.for_mobiles) {
            compiled_.warnings.push_back(about(name, fmt::format("{} runs only in a mobile's script", name)));
        } else if (hook == Hook::damage && !script_.is_rule && script_.is_in_use()) {
            compiled_.warnings.push_back(about(name, "on_damage runs only in a script under scripts/rules/"));
        } else if (hook > Hook::timer && hook < Hook::damage && (script_.for_mobiles || script_.for_others) &&
                   !about_players) {
            compiled_.warnings.push_back(
                about(name, fmt::format("{} runs only in an item's script or one under scripts/rules/", name)));
        }
    }

    /// Any other key is the script's own business, unless it looks like a hook.
    void check_spelling(std::string_view key) {
        std::vector<std::string_view> names{hook_names.begin(), hook_names.end()};
        names.insert(names.end(), {"commands", "calls", "service_calls", "schedules"});
        const std::string suggestion = did_you_mean(key, names);
        if (key.starts_with("on_") || !suggestion.empty()) {
            compiled_.warnings.push_back(about(key, fmt::format("there is no hook \"{}\"{}", key, suggestion)));
        }
    }

    void read_commands() {
        if (!lua_istable(lua_, -1)) {
            compiled_.errors.push_back(about("commands", "commands must be a table of commands by name"));
            return;
        }
        for_each_entry(lua_, -1, [&] { read_command(lua_type(lua_, -2) == LUA_TSTRING ? check_text(lua_, -2) : ""); });
    }

    void read_command(std::string_view name) {
        constexpr std::size_t longest_command = 24;
        if (name.empty() || name.size() > longest_command ||
            name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") != std::string_view::npos) {
            compiled_.errors.push_back(about(
                name, fmt::format("a command's name is 1 to {} of a-z, 0-9 and _, not \"{}\"", longest_command, name)));
            return;
        }
        const int table = lua_gettop(lua_);
        const auto text_at = [&](const char* key) {
            const bool given = lua_getfield(lua_, table, key) == LUA_TSTRING;
            return plain_text(given ? check_text(lua_, -1).substr(0, limits::text_bytes) : "");
        };
        const ScriptCommand command = lua_istable(lua_, table)
                                          ? ScriptCommand{std::string{name}, text_at("usage"), text_at("help")}
                                          : ScriptCommand{};
        if (command.help.empty() || lua_getfield(lua_, table, "run") != LUA_TFUNCTION) {
            compiled_.errors.push_back(
                about(name, fmt::format("the command {} must be a table with a help text and a run function", name)));
            return;
        }
        register_function(Kept::commands, name, command, script_.commands);
    }

    /// For the function on top of the stack.
    template <typename What>
    void register_function(Kept table, std::string_view name, What what,
                           std::vector<Registration<What>>& registrations) {
        keep(table, name);
        const Problem position = about(name, {});
        registrations.push_back({std::move(what), position.file, position.line});
    }

    /// A script may have such a key for its own use, so what has another shape gets only a warning.
    void read_named(std::string_view key, const std::function<void(std::string_view)>& read_one) {
        if (!lua_istable(lua_, -1)) {
            compiled_.warnings.push_back(
                about(key, fmt::format("{} is ignored, since it is not a table by name", key)));
            return;
        }
        for_each_entry(lua_, -1, [&] {
            const std::string_view name = lua_type(lua_, -2) == LUA_TSTRING ? check_text(lua_, -2) : "";
            if (is_word(name)) {
                read_one(name);
            } else {
                compiled_.warnings.push_back(
                    about(key, fmt::format("one of {} is ignored, since a name is {}", key, word_rule)));
            }
        });
    }

    void read_call(Kept table, std::string_view name, std::vector<Registration<std::string>>& calls) {
        if (lua_isfunction(lua_, -1)) {
            register_function(table, name, std::string{name}, calls);
        } else {
            compiled_.warnings.push_back(
                about(name, fmt::format("the call {} is ignored, since it is not a function", name)));
        }
    }

    void read_schedule(std::string_view name) {
        const int table = lua_gettop(lua_);
        if (!lua_istable(lua_, table) || lua_getfield(lua_, table, "cron") == LUA_TNIL) {
            compiled_.warnings.push_back(
                about(name, fmt::format("the schedule {} is ignored, since it is not a table with a cron", name)));
            return;
        }
        const std::string text =
            plain_text(lua_type(lua_, -1) == LUA_TSTRING ? check_text(lua_, -1).substr(0, limits::text_bytes) : "");
        const std::expected<Cron, std::string> cron = Cron::parse(text);
        if (!cron) {
            compiled_.errors.push_back(
                about(text.empty() ? name : text,
                      fmt::format("the cron \"{}\" of {} is wrong: {}", text, name, cron.error())));
        } else if (lua_getfield(lua_, table, "run") != LUA_TFUNCTION) {
            compiled_.errors.push_back(about(name, fmt::format("the schedule {} needs a run function", name)));
        } else {
            register_function(Kept::schedules, name, ScriptSchedule{ContentId{name}, text, *cron}, script_.schedules);
        }
    }

    lua_State* lua_;
    Script& script_;
    const ScriptSource& source_;
    Compiled& compiled_;
};

} // namespace

void load_script(Script& script, const Catalog& catalog, Compiled& compiled) {
    const ScriptSource& source = *catalog.scripts.find(script.id);
    const std::optional<Problem> problem = script.sandbox.load([&](lua_State* lua) {
        open_library(lua);
        open_api(lua);
        lua_pushlightuserdata(lua, const_cast<Catalog*>(&catalog));
        lua_pushcclosure(lua, require_script, 1);
        lua_setglobal(lua, "require");
        guard_globals(lua);
        push_module(lua, source);
        ScriptReader{lua, script, source, compiled}.run();
    });
    // There is no world to log to, and whoever loads the content wants to see these.
    for (const event::ScriptLogged& logged : std::exchange(script.sandbox.log_lines, {})) {
        compiled.warnings.push_back({script.file, 1, fmt::format("logged while loading: {}", logged.line)});
    }
    if (problem) {
        compiled.errors.push_back(*problem);
    }
}

void push_function(lua_State* lua, const EntryPoint& function) {
    push_text(lua, name_of(function.table));
    lua_rawget(lua, LUA_REGISTRYINDEX);
    push_text(lua, function.name);
    lua_rawget(lua, -2);
    lua_remove(lua, -2);
}

} // namespace wildkeep::script

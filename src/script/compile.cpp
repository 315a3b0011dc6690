#include "wildkeep/script/compile.hpp"

#include "script/api.hpp"
#include "script/script_set.hpp"

#include <algorithm>

namespace wildkeep::script {

ScriptSet::ScriptSet(const Catalog& catalog, std::span<const std::string> built_in_commands, Compiled& compiled) {
    for (const ScriptSource& source : catalog.scripts) {
        Script& script = scripts_.emplace_back(source, scratch_);
        script.is_rule = source.id.text().starts_with("rules/");
        by_id_[source.id] = &script;
    }
    for (const MobileTemplate& mobile : catalog.mobiles) {
        if (Script* script = find(mobile.script)) {
            script->for_mobiles = true;
        }
    }
    for (const ItemTemplate& item : catalog.items) {
        if (Script* script = find(item.script)) {
            script->for_items = true;
        }
    }
    for (Script& script : scripts_) {
        load_script(script, catalog, compiled);
        if (script.is_rule) {
            rules_.push_back(&script);
        }
        if (script.is_rule || script.for_mobiles || script.for_items) {
            register_commands(script, built_in_commands, compiled);
        }
    }
    std::ranges::sort(rules_, {}, &Script::id);
}

void ScriptSet::register_commands(Script& script, std::span<const std::string> built_in_commands, Compiled& compiled) {
    for (const auto& [command, file, line] : script.commands) {
        if (std::ranges::count(built_in_commands, command.name) > 0) {
            compiled.errors.push_back(
                {file, line, fmt::format("{} is a built-in command, which a script cannot replace", command.name)});
        } else if (const auto [first, added] = commands_.try_emplace(command.name, &script, command); !added) {
            compiled.errors.push_back(
                {file, line, fmt::format("{} already has a command {}", first->second.first->file, command.name)});
        }
    }
}

Compiled compile(const Catalog& catalog, std::span<const std::string> built_in_commands) {
    Compiled compiled;
    auto script_set = std::make_shared<ScriptSet>(catalog, built_in_commands, compiled);
    if (compiled.errors.empty()) {
        compiled.scripts = std::move(script_set);
    }
    return compiled;
}

std::vector<std::string> api_names() {
    std::vector<std::string> names{"Entity.id", "Entity.exists", "Script.commands", "log.info", "log.warn"};
    for (const std::string_view hook : hook_names) {
        names.push_back(fmt::format("Script.{}", hook));
    }
    for (const Field& field : entity_fields()) {
        names.push_back(fmt::format("Entity.{}", field.name));
    }
    for (const luaL_Reg& method : entity_methods()) {
        names.push_back(fmt::format("Entity:{}", method.name));
    }
    for (const luaL_Reg& function : world_functions()) {
        names.push_back(fmt::format("world.{}", function.name));
    }
    return names;
}

} // namespace wildkeep::script

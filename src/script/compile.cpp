#include "wildkeep/script/compile.hpp"

#include "script/api.hpp"
#include "script/api_groups.hpp"
#include "script/rich_text.hpp"
#include "script/script_set.hpp"
#include "wildkeep/catalog/abilities.hpp"
#include "wildkeep/catalog/economy.hpp"
#include "wildkeep/catalog/rules.hpp"
#include "wildkeep/catalog/story.hpp"

#include <algorithm>

namespace wildkeep::script {

ScriptSet::ScriptSet(const Catalog& catalog, std::span<const std::string> built_in_commands, Compiled& compiled) {
    for (const ScriptSource& source : catalog.scripts) {
        Script& script = scripts_.emplace_back(source, scratch_);
        script.is_rule = source.id.text().starts_with("rules/");
        by_id_[source.id] = &script;
    }
    const auto mark_users = [&](const auto& definitions, bool Script::* flag) {
        for (const auto& definition : definitions) {
            if (Script* script = find(definition.script)) {
                script->*flag = true;
            }
        }
    };
    mark_users(catalog.mobiles, &Script::for_mobiles);
    mark_users(catalog.items, &Script::for_items);
    mark_users(catalog.abilities->all, &Script::for_others);
    mark_users(catalog.game->effects, &Script::for_others);
    mark_users(catalog.triggers, &Script::for_others);
    mark_users(catalog.story->dialogues, &Script::for_others);
    mark_users(catalog.story->quests, &Script::for_others);
    mark_users(catalog.economy->shops, &Script::for_others);
    mark_users(catalog.economy->recipes, &Script::for_others);
    for (const SpaceDefinition& space : catalog.spaces) {
        mark_users(space.objects, &Script::for_others);
    }

    for (Script& script : scripts_) {
        load_script(script, catalog, compiled);
        if (script.is_rule) {
            rules_.push_back(&script);
        }
        if (script.is_in_use()) {
            register_commands(script, built_in_commands, compiled);
            register_calls_and_schedules(script, compiled);
        } else if (!script.calls.empty() || !script.service_calls.empty() || !script.schedules.empty()) {
            compiled.warnings.push_back(
                {script.file, 1,
                 "nothing has this script_id, so its calls and schedules are not used; move it under scripts/rules/"});
        }
    }
    std::ranges::sort(rules_, {}, &Script::id);

    for (const Script* rule : rules_) {
        hears_casts_ = hears_casts_ || rule->has(Hook::cast);
        if (rule->has(Hook::damage)) {
            Script& twin = damage_rules_.emplace_back(*catalog.scripts.find(rule->id), damage_scratch_);
            Compiled told_already;
            load_script(twin, catalog, told_already);
        }
    }
}

void ScriptSet::register_calls_and_schedules(Script& script, Compiled& compiled) {
    const auto take_name = [&](ScriptsByName& names, std::string_view name, std::string_view kind,
                               const auto& registration) {
        const auto [first, added] = names.try_emplace(std::string{name}, &script);
        if (!added) {
            compiled.errors.push_back({registration.file, registration.line,
                                       fmt::format("{} already has a {} {}", first->second->file, kind, name)});
        }
    };
    for (const auto& call : script.calls) {
        take_name(calls_, call.what, "call", call);
    }
    for (const auto& call : script.service_calls) {
        take_name(service_calls_, call.what, "service call", call);
    }
    for (const auto& schedule : script.schedules) {
        take_name(scheduled_, schedule.what.name.text(), "schedule", schedule);
        schedules_.push_back(schedule.what);
    }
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
    std::vector<std::string> names{
        "Entity.id",        "Entity.exists", "Script.commands", "Script.calls", "Script.service_calls",
        "Script.schedules", "log.info",      "log.warn"};
    for (const std::string_view hook : hook_names) {
        names.push_back(fmt::format("Script.{}", hook));
    }
    for (const Field& field : entity_fields()) {
        names.push_back(fmt::format("Entity.{}", field.name));
    }
    const auto add = [&](std::string_view prefix, std::span<const luaL_Reg> functions) {
        for (const luaL_Reg& function : functions) {
            names.push_back(fmt::format("{}{}", prefix, function.name));
        }
    };
    add("Entity:", entity_methods());
    add("world.", world_functions());
    add("rich.", rich_functions());
    add("Store:", store_kind().methods);
    add("Storage:", storage_kind().methods);
    add("Door:", door_kind().methods);
    add("Door.", door_kind().fields);
    return names;
}

} // namespace wildkeep::script

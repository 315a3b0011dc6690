#include "wildkeep/script/scripted_content.hpp"

#include "wildkeep/commands/table.hpp"
#include "wildkeep/script/compile.hpp"

namespace wildkeep {

namespace {

std::vector<std::string> built_in_commands() {
    const std::span<const std::string_view> names = commands::reserved_names();
    return {names.begin(), names.end()};
}

} // namespace

ScriptedContent with_scripts(content::LoadResult loaded) {
    ScriptedContent result{std::move(loaded)};
    if (!result.catalog) {
        return result;
    }
    const script::Compiled compiled = script::compile(*result.catalog, built_in_commands());
    const auto report = [&](document::Severity severity, const std::vector<script::Problem>& problems) {
        for (const script::Problem& problem : problems) {
            result.diagnostics.push_back({severity, problem.file, problem.line, problem.message});
        }
    };
    report(document::Severity::error, compiled.errors);
    report(document::Severity::warning, compiled.warnings);
    document::sort_diagnostics(result.diagnostics);
    result.scripts = compiled.scripts;
    if (!result.scripts) {
        result.catalog = nullptr;
    }
    return result;
}

} // namespace wildkeep

#include "wildkeep/app/load_content.hpp"

#include "wildkeep/host/scripted_content.hpp"

#include <cstdio>

namespace wildkeep::app {

std::shared_ptr<const Catalog> load_or_report(const std::filesystem::path& folder) {
    const ScriptedContent result = with_scripts(content::load_world(folder));
    for (const content::Diagnostic& diagnostic : result.diagnostics) {
        fmt::print(stderr, "{}\n", content::describe(diagnostic));
    }
    return result.catalog;
}

} // namespace wildkeep::app

#include "wildkeep/cli/load_content.hpp"

#include "wildkeep/script/scripted_content.hpp"

#include <cstdio>

namespace wildkeep::cli {

std::shared_ptr<const Catalog> load_or_report(const std::filesystem::path& folder) {
    const ScriptedContent result = with_scripts(content::load_world(folder));
    for (const document::Diagnostic& diagnostic : result.diagnostics) {
        fmt::print(stderr, "{}\n", document::describe(diagnostic));
    }
    return result.catalog;
}

} // namespace wildkeep::cli

#include "wildkeep/app/load_content.hpp"

#include "wildkeep/content/load.hpp"

#include <cstdio>

namespace wildkeep::app {

std::shared_ptr<const Catalog> load_or_report(const std::filesystem::path& folder) {
    const content::LoadResult result = content::load_world(folder);
    for (const content::Diagnostic& diagnostic : result.diagnostics) {
        fmt::print(stderr, "{}\n", content::describe(diagnostic));
    }
    return result.catalog;
}

} // namespace wildkeep::app

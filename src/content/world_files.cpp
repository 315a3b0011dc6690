#include "wildkeep/content/world_files.hpp"

#include "content/sources.hpp"

namespace wildkeep::content {

std::optional<SourceFiles> read_world_files(const std::filesystem::path& folder, Diagnostics& diagnostics) {
    std::optional<Sources> sources = read_sources(folder, diagnostics);
    if (!sources || !sources->unreadable.empty()) {
        return std::nullopt;
    }
    return std::move(sources->files);
}

} // namespace wildkeep::content

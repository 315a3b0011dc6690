// The one path from a world's files to a catalog. Start-up, `check` and reload all take it.
#pragma once

#include "wildkeep/catalog/catalog.hpp"
#include "wildkeep/document/diagnostic.hpp"

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace wildkeep::content {

/// A world's files as they were read: bytes by path, relative to its folder and with forward slashes.
using SourceFiles = std::map<std::string, std::string, std::less<>>;

struct LoadResult {
    std::shared_ptr<const Catalog> catalog;        ///< Null if any diagnostic is an error.
    std::vector<document::Diagnostic> diagnostics; ///< By file, then line.
};

LoadResult load_world(const SourceFiles& files);
LoadResult load_world(const std::filesystem::path& folder);

/// A world's files in memory, for a caller that changes some before it loads them. Nothing, after an error, if the
/// folder holds no world or a file cannot be read.
std::optional<SourceFiles> read_world_files(const std::filesystem::path& folder, document::Diagnostics& diagnostics);

} // namespace wildkeep::content

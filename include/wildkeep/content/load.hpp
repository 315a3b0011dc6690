// The one path from a world's files to a catalog. Start-up, `check` and reload all take it.
#pragma once

#include "wildkeep/catalog/catalog.hpp"

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace wildkeep::content {

enum class Severity : std::uint8_t { error, warning };

struct Diagnostic {
    Severity severity = Severity::error;
    std::string file; ///< Relative to the world's folder.
    int line = 1;     ///< From 1.
    std::string message;
};

/// "file:line: error: message", safe to print on a terminal.
std::string describe(const Diagnostic& diagnostic);

/// A world's files as they were read: bytes by path, relative to its folder and with forward slashes.
using SourceFiles = std::map<std::string, std::string, std::less<>>;

struct LoadResult {
    std::shared_ptr<const Catalog> catalog; ///< Null if any diagnostic is an error.
    std::vector<Diagnostic> diagnostics;    ///< By file, then line.
};

LoadResult load_world(const SourceFiles& files);
LoadResult load_world(const std::filesystem::path& folder);

} // namespace wildkeep::content

// What every importer ends with: a world's files, checked and then written without harm to what is there.
#pragma once

#include "wildkeep/content/load.hpp"
#include "wildkeep/core/failure.hpp"

#include <filesystem>
#include <string>
#include <string_view>

namespace wildkeep::importers {

struct Import {
    content::SourceFiles files;  ///< Empty if the report has an error.
    content::Diagnostics report; ///< By place in the source. A warning is something changed or left out.
    std::string summary;         ///< One line on what the world holds.
};

/// `text` as a string that TOML and YAML both read back as it is, control characters aside.
std::string quoted_text(std::string_view text);

/// Writes `files` into `folder`, making it if need be. It writes nothing unless they load as a world and the folder is
/// empty. With `force` it replaces files of the same names and leaves all others, and fails afterwards if those others
/// keep the world from loading.
Result<> write_world(const content::SourceFiles& files, const std::filesystem::path& folder, bool force);

} // namespace wildkeep::importers

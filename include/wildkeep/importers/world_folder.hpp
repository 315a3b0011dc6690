// What every importer ends with: a world's files, checked and then written without harm to what is there.
#pragma once

#include "wildkeep/content/load.hpp"
#include "wildkeep/core/failure.hpp"

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace wildkeep::importers {

/// Among an import's files, if its report is too long for a terminal. It ends with the names of the other files.
inline constexpr std::string_view report_file = "import-report.txt";
inline constexpr std::string_view written_files_heading = "\nFiles written\n";

struct Import {
    content::SourceFiles files;     ///< Empty if the report has an error.
    document::Diagnostics report;   ///< By place in the source. A warning is something changed or left out.
    std::string summary;            ///< One line on what the world holds.
    std::vector<std::string> notes; ///< Sentences on the import as a whole.
};

/// `text` as a string that TOML and YAML both read back as it is, control characters aside.
std::string quoted_text(std::string_view text);

/// Writes `files` into `folder`, making it if need be. It writes nothing unless they load as a world and the folder is
/// empty. With `force` it replaces files of the same names, removes the rest of those that an earlier import's report
/// lists and leaves all others. It fails afterwards if those others keep the world from loading.
Result<> write_world(const content::SourceFiles& files, const std::filesystem::path& folder, bool force);

} // namespace wildkeep::importers

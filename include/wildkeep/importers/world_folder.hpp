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
    content::SourceFiles kept;      ///< What is in the folder already, and has to load together with `files`.
    std::string report_name{report_file};
};

enum class Writing : std::uint8_t {
    fresh,  ///< Into an empty folder.
    forced, ///< In place of an earlier import.
    adding, ///< Into a world, whose files all stay as they are.
};

/// `text` as a string that TOML and YAML both read back as it is, control characters aside.
std::string quoted_text(std::string_view text);

/// Writes `files` into `folder`, making it if need be. It writes nothing unless they load as a world and the folder is
/// empty. With `force` it replaces files of the same names, removes the rest of those that an earlier import's report
/// lists and leaves all others. It fails afterwards if those others keep the world from loading.
Result<> write_world(const content::SourceFiles& files, const std::filesystem::path& folder, bool force,
                     const content::SourceFiles& kept = {});

/// Copies each file that a forced `write_world` would change or remove into a new hidden folder, and gives that
/// folder's path. Empty if there is no such file.
Result<std::filesystem::path> back_up_what_changes(const Import& imported, const std::filesystem::path& folder);

/// Writes new files into a world's folder. It writes nothing if one of them is there already.
Result<> add_to_world(const content::SourceFiles& files, const std::filesystem::path& folder);

/// The files in `folder` that the report of an earlier import lists.
std::vector<std::string> files_of_earlier_import(const std::filesystem::path& folder);

} // namespace wildkeep::importers

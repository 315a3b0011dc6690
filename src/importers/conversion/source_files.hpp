// Another server's files as they are found: paths in any case, and names that are not ids.
#pragma once

#include "wildkeep/core/names.hpp"
#include "wildkeep/document/diagnostic.hpp"

#include <filesystem>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wildkeep::importers {

/// A line of a source file, by its path below the source's root.
struct Origin {
    std::string file;
    int line = 1;

    friend auto operator<=>(const Origin&, const Origin&) = default;
};

/// The first of `paths` that exists below `root`, whatever its case.
std::optional<std::filesystem::path> find_path(const std::filesystem::path& root,
                                               std::initializer_list<std::string_view> paths);

/// Every file below `root` but the hidden ones, relative to it and in byte order. What cannot be read is a warning.
std::vector<std::string> files_below(const std::filesystem::path& root, document::Diagnostics& report);

/// A file's bytes. A failure is only a warning.
std::optional<std::string> read_or_warn(const std::filesystem::path& file, const document::Report& report);

/// Adds what reading one file found as warnings: an import goes on without a file that it cannot read.
void add_as_warnings(const document::Diagnostics& found, const document::Report& report);

} // namespace wildkeep::importers

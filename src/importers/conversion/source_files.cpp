#include "importers/conversion/source_files.hpp"

#include "wildkeep/core/text.hpp"
#include "wildkeep/document/text_file.hpp"

#include <algorithm>
#include <cctype>
#include <set>

namespace wildkeep::importers {

namespace {

namespace fs = std::filesystem;

std::optional<fs::path> find_one_path(fs::path path, std::string_view relative) {
    for (const std::string_view part : split(relative, "/")) {
        const std::vector<std::string> names = document::names_in(path);
        const auto found = std::ranges::find(names, lower_case(part), lower_case);
        if (found == names.end()) {
            return std::nullopt;
        }
        path /= *found;
    }
    return path;
}

struct Listing {
    fs::path root;
    std::set<fs::path> visited;
    std::vector<std::string> files;
};

void list_folder(Listing& listing, const std::string& prefix, document::Diagnostics& report) {
    std::error_code error;
    const fs::path folder = fs::canonical(listing.root / prefix, error);
    if (!error && !listing.visited.insert(folder).second) {
        document::Report{prefix, report}.warning(1, "left out: a link to a folder that has been read already");
        return;
    }
    for (const std::string& name : document::names_in(folder, &error)) {
        std::error_code unknown_kind;
        if (name.starts_with('.')) {
            continue;
        }
        if (fs::is_directory(folder / name, unknown_kind)) {
            list_folder(listing, prefix + name + '/', report);
        } else {
            listing.files.push_back(prefix + name);
        }
    }
    if (error) {
        document::Report{prefix, report}.warning(1, "left out: cannot read the folder: {}", error.message());
    }
}

} // namespace

std::optional<fs::path> find_path(const fs::path& root, std::initializer_list<std::string_view> paths) {
    for (const std::string_view path : paths) {
        if (std::optional<fs::path> found = find_one_path(root, path)) {
            return found;
        }
    }
    return std::nullopt;
}

std::vector<std::string> files_below(const fs::path& root, document::Diagnostics& report) {
    Listing listing{.root = root};
    list_folder(listing, "", report);
    std::ranges::sort(listing.files);
    return std::move(listing.files);
}

std::optional<std::string> read_or_warn(const fs::path& file, const document::Report& report) {
    document::Diagnostics found;
    std::optional<std::string> bytes = document::read_file(file, {report.file(), found});
    add_as_warnings(found, report);
    return bytes;
}

void add_as_warnings(const document::Diagnostics& found, const document::Report& report) {
    for (const document::Diagnostic& diagnostic : found) {
        const bool is_fatal = diagnostic.severity == document::Severity::error;
        report.warning(diagnostic.line, "{}{}", is_fatal ? "the file is left out: " : "", diagnostic.message);
    }
}

} // namespace wildkeep::importers

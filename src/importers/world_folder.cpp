#include "wildkeep/importers/world_folder.hpp"

#include "wildkeep/core/json_writer.hpp"
#include "wildkeep/core/text.hpp"
#include "wildkeep/document/text_file.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <sstream>
#include <system_error>

namespace wildkeep::importers {

namespace {

namespace fs = std::filesystem;

std::unexpected<Failure> cannot(std::string_view action, const fs::path& path, std::error_code error) {
    return fail(Code::unavailable, "cannot {} {}: {}", action, plain_text(path.string()), error.message());
}

Result<> check_loads(const content::LoadResult& loaded, std::string_view complaint) {
    const auto error =
        std::ranges::find(loaded.diagnostics, document::Severity::error, &document::Diagnostic::severity);
    if (error != loaded.diagnostics.end()) {
        return fail(Code::bad_request, "{}: {}", complaint, document::describe(*error));
    }
    return {};
}

/// Whether the folder holds anything already.
Result<bool> is_in_use(const fs::path& folder) {
    if (folder.empty()) {
        return fail(Code::bad_request, "the output folder has no name");
    }
    std::error_code error;
    const fs::file_status status = fs::status(folder, error);
    if (status.type() == fs::file_type::not_found) {
        return false;
    }
    if (!error && !fs::is_directory(status)) {
        return fail(Code::bad_request, "{} is not a folder", plain_text(folder.string()));
    }
    const bool empty = !error && fs::is_empty(folder, error);
    if (error) {
        return cannot("read", folder, error);
    }
    return !empty;
}

/// Hidden, so that a daemon that reloads the folder meanwhile passes over it.
fs::path draft_of(const fs::path& file) {
    return file.parent_path() / ("." + file.filename().string() + ".importing");
}

Result<> write_draft(const fs::path& file, std::string_view bytes) {
    std::error_code error;
    if (fs::is_directory(fs::symlink_status(file, error))) {
        return cannot("replace", file, std::make_error_code(std::errc::is_a_directory));
    }
    if (fs::create_directories(file.parent_path(), error); error) {
        return cannot("make", file.parent_path(), error);
    }
    // A new file every time, so that nothing is written through a link.
    fs::remove(draft_of(file), error);
    std::FILE* out = std::fopen(draft_of(file).c_str(), "wbx");
    const bool written = out != nullptr && std::fwrite(bytes.data(), 1, bytes.size(), out) == bytes.size();
    if (out == nullptr || std::fclose(out) != 0 || !written) {
        return cannot("write", file, {errno, std::generic_category()});
    }
    return {};
}

/// Replaces no file until all have been written, so that a full disk spoils nothing.
Result<> write_files(const content::SourceFiles& files, const fs::path& folder) {
    Result<> outcome;
    for (const auto& [name, bytes] : files) {
        if (outcome) {
            outcome = write_draft(folder / name, bytes);
        }
    }
    for (const auto& [name, bytes] : files) {
        const fs::path file = folder / name;
        std::error_code error;
        if (outcome) {
            fs::rename(draft_of(file), file, error);
        }
        if (error) {
            outcome = cannot("replace", file, error);
        }
        fs::remove(draft_of(file), error);
    }
    return outcome;
}

} // namespace

std::vector<std::string> files_of_earlier_import(const fs::path& folder) {
    document::Diagnostics unused;
    const std::string report = document::read_text_file(folder / report_file, {"", unused}).value_or("");
    const std::size_t heading = report.rfind(written_files_heading);
    if (heading == std::string::npos) {
        return {};
    }
    std::error_code error;
    const fs::path root = fs::canonical(folder, error);
    std::vector<std::string> listed;
    std::istringstream names{report.substr(heading + written_files_heading.size())};
    for (std::string name; std::getline(names, name);) {
        const fs::path file = root / name;
        if (fs::path{name}.is_relative() && fs::canonical(file, error) == file && fs::is_regular_file(file, error)) {
            listed.push_back(name);
        }
    }
    return listed;
}

Result<fs::path> back_up_what_changes(const Import& imported, const fs::path& folder) {
    std::vector<std::string> names = files_of_earlier_import(folder);
    std::erase_if(
        names, [&](const std::string& name) { return imported.files.contains(name) || imported.kept.contains(name); });
    std::error_code error;
    for (const auto& [name, bytes] : imported.files) {
        document::Diagnostics unused;
        if (name != report_file && fs::is_regular_file(fs::symlink_status(folder / name, error)) &&
            document::read_file(folder / name, {"", unused}, bytes.size()) != bytes) {
            names.push_back(name);
        }
    }
    fs::path backup;
    for (int number = 1; !names.empty() && (backup.empty() || fs::exists(backup, error)); ++number) {
        backup = folder / ".replaced" / std::to_string(number);
    }
    for (const std::string& name : names) {
        fs::create_directories((backup / name).parent_path(), error);
        if (!fs::copy_file(folder / name, backup / name, fs::copy_options::overwrite_existing, error)) {
            return cannot("back up", folder / name, error);
        }
    }
    return backup;
}

Result<> add_to_world(const content::SourceFiles& files, const fs::path& folder) {
    for (const auto& [name, bytes] : files) {
        if (std::error_code error; fs::exists(fs::symlink_status(folder / name, error))) {
            return cannot("add", folder / name, std::make_error_code(std::errc::file_exists));
        }
    }
    return write_files(files, folder);
}

std::string quoted_text(std::string_view text) {
    std::string quoted;
    JsonWriter{quoted}.value(plain_text(text));
    return quoted;
}

Result<> write_world(const content::SourceFiles& files, const fs::path& folder, bool force,
                     const content::SourceFiles& kept) {
    const bool in_use = TRY(is_in_use(folder));
    if (in_use && !force) {
        return fail(Code::bad_request, "{} is not empty; name another folder, or add --force to write into this one",
                    plain_text(folder.string()));
    }
    content::SourceFiles whole = files;
    whole.insert(kept.begin(), kept.end());
    TRY(check_loads(content::load_world(whole), "nothing was written, as the world would not load"));
    const std::vector<std::string> earlier = files_of_earlier_import(folder);
    TRY(write_files(files, folder));
    // Left there, an earlier import's regions would spawn beside the new ones.
    for (const std::string& name : earlier) {
        if (std::error_code error; !whole.contains(name) && !fs::remove(folder / name, error) && error) {
            return cannot("remove", folder / name, error);
        }
    }
    return in_use ? check_loads(content::load_world(folder),
                                "the world was written, but does not load with the files that were there already")
                  : Result<>{};
}

} // namespace wildkeep::importers

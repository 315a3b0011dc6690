// The files of a data folder, apart from what SQLite does with them. These throw StorageError.
#pragma once

#include "wildkeep/core/descriptor.hpp"
#include "wildkeep/core/failure.hpp"

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace wildkeep::sqlite {

namespace fs = std::filesystem;

/// What SQLite adds to a database's name for the files that belong to it.
inline constexpr std::array<const char*, 3> companion_suffixes{"-wal", "-shm", "-journal"};

/// A restore gives its verified copy this suffix at the moment when it can no longer fail.
inline constexpr const char* restored_suffix = ".restored";

fs::path with_suffix(fs::path file, const char* suffix);

/// How SQLite is given an absolute path with options, such as "mode=ro".
std::string uri_of(const fs::path& file, std::string_view query);

/// What is in a folder under a name that begins so, as far as that can be read.
std::vector<fs::path> entries_of(const fs::path& folder, std::string_view prefix = "");

/// Makes the folder if need be. The system lets go of the lock however the process ends.
Result<Descriptor> lock_folder(const fs::path& folder);

/// Makes a folder that only its owner can enter, if there is none.
void make_folder(const fs::path& folder);

/// Throws for `errno`, unless `succeeded`.
void check_call(bool succeeded, std::string_view verb, const fs::path& path);

/// Never for a database that this process has open: closing any descriptor of a file drops SQLite's locks on it.
void sync_path(const fs::path& path);

/// Whether there is a database. Throws Damage for what SQLite would take for a new one, or would quietly pad.
bool check_database_file(const fs::path& file);

/// Throws Damage if the database is a backup that has been copied in beside another's log, which SQLite would play over
/// it. Never for a database that this process has open.
void check_log_is_its_own(const fs::path& file);

/// Completes a restore that got as far as `restored_suffix`, if there is one. The folder must be locked.
void finish_restore(const fs::path& file);

/// Gives the database and its log a second name in a new folder, so that they outlast the first. Returns that folder.
std::optional<fs::path> keep_aside(const fs::path& database);

/// The databases that have been kept aside, the latest first.
std::vector<fs::path> kept_aside(const fs::path& database);

/// The name of something in `folder` that only a world leaves there, if there is any.
std::optional<std::string> trace_of_a_world(const fs::path& folder);

/// `stem`-20250131T235959Z`extension` in `folder`, or the like that is not taken.
fs::path dated_name(const fs::path& folder, std::string_view stem, std::string_view extension);

/// A private, hidden, empty file that takes a proper name only once it is whole, and is removed otherwise.
class Draft {
public:
    explicit Draft(const fs::path& folder);
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft();

    [[nodiscard]] const fs::path& path() const { return path_; }

    /// Syncs it, renames it within its folder, and syncs that.
    void publish(const fs::path& name, bool overwrite);

private:
    fs::path path_;
};

} // namespace wildkeep::sqlite

#include "storage/sqlite/folder.hpp"

#include "storage/sqlite/database.hpp"
#include "wildkeep/storage/sqlite.hpp"

#include <fcntl.h>
#include <fmt/chrono.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <fstream>
#include <system_error>

namespace wildkeep::sqlite {

namespace {

constexpr std::int64_t least_page_size = 512;
constexpr std::string_view draft_prefix = ".wildkeep-draft-";
constexpr std::string_view aside_prefix = "replaced-";

std::string last_error() {
    return std::generic_category().message(errno);
}

/// Empty if there is no such file.
std::optional<std::int64_t> size_of(const fs::path& file) {
    struct stat status{};
    if (::stat(file.c_str(), &status) != 0) {
        check_call(errno == ENOENT, "look at", file);
        return std::nullopt;
    }
    if (!S_ISREG(status.st_mode)) {
        throw StorageError{"it is not a file"};
    }
    return status.st_size;
}

void remove_companions(const fs::path& file) {
    for (const char* suffix : companion_suffixes) {
        const fs::path companion = with_suffix(file, suffix);
        check_call(::unlink(companion.c_str()) == 0 || errno == ENOENT, "remove", companion);
    }
}

bool holds_a_database(const fs::path& folder) {
    return std::ranges::any_of(entries_of(folder), [](const fs::path& file) {
        std::error_code error;
        return file.extension() == ".db" && fs::file_size(file, error) >= std::uintmax_t{least_page_size};
    });
}

/// Those of processes that were killed. One that is still being worked on is not this old.
void sweep_drafts(const fs::path& folder) {
    const auto long_ago = fs::file_time_type::clock::now() - std::chrono::hours{6};
    for (const fs::path& draft : entries_of(folder, draft_prefix)) {
        if (std::error_code error; fs::last_write_time(draft, error) < long_ago && !error) {
            fs::remove(draft, error);
        }
    }
}

} // namespace

fs::path with_suffix(fs::path file, const char* suffix) {
    return file += suffix;
}

std::string uri_of(const fs::path& file, std::string_view query) {
    std::string uri = "file://";
    for (const char letter : file.native()) {
        uri += std::string_view{"%?#"}.contains(letter) ? fmt::format("%{:X}", int{letter}) : std::string{letter};
    }
    return fmt::format("{}?{}", uri, query);
}

std::vector<fs::path> entries_of(const fs::path& folder, std::string_view prefix) {
    std::vector<fs::path> paths;
    std::error_code error;
    for (fs::directory_iterator entry{folder, error}; entry != fs::directory_iterator{}; entry.increment(error)) {
        if (entry->path().filename().native().starts_with(prefix)) {
            paths.push_back(entry->path());
        }
    }
    return paths;
}

void check_call(bool succeeded, std::string_view verb, const fs::path& path) {
    if (!succeeded) {
        const std::string reason = last_error();
        throw StorageError{fmt::format("cannot {} {}: {}", verb, path.string(), reason)};
    }
}

void make_folder(const fs::path& folder) {
    if (::mkdir(folder.c_str(), S_IRWXU) == 0) {
        sync_path(folder / "..");
    } else {
        check_call(errno == EEXIST, "make", folder);
    }
}

Result<Descriptor> lock_folder(const fs::path& folder) {
    std::error_code error;
    if (fs::create_directories(folder, error)) {
        fs::permissions(folder, fs::perms::owner_all, error);
        // So that a power cut cannot take the new folder away. The parent may be closed to us, and then it cannot be.
        ::fsync(Descriptor{::open((folder / "..").c_str(), O_RDONLY | O_CLOEXEC)}.get());
    }
    Descriptor lock{::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
    if (error || !lock.is_open()) {
        return fail(Code::unavailable, "Cannot use {} as the data folder: {}.", folder.string(),
                    error ? error.message() : last_error());
    }
    if (::flock(lock.get(), LOCK_EX | LOCK_NB) != 0) {
        return errno == EWOULDBLOCK
                   ? fail(Code::locked, "Another Wildkeep process is using the data folder {}.", folder.string())
                   : fail(Code::unavailable, "Cannot lock the data folder {}: {}.", folder.string(), last_error());
    }
    return lock;
}

void sync_path(const fs::path& path) {
    const Descriptor file{::open(path.c_str(), O_RDONLY | O_CLOEXEC)};
    // Some file systems have no way to sync a folder.
    check_call(file.is_open() && (::fsync(file.get()) == 0 || errno == EINVAL), "sync", path);
}

bool check_database_file(const fs::path& file) {
    const std::optional<std::int64_t> size = size_of(file);
    const bool has_log = size_of(with_suffix(file, "-wal")).value_or(0) > 0;
    if (has_log && size.value_or(0) == 0) {
        throw Damage{fmt::format("it is {}, but its write-ahead log is there", size ? "empty" : "missing")};
    }
    // A new database is whole before it gets its name, so an empty one has been cut short.
    if (size == 0) {
        throw Damage{"it is empty"};
    }
    if (size && !has_log && *size % least_page_size != 0) {
        throw Damage{"it is cut short, or is not a database"};
    }
    return size.has_value();
}

void check_log_is_its_own(const fs::path& file) {
    // The header has 2 here before there is ever a log, and a backup's has 1.
    constexpr std::streamoff write_version_at = 18;
    if (size_of(with_suffix(file, "-wal")).value_or(0) > 0 &&
        std::ifstream{file, std::ios::binary}.seekg(write_version_at).get() == 1) {
        throw Damage{"it is a backup, but the write-ahead log of the database that it replaced is still there"};
    }
}

void finish_restore(const fs::path& file) {
    const fs::path restored = with_suffix(file, restored_suffix);
    if (!size_of(restored)) {
        return;
    }
    // The old log must be gone for good first, or SQLite would play it over the new database.
    remove_companions(file);
    sync_path(file.parent_path());
    check_call(::rename(restored.c_str(), file.c_str()) == 0, "rename", restored);
    sync_path(file.parent_path());
}

std::optional<fs::path> keep_aside(const fs::path& database) {
    std::optional<fs::path> aside;
    for (const char* suffix : {"", "-wal", "-journal"}) {
        const fs::path file = with_suffix(database, suffix);
        std::error_code error;
        if (!fs::exists(file, error)) {
            continue;
        }
        if (!aside) {
            aside = dated_name(database.parent_path(), "replaced", "");
            make_folder(*aside);
        }
        const fs::path kept = *aside / file.filename();
        if (::link(file.c_str(), kept.c_str()) != 0 && !fs::copy_file(file, kept, error)) {
            throw StorageError{
                fmt::format("cannot keep {} in {}: {}", file.string(), aside->string(), error.message())};
        }
        sync_path(kept);
        sync_path(*aside);
    }
    return aside;
}

std::vector<fs::path> kept_aside(const fs::path& database) {
    std::vector<fs::path> files = entries_of(database.parent_path(), aside_prefix);
    for (fs::path& folder : files) {
        folder /= database.filename();
    }
    std::ranges::sort(files, std::greater{});
    return files;
}

std::optional<std::string> trace_of_a_world(const fs::path& folder) {
    for (const fs::path& entry : entries_of(folder)) {
        std::string name = entry.filename();
        std::error_code error;
        // A folder from before there were counters has only the rest.
        const bool has_copy = (name == "backups" || name.starts_with(aside_prefix)) && holds_a_database(entry);
        const bool has_recording = name == "recording" && !fs::is_empty(entry, error) && !error;
        if (name == counters_file_name || has_copy || has_recording) {
            return name;
        }
    }
    return std::nullopt;
}

fs::path dated_name(const fs::path& folder, std::string_view stem, std::string_view extension) {
    const std::string dated = fmt::format("{}-{:%Y%m%dT%H%M%SZ}", stem, fmt::gmtime(std::time(nullptr)));
    fs::path name = folder / fmt::format("{}{}", dated, extension);
    std::error_code ignored;
    for (int copy = 2; fs::exists(name, ignored); ++copy) {
        name = folder / fmt::format("{}-{}{}", dated, copy, extension);
    }
    return name;
}

Draft::Draft(const fs::path& folder) {
    sweep_drafts(folder);
    std::string name = (folder / draft_prefix).string() + "XXXXXX";
    check_call(Descriptor{::mkostemp(name.data(), O_CLOEXEC)}.is_open(), "write in", folder);
    path_ = name;
}

Draft::~Draft() {
    ::unlink(path_.c_str());
    for (const char* suffix : companion_suffixes) {
        ::unlink(with_suffix(path_, suffix).c_str());
    }
}

void Draft::publish(const fs::path& name, bool overwrite) {
    sync_path(path_);
    const bool renamed =
        ::renameat2(AT_FDCWD, path_.c_str(), AT_FDCWD, name.c_str(), overwrite ? 0 : RENAME_NOREPLACE) == 0;
    // A network file system may not know the flag, and a link does not replace either.
    check_call(renamed || (errno == EINVAL && ::link(path_.c_str(), name.c_str()) == 0), "write", name);
    sync_path(path_.parent_path());
}

} // namespace wildkeep::sqlite

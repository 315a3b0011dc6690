#include "storage/sqlite/watch.hpp"

#include "storage/sqlite/copy.hpp"
#include "wildkeep/storage/sqlite.hpp"

#include <sys/stat.h>

#include <cerrno>

namespace wildkeep::sqlite {

namespace {

constexpr int log_pages_between_checkpoints = 1000; // SQLite's own default.
constexpr std::string_view spare_log_prefix = ".wildkeep-log-";

} // namespace

FolderWatch::FolderWatch(fs::path folder, Descriptor lock, StoreWarning warn)
    : folder_(std::move(folder)), lock_(std::move(lock)), warn_(std::move(warn)) {}

FolderWatch::~FolderWatch() {
    std::error_code ignored;
    fs::remove(spare_log_, ignored);
}

bool FolderWatch::can_bring_back_log(const fs::path& file) {
    // A reader leaves an empty log where it finds none.
    const FileState log = state_of(with_suffix(file, "-wal"));
    const FileState spare = state_of(spare_log_of(file, state_of(file)));
    return log.size == 0 && spare.size > 0 && spare.inode != log.inode;
}

bool FolderWatch::bring_back_log(const fs::path& file) {
    if (!can_bring_back_log(file)) {
        return false;
    }
    const fs::path spare = spare_log_of(file, state_of(file));
    check_call(::rename(spare.c_str(), with_suffix(file, "-wal").c_str()) == 0, "rename", spare);
    return true;
}

void FolderWatch::start(Database& database) {
    // This turns SQLite's own checkpoints off. They would change the database's file at times that we do not know.
    const auto count_pages = [](void* pages, sqlite3*, const char*, int in_log) {
        *static_cast<int*>(pages) = in_log;
        return SQLITE_OK;
    };
    sqlite3_wal_hook(database.handle(), count_pages, &log_pages_);
    file_ = sqlite3_db_filename(database.handle(), "main");
    counters_ = read_counters(database);
    data_version_ = database.integer("PRAGMA data_version");
    files_ = look();
    for (const fs::path& stale : entries_of(file_.parent_path(), spare_log_prefix)) {
        std::error_code ignored;
        fs::remove(stale, ignored);
    }
    link_spare_log();
    note_ = {};
    check_call(note_.write(lock_, counters_), "write", folder_ / counters_file_name);
}

bool FolderWatch::has_moved() const {
    struct stat held{};
    check_call(::fstat(lock_.get(), &held) == 0, "look at", folder_);
    return held.st_nlink > 0 && state_of(folder_).inode != held.st_ino;
}

void FolderWatch::mend(Database& database) {
    if (beyond_repair_) {
        throw StorageError{*beyond_repair_};
    }
    const Files found = look();
    if (found == files_ || has_moved()) {
        return;
    }
    const auto is_overwritten = [](const FileState& now, const FileState& before) {
        return now.inode == before.inode && now != before;
    };
    const bool same_files = found.database.inode == files_.database.inode && found.log.inode == files_.log.inode &&
                            found.index == files_.index;
    const bool overwritten = is_overwritten(found.database, files_.database) || is_overwritten(found.log, files_.log);
    const std::string change = describe_change(found);
    try {
        if (same_files && was_changed_through_sqlite(database)) {
            files_ = found;
            link_spare_log();
            return;
        }
        write_anew(database, overwritten);
    } catch (const Damage& damage) {
        database.checkpoint_on_close(false);
        beyond_repair_ = fmt::format("{}, and the world cannot be written anew: {}. Stop the server, and put a backup "
                                     "in its place with \"wildkeep restore FILE --data DIR\"",
                                     change, damage.what());
        throw StorageError{*beyond_repair_};
    } catch (const StorageError& error) {
        throw StorageError{fmt::format("{}, and the world could not be written anew: {}", change, error.what())};
    }
    if (warn_) {
        warn_(fmt::format("{} while the server had it open. The world has been written anew to {}, {}", change,
                          file_.string(), overwritten ? "and passes the audit" : "with nothing lost"));
    }
}

void FolderWatch::accept_log() {
    if (const FileState log = state_of(with_suffix(file_, "-wal")); log.inode == files_.log.inode) {
        files_.log = log;
    }
}

void FolderWatch::confirm(Database& database, const Counters& counters) {
    counters_ = counters;
    mend(database);
    // The commit is safe without either. The next one tries both again.
    note_.write(lock_, counters_);
    if (log_pages_ >= log_pages_between_checkpoints) {
        sqlite3_wal_checkpoint(database.handle(), "main");
        if (const FileState file = state_of(file_); file.inode == files_.database.inode) {
            files_.database = file;
            link_spare_log();
        }
    }
}

FolderWatch::FileState FolderWatch::state_of(const fs::path& file) {
    struct stat status{};
    if (::stat(file.c_str(), &status) != 0) {
        check_call(errno == ENOENT || errno == ENOTDIR, "look at", file);
        return {};
    }
    constexpr std::int64_t nanoseconds = 1'000'000'000;
    return {status.st_ino, status.st_size, (status.st_mtim.tv_sec * nanoseconds) + status.st_mtim.tv_nsec};
}

/// The name says which state of the database the log goes with, since played over any other it would damage that.
fs::path FolderWatch::spare_log_of(const fs::path& file, const FileState& state) {
    return file.parent_path() / fmt::format("{}{}-{}", spare_log_prefix, state.size, state.modified);
}

/// Nothing else depends on it, so a file system with no hard links goes without.
void FolderWatch::link_spare_log() {
    const fs::path before = std::exchange(spare_log_, spare_log_of(file_, files_.database));
    if (::rename(before.c_str(), spare_log_.c_str()) != 0) {
        std::error_code ignored;
        fs::create_hard_link(with_suffix(file_, "-wal"), spare_log_, ignored);
    }
}

FolderWatch::Files FolderWatch::look() const {
    // Readers write to the log's index too, so only which file it is counts.
    return {state_of(file_), state_of(with_suffix(file_, "-wal")), {state_of(with_suffix(file_, "-shm")).inode}};
}

std::string FolderWatch::describe_change(const Files& found) const {
    const auto describe = [&](const char* suffix, const FileState& now, const FileState& before) {
        const char* verb = now.inode == 0 ? "deleted" : now.inode != before.inode ? "replaced" : "overwritten";
        return fmt::format("{}{} was {}", file_.filename().string(), suffix, verb);
    };
    if (found.database != files_.database) {
        return describe("", found.database, files_.database);
    }
    return found.log != files_.log ? describe("-wal", found.log, files_.log)
                                   : describe("-shm", found.index, files_.index);
}

/// As by an operator in the sqlite3 shell, which leaves the files sound.
bool FolderWatch::was_changed_through_sqlite(Database& database) {
    const std::int64_t version = database.integer("PRAGMA data_version");
    return std::exchange(data_version_, version) != version && !has_gone_back(read_counters(database), counters_);
}

void FolderWatch::write_anew(Database& database, bool overwritten) {
    if (struct stat held{}; ::fstat(lock_.get(), &held) == 0 && held.st_nlink == 0) {
        Result<Descriptor> lock = lock_folder(folder_);
        if (!lock) {
            throw StorageError{lock.error().message.substr(0, lock.error().message.size() - 1)};
        }
        lock_ = std::move(*lock);
    }
    // A deleted file is still whole. Of one that was overwritten there is only what SQLite has in its cache.
    Draft draft{file_.parent_path()};
    const Audit audit = copy_and_audit(database, draft);
    if (tick_number(audit.tick) != counters_.tick || (overwritten && !audit.problems.empty())) {
        throw Damage{"what is left of it is not the last commit"};
    }
    const Files found = look();
    const auto is_foreign = [](const FileState& now, const FileState& ours) { return now.inode != 0 && now != ours; };
    if (is_foreign(found.database, files_.database) || is_foreign(found.log, files_.log)) {
        keep_aside(file_);
    }
    database.checkpoint_on_close(false); // That would delete the log by its name, which is about to be the new one's.
    draft.publish(with_suffix(file_, restored_suffix), true);
    finish_restore(file_);
    Database fresh{file_.string(), Access::write};
    fresh.make_durable();
    std::swap(database, fresh);
    start(database);
}

} // namespace wildkeep::sqlite

#include "wildkeep/storage/sqlite_backup.hpp"

#include "storage/sqlite/access.hpp"
#include "storage/sqlite/connection.hpp"
#include "storage/sqlite/copy.hpp"
#include "storage/sqlite/ledger.hpp"
#include "storage/sqlite/schema.hpp"
#include "wildkeep/storage/sqlite.hpp"

#include <fcntl.h>
#include <unistd.h>

namespace wildkeep::sqlite {

namespace {

void copy_pages(Database& source, Database& target, const std::function<bool()>& cancelled) {
    constexpr int pages_in_a_step = 1024;
    const auto copy = [&] {
        check_version(source);
        sqlite3_backup* backup = sqlite3_backup_init(target.handle(), "main", source.handle(), "main");
        int status = backup != nullptr ? SQLITE_OK : sqlite3_errcode(target.handle());
        while (status == SQLITE_OK) {
            status = cancelled && cancelled() ? SQLITE_INTERRUPT : sqlite3_backup_step(backup, pages_in_a_step);
        }
        sqlite3_backup_finish(backup);
        if (status == SQLITE_CORRUPT) {
            throw Damage{sqlite3_errstr(status)};
        }
        if (status != SQLITE_DONE) {
            throw StorageError{fmt::format(
                "cannot copy it to {}: {}",
                fs::path{sqlite3_db_filename(target.handle(), "main")}.parent_path().string(), sqlite3_errstr(status))};
        }
        return true;
    };
    // Within one read transaction, since a stepped backup otherwise starts over at each of the daemon's commits.
    source.transaction(copy, Access::read);
}

Result<> check_target(const fs::path& database, const fs::path& file, bool overwrite) {
    std::error_code ignored;
    const bool is_ours = fs::equivalent(file.parent_path(), database.parent_path(), ignored) &&
                         (file.filename() == database.filename() || file.filename() == counters_file_name ||
                          file.filename().native().starts_with(database.filename().native() + '-') ||
                          file.filename() == with_suffix(database.filename(), restored_suffix));
    if (is_ours || fs::exists(with_suffix(file, "-wal"), ignored)) {
        return fail(Code::bad_request, "{} is part of a database that may be in use; choose another name.",
                    file.string());
    }
    const fs::file_status status = fs::symlink_status(file, ignored);
    if (!file.has_filename() || (fs::exists(status) && !fs::is_regular_file(status))) {
        return fail(Code::bad_request, "{} is not a plain file; give the name of the file to write.", file.string());
    }
    if (fs::exists(status) && !overwrite) {
        return fail(Code::bad_request, "{} exists already; choose another name, or add --force.", file.string());
    }
    return {};
}

/// What is wrong with a backup needs no advice to restore one.
Result<Audit> copy_backup(const fs::path& file, const Draft& draft) {
    try {
        check_database_file(file);
        Database source = open_for_reading(file);
        return copy_and_audit(source, draft);
    } catch (const Damage& damage) {
        return fail(Code::bad_request, "{} is damaged: {}. Nothing was changed; try an older backup.", file.string(),
                    damage.what());
    } catch (const StorageError& error) {
        return fail(Code::bad_request, "Cannot restore {}: {}.", file.string(), error.what());
    }
}

} // namespace

Database copy_database(Database& source, const Draft& draft, const std::function<bool()>& cancelled) {
    {
        // A draft that is cut short is thrown away, and it is synced when it is published.
        Database target{draft.path().string(), Access::write};
        target.execute("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF");
        copy_pages(source, target, cancelled);
    }
    Database copy{draft.path().string(), Access::write};
    // With no log, it can be read where nothing can be written, and leaves no files beside it.
    copy.execute("PRAGMA synchronous = OFF; PRAGMA journal_mode = DELETE");
    return copy;
}

Audit copy_and_audit(Database& source, const Draft& draft, std::function<bool()> cancelled) {
    Database copy = copy_database(source, draft, cancelled);
    const std::int64_t version = version_of(copy);

    std::optional<Database> migrated;
    try {
        if (version < schema_version) {
            migrated.emplace(migrated_copy(copy));
        }
    } catch (const Damage& damage) {
        check_pages(copy, Thoroughness::full);
        // The pages are intact, so it is still worth keeping.
        return {.schema = version,
                .is_counted = false,
                .problems = {fmt::format("It cannot be migrated: {}.", damage.what())}};
    }
    Database& audited = migrated ? *migrated : copy;
    if (cancelled) {
        constexpr int steps_between_asking = 100'000;
        const auto ask = [](void* asked) { return int{(*static_cast<std::function<bool()>*>(asked))()}; };
        sqlite3_progress_handler(audited.handle(), steps_between_asking, ask, &cancelled);
    }
    return audited.transaction([&] { return audit(audited, version); });
}

Database migrated_copy(Database& source) {
    Database copy{"", Access::write};
    copy_pages(source, copy, {});
    check_pages(copy, Thoroughness::quick);
    migrate(copy);
    return copy;
}

Database open_for_reading(const fs::path& file) {
    const auto may = [](const fs::path& path, int mode) {
        return ::faccessat(AT_FDCWD, path.c_str(), mode, AT_EACCESS) == 0;
    };
    check_call(may(file, R_OK), "read", file);
    std::error_code ignored;
    const fs::path real = fs::weakly_canonical(file, ignored);
    const bool has_log = may(with_suffix(real, "-wal"), F_OK);
    if ((may(real, W_OK) && may(real.parent_path(), W_OK)) || (has_log && may(with_suffix(real, "-shm"), F_OK))) {
        return Database{file.string(), Access::read};
    }
    // SQLite would make the log and its index, and cannot. A daemon always has both, so none is running.
    if (!has_log) {
        return Database{uri_of(real, "immutable=1"), Access::read};
    }
    // With no locks and nobody to share it with, the index is kept in memory.
    Database alone{file.string(), Access::read, "unix-none"};
    alone.checkpoint_on_close(false);
    alone.execute("PRAGMA locking_mode = EXCLUSIVE");
    return alone;
}

Result<fs::path> readable_database(const fs::path& folder) {
    std::error_code ignored;
    const fs::path file = fs::absolute(folder / file_name, ignored);
    return guarded(file.string(), [&]() -> Result<fs::path> {
        if (fs::exists(with_suffix(file, restored_suffix), ignored)) {
            return fail(Code::unavailable, "A restore into {} is unfinished. Starting the server finishes it.",
                        folder.string());
        }
        if (FolderWatch::can_bring_back_log(file)) {
            return fail(Code::unavailable,
                        "{}-wal, which has the latest commits, has been deleted. Starting the server puts it back.",
                        file.string());
        }
        if (!check_database_file(file)) {
            return fail(Code::not_found, "There is no saved world in {}: it has no {}.", folder.string(), file_name);
        }
        return file;
    });
}

Result<Audit> back_up(const std::filesystem::path& data_folder, const std::filesystem::path& file,
                      const BackupOptions& options) {
    const fs::path database = TRY(readable_database(data_folder));
    std::error_code ignored;
    const fs::path target = fs::absolute(file, ignored);
    TRY(check_target(database, target, options.overwrite));
    Result<Audit> made = guarded(database.string(), [&]() -> Result<Audit> {
        Database source = open_for_reading(database);
        Draft draft{target.parent_path()};
        Audit verdict = copy_and_audit(source, draft, options.cancelled);
        draft.publish(target, options.overwrite);
        return verdict;
    });
    return made ? made : fail(made.error().code, "No backup was made. {}", made.error().message);
}

Result<Restored> restore(const std::filesystem::path& file, const std::filesystem::path& data_folder, RollBack what) {
    std::error_code ignored;
    if (!fs::is_regular_file(file, ignored)) {
        return fail(Code::not_found, "There is no file {}.", file.string());
    }
    const Result<Descriptor> lock = lock_folder(data_folder);
    if (!lock) {
        const bool running = lock.error().code == Code::locked;
        return fail(lock.error().code, "{}{}", lock.error().message,
                    running ? " Stop the server first. Nothing was changed." : "");
    }
    const fs::path database = fs::absolute(data_folder / file_name, ignored);
    return guarded(database.string(), [&]() -> Result<Restored> {
        finish_restore(database);
        Draft draft{database.parent_path()};
        Audit verdict = TRY(copy_backup(fs::absolute(file, ignored), draft));
        FolderWatch::bring_back_log(database);
        const std::vector<fs::path> earlier = kept_aside(database);
        Restored restored{std::move(verdict), keep_aside(database)};
        if (restored.replaced && what == RollBack::world) {
            try {
                restored.kept_access = carry_access_over(database, earlier, draft);
            } catch (const StorageError& error) {
                restored.unreadable = error.what(); // Which is a common reason to restore.
            }
        }
        draft.publish(with_suffix(database, restored_suffix), false);
        finish_restore(database);
        return restored;
    });
}

} // namespace wildkeep::sqlite

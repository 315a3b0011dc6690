#include "wildkeep/storage/sqlite.hpp"

#include "storage/sqlite/connection.hpp"
#include "storage/sqlite/copy.hpp"
#include "storage/sqlite/schema.hpp"

namespace wildkeep::sqlite {

namespace fs = std::filesystem;

namespace {

/// Only its owner can read it, whatever the folder allows: it holds password hashes.
void create_database(const fs::path& file) {
    if (const std::optional<std::string> trace = trace_of_a_world(file.parent_path())) {
        throw StorageError{
            fmt::format("it is missing, but the folder has had a world, which left {} there. Put the file back, or a "
                        "backup in its place with \"wildkeep restore FILE --data DIR\". To begin a new world, move the "
                        "whole folder away",
                        *trace)};
    }
    Draft draft{file.parent_path()};
    {
        Database database{draft.path().string(), Access::write};
        database.execute("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF");
        migrate(database);
    }
    draft.publish(file, false);
}

Result<std::unique_ptr<Store>> open_without_folder(const std::string& name, const char* vfs) {
    return guarded(name, [&]() -> Result<std::unique_ptr<Store>> {
        Database database{name, Access::write, vfs};
        database.make_durable();
        migrate(database);
        return store_on({.file = name, .database = std::move(database)});
    });
}

/// Returns where the backup is.
fs::path back_up_and_migrate(Database& database, const fs::path& data_folder) {
    const fs::path folder = data_folder / "backups";
    make_folder(folder);
    fs::path file = dated_name(folder, fmt::format("before-schema-{}", schema_version), ".db");
    Draft draft{folder};
    Database copy = copy_database(database, draft);
    check_pages(copy, Thoroughness::full);
    draft.publish(file, false);
    try {
        migrate(database);
    } catch (const StorageError&) {
        // Nothing has changed, and a service that keeps restarting must not fill the disk with copies.
        std::error_code ignored;
        fs::remove(file, ignored);
        throw;
    }
    return file;
}

/// Before `make_durable`, since a backup is known by having no log.
void allow_for_a_restore(Database& database, const fs::path& file, const StoreWarning& warn) {
    const bool is_backup = database.integer("SELECT journal_mode != 'wal' FROM pragma_journal_mode") != 0;
    const Counters found = read_counters(database);
    const std::optional<Counters> noted = read_noted_counters(file.parent_path());
    const bool is_older = noted && has_gone_back(found, *noted);
    if (is_backup || is_older) {
        skip_used_ids(database, noted);
    }
    if (is_older && !is_backup && warn) {
        warn(fmt::format("{} is not as it was left: it is at tick {}, and the folder had reached tick {}. It has been "
                         "replaced, or its log deleted",
                         file.string(), found.tick, noted->tick));
    }
}

} // namespace

Result<std::unique_ptr<Store>> open(const fs::path& folder, const StoreWarning& warn,
                                    const std::function<void(const fs::path&)>& migrated) {
    Descriptor lock = TRY(lock_folder(folder));
    std::error_code ignored;
    const fs::path file = fs::absolute(folder / file_name, ignored);
    return guarded(file.string(), [&]() -> Result<std::unique_ptr<Store>> {
        finish_restore(file);
        const bool is_new = !check_database_file(file);
        if (is_new) {
            create_database(file);
        }
        if (FolderWatch::bring_back_log(file) && warn) {
            warn(fmt::format("{}-wal had been deleted, and has been put back with nothing lost", file.string()));
        }
        check_log_is_its_own(file);
        const bool has_log = fs::exists(with_suffix(file, "-wal"), ignored);
        auto watch = std::make_unique<FolderWatch>(file.parent_path(), std::move(lock), warn);
        Connection connection{std::move(watch), file.string(), Database{file.string(), Access::write}};
        Database& database = connection.database;
        if (sqlite3_db_readonly(database.handle(), "main") != 0) {
            throw StorageError{"it cannot be written to; check its owner and permissions"};
        }
        // Closing would fold a log that was left behind into the file, which a refusal must not do.
        database.checkpoint_on_close(!has_log);
        check_version(database);
        check_pages(database, Thoroughness::quick);
        database.execute("PRAGMA synchronous = FULL");
        if (version_of(database) < schema_version) {
            const fs::path backup = back_up_and_migrate(database, file.parent_path());
            if (migrated) {
                migrated(backup);
            }
        }
        if (!is_new) {
            allow_for_a_restore(database, file, warn);
        }
        database.make_durable();
        database.checkpoint_on_close(true);
        connection.watch->start(database);
        connection.first_id = std::max<std::int64_t>(read_counters(database).next_id, 1);
        return store_on(std::move(connection));
    });
}

Result<std::unique_ptr<Store>> open_read_only(const fs::path& folder) {
    const fs::path file = TRY(readable_database(folder));
    return guarded(file.string(), [&]() -> Result<std::unique_ptr<Store>> {
        Database stored = open_for_reading(file);
        check_version(stored);
        const std::int64_t version = version_of(stored);
        return store_on({.file = file.string(),
                         .database = version < schema_version ? migrated_copy(stored) : std::move(stored),
                         .stored_schema = version});
    });
}

Result<std::unique_ptr<Store>> open_in_memory() {
    return open_without_folder(":memory:", nullptr);
}

Result<std::unique_ptr<Store>> open_in_vfs(const std::string& vfs) {
    return open_without_folder(std::string{file_name}, vfs.c_str());
}

} // namespace wildkeep::sqlite

#include "wildkeep/storage/store.hpp"

#include "storage/sqlite/connection.hpp"
#include "storage/sqlite/copy.hpp"
#include "storage/sqlite/ledger.hpp"
#include "storage/sqlite/records.hpp"
#include "storage/sqlite/schema.hpp"

namespace wildkeep {

namespace fs = std::filesystem;

namespace {

using storage::Access;
using storage::Connection;
using storage::Database;

/// Beyond as many as the commit adds, so that pruning always catches up.
constexpr std::int64_t entries_pruned_in_a_commit = 512;

/// Only its owner can read it, whatever the folder allows: it holds password hashes.
void create_database(const fs::path& file) {
    if (const std::optional<std::string> trace = storage::trace_of_a_world(file.parent_path())) {
        throw storage::StorageError{
            fmt::format("it is missing, but the folder has had a world, which left {} there. Put the file back, or a "
                        "backup in its place with \"wildkeep restore FILE --data DIR\". To begin a new world, move the "
                        "whole folder away",
                        *trace)};
    }
    storage::Draft draft{file.parent_path()};
    {
        Database database{draft.path().string(), Access::write};
        database.execute("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF");
        storage::migrate(database);
    }
    draft.publish(file, false);
}

/// Returns where the backup is.
fs::path back_up_and_migrate(Database& database, const fs::path& data_folder) {
    const fs::path folder = data_folder / "backups";
    storage::make_folder(folder);
    fs::path file = storage::dated_name(folder, fmt::format("before-schema-{}", Store::schema_version), ".db");
    storage::Draft draft{folder};
    storage::copy_database(database, draft);
    draft.publish(file, false);
    try {
        storage::migrate(database);
    } catch (const storage::StorageError&) {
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
    const storage::Counters found = storage::read_counters(database);
    const std::optional<storage::Counters> noted = storage::read_noted_counters(file.parent_path());
    const bool has_gone_back = noted && storage::has_gone_back(found, *noted);
    if (is_backup || has_gone_back) {
        storage::skip_used_ids(database, noted);
    }
    if (has_gone_back && !is_backup && warn) {
        warn(fmt::format("{} is not as it was left: it is at tick {}, and the folder had reached tick {}. It has been "
                         "replaced, or its log deleted",
                         file.string(), found.tick, noted->tick));
    }
}

} // namespace

Store::Store(std::unique_ptr<Connection> connection) : AccountStore(std::move(connection)) {}

Result<std::unique_ptr<Store>> Store::open(const fs::path& folder, const StoreWarning& warn) {
    Result<Descriptor> lock = storage::lock_folder(folder);
    if (!lock) {
        return std::unexpected{lock.error()};
    }
    std::error_code ignored;
    const fs::path file = fs::absolute(folder / file_name, ignored);
    return storage::guarded(file.string(), [&]() -> Result<std::unique_ptr<Store>> {
        storage::finish_restore(file);
        const bool is_new = !storage::check_database_file(file);
        if (is_new) {
            create_database(file);
        }
        if (storage::FolderWatch::bring_back_log(file) && warn) {
            warn(fmt::format("{}-wal had been deleted, and has been put back with nothing lost", file.string()));
        }
        storage::check_log_is_its_own(file);
        const bool has_log = fs::exists(storage::with_suffix(file, "-wal"), ignored);
        auto watch = std::make_unique<storage::FolderWatch>(file.parent_path(), std::move(*lock), warn);
        std::unique_ptr<Store> store{new Store{
            std::make_unique<Connection>(std::move(watch), file.string(), Database{file.string(), Access::write})}};
        Database& database = store->connection().database;
        if (sqlite3_db_readonly(database.handle(), "main") != 0) {
            throw storage::StorageError{"it cannot be written to; check its owner and permissions"};
        }
        // Closing would fold a log that was left behind into the file, which a refusal must not do.
        database.checkpoint_on_close(!has_log);
        storage::check_version(database);
        storage::check_pages(database, storage::Thoroughness::quick);
        database.execute("PRAGMA synchronous = FULL");
        if (storage::version_of(database) < schema_version) {
            store->migration_backup_ = back_up_and_migrate(database, file.parent_path());
        }
        if (!is_new) {
            allow_for_a_restore(database, file, warn);
        }
        database.make_durable();
        database.checkpoint_on_close(true);
        store->connection().watch->start(database);
        store->first_id_ = std::max<std::int64_t>(storage::read_counters(database).next_id, 1);
        return store;
    });
}

Result<std::unique_ptr<Store>> Store::open_read_only(const fs::path& folder) {
    const Result<fs::path> file = storage::readable_database(folder);
    if (!file) {
        return std::unexpected{file.error()};
    }
    return storage::guarded(file->string(), [&]() -> Result<std::unique_ptr<Store>> {
        auto connection = std::make_unique<Connection>(nullptr, file->string(), storage::open_for_reading(*file));
        storage::check_version(connection->database);
        return std::unique_ptr<Store>{new Store{std::move(connection)}};
    });
}

Result<std::unique_ptr<Store>> Store::open_without_folder(const std::string& name, const char* vfs) {
    return storage::guarded(name, [&]() -> Result<std::unique_ptr<Store>> {
        auto connection = std::make_unique<Connection>(nullptr, name, Database{name, Access::write, vfs});
        connection->database.make_durable();
        storage::migrate(connection->database);
        return std::unique_ptr<Store>{new Store{std::move(connection)}};
    });
}

Result<std::unique_ptr<Store>> Store::open_in_memory() {
    return open_without_folder(":memory:", nullptr);
}

Result<std::unique_ptr<Store>> Store::open_in_vfs(const std::string& vfs) {
    return open_without_folder(std::string{file_name}, vfs.c_str());
}

Result<std::optional<Snapshot>> Store::load_world() {
    Database& database = connection().database;
    auto loaded =
        connection().atomically([&]() -> Result<std::optional<Snapshot>> { return storage::read_world(database); });
    if (!loaded) {
        database.checkpoint_on_close(false);
    }
    return loaded;
}

Result<> Store::commit(const Snapshot& snapshot, std::span<const LedgerEntry> entries) {
    Database& database = connection().database;
    const Tick now = snapshot.globals.clock.now;
    const bool is_repeat = unconfirmed_ == now;
    Result<> result = connection().atomically([&] {
        storage::write_snapshot(database, snapshot);
        if (!is_repeat) {
            storage::append_entries(database, entries);
        }
        storage::prune_ledger(database, retention_, now, std::ssize(entries) + entries_pruned_in_a_commit);
        return Result<>{};
    });
    unconfirmed_ = !result && (is_repeat || connection().unconfirmed) ? std::optional{now} : std::nullopt;
    return result;
}

Result<Stack> Store::find_lost(ItemId item) {
    return connection().atomically([&] { return storage::find_lost(connection().database, item); });
}

Result<Trace> Store::trace(const TraceQuery& query) {
    return connection().atomically([&] { return storage::trace(connection().database, query); });
}

Result<Audit> Store::audit() {
    return connection().atomically([&]() -> Result<Audit> { return storage::audit(connection().database); });
}

} // namespace wildkeep

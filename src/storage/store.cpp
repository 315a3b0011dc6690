#include "wildkeep/storage/store.hpp"

#include "storage/connection.hpp"
#include "storage/copy.hpp"
#include "storage/ledger.hpp"
#include "storage/records.hpp"
#include "storage/schema.hpp"

namespace wildkeep {

namespace fs = std::filesystem;

namespace {

using storage::Access;
using storage::Connection;
using storage::Database;

/// Beyond as many as the commit adds, so that pruning always catches up.
constexpr std::int64_t entries_pruned_in_a_commit = 512;

void checkpoint_on_close(const Database& database, bool allowed) {
    sqlite3_db_config(database.handle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, allowed ? 0 : 1, nullptr);
}

void make_durable(Database& database) {
    // With synchronous = NORMAL a power cut could undo a commit that a player has been told of.
    database.execute("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;");
    // The log grows while a backup or an audit reads, and is cut back to 32 MiB afterwards.
    database.execute("PRAGMA journal_size_limit = 33554432; PRAGMA temp_store = MEMORY;");
}

/// Only its owner can read it, whatever the folder allows: it holds password hashes.
void create_database(const fs::path& file) {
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
        make_durable(database);
        storage::migrate(database);
    } catch (const storage::StorageError&) {
        // Nothing has changed, and a service that keeps restarting must not fill the disk with copies.
        std::error_code ignored;
        fs::remove(file, ignored);
        throw;
    }
    return file;
}

} // namespace

Store::Store(std::unique_ptr<Connection> connection) : AccountStore(std::move(connection)) {}

Result<std::unique_ptr<Store>> Store::open(const fs::path& folder) {
    Result<Descriptor> lock = storage::lock_folder(folder);
    if (!lock) {
        return std::unexpected{lock.error()};
    }
    std::error_code ignored;
    const fs::path file = fs::absolute(folder / file_name, ignored);
    return storage::guarded(file.string(), [&]() -> Result<std::unique_ptr<Store>> {
        storage::finish_restore(file);
        if (!storage::check_database_file(file)) {
            create_database(file);
        }
        const bool has_log = fs::exists(storage::with_suffix(file, "-wal"), ignored);
        std::unique_ptr<Store> store{
            new Store{std::make_unique<Connection>(std::move(*lock), file.string(), Access::write)}};
        Database& database = store->connection().database;
        if (sqlite3_db_readonly(database.handle(), "main") != 0) {
            throw storage::StorageError{"it cannot be written to; check its owner and permissions"};
        }
        // Closing would fold a log that was left behind into the file, which a refusal must not do.
        checkpoint_on_close(database, !has_log);
        storage::check_version(database);
        storage::check_pages(database, storage::Thoroughness::quick);
        if (storage::version_of(database) < schema_version) {
            store->migration_backup_ = back_up_and_migrate(database, file.parent_path());
        }
        make_durable(database);
        checkpoint_on_close(database, true);
        return store;
    });
}

Result<std::unique_ptr<Store>> Store::open_read_only(const fs::path& folder) {
    const Result<fs::path> file = storage::readable_database(folder);
    if (!file) {
        return std::unexpected{file.error()};
    }
    return storage::guarded(file->string(), [&]() -> Result<std::unique_ptr<Store>> {
        auto connection = std::make_unique<Connection>(Descriptor{}, file->string(), Access::read);
        storage::check_version(connection->database);
        return std::unique_ptr<Store>{new Store{std::move(connection)}};
    });
}

Result<std::unique_ptr<Store>> Store::open_without_folder(const std::string& name, const char* vfs) {
    return storage::guarded(name, [&]() -> Result<std::unique_ptr<Store>> {
        auto connection = std::make_unique<Connection>(Descriptor{}, name, Access::write, vfs);
        make_durable(connection->database);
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
        checkpoint_on_close(database, false);
    }
    return loaded;
}

Result<> Store::commit(const Snapshot& snapshot, std::span<const LedgerEntry> entries) {
    Database& database = connection().database;
    return connection().atomically([&] {
        storage::write_snapshot(database, snapshot);
        storage::append_entries(database, entries);
        storage::prune_ledger(database, retention_, snapshot.clockwork.now,
                              std::ssize(entries) + entries_pruned_in_a_commit);
        return Result<>{};
    });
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

// A world's SQLite database: its records, its ledger and its accounts. Every call is one transaction, on disk when it
// returns.
#pragma once

#include "wildkeep/storage/account_store.hpp"
#include "wildkeep/storage/reports.hpp"

#include <filesystem>
#include <functional>
#include <span>

namespace wildkeep {

/// An entry that is past either limit is folded into its template's balance. When there are too many, those go that
/// are the oldest of whoever has the most.
struct LedgerRetention {
    std::int64_t days = 90; ///< Of the game's running time, so no jump of the wall clock can empty the ledger.
    std::int64_t entries = 10'000'000;
};

/// Hears of what was wrong with a data folder and has been put right, on the thread that uses the Store.
using StoreWarning = std::function<void(const std::string&)>;

/// For one thread at a time. A failure of the disk is Code::unavailable, and leaves the last commit as it was.
class Store final : public AccountStore {
public:
    static constexpr std::string_view file_name = "world.db";
    static constexpr std::string_view counters_file_name = "world.counters";
    static constexpr std::int64_t schema_version = 6;

    /// Makes the folder if need be, locks it, and migrates its database after backing it up. Fails with Code::locked if
    /// another process has the folder. A database that is damaged or from a newer version is left untouched, and a
    /// folder that has lost its database gets no new one. One that has been put back in time skips the ids used since.
    static Result<std::unique_ptr<Store>> open(const std::filesystem::path& folder, const StoreWarning& warn = {});

    /// Takes no lock and migrates nothing, so it works beside a daemon. Code::not_found if there is no database.
    static Result<std::unique_ptr<Store>> open_read_only(const std::filesystem::path& folder);

    static Result<std::unique_ptr<Store>> open_in_memory();

    /// In a file system that is registered with SQLite under that name.
    static Result<std::unique_ptr<Store>> open_in_vfs(const std::string& vfs);

    /// The copy that `open` made before it migrated, if it did.
    [[nodiscard]] const std::optional<std::filesystem::path>& migration_backup() const { return migration_backup_; }

    void keep_ledger(const LedgerRetention& retention) { retention_ = retention; }

    /// Empty for a world that has never been saved.
    Result<std::optional<Snapshot>> load_world();

    /// Where such a world's ids must begin: past those of the world that it was restored over, if it was.
    [[nodiscard]] std::uint64_t first_id() const { return first_id_; }

    /// `entries` are those since the last commit. It also prunes the ledger a little. One that fails must be tried
    /// again unchanged before any other.
    Result<> commit(const Snapshot& snapshot, std::span<const LedgerEntry> entries = {});

    /// A stack as it was when it ended, with no contents. Fails, and says why, unless that is the last that the ledger
    /// has of it.
    Result<Stack> find_lost(ItemId item);

    Result<Trace> trace(const TraceQuery& query);

    /// Reads the whole database. Fails if it is damaged.
    Result<Audit> audit();

private:
    explicit Store(std::unique_ptr<storage::Connection> connection);
    static Result<std::unique_ptr<Store>> open_without_folder(const std::string& name, const char* vfs);

    LedgerRetention retention_;
    std::uint64_t first_id_ = 1;
    std::optional<Tick> unconfirmed_; ///< A commit that is in the database, though it was reported as failed.
    std::optional<std::filesystem::path> migration_backup_;
};

} // namespace wildkeep

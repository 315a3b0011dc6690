// Where a world is kept: its records, its ledger and its accounts. The host knows only these interfaces.
#pragma once

#include "wildkeep/storage/account_store.hpp"
#include "wildkeep/storage/backend_store.hpp"
#include "wildkeep/storage/reports.hpp"
#include "wildkeep/world/tables.hpp"

#include <span>

namespace wildkeep {

/// An entry that is past either limit is folded into its template's balance. When there are too many, those go that
/// are the oldest of whoever has the most.
struct LedgerRetention {
    std::int64_t days = 90; ///< Of the game's running time, so no jump of the wall clock can empty the ledger.
    std::int64_t entries = 10'000'000;
};

class WorldStore {
public:
    virtual ~WorldStore() = default;

    /// Empty for a world that has never been saved.
    virtual Result<std::optional<Snapshot>> load_world() = 0;

    /// Where such a world's ids must begin: past those of the world that it was restored over, if it was.
    [[nodiscard]] virtual std::uint64_t first_id() const = 0;

    /// `entries` are those since the last commit. It also prunes the ledger a little. One that fails must be tried
    /// again unchanged before any other.
    virtual Result<> commit(const Snapshot& snapshot, std::span<const LedgerEntry> entries = {},
                            const BackendChanges& backend = {}) = 0;
};

class LedgerStore {
public:
    virtual ~LedgerStore() = default;

    virtual void keep_ledger(const LedgerRetention& retention) = 0;

    /// A stack as it was when it ended, with no contents. Fails, and says why, unless that is the last that the ledger
    /// has of it.
    virtual Result<Stack> find_lost(ItemId item) = 0;

    virtual Result<Trace> trace(const TraceQuery& query) = 0;

    /// Reads all that is stored. Fails if any is damaged.
    virtual Result<Audit> audit() = 0;
};

/// For one thread at a time. Every call is one transaction, which is durable when it returns. A failure of the disk is
/// Code::unavailable, and leaves the last commit as it was.
class Store : public WorldStore, public LedgerStore, public AccountStore, public BackendStore {};

} // namespace wildkeep

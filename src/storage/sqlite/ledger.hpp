// The ledger's tables: writing, pruning and finding entries. These run inside the caller's transaction.
#pragma once

#include "storage/sqlite/database.hpp"
#include "wildkeep/storage/store.hpp"

#include <functional>
#include <map>
#include <span>

namespace wildkeep::sqlite {

/// Entries by their place in the ledger.
using Entries = std::map<std::int64_t, LedgerEntry>;

/// A stretch of the ledger, both ends included. It is empty if `last` is less.
struct SequenceRange {
    std::int64_t first = 1;
    std::int64_t last = 0;
};

/// Gives every stack of a database that had no ledger its first entry.
void open_ledger(Database& database);

void append_entries(Database& database, std::span<const LedgerEntry> entries);

/// Folds at most `most` entries into their templates' balances: those that are too old, and those that go to the
/// archive because they are not among the newest half of what may be kept.
void prune_ledger(Database& database, const LedgerRetention& retention, Tick now, std::int64_t most);

/// Without the archive, whose entries all come before.
SequenceRange whole_ledger(Database& database);

/// Oldest first, and without the archive.
void for_each_entry(Database& database, const std::function<void(const LedgerEntry&)>& visit);

/// The newest `limit` entries about a stack.
Entries entries_of_stack(Database& database, ItemId stack, SequenceRange stretch, std::size_t limit);

/// The newest `limit` entries about a character's pack, of the templates that are `wanted`.
Entries entries_of_pack(Database& database, EntityId character, const std::function<bool(std::string_view)>& wanted,
                        std::size_t limit);

/// Whether the entry is the first about its `to` stack.
bool begins_stack(const LedgerEntry& entry);

// In trace.cpp and audit.cpp. They do what Store's members of the same names say.
Result<Stack> find_lost(Database& database, ItemId item);
Result<Trace> trace(Database& database, const TraceQuery& query);
Audit audit(Database& database, std::int64_t stored_schema);

/// "in the pack of ada", "on the ground" or "in the container #12".
std::string describe_holder(Database& database, Holder::Kind kind, std::uint64_t holder);

} // namespace wildkeep::sqlite

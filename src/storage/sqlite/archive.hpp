// The older half of a full ledger, which is shared out fairly so that one player's churn costs nobody else's history.
//
// The ledger proper is quick to write because it only grows at one end and shrinks at the other. What leaves it for
// lack of room comes here, where each entry belongs to a share: that of one player, that of two between whom something
// passed, or the world's. Room is made by deleting the oldest entries of the largest share. These entries are in the
// templates' balances already, so they serve traces and reissues and not the audit.
#pragma once

#include "storage/sqlite/database.hpp"
#include "wildkeep/world/ledger.hpp"

namespace wildkeep::sqlite {

/// Copies the entry that the ledger has as `seq`. Entries must come in order.
void archive_entry(Database& database, std::int64_t seq, const LedgerEntry& entry);

/// Deletes at most `most` entries that are from before `oldest`, and at most as many that are over `capacity`.
void prune_archive(Database& database, std::int64_t capacity, Tick oldest, std::int64_t most);

std::int64_t archive_size(Database& database);

} // namespace wildkeep::sqlite

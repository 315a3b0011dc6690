#include "storage/sqlite/archive.hpp"

#include <algorithm>

namespace wildkeep::sqlite {

namespace {

/// The ids of two characters, or of one twice. The world is 0.
struct Share {
    std::int64_t low = 0;
    std::int64_t high = 0;
};

Share share_between(std::int64_t one, std::int64_t other) {
    const std::int64_t high = std::max(one, other);
    return {one == 0 || other == 0 ? high : std::min(one, other), high};
}

/// The character who carries a stack, or who left it where it lies. So the decay of litter is its dropper's.
std::int64_t keeper_of(Database& database, const LedgerEntry::Side& side) {
    if (side.exists() && side.kind != Holder::Kind::ground && side.kind != Holder::Kind::container) {
        return static_cast<std::int64_t>(side.holder);
    }
    Rows row = database.query("SELECT keeper FROM ledger_archive WHERE to_stack = ? AND to_stack != 0 "
                              "ORDER BY seq DESC LIMIT 1",
                              static_cast<std::int64_t>(side.stack));
    return row.next() ? row.integer(0) : 0;
}

std::optional<Share> share_of_end(Database& database, ItemId stack) {
    Rows row = database.query("SELECT share_low, share_high FROM ledger_archive "
                              "WHERE from_stack = ? AND from_stack != 0 AND from_stack != to_stack "
                              "ORDER BY seq DESC LIMIT 1",
                              static_cast<std::int64_t>(stack));
    return row.next() ? std::optional{Share{row.integer(0), row.integer(1)}} : std::nullopt;
}

void prune_by_age(Database& database, Tick oldest, std::int64_t most) {
    std::int64_t last = 0;
    for (Rows rows = database.query("SELECT seq, tick FROM ledger_archive ORDER BY seq LIMIT ?", most);
         rows.next() && rows.integer(1) < tick_number(oldest);) {
        last = rows.integer(0);
    }
    database.run("DELETE FROM ledger_archive WHERE seq <= ?", last);
}

/// Returns how many it deleted.
std::int64_t prune_largest_share(Database& database, std::int64_t most) {
    Share largest;
    std::int64_t count = 0;
    {
        Rows rows = database.query("SELECT low, high, entries FROM ledger_shares ORDER BY entries DESC LIMIT 2");
        if (!rows.next()) {
            return 0;
        }
        largest = {rows.integer(0), rows.integer(1)};
        const std::int64_t size = rows.integer(2);
        // Down to the next, or by a hundredth among equals, which saves taking turns entry by entry.
        count = std::min(most, std::max(size - (rows.next() ? rows.integer(2) : 0), (size / 100) + 1));
    }
    database.run("DELETE FROM ledger_archive WHERE seq IN "
                 "(SELECT seq FROM ledger_archive WHERE share_low = ? AND share_high = ? ORDER BY seq LIMIT ?)",
                 largest.low, largest.high, count);
    return sqlite3_changes64(database.handle());
}

} // namespace

void archive_entry(Database& database, std::int64_t seq, const LedgerEntry& entry) {
    const std::int64_t giver = keeper_of(database, entry.from);
    const bool stays_givers =
        !entry.to.exists() || (entry.to.after == entry.quantity &&
                               (entry.to.kind == Holder::Kind::ground || entry.to.kind == Holder::Kind::container));
    const std::int64_t taker = stays_givers ? 0 : keeper_of(database, entry.to);
    // A reissue goes with the end that it undoes. If it were pruned first, the item could be reissued again.
    const std::optional<Share> undone = entry.from.exists() ? std::nullopt : share_of_end(database, entry.from.stack);
    const Share share = undone.value_or(share_between(giver, taker));
    database.run("INSERT INTO ledger_archive SELECT *, ?, ?, ? FROM ledger WHERE seq = ?", taker != 0 ? taker : giver,
                 share.low, share.high, seq);
}

void prune_archive(Database& database, std::int64_t capacity, Tick oldest, std::int64_t most) {
    prune_by_age(database, oldest, most);
    for (std::int64_t excess = std::min(archive_size(database) - capacity, most); excess > 0;) {
        const std::int64_t deleted = prune_largest_share(database, excess);
        excess = deleted > 0 ? excess - deleted : 0;
    }
}

std::int64_t archive_size(Database& database) {
    return database.integer("SELECT entries FROM ledger_archive_size");
}

} // namespace wildkeep::sqlite

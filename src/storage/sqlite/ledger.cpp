#include "storage/sqlite/ledger.hpp"

#include "storage/sqlite/archive.hpp"
#include "storage/sqlite/records.hpp"

#include <algorithm>

namespace wildkeep::sqlite {

namespace {

/// As in the indexes, which schema.cpp explains.
constexpr int run_bits = 12;

template <typename Number>
std::int64_t column_of(Number number) {
    return static_cast<std::int64_t>(number);
}

LedgerEntry::Side side_in(const Rows& row, int column) {
    return {static_cast<ItemId>(row.integer(column)), static_cast<Holder::Kind>(row.integer(column + 1)),
            static_cast<std::uint64_t>(row.integer(column + 2)), static_cast<std::int32_t>(row.integer(column + 3))};
}

constexpr int template_column = 3;

/// From a row of all the table's columns.
LedgerEntry entry_in(const Rows& row) {
    const auto small = [&](int column) { return static_cast<std::int32_t>(row.integer(column)); };
    const std::optional<Cause> cause = enum_named<Cause>(row.text(17));
    if (!cause) {
        throw Damage{fmt::format("entry {} of the ledger has no known cause", row.integer(0))};
    }
    return {.tick = tick_at(row.integer(1)),
            .time = row.integer(2),
            .item = ContentId{row.text(template_column)},
            .quantity = small(4),
            .from = side_in(row, 5),
            .to = side_in(row, 9),
            .place = {ContentId{row.text(13)}, {small(14), small(15)}, small(16)},
            .why = {*cause, std::string{row.text(18)}, ContentId{row.text(19)}},
            .remains = std::string{row.text(20)}};
}

void keep_newest(Entries& entries, std::size_t limit) {
    while (entries.size() > limit) {
        entries.erase(entries.begin());
    }
}

/// Adds the entries before `first_kept` to their templates' balances, and deletes them.
void fold_entries(Database& database, std::int64_t first_kept) {
    database.run("INSERT INTO ledger_balances SELECT template, sum(quantity * (from_kind = 0)), "
                 "sum(quantity * (to_kind = 0)) FROM ledger WHERE seq < ? GROUP BY template "
                 "ON CONFLICT DO UPDATE SET made = made + excluded.made, ended = ended + excluded.ended",
                 first_kept);
    database.run("DELETE FROM ledger WHERE seq < ?", first_kept);
}

} // namespace

void open_ledger(Database& database) {
    const Tick now = read_tick(database);
    const std::int64_t time = std::time(nullptr);
    for_each_stack(database, [&](const Stack& stack, const Holder& holder) {
        const LedgerEntry entry{.tick = now,
                                .time = time,
                                .item = stack.item,
                                .quantity = stack.quantity,
                                .to = {stack.id, holder.kind, holder.id, stack.quantity},
                                .place = holder.place,
                                .why = {Cause::opening}};
        append_entries(database, {&entry, 1});
    });
}

void append_entries(Database& database, std::span<const LedgerEntry> entries) {
    for (const LedgerEntry& entry : entries) {
        const LedgerEntry::Side& from = entry.from;
        const LedgerEntry::Side& to = entry.to;
        const std::uint64_t character = to.is_personal() ? to.holder : from.is_personal() ? from.holder : 0;
        database.run("INSERT INTO ledger VALUES (NULL, ?,?,?,?, ?,?,?,?, ?,?,?,?, ?,?,?,?, ?,?,?,?, ?)",
                     tick_number(entry.tick), entry.time, entry.item.text(), column_of(entry.quantity),
                     column_of(from.stack), column_of(from.kind), column_of(from.holder), column_of(from.after),
                     column_of(to.stack), column_of(to.kind), column_of(to.holder), column_of(to.after),
                     entry.place.space.text(), column_of(entry.place.position.x), column_of(entry.place.position.y),
                     column_of(entry.place.level), name_of(entry.why.cause), entry.why.actor, entry.why.source.text(),
                     entry.remains, column_of(character));
    }
}

SequenceRange whole_ledger(Database& database) {
    Rows row = database.query("SELECT (SELECT min(seq) FROM ledger), (SELECT max(seq) FROM ledger)");
    return row.next() && !row.is_null(0) ? SequenceRange{row.integer(0), row.integer(1)} : SequenceRange{};
}

void prune_ledger(Database& database, const LedgerRetention& retention, Tick now, std::int64_t most) {
    const SequenceRange all = whole_ledger(database);
    const Tick oldest = now - std::chrono::days{retention.days};
    const std::int64_t newer_half = (retention.entries + 1) / 2;
    const std::int64_t beyond = std::min(all.first + most, all.last + 1);
    std::int64_t first_kept = std::clamp(all.last + 1 - newer_half, all.first, beyond);
    for (Rows rows = database.query("SELECT * FROM ledger WHERE seq < ? ORDER BY seq", first_kept); rows.next();) {
        archive_entry(database, rows.integer(0), entry_in(rows));
    }
    prune_archive(database, retention.entries - newer_half, oldest, most);
    // The archive's entries are all older, so they go first.
    if (archive_size(database) == 0) {
        Rows recent = database.query("SELECT seq FROM ledger WHERE seq >= ? AND seq < ? AND tick >= ? LIMIT 1",
                                     first_kept, beyond, tick_number(oldest));
        first_kept = recent.next() ? recent.integer(0) : beyond;
    }
    if (first_kept > all.first) {
        fold_entries(database, first_kept);
    }
}

void for_each_entry(Database& database, const std::function<void(const LedgerEntry&)>& visit) {
    for (Rows rows = database.query("SELECT * FROM ledger ORDER BY seq"); rows.next();) {
        visit(entry_in(rows));
    }
}

bool begins_stack(const LedgerEntry& entry) {
    return entry.to.exists() && entry.to.stack != entry.from.stack && entry.to.after == entry.quantity;
}

Entries entries_of_stack(Database& database, ItemId stack, SequenceRange stretch, std::size_t limit) {
    constexpr std::string_view sql =
        "SELECT * FROM ledger INDEXED BY ledger_from WHERE seq >> 12 = ?1 AND from_stack = ?2 AND from_stack != 0 "
        "UNION ALL SELECT * FROM ledger INDEXED BY ledger_to "
        "WHERE seq >> 12 = ?1 AND to_stack = ?2 AND to_stack != 0 AND to_stack != from_stack";
    const SequenceRange all = whole_ledger(database);
    Entries found;
    bool began = false;
    for (std::int64_t run = stretch.last >> run_bits;
         run >= std::max(stretch.first, all.first) >> run_bits && found.size() < limit && !began; --run) {
        for (Rows rows = database.query(sql, run, column_of(stack)); rows.next();) {
            if (const std::int64_t seq = rows.integer(0); seq >= stretch.first && seq <= stretch.last) {
                const LedgerEntry& entry = found[seq] = entry_in(rows);
                began = began || (entry.to.stack == stack && begins_stack(entry));
            }
        }
    }
    if (!began && stretch.first < all.first && archive_size(database) > 0) {
        constexpr std::string_view archived =
            "SELECT * FROM ledger_archive WHERE to_stack = ?1 AND to_stack != 0 AND seq BETWEEN ?2 AND ?3 "
            "UNION ALL SELECT * FROM ledger_archive "
            "WHERE from_stack = ?1 AND from_stack != 0 AND from_stack != to_stack AND seq BETWEEN ?2 AND ?3 "
            "ORDER BY seq DESC";
        for (Rows rows = database.query(archived, column_of(stack), stretch.first, stretch.last);
             found.size() < limit && rows.next();) {
            found[rows.integer(0)] = entry_in(rows);
        }
    }
    keep_newest(found, limit);
    return found;
}

Entries entries_of_pack(Database& database, EntityId character, const std::function<bool(std::string_view)>& wanted,
                        std::size_t limit) {
    // What passes between two packs is listed under the one that takes it.
    const std::string sql =
        "SELECT * FROM ledger INDEXED BY ledger_character WHERE seq >> 12 = ?1 AND character = ?2 AND character != 0 "
        "UNION ALL SELECT * FROM ledger INDEXED BY ledger_giver "
        "WHERE seq >> 12 = ?1 AND from_holder = ?2 AND from_kind = 1 AND from_holder != character";
    const SequenceRange all = whole_ledger(database);
    Entries found;
    const auto take = [&](const Rows& row) {
        if (wanted(row.text(template_column))) {
            found[row.integer(0)] = entry_in(row);
        }
    };
    for (std::int64_t run = all.last >> run_bits; run >= all.first >> run_bits && found.size() < limit; --run) {
        for (Rows rows = database.query(sql, run, column_of(character)); rows.next();) {
            take(rows);
        }
    }
    if (archive_size(database) > 0) {
        constexpr std::string_view archived =
            "SELECT * FROM ledger_archive WHERE character = ?1 AND character != 0 UNION ALL SELECT * "
            "FROM ledger_archive WHERE from_holder = ?1 AND from_kind = 1 AND from_holder != character "
            "ORDER BY seq DESC";
        for (Rows rows = database.query(archived, column_of(character)); found.size() < limit && rows.next();) {
            take(rows);
        }
    }
    keep_newest(found, limit);
    return found;
}

} // namespace wildkeep::sqlite

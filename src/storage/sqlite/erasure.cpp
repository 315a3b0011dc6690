// Erasing an account, and then its name from the ledger.
//
// No index finds the entries by name, so each commit looks through one stretch of the ledger. `erased_accounts` has the
// name and how far the search has come, and at the end only the id, by which a restore knows of the erasure. Names that
// come during one pass all wait for the next, so none takes longer than two passes.
//
// Scripts and props may still know the account by its name, so that stays reserved. `reserved_names` has only hashes:
// of the name, and of the name with the external id, by which the same user can take it back.
#include "storage/sqlite/accounts.hpp"
#include "storage/sqlite/ledger.hpp"
#include "wildkeep/core/text.hpp"

#include <fmt/ranges.h>
#include <sodium.h>

#include <array>

namespace wildkeep::sqlite {

namespace {

constexpr std::int64_t entries_in_a_stretch = 20'000;

std::string hash_of(std::string_view name, std::string_view external_id = {}) {
    const std::string text = fmt::format("{} {}", lower_case(name), external_id);
    std::array<unsigned char, crypto_hash_sha256_BYTES> hash{};
    crypto_hash_sha256(hash.data(), reinterpret_cast<const unsigned char*>(text.data()), text.size());
    return fmt::format("{:02x}", fmt::join(hash, ""));
}

void reserve_name(Database& database, std::int64_t account) {
    if (Rows row = database.query("SELECT name, external_id FROM accounts WHERE id = ?", account); row.next()) {
        database.run("REPLACE INTO reserved_names VALUES (?, ?)", hash_of(row.text(0)),
                     row.is_null(1) ? std::nullopt : std::optional{hash_of(row.text(0), row.text(1))});
    }
}

/// The last entry of the stretch that begins at `first`. The archive's entries come before the others.
std::int64_t end_of_stretch(Database& database, std::int64_t first) {
    Rows archived = database.query("SELECT max(seq) FROM (SELECT seq FROM ledger_archive WHERE seq >= ? "
                                   "ORDER BY seq LIMIT ?)",
                                   first, entries_in_a_stretch);
    return archived.next() && !archived.is_null(0)
               ? archived.integer(0)
               : std::max(first, whole_ledger(database).first) + entries_in_a_stretch;
}

} // namespace

void erase_account(Database& database, AccountId account) {
    const auto key = static_cast<std::int64_t>(account);
    database.run("REPLACE INTO erased_accounts SELECT id, name, 0, "
                 "coalesce((SELECT max(seq) FROM ledger), (SELECT max(seq) FROM ledger_archive), 0) "
                 "FROM accounts WHERE id = ?",
                 key);
    reserve_name(database, key);
    // Its receipts stay, or a late retry would give the items again if its user came back.
    database.run("UPDATE receipts SET account = 0 WHERE account = ? AND account != 0", key);
    delete_account(database, account);
}

bool is_reserved(Database& database, std::string_view name, std::string_view external_id) {
    return database
        .query("SELECT 1 FROM reserved_names WHERE hash = ? AND owner_hash IS NOT ?", hash_of(name),
               hash_of(name, external_id))
        .next();
}

void scrub_ledger(Database& database) {
    const std::int64_t first =
        database.integer("SELECT coalesce(max(next_seq), -1) FROM erased_accounts WHERE name IS NOT NULL");
    if (first < 0) {
        return;
    }
    const std::int64_t last = end_of_stretch(database, first);
    for (const std::string_view table : {"ledger_archive", "ledger"}) {
        // A later entry with that name is about someone else.
        database.run(fmt::format(R"sql(
            WITH sought AS MATERIALIZED (SELECT name, last_seq FROM erased_accounts WHERE name IS NOT NULL AND next_seq = ?1)
            UPDATE {} SET actor = 'an erased account'
            WHERE seq BETWEEN ?1 AND ?2 AND actor IN (SELECT name FROM sought)
              AND seq <= (SELECT max(last_seq) FROM sought WHERE name = actor))sql",
                                 table),
                     first, last);
    }
    database.run("UPDATE erased_accounts SET next_seq = ?2 + 1, name = iif(last_seq > ?2, name, NULL) "
                 "WHERE name IS NOT NULL AND next_seq = ?1",
                 first, last);
}

} // namespace wildkeep::sqlite

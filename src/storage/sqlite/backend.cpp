#include "storage/sqlite/backend.hpp"

#include "storage/sqlite/accounts.hpp"
#include "wildkeep/core/text.hpp"

#include <algorithm>

namespace wildkeep::sqlite {

namespace {

constexpr std::string_view receipt_columns = "key, digest, answer, account, time";

Receipt receipt_in(const Rows& row) {
    return {std::string{row.text(0)}, std::string{row.text(1)}, std::string{row.text(2)},
            static_cast<AccountId>(row.integer(3)), row.integer(4)};
}

void append_events(Database& database, std::span<const OutboxEvent> events, std::int64_t most_bytes) {
    if (events.empty()) {
        return;
    }
    constexpr std::int64_t bytes_beside_the_body = 32;
    std::int64_t total =
        database.integer("SELECT coalesce((SELECT bytes_until FROM outbox ORDER BY seq DESC LIMIT 1), 0)");
    for (const OutboxEvent& event : events) {
        total += std::ssize(event.name) + std::ssize(event.body) + bytes_beside_the_body;
        database.run("INSERT INTO outbox (name, bytes_until, body) VALUES (?, ?, ?)", event.name, total, event.body);
    }
    database.run("DELETE FROM outbox WHERE seq < (SELECT seq FROM outbox WHERE bytes_until > ? ORDER BY seq LIMIT 1)",
                 total - most_bytes);
}

void delete_what_all_have_read(Database& database) {
    database.run("DELETE FROM outbox WHERE seq <= (SELECT min(position) FROM outbox_readers)");
}

} // namespace

Result<> add_service_key(Database& database, const ServiceKey& key) {
    if (database.query("SELECT 1 FROM service_keys WHERE name = ?", key.name).next()) {
        return fail(Code::name_taken, "There is already a service key called {}.", key.name);
    }
    std::string scopes;
    for (const Scope scope : key.scopes) {
        scopes += fmt::format("{} ", name_of(scope));
    }
    database.run("INSERT INTO service_keys VALUES (?, ?, ?, ?)", key.name, key.hash, scopes, key.created);
    return {};
}

Result<> remove_service_key(Database& database, std::string_view name) {
    database.run("DELETE FROM service_keys WHERE name = ?", name);
    if (sqlite3_changes(database.handle()) == 0) {
        return fail(Code::not_found, "There is no service key called {}.", plain_text(name));
    }
    return {};
}

Result<std::vector<ServiceKey>> service_keys(Database& database) {
    std::vector<ServiceKey> keys;
    for (Rows rows = database.query("SELECT name, hash, scopes, created FROM service_keys ORDER BY name");
         rows.next();) {
        keys.push_back(
            {.name = std::string{rows.text(0)}, .hash = std::string{rows.text(1)}, .created = rows.integer(3)});
        for (std::string_view rest = rows.text(2); !rest.empty();) {
            if (const std::optional<Scope> scope = enum_named<Scope>(take_until(rest, " "))) {
                keys.back().scopes.push_back(*scope);
            }
        }
    }
    return keys;
}

Result<std::optional<Receipt>> find_receipt(Database& database, std::string_view key) {
    Rows row = database.query(fmt::format("SELECT {} FROM receipts WHERE key = ?", receipt_columns), key);
    return row.next() ? std::optional{receipt_in(row)} : std::nullopt;
}

Result<std::vector<Receipt>> receipts_of(Database& database, AccountId account, std::int64_t limit) {
    std::vector<Receipt> receipts;
    for (Rows rows = database.query(
             fmt::format("SELECT {} FROM receipts WHERE account = ? AND account != 0 ORDER BY seq DESC LIMIT ?",
                         receipt_columns),
             static_cast<std::int64_t>(account), limit);
         rows.next();) {
        receipts.push_back(receipt_in(rows));
    }
    std::ranges::reverse(receipts);
    return receipts;
}

Result<OutboxState> open_outbox(Database& database, std::span<const std::string> readers) {
    OutboxState state{database.integer("SELECT coalesce((SELECT seq FROM sqlite_sequence WHERE name = 'outbox'), 0)")};
    for (const std::string& reader : readers) {
        Rows row = database.query("SELECT coalesce((SELECT position FROM outbox_readers WHERE id = ?), "
                                  "(SELECT min(seq) - 1 FROM outbox), ?)",
                                  reader, state.newest);
        row.next();
        state.positions.push_back(row.integer(0));
    }
    database.run("DELETE FROM outbox_readers");
    for (std::size_t i = 0; i < readers.size(); ++i) {
        database.run("INSERT INTO outbox_readers VALUES (?, ?)", readers[i], state.positions[i]);
    }
    delete_what_all_have_read(database);
    return state;
}

Result<std::vector<OutboxEvent>> read_outbox(Database& database, std::int64_t after) {
    constexpr std::int64_t events_in_a_page = 256;
    std::vector<OutboxEvent> events;
    for (Rows rows = database.query("SELECT seq, name, body FROM outbox WHERE seq > ? ORDER BY seq LIMIT ?", after,
                                    events_in_a_page);
         rows.next();) {
        events.push_back({rows.integer(0), std::string{rows.text(1)}, std::string{rows.text(2)}});
    }
    return events;
}

Result<> advance_outbox(Database& database, std::string_view reader, std::int64_t position) {
    database.run("UPDATE outbox_readers SET position = ? WHERE id = ?", position, reader);
    delete_what_all_have_read(database);
    return {};
}

void write_backend_changes(Database& database, const BackendChanges& changes, std::int64_t most_outbox_bytes) {
    const std::string insert = fmt::format("INSERT INTO receipts ({}) VALUES (?, ?, ?, ?, ?)", receipt_columns);
    for (const Receipt& receipt : changes.receipts) {
        database.run(insert, receipt.key, receipt.digest, receipt.answer, static_cast<std::int64_t>(receipt.account),
                     receipt.time);
    }
    append_events(database, changes.events, most_outbox_bytes);
    for (const AccountId account : changes.erased) {
        erase_account(database, account);
    }
    scrub_ledger(database);
}

} // namespace wildkeep::sqlite

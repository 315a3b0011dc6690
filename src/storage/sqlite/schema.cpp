#include "storage/sqlite/schema.hpp"

#include "storage/sqlite/ledger.hpp"
#include "wildkeep/storage/sqlite.hpp"

#include <fmt/core.h>

#include <array>
#include <span>

namespace wildkeep::sqlite {

namespace {

constexpr std::int64_t application_id = 0x574b4550; // "WKEP"

/// Step N makes version N from version N - 1. A released step never changes: add another.
/// Each `record` is the JSON of a record's fields. A field that an older record lacks keeps its default.
constexpr std::array migrations{
    R"sql(
    CREATE TABLE accounts (
        id            INTEGER PRIMARY KEY AUTOINCREMENT,
        name          TEXT NOT NULL UNIQUE COLLATE NOCASE,
        password_hash TEXT NOT NULL,
        role          TEXT NOT NULL,
        ban           TEXT
    );
    CREATE TABLE tokens (
        hash      TEXT NOT NULL UNIQUE,
        account   INTEGER NOT NULL REFERENCES accounts,
        last_used INTEGER NOT NULL
    );
    CREATE INDEX tokens_by_account ON tokens (account);
    CREATE TABLE clockwork   (id INTEGER PRIMARY KEY CHECK (id = 1), record TEXT NOT NULL);
    CREATE TABLE characters  (id INTEGER PRIMARY KEY, account INTEGER NOT NULL UNIQUE, record TEXT NOT NULL);
    CREATE TABLE npcs        (id INTEGER PRIMARY KEY, record TEXT NOT NULL);
    CREATE TABLE drops       (id INTEGER PRIMARY KEY, record TEXT NOT NULL);
    CREATE TABLE item_spawns (id TEXT PRIMARY KEY, record TEXT NOT NULL) WITHOUT ROWID;
    CREATE TABLE regions     (id TEXT PRIMARY KEY, record TEXT NOT NULL) WITHOUT ROWID;
    CREATE TABLE doors       (id TEXT PRIMARY KEY, record TEXT NOT NULL) WITHOUT ROWID;
    )sql",
    "CREATE TABLE resource_nodes (id TEXT PRIMARY KEY, record TEXT NOT NULL) WITHOUT ROWID",
    // The ledger's indexes begin with a run of 4,096 entries. So a commit writes to the few pages of the newest run and
    // not all over the index, and pruning frees whole pages; a search looks in each run.
    R"sql(
    CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
    CREATE TABLE ledger (
        seq INTEGER PRIMARY KEY, tick INTEGER, time INTEGER, template TEXT, quantity INTEGER,
        from_stack INTEGER, from_kind INTEGER, from_holder INTEGER, from_after INTEGER,
        to_stack INTEGER, to_kind INTEGER, to_holder INTEGER, to_after INTEGER,
        space TEXT, x INTEGER, y INTEGER, level INTEGER,
        cause TEXT, actor TEXT, source TEXT, remains TEXT, character INTEGER
    );
    CREATE INDEX ledger_from ON ledger (seq >> 12, from_stack) WHERE from_stack != 0;
    CREATE INDEX ledger_to ON ledger (seq >> 12, to_stack) WHERE to_stack != 0 AND to_stack != from_stack;
    CREATE INDEX ledger_character ON ledger (seq >> 12, character) WHERE character != 0;
    CREATE TABLE ledger_balances (
        template TEXT PRIMARY KEY, made INTEGER NOT NULL, ended INTEGER NOT NULL
    ) WITHOUT ROWID;
    )sql",
    R"sql(
    CREATE TABLE lairs     (id TEXT PRIMARY KEY, record TEXT NOT NULL) WITHOUT ROWID;
    CREATE TABLE instances (id TEXT PRIMARY KEY, record TEXT NOT NULL) WITHOUT ROWID;
    CREATE TABLE parties   (id INTEGER PRIMARY KEY, record TEXT NOT NULL);
    CREATE TABLE wild_scars (id TEXT PRIMARY KEY, record TEXT NOT NULL) WITHOUT ROWID;
    )sql",
    // The archive has the ledger's columns and three more, which archive.hpp explains. Kind 1 is a pack.
    R"sql(
    REPLACE INTO settings VALUES ('world', random());
    CREATE INDEX ledger_giver ON ledger (seq >> 12, from_holder) WHERE from_kind = 1 AND from_holder != character;
    CREATE TABLE ledger_archive (
        seq INTEGER PRIMARY KEY, tick INTEGER, time INTEGER, template TEXT, quantity INTEGER,
        from_stack INTEGER, from_kind INTEGER, from_holder INTEGER, from_after INTEGER,
        to_stack INTEGER, to_kind INTEGER, to_holder INTEGER, to_after INTEGER,
        space TEXT, x INTEGER, y INTEGER, level INTEGER,
        cause TEXT, actor TEXT, source TEXT, remains TEXT, character INTEGER,
        keeper INTEGER, share_low INTEGER, share_high INTEGER
    );
    CREATE INDEX archive_to ON ledger_archive (to_stack) WHERE to_stack != 0;
    CREATE INDEX archive_from ON ledger_archive (from_stack) WHERE from_stack != 0 AND from_stack != to_stack;
    CREATE INDEX archive_character ON ledger_archive (character) WHERE character != 0;
    CREATE INDEX archive_giver ON ledger_archive (from_holder) WHERE from_kind = 1 AND from_holder != character;
    CREATE INDEX archive_share ON ledger_archive (share_low, share_high);
    CREATE TABLE ledger_shares (
        low INTEGER, high INTEGER, entries INTEGER NOT NULL, PRIMARY KEY (low, high)
    ) WITHOUT ROWID;
    CREATE INDEX shares_by_size ON ledger_shares (entries);
    CREATE TABLE ledger_archive_size (entries INTEGER NOT NULL);
    INSERT INTO ledger_archive_size VALUES (0);
    CREATE TRIGGER count_archived AFTER INSERT ON ledger_archive BEGIN
        UPDATE ledger_archive_size SET entries = entries + 1;
        INSERT INTO ledger_shares VALUES (new.share_low, new.share_high, 1)
            ON CONFLICT DO UPDATE SET entries = entries + 1;
    END;
    CREATE TRIGGER count_pruned AFTER DELETE ON ledger_archive BEGIN
        UPDATE ledger_archive_size SET entries = entries - 1;
        UPDATE ledger_shares SET entries = entries - 1 WHERE low = old.share_low AND high = old.share_high;
        DELETE FROM ledger_shares WHERE low = old.share_low AND high = old.share_high AND entries = 0;
    END;
    )sql",
    // `changed` is in Unix milliseconds. It tells a restore which of two copies of an account is the newer.
    R"sql(
    CREATE TABLE evicted_instances (id TEXT PRIMARY KEY, record TEXT NOT NULL) WITHOUT ROWID;
    ALTER TABLE accounts ADD COLUMN changed INTEGER NOT NULL DEFAULT 0;
    CREATE TRIGGER date_account AFTER UPDATE OF password_hash, role, ban ON accounts WHEN new.changed = old.changed
    BEGIN
        UPDATE accounts SET changed = max(changed + 1, CAST((julianday() - 2440587.5) * 86400000 AS INTEGER))
            WHERE id = new.id;
    END;
    )sql",
    R"sql(
    CREATE TABLE store_entries (id TEXT PRIMARY KEY, record TEXT NOT NULL) WITHOUT ROWID;
    CREATE TABLE schedules (id TEXT PRIMARY KEY, record TEXT NOT NULL) WITHOUT ROWID;
    CREATE TABLE pending_calls (id INTEGER PRIMARY KEY, record TEXT NOT NULL);
    )sql",
    "CREATE TABLE shops (id TEXT PRIMARY KEY, record TEXT NOT NULL) WITHOUT ROWID",
    // The outbox's `bytes_until` is a running total of its events' sizes. erasure.cpp explains the last table.
    R"sql(
    ALTER TABLE accounts ADD COLUMN external_id TEXT;
    CREATE UNIQUE INDEX accounts_by_external_id ON accounts (external_id) WHERE external_id IS NOT NULL;
    ALTER TABLE tokens ADD COLUMN unused INTEGER NOT NULL DEFAULT 0;
    CREATE TABLE service_keys (
        name TEXT PRIMARY KEY COLLATE NOCASE, hash TEXT NOT NULL, scopes TEXT NOT NULL, created INTEGER NOT NULL
    ) WITHOUT ROWID;
    CREATE TABLE receipts (
        seq INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, digest TEXT NOT NULL, answer TEXT NOT NULL,
        account INTEGER NOT NULL, time INTEGER NOT NULL
    );
    CREATE INDEX receipts_by_account ON receipts (account) WHERE account != 0;
    CREATE TABLE outbox (
        seq INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, bytes_until INTEGER NOT NULL, body TEXT NOT NULL
    );
    CREATE TABLE outbox_readers (id TEXT PRIMARY KEY, position INTEGER NOT NULL) WITHOUT ROWID;
    CREATE TABLE erased_accounts (id INTEGER PRIMARY KEY, name TEXT, next_seq INTEGER NOT NULL, last_seq INTEGER NOT NULL);
    CREATE INDEX erased_names ON erased_accounts (next_seq) WHERE name IS NOT NULL;
    )sql",
    // Only a guest is ever renamed. Its tokens from before are `provisional`: they end when a new one is first used.
    R"sql(
    CREATE TABLE reserved_names (hash TEXT PRIMARY KEY, owner_hash TEXT) WITHOUT ROWID;
    ALTER TABLE tokens ADD COLUMN provisional INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE accounts ADD COLUMN guest_name TEXT;
    CREATE INDEX accounts_by_guest_name ON accounts (guest_name) WHERE guest_name IS NOT NULL;
    CREATE TRIGGER note_upgrade AFTER UPDATE OF name ON accounts WHEN new.name != old.name
    BEGIN
        UPDATE accounts SET guest_name = old.name WHERE id = new.id;
        UPDATE tokens SET provisional = 1 WHERE account = new.id;
    END;
    UPDATE accounts SET guest_name = record ->> 'name' FROM characters
    WHERE account = accounts.id AND iif(json_valid(record), record ->> 'name' != accounts.name, false);
    UPDATE tokens SET provisional = 1
    WHERE NOT unused AND account IN (SELECT id FROM accounts WHERE guest_name IS NOT NULL AND password_hash LIKE '!%');
    )sql",
};
static_assert(migrations.size() == schema_version);

} // namespace

std::int64_t version_of(Database& database) {
    return database.integer("PRAGMA user_version");
}

void check_version(Database& database) {
    const std::int64_t version = version_of(database);
    if (version > std::ssize(migrations)) {
        throw StorageError{
            fmt::format("it is from a newer version of Wildkeep (schema {}, and this one reads up to {}); "
                        "upgrade Wildkeep. Nothing was changed",
                        version, migrations.size())};
    }
    if (version < 1 || database.integer("PRAGMA application_id") != application_id) {
        throw StorageError{"it is not a Wildkeep database. Nothing was changed"};
    }
}

void check_pages(Database& database, Thoroughness thoroughness) {
    const auto check = [&](const std::string& pragma) {
        Rows verdict = database.query(pragma);
        if (!verdict.next() || verdict.text(0) != "ok") {
            // The first line only names the database.
            const std::string_view text = verdict.text(0);
            const std::string_view rest = text.substr(text.starts_with("***") ? text.find('\n') + 1 : 0);
            throw Damage{fmt::format("SQLite's check says \"{}\"", rest.substr(0, rest.find('\n')))};
        }
    };
    constexpr std::int64_t most_checked_whole = std::int64_t{32} << 20U;
    if (thoroughness == Thoroughness::full) {
        check("PRAGMA integrity_check(1)");
    } else if (database.integer("PRAGMA page_count") * database.integer("PRAGMA page_size") <= most_checked_whole) {
        check("PRAGMA quick_check(1)");
    } else {
        for (Rows tables = database.query("SELECT format('PRAGMA quick_check(%Q)', name) FROM sqlite_schema "
                                          "WHERE type = 'table' AND name NOT IN ('ledger', 'ledger_archive')");
             tables.next();) {
            check(std::string{tables.text(0)});
        }
    }
}

void migrate(Database& database) {
    const std::int64_t from = version_of(database);
    if (from == schema_version) {
        return;
    }
    database.transaction([&] {
        for (const char* step : std::span{migrations}.subspan(from)) {
            database.execute(step);
        }
        database.execute(
            fmt::format("PRAGMA user_version = {}; PRAGMA application_id = {};", schema_version, application_id)
                .c_str());
        if (from < first_ledger_version) {
            open_ledger(database);
        }
        if (constexpr std::int64_t first_with_owners = 5; from < first_with_owners) {
            attribute_belongings(database);
        }
        return true;
    });
}

} // namespace wildkeep::sqlite

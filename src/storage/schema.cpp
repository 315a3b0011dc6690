#include "storage/schema.hpp"

#include <fmt/core.h>

#include <array>

namespace wildkeep::storage {

namespace {

constexpr std::int64_t application_id = 0x574b4550; // "WKEP"

/// Step N makes version N from version N - 1. A released step never changes: add another.
/// Each `record` is the JSON of a record's fields. A field that an older record lacks keeps its default.
constexpr std::array<const char*, 2> migrations{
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
};

} // namespace

void check_version(Database& database) {
    const std::int64_t version = database.integer("PRAGMA user_version");
    if (version > std::ssize(migrations)) {
        throw StorageError{
            fmt::format("it is from a newer version of Wildkeep (schema {}, and this one reads up to {}); "
                        "upgrade Wildkeep. Nothing was changed",
                        version, migrations.size())};
    }
    const bool is_new = version == 0 && database.integer("SELECT count(*) FROM sqlite_schema") == 0;
    if (!is_new && (version < 1 || database.integer("PRAGMA application_id") != application_id)) {
        throw StorageError{"it is not a Wildkeep database. Nothing was changed"};
    }
}

void migrate(Database& database) {
    // With synchronous = NORMAL a power cut could undo a commit that a player has been told of.
    database.execute("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;");
    for (std::int64_t version = database.integer("PRAGMA user_version"); version < std::ssize(migrations);) {
        version = database.transaction([&] {
            database.execute(migrations.at(version));
            database.execute(
                fmt::format("PRAGMA user_version = {}; PRAGMA application_id = {};", version + 1, application_id)
                    .c_str());
            return version + 1;
        });
    }
}

} // namespace wildkeep::storage

// Data folders to test with.
#pragma once

#include "support/files.hpp"
#include "support/test.hpp"
#include "wildkeep/storage/sqlite.hpp"

#include <sqlite3.h>

namespace wildkeep::test {

inline std::unique_ptr<Store> open_store(const ScratchDir& folder) {
    Result<std::unique_ptr<Store>> store = sqlite::open(folder.path());
    if (!store) {
        FAIL(store.error().message);
    }
    return std::move(*store);
}

inline void run_sql(const std::filesystem::path& folder, const char* sql) {
    sqlite3* database = nullptr;
    sqlite3_open((folder / sqlite::file_name).c_str(), &database);
    CHECK(sqlite3_exec(database, sql, nullptr, nullptr, nullptr) == SQLITE_OK);
    sqlite3_close(database);
}

inline void run_sql(const ScratchDir& folder, const char* sql) {
    run_sql(folder.path(), sql);
}

/// What tests/storage/fixtures/make.py left with the program of that schema version.
inline std::filesystem::path fixture(std::int64_t version) {
    return source_dir() / fmt::format("tests/storage/fixtures/schema-{}.db", version);
}

/// Holds a copy of a fixture.
struct SavedFolder : ScratchDir {
    explicit SavedFolder(std::int64_t version = sqlite::schema_version) {
        write(sqlite::file_name, read_bytes(fixture(version)));
    }

    [[nodiscard]] std::filesystem::path database() const { return path() / sqlite::file_name; }
    [[nodiscard]] Audit audit() const { return sqlite::open_read_only(path()).value()->audit().value(); }
};

} // namespace wildkeep::test

#include "storage/sqlite/database.hpp"

#include <utility>

namespace wildkeep::sqlite {

namespace {

void check(sqlite3* connection, int status) {
    if (status == SQLITE_CORRUPT || status == SQLITE_NOTADB) {
        throw Damage{sqlite3_errmsg(connection)};
    }
    if (status != SQLITE_OK && status != SQLITE_ROW && status != SQLITE_DONE) {
        throw StorageError{sqlite3_errmsg(connection)};
    }
}

} // namespace

Rows::Rows(Rows&& other) noexcept
    : statement_(std::exchange(other.statement_, nullptr)), borrows_(other.borrows_), bound_(other.bound_) {}

Rows::~Rows() {
    sqlite3_reset(statement_);
}

void Rows::bind(std::int64_t value) {
    check(sqlite3_db_handle(statement_), sqlite3_bind_int64(statement_, ++bound_, value));
}

void Rows::bind(std::string_view value) {
    const char* bytes = value.empty() ? "" : value.data(); // A null pointer would bind NULL.
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the cast is in SQLite's macro
    const sqlite3_destructor_type copy = borrows_ ? SQLITE_STATIC : SQLITE_TRANSIENT;
    check(sqlite3_db_handle(statement_),
          sqlite3_bind_text64(statement_, ++bound_, bytes, value.size(), copy, SQLITE_UTF8));
}

void Rows::bind(const std::optional<std::string>& value) {
    if (value) {
        bind(*value);
    } else {
        check(sqlite3_db_handle(statement_), sqlite3_bind_null(statement_, ++bound_));
    }
}

bool Rows::next() {
    const int status = sqlite3_step(statement_);
    check(sqlite3_db_handle(statement_), status);
    return status == SQLITE_ROW;
}

std::int64_t Rows::integer(int column) const {
    return sqlite3_column_int64(statement_, column);
}

std::string_view Rows::text(int column) const {
    const auto* bytes = reinterpret_cast<const char*>(sqlite3_column_text(statement_, column));
    return {bytes, static_cast<std::size_t>(sqlite3_column_bytes(statement_, column))};
}

bool Rows::is_null(int column) const {
    return sqlite3_column_type(statement_, column) == SQLITE_NULL;
}

Database::Database(const std::string& file, Access access, const char* vfs) : access_(access) {
    const int mode = access == Access::write ? SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE : SQLITE_OPEN_READONLY;
    sqlite3* connection = nullptr;
    const int status = sqlite3_open_v2(file.c_str(), &connection, mode | SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_URI, vfs);
    connection_.reset(connection);
    check(connection, status);
    // Another process may be looking at the database, though none but this one writes.
    constexpr int busy_milliseconds = 2000;
    sqlite3_busy_timeout(connection, busy_milliseconds);
}

// NOLINTNEXTLINE(readability-make-member-function-const): it changes the database
void Database::execute(const char* sql) {
    check(handle(), sqlite3_exec(handle(), sql, nullptr, nullptr, nullptr));
}

std::int64_t Database::integer(std::string_view sql) {
    Rows rows = query(sql);
    return rows.next() ? rows.integer(0) : 0;
}

void Database::make_durable() {
    // With synchronous = NORMAL a power cut could undo a commit that a player has been told of.
    execute("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;");
    // The log grows while a backup or an audit reads, and is cut back to 32 MiB afterwards.
    execute("PRAGMA journal_size_limit = 33554432; PRAGMA temp_store = MEMORY;");
}

void Database::checkpoint_on_close(bool allowed) const {
    sqlite3_db_config(handle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, allowed ? 0 : 1, nullptr);
}

sqlite3_stmt* Database::prepared(std::string_view sql) {
    if (const auto found = statements_.find(sql); found != statements_.end()) {
        return found->second.get();
    }
    std::string text{sql};
    sqlite3_stmt* statement = nullptr;
    check(handle(), sqlite3_prepare_v3(handle(), text.c_str(), -1, SQLITE_PREPARE_PERSISTENT, &statement, nullptr));
    statements_.try_emplace(std::move(text), statement, sqlite3_finalize);
    return statement;
}

// NOLINTNEXTLINE(readability-make-member-function-const): it changes the database
void Database::roll_back() noexcept {
    // After some errors SQLite has rolled back already, and then this fails harmlessly.
    sqlite3_exec(handle(), "ROLLBACK", nullptr, nullptr, nullptr);
}

} // namespace wildkeep::sqlite

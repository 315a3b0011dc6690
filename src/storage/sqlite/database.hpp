// A thin layer over one SQLite connection. It throws StorageError, which the Store turns into a Failure.
#pragma once

#include <sqlite3.h>

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace wildkeep::sqlite {

struct StorageError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// What is stored is wrong, so trying again will not help.
struct Damage : StorageError {
    using StorageError::StorageError;
};

enum class Access : std::uint8_t { read, write };

/// One run of a prepared statement.
class Rows {
public:
    /// With `borrows`, bound text is not copied, and must outlive the run.
    Rows(sqlite3_stmt* statement, bool borrows) : statement_(statement), borrows_(borrows) {}
    Rows(Rows&& other) noexcept;
    ~Rows();

    void bind(std::int64_t value);
    void bind(std::string_view value);
    void bind(const std::string& value) { bind(std::string_view{value}); }
    void bind(const std::optional<std::string>& value);

    /// Moves to the next row, if there is one.
    bool next();

    [[nodiscard]] std::int64_t integer(int column) const;
    [[nodiscard]] std::string_view text(int column) const;
    [[nodiscard]] bool is_null(int column) const;

private:
    sqlite3_stmt* statement_;
    bool borrows_;
    int bound_ = 0;
};

class Database {
public:
    /// `vfs` names one that is registered with SQLite; null is the system's files. `file` may be a URI.
    Database(const std::string& file, Access access, const char* vfs = nullptr);

    /// Several statements, with no values.
    void execute(const char* sql);

    /// Values are always bound, never written into the SQL.
    template <typename... Values>
    [[nodiscard]] Rows query(std::string_view sql, const Values&... values) {
        Rows rows{prepared(sql), false};
        (rows.bind(values), ...);
        return rows;
    }

    template <typename... Values>
    void run(std::string_view sql, const Values&... values) {
        Rows rows{prepared(sql), true};
        (rows.bind(values), ...);
        rows.next();
    }

    /// The first column of the first row.
    std::int64_t integer(std::string_view sql);

    /// Commits what `work` does and returns its result, or rolls back if anything throws.
    template <typename Work>
    auto transaction(Work work, Access access = Access::write) {
        run(access == Access::write && access_ == Access::write ? "BEGIN IMMEDIATE" : "BEGIN");
        try {
            auto result = work();
            run("COMMIT");
            return result;
        } catch (...) {
            roll_back();
            throw;
        }
    }

    /// Turns on the write-ahead log, with a sync at each commit.
    void make_durable();

    /// Whether closing folds the log into the database and deletes it.
    void checkpoint_on_close(bool allowed) const;

    [[nodiscard]] sqlite3* handle() const { return connection_.get(); }

private:
    sqlite3_stmt* prepared(std::string_view sql);
    void roll_back() noexcept;

    Access access_;
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_{nullptr, sqlite3_close};
    std::map<std::string, std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>, std::less<>> statements_;
};

} // namespace wildkeep::sqlite

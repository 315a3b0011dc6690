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

namespace wildkeep::storage {

struct StorageError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// One run of a prepared statement.
class Rows {
public:
    explicit Rows(sqlite3_stmt* statement) : statement_(statement) {}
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
    int bound_ = 0;
};

class Database {
public:
    explicit Database(const std::string& file);

    /// Several statements, with no values.
    void execute(const char* sql);

    /// Values are always bound, never written into the SQL.
    template <typename... Values>
    [[nodiscard]] Rows query(std::string_view sql, const Values&... values) {
        Rows rows{prepared(sql)};
        (rows.bind(values), ...);
        return rows;
    }

    template <typename... Values>
    void run(std::string_view sql, const Values&... values) {
        query(sql, values...).next();
    }

    /// The first column of the first row.
    std::int64_t integer(std::string_view sql);

    /// Commits what `work` does and returns its result, or rolls back if anything throws.
    template <typename Work>
    auto transaction(Work work) {
        run("BEGIN IMMEDIATE");
        try {
            auto result = work();
            run("COMMIT");
            return result;
        } catch (...) {
            roll_back();
            throw;
        }
    }

    [[nodiscard]] sqlite3* handle() const { return connection_.get(); }

private:
    sqlite3_stmt* prepared(std::string_view sql);
    void roll_back() noexcept;

    std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_{nullptr, sqlite3_close};
    std::map<std::string, std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>, std::less<>> statements_;
};

} // namespace wildkeep::storage

#include "storage/sqlite/connection.hpp"

namespace wildkeep::sqlite {

namespace {

/// A file system that is registered with SQLite answers for itself.
bool says_it_has_moved(const Database& database) {
    int moved = 0;
    return sqlite3_file_control(database.handle(), "main", SQLITE_FCNTL_HAS_MOVED, &moved) == SQLITE_OK && moved != 0;
}

} // namespace

void Connection::transact(const std::function<void()>& work) {
    unconfirmed = false;
    if (watch) {
        watch->mend(database);
    }
    const auto check_in_place = [&] {
        if (watch ? watch->has_moved() : says_it_has_moved(database)) {
            throw StorageError{"the data folder has been moved. Move it back, or stop the server and start it on the "
                               "folder where it is now"};
        }
    };
    const std::int64_t changes = sqlite3_total_changes64(database.handle());
    std::optional<Counters> written;
    try {
        written = database.transaction([&]() -> std::optional<Counters> {
            work();
            if (sqlite3_total_changes64(database.handle()) == changes) {
                return std::nullopt;
            }
            check_in_place();
            return watch ? read_counters(database) : Counters{};
        });
    } catch (const StorageError&) {
        if (watch) {
            watch->accept_log();
        }
        throw;
    }
    if (written) {
        // The files may have gone during the commit.
        unconfirmed = true;
        if (watch) {
            watch->accept_log();
            watch->confirm(database, *written);
        }
        check_in_place();
        unconfirmed = false;
    }
}

} // namespace wildkeep::sqlite

// An open database with the watch on its folder. This is where the module's exceptions stop.
#pragma once

#include "storage/sqlite/database.hpp"
#include "storage/sqlite/watch.hpp"
#include "wildkeep/core/failure.hpp"
#include "wildkeep/storage/sqlite.hpp"

namespace wildkeep::sqlite {

/// Runs `work`, which returns a Result, and makes a Failure about `file` of what it throws.
template <typename Work>
auto guarded(std::string_view file, Work work) -> decltype(work()) {
    try {
        return work();
    } catch (const Damage& damage) {
        return fail(Code::unavailable,
                    "{} is damaged: {}. Nothing was changed. Check the disk, then put a good backup in its place with "
                    "\"wildkeep restore FILE --data DIR\", which keeps the damaged files.",
                    file, damage.what());
    } catch (const StorageError& error) {
        return fail(Code::unavailable, "{}: {}.", file, error.what());
    }
}

struct Connection {
    std::unique_ptr<FolderWatch> watch; ///< Null unless it writes to a data folder.
    std::string file;
    Database database;

    /// The last transaction failed only after its commit, so trying it again must not do it twice.
    bool unconfirmed = false;

    std::uint64_t first_id = 1;
    std::int64_t stored_schema = schema_version; ///< Of `file`. If that is older, `database` is a migrated copy.

    /// What `work` writes is a success only once it is in files that the next start will read.
    void transact(const std::function<void()>& work);
};

std::unique_ptr<Store> store_on(Connection connection);

} // namespace wildkeep::sqlite

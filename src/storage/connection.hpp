// An open database with its folder's lock. This is where the module's exceptions stop.
#pragma once

#include "storage/database.hpp"
#include "wildkeep/core/descriptor.hpp"
#include "wildkeep/core/failure.hpp"

namespace wildkeep::storage {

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
    Connection(Descriptor folder_lock, std::string path, Access access, const char* vfs = nullptr)
        : lock(std::move(folder_lock)), file(std::move(path)), database(file, access, vfs) {}

    Descriptor lock;
    std::string file;
    Database database;

    /// Runs `work` in a transaction.
    template <typename Work>
    auto atomically(Work work) -> decltype(work()) {
        return guarded(file, [&] { return database.transaction(work); });
    }
};

} // namespace wildkeep::storage

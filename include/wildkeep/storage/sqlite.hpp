// A Store in an SQLite database, which is one file in a data folder.
#pragma once

#include "wildkeep/storage/store.hpp"

#include <filesystem>
#include <functional>

namespace wildkeep::sqlite {

inline constexpr std::string_view file_name = "world.db";
inline constexpr std::string_view counters_file_name = "world.counters";
inline constexpr std::int64_t schema_version = 10;

/// Hears of what was wrong with a data folder and has been put right, on the thread that uses the Store.
using StoreWarning = std::function<void(const std::string&)>;

/// Makes the folder if need be, locks it, and migrates its database after backing it up, telling `migrated` where.
/// Fails with Code::locked if another process has the folder. A database that is damaged or from a newer version is
/// left untouched, and a folder that has lost its database gets no new one. One that has been put back in time skips
/// the ids used since.
Result<std::unique_ptr<Store>> open(const std::filesystem::path& folder, const StoreWarning& warn = {},
                                    const std::function<void(const std::filesystem::path&)>& migrated = {});

/// Takes no lock, so it works beside a daemon. Of an older schema it reads a migrated, temporary copy. Fails with
/// Code::not_found if there is no database.
Result<std::unique_ptr<Store>> open_read_only(const std::filesystem::path& folder);

Result<std::unique_ptr<Store>> open_in_memory();

/// In a file system that is registered with SQLite under that name.
Result<std::unique_ptr<Store>> open_in_vfs(const std::string& vfs);

} // namespace wildkeep::sqlite

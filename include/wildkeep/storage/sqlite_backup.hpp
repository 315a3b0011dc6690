// Copying a world's database out of its data folder, and back in.
#pragma once

#include "wildkeep/core/failure.hpp"
#include "wildkeep/storage/reports.hpp"

#include <filesystem>
#include <functional>
#include <optional>

namespace wildkeep::sqlite {

struct BackupOptions {
    bool overwrite = false;
    std::function<bool()> cancelled; ///< Asked every few milliseconds.
};

/// Copies one commit's state to `file`, on any thread and beside a daemon. The file appears only once it is whole,
/// verified and synced, and only its owner can read it. A damaged database fails; one whose items do not add up is
/// copied all the same, and the copy's audit says so.
Result<Audit> back_up(const std::filesystem::path& data_folder, const std::filesystem::path& file,
                      const BackupOptions& options = {});

struct Restored {
    Audit audit;
    std::optional<std::filesystem::path> replaced; ///< A data folder of its own, with the database that was there.
    bool kept_access = false; ///< Passwords, bans and tokens are those of that database, not the backup's.
    std::string unreadable;   ///< Why they could not be read from it.
};

enum class RollBack : std::uint8_t {
    world,     ///< Whoever has been shut out since the backup stays out.
    everything ///< Also passwords, bans, roles, tokens and restraints.
};

/// Verifies `file` and makes a copy of it the folder's database. Fails with Code::locked while a daemon runs. If the
/// process dies midway, the folder opens as either the old world or the new.
Result<Restored> restore(const std::filesystem::path& file, const std::filesystem::path& data_folder,
                         RollBack what = RollBack::world);

} // namespace wildkeep::sqlite

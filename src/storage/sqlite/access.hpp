// Keeps a restore from letting in someone who has been shut out since the backup. This throws StorageError.
#pragma once

#include "storage/sqlite/folder.hpp"

#include <span>

namespace wildkeep::sqlite {

/// Brings the passwords, bans, roles, tokens and restraints in `restored` up to those of the database that it replaces.
/// Where that is itself an older backup or another world, it goes on through the `earlier` ones, latest first. Returns
/// whether any was as new as `restored`. Each may have an older schema.
bool carry_access_over(const fs::path& replaced, std::span<const fs::path> earlier, const Draft& restored);

} // namespace wildkeep::sqlite

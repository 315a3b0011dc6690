// Keeps a restore from letting in someone who has been shut out since the backup. This throws StorageError.
#pragma once

#include "storage/folder.hpp"

namespace wildkeep::storage {

/// Brings the passwords, bans, roles, tokens and restraints in `restored` up to those of the database that it replaces.
/// Returns false, and changes nothing, if that is another world's. Either may have an older schema.
bool carry_access_over(const fs::path& replaced, const Draft& restored);

} // namespace wildkeep::storage

// The part of the migration to schema 5 that works out whose things are whose, which older records do not say.
#pragma once

#include "storage/sqlite/database.hpp"

namespace wildkeep::sqlite {

/// Gives each instance its owner, and by the ledger each dropped pile its dropper and each stored stack its deposits.
void attribute_belongings(Database& database);

} // namespace wildkeep::sqlite

// The database's tables, and the steps that bring an older database up to them.
#pragma once

#include "storage/database.hpp"

namespace wildkeep::storage {

/// Throws, having written nothing, for a database that is not Wildkeep's or is from a newer version.
void check_version(Database& database);

/// Makes commits durable, and runs each migration that is due in a transaction of its own.
void migrate(Database& database);

} // namespace wildkeep::storage

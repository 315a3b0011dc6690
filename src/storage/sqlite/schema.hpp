// The database's tables, and the steps that bring an older database up to them.
#pragma once

#include "storage/sqlite/database.hpp"

namespace wildkeep::sqlite {

inline constexpr std::int64_t first_ledger_version = 3;

std::int64_t version_of(Database& database);

/// Throws, having written nothing, for a database that is not Wildkeep's or is from a newer version.
void check_version(Database& database);

/// A quick check does not compare indexes with their tables, and leaves out the ledger of a large database.
enum class Thoroughness : std::uint8_t { quick, full };

/// Throws Damage for the first fault that SQLite finds.
void check_pages(Database& database, Thoroughness thoroughness);

/// Runs the migrations that are due, all in one transaction.
void migrate(Database& database);

/// Gives each instance its owner, and by the ledger each dropped pile its dropper and each stored stack its deposits.
void attribute_belongings(Database& database);

} // namespace wildkeep::sqlite

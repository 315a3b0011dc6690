// The world's records in their tables. These run inside the caller's transaction.
#pragma once

#include "storage/database.hpp"
#include "wildkeep/world/records.hpp"

#include <memory>
#include <optional>

namespace wildkeep::storage {

std::optional<Snapshot> read_world(Database& database);
std::shared_ptr<const Character> read_character(Database& database, AccountId account);
void write_snapshot(Database& database, const Snapshot& snapshot);

} // namespace wildkeep::storage

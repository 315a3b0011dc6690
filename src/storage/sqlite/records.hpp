// The world's records in their tables. These run inside the caller's transaction.
#pragma once

#include "storage/sqlite/database.hpp"
#include "wildkeep/world/ledger.hpp"
#include "wildkeep/world/tables.hpp"

#include <functional>
#include <memory>
#include <optional>

namespace wildkeep::sqlite {

std::optional<Snapshot> read_world(Database& database);
std::shared_ptr<Character> read_character(Database& database, AccountId account);
void write_snapshot(Database& database, const Snapshot& snapshot);

/// From a row of id and record.
Character character_in(const Rows& row);

/// From the `remains` of a ledger entry.
Stack read_remains(std::string_view json);

/// Tick 0 for a world that has never been saved.
Tick read_tick(Database& database);

/// Every stack there is: in packs, on the ground, dormant, and inside any of those. With `pass_over`, a damaged
/// character is reported to that and not thrown.
void for_each_stack(Database& database, const std::function<void(const Stack&, const Holder&)>& visit,
                    const std::function<void(const Damage&)>& pass_over = {});

} // namespace wildkeep::sqlite

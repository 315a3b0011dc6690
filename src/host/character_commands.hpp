// Lets the commands about a named character reach those who are offline, by the rules of rank.
#pragma once

#include "host/services.hpp"
#include "wildkeep/commands/table.hpp"

namespace wildkeep::host {

/// Administrators may act on anyone, and others only on those below them.
Result<> check_outranks(Role caller, Role target, std::string_view name);

/// Also adds `.reissue`.
void reach_offline_characters(commands::Table& table, const Services& services);

} // namespace wildkeep::host

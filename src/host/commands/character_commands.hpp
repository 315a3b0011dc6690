// Lets the commands about a named character reach those who are offline, by the rule of rank.
#pragma once

#include "host/auth/authenticator.hpp"
#include "wildkeep/commands/table.hpp"

namespace wildkeep::host {

/// Also adds `.reissue`.
void reach_offline_characters(commands::Table& table, const Services& services, Authenticator& authenticator);

} // namespace wildkeep::host

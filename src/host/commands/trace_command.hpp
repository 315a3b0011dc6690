// `.trace`: the ledger, for staff in the game and at the console.
#pragma once

#include "host/services.hpp"
#include "wildkeep/commands/table.hpp"

namespace wildkeep::host {

void add_trace_command(commands::Table& table, const Services& services);

} // namespace wildkeep::host

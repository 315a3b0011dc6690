// The flags of `loot` and `balance` that say whose loot or fight it is.
#pragma once

#include "cli/flags/flags.hpp"
#include "wildkeep/cli/balancing.hpp"

namespace wildkeep::cli {

void add_loot_context_flags(CLI::App& command, LootOptions& options);
void add_balance_flags(CLI::App& command, BalanceOptions& options);

} // namespace wildkeep::cli

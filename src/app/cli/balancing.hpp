// The flags of `loot` and `balance` that say whose loot or fight it is.
#pragma once

#include "app/cli/flags.hpp"
#include "wildkeep/app/balancing.hpp"

namespace wildkeep::app::cli {

void add_loot_context_flags(CLI::App& command, LootOptions& options);
void add_balance_flags(CLI::App& command, BalanceOptions& options);

} // namespace wildkeep::app::cli

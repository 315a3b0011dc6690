// Taking some items from a pack and giving others, all or nothing.
#pragma once

#include "wildkeep/sim/script_api.hpp"
#include "wildkeep/world/ledger.hpp"

namespace wildkeep::sim {

/// As script_api::exchange, for any cause.
Result<> exchange_items(World& world, Character& owner, const script_api::Exchange& exchange, const Reason& why);

} // namespace wildkeep::sim

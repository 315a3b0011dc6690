// Rolling loot, and its exact odds.
#pragma once

#include "wildkeep/catalog/catalog.hpp"
#include "wildkeep/catalog/loot_context.hpp"
#include "wildkeep/core/failure.hpp"
#include "wildkeep/core/random.hpp"

#include <map>
#include <vector>

namespace wildkeep {

/// One amount for each item that came up, in the order they first did, each from 1 to max_quantity.
std::vector<ItemAmount> roll_loot(const Catalog& catalog, const Loot& loot, Random& random,
                                  const LootContext& context = {});

struct ItemOdds {
    double chance = 0; ///< Of at least one.
    double mean = 0;   ///< Quantity for each roll.
};

/// For every item that `loot` names in this context. Fails only for gold dice with too many outcomes to count.
Result<std::map<ContentId, ItemOdds>> loot_odds(const Catalog& catalog, const Loot& loot,
                                                const LootContext& context = {});

} // namespace wildkeep

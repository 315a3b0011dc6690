// Rolling modifiers on new equipment. An item keeps what it rolled as its own name and props.
#pragma once

#include "wildkeep/catalog/gear.hpp"

#include <map>

namespace wildkeep {

/// Of one item in one haul. Any more are plain, so that a heap of a million swords is still one pile.
inline constexpr std::int32_t max_modified_pieces = 100;

struct RolledItem {
    ItemAmount amount;
    ItemProperties properties;
};

/// roll_loot, and then a prefix and a suffix for each piece of equipment. One that gets either does not stack.
std::vector<RolledItem> roll_items(const Catalog& catalog, const Loot& loot, Random& random,
                                   const LootContext& context);

/// The exact chance of each modifier that one piece of `item` can get from `loot`.
std::map<ContentId, double> modifier_odds(const Catalog& catalog, const Loot& loot, ContentId item,
                                          const LootContext& context);

/// Those that an item rolled, as far as the catalog still has them.
std::vector<const Modifier*> modifiers_on(const Catalog& catalog, const ItemProperties& properties);

/// Its template's and its own together.
Bonuses bonuses_of(const Wearable& wearable, const ItemProperties& properties);

} // namespace wildkeep

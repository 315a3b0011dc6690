// Where loot comes from, which decides what can drop and how much.
#pragma once

#include "wildkeep/catalog/catalog.hpp"
#include "wildkeep/core/tags.hpp"

namespace wildkeep {

/// However its multipliers combine, loot is rolled no more often than this.
inline constexpr Scale max_loot_multiplier = 100 * unit_scale;

struct LootContext {
    std::int32_t level = 1;
    std::vector<std::string> tags;
    Scale quantity = unit_scale;
    Scale modifier_chance = unit_scale;
};

struct LootCondition {
    std::int32_t min_level = 0;
    std::int32_t max_level = INT32_MAX;
    TagQuery source_tags;

    [[nodiscard]] bool empty() const { return min_level == 0 && max_level == INT32_MAX && source_tags.empty(); }

    [[nodiscard]] bool holds(const LootContext& context) const {
        return context.level >= min_level && context.level <= max_level && source_tags.matches(context.tags);
    }
};

/// `context` with the loot's own level override, tags and multiplier. Rolls and odds do this for themselves.
LootContext with_settings_of(const Loot& loot, LootContext context);

/// Gives a chest the props loot.level and loot.tags.
void set_loot_source(ItemProperties& chest, std::int32_t level, std::span<const std::string> tags);

/// From those props and its template's tags.
LootContext chest_context(const ItemTemplate& item, const ItemProperties& chest);

} // namespace wildkeep

// The keys that put loot in context, and those that say where it lands.
#pragma once

#include "content/loading.hpp"
#include "wildkeep/catalog/loot_context.hpp"

namespace wildkeep::content {

/// A multiplier such as 1.25, to the nearest thousandth.
std::optional<Scale> read_multiplier(const Value& value, double max);

/// What a template's base_id names, if anything. A bad one has had its error.
ContentId parent_template(const Fields& fields);

/// The keys min_level, max_level and source_tags.
LootCondition read_loot_condition(Fields& fields);

/// A template's keys. `loot` holds what it inherits.
void read_loot_settings(Loading& loading, Fields& fields, Loot& loot);

/// The keys of [drops] in the world file.
void read_drop_placement(Loading& loading, Fields& fields);

} // namespace wildkeep::content

// Item and mobile templates, in Moongate's lists or one to a file, with base_id applied.
#pragma once

#include "content/loot/loot_tables.hpp"

namespace wildkeep::content {

struct TemplateDefinitions {
    std::vector<Definition> items;
    std::vector<Definition> mobiles;
};

TemplateDefinitions declare_templates(Loading& loading);

/// Needs the terrain and the world's currency.
void read_templates(Loading& loading, const TemplateDefinitions& definitions, LootTables& loot_tables);

} // namespace wildkeep::content

// UOX3's NPCs: their templates, lists and spawn regions.
#pragma once

#include "importers/uox3/items.hpp"

namespace wildkeep::importers::uox3 {

/// The NPCs that only stand for a pick from a list, each with the tag that names the list.
using NpcAliases = std::map<const Section*, const Tag*>;

NpcAliases write_mobiles(const Dfn& dfn, ItemConverter& item_converter, Conversion& conversion);

void write_spawns(const Dfn& dfn, const NpcAliases& aliases, ItemConverter& item_converter, Conversion& conversion);

} // namespace wildkeep::importers::uox3

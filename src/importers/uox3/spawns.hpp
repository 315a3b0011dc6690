// UOX3's NPCs: their templates, lists and spawn regions.
#pragma once

#include "importers/uox3/items.hpp"

namespace wildkeep::importers::uox3 {

void write_spawns(const Dfn& dfn, ItemConverter& item_converter, Conversion& conversion);

void write_mobiles(const Dfn& dfn, ItemConverter& item_converter, Conversion& conversion);

} // namespace wildkeep::importers::uox3

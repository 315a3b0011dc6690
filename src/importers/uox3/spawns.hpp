// UOX3's NPC lists and spawn regions.
#pragma once

#include "importers/uox3/items.hpp"

namespace wildkeep::importers::uox3 {

void write_spawns(const Dfn& dfn, ItemConverter& item_converter, Conversion& conversion);

} // namespace wildkeep::importers::uox3

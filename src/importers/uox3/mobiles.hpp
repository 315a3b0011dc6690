// UOX3's NPC templates, as mobiles.
#pragma once

#include "importers/uox3/items.hpp"

namespace wildkeep::importers::uox3 {

void write_mobiles(const Dfn& dfn, ItemConverter& item_converter, Conversion& conversion);

} // namespace wildkeep::importers::uox3

// The four levels of treasure chest, with their loot tables and the items in those.
#pragma once

#include "importers/conversion/conversion.hpp"

#include <functional>
#include <string>

namespace wildkeep::importers::modernuo {

/// Leaves out the items and tables that the world has already, so that its own are used.
void write_chests(Conversion& conversion, const std::function<bool(const std::string& id)>& has_item,
                  const Definitions<LootTable>& tables);

} // namespace wildkeep::importers::modernuo

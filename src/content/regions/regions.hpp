// NPC lists and spawn regions, in Moongate's format.
#pragma once

#include "content/loading.hpp"

namespace wildkeep::content {

/// Needs the ids of mobiles.
void read_npc_lists(Loading& loading);

/// Needs the maps, the NPC lists and the ids of items.
void read_regions(Loading& loading);

} // namespace wildkeep::content

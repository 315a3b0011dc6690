// What an NPC does when left alone: patrol, stroll about its home, walk back to it, and sleep when no player is near.
// A sleeping NPC has no timer, and so costs nothing.
#pragma once

#include "sim/rules.hpp"

namespace wildkeep::sim {

/// Wakes those that a player has come near.
void wake_npcs(World& world);

void think(World& world, EntityId id);

/// The cell of the NPC's home that is nearest to it.
CellPos nearest_home_cell(const Npc& npc);

} // namespace wildkeep::sim

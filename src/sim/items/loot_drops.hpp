// What a victory leaves behind: an enemy's loot, or a chest.
#pragma once

#include "sim/items/pack.hpp"

namespace wildkeep::sim {

/// Rolls a slain NPC's loot at its rank, and spreads it about, reserved for the killer and its party.
void drop_loot(World& world, const Npc& npc, const Character* killer, const Reason& why);

/// Puts down a container that does not decay, and whose loot has that level and those tags. The item must exist.
const GroundDrop& place_chest(World& world, ContentId item, const Place& place, std::int32_t level,
                              std::span<const std::string> tags, Reason why);

} // namespace wildkeep::sim

// NPCs coming into the world and going out of it, with their regions' counts kept right.
#pragma once

#include "sim/rules.hpp"

namespace wildkeep::sim {

/// What an encounter or the wilderness decides about a new NPC.
struct SpawnOptions {
    std::optional<std::int32_t> level; ///< Empty for its template's.
    SpawnOrigin origin;
};

Npc& spawn_npc(World& world, const MobileTemplate& mobile, const Place& place, const Rect& home, ContentId region,
               const SpawnOptions& options = {});

/// Adds an NPC to the world, new or from storage.
Npc& admit_npc(World& world, Npc npc);

void remove_npc(World& world, const Npc& npc);

} // namespace wildkeep::sim

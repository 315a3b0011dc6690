// NPCs coming into the world and going out of it, with their regions' counts kept right.
#pragma once

#include "sim/rules.hpp"

namespace wildkeep::sim {

Outcome obey(World& world, const order::Spawn& spawn);
Outcome obey(World& world, const order::Remove& remove);

/// What an encounter or the wilderness decides about a new NPC.
struct Upbringing {
    std::optional<std::int32_t> level; ///< Empty for its template's.
    Standing standing;
};

Npc& spawn_npc(World& world, const MobileTemplate& mobile, const Place& place, const Rect& home, ContentId region,
               const Upbringing& upbringing = {});

/// Adds an NPC to the world, new or from storage.
Npc& admit_npc(World& world, Npc npc);

void remove_npc(World& world, const Npc& npc);

} // namespace wildkeep::sim

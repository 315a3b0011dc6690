// When an NPC next decides what to do. It sleeps while no player is near.
#pragma once

#include "sim/rules.hpp"

namespace wildkeep::sim {

/// Whether that script decides what its NPCs do when left alone, and is being run.
bool is_directed_by(const World& world, ContentId script);

bool is_directed(const World& world, const Npc& npc);

void think_later(World& world, Npc& npc);

void wake_if_watched(World& world, Npc& npc);

} // namespace wildkeep::sim

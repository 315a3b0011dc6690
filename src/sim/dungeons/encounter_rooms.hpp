// Spawners, and the rooms that know when theirs are beaten.
#pragma once

#include "sim/rules.hpp"
#include "wildkeep/catalog/dungeons.hpp"
#include "wildkeep/world/dungeons.hpp"

namespace wildkeep::sim {

/// Moves each spawner on as far as it can go, and gives the room's reward if that clears it.
void tend_lair(World& world, const LairSite& site);

void spawn_owed(World& world);

/// Places the reward of each room that still names a chest of an instance that has gone.
void replace_chests(World& world, Instance& instance);

/// Brings the lairs of a space into line with the catalog. One that has gone takes its enemies with it.
void fit_lairs(World& world, Instance& instance);
void fit_shared_lairs(World& world);

// What the two files of this share.

LairState* edit_lair(World& world, const LairSite& site);
void save_lair(World& world, const LairSite& site);

/// Has the lair looked at in this tick if its turn is still to come, and else in the next.
void stir_lair(World& world, const LairSite& site);

} // namespace wildkeep::sim

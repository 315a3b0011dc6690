// Spawners, and the rooms that know when theirs are beaten.
#pragma once

#include "sim/rules.hpp"
#include "wildkeep/catalog/dungeons.hpp"
#include "wildkeep/world/dungeons.hpp"

namespace wildkeep::sim {

/// Moves each spawner on as far as it can go, and gives the room's reward if that clears it.
void tend_encounter_room(World& world, const EncounterSite& site);

void spawn_owed(World& world);

/// Places the reward of each room that still names a chest of an instance that has gone.
void replace_chests(World& world, Instance& instance);

/// Brings the encounter rooms of a space into line with the catalog. One that has gone takes its enemies with it.
void fit_encounter_rooms(World& world, Instance& instance);
void fit_shared_encounter_rooms(World& world);

// What the two files of this share.

EncounterRoomState* edit_encounter_room(World& world, const EncounterSite& site);
void save_encounter_room(World& world, const EncounterSite& site);

} // namespace wildkeep::sim

// What the rest of the simulation calls of spawners, dungeon instances and parties.
#pragma once

#include "sim/rules.hpp"

namespace wildkeep::sim {

Outcome perform(World& world, Character& character, const action::Party& party);
Outcome execute(World& world, const order::TriggerSpawner& trigger);
Outcome execute(World& world, const order::EnterDungeon& enter);
Outcome execute(World& world, const order::CloseInstance& close);

/// Once a tick: looks at what has come due, then spawns what is owed, up to the cap.
void run_dungeons(World& world);

/// For an actor that has come to another cell.
void trip_spawners(World& world, const Actor& actor);

/// For an NPC that is about to leave the world, whatever the reason.
void note_enemy_gone(World& world, const Npc& npc);

/// Where a character wakes after dying.
Place return_place(const World& world, const Character& character);

} // namespace wildkeep::sim

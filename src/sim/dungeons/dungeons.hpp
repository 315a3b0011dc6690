// What the rest of the simulation calls of spawners and dungeon instances.
#pragma once

#include "sim/rules.hpp"

namespace wildkeep::sim {

Outcome execute(World& world, const order::TriggerSpawner& trigger);
Outcome execute(World& world, const order::EnterDungeon& enter);
Outcome execute(World& world, const order::CloseInstance& close);

/// Once a tick: looks at what has come due, then spawns what is owed, up to the cap.
void run_dungeons(World& world);

/// Where a character wakes after dying.
Place return_place(const World& world, const Character& character);

} // namespace wildkeep::sim

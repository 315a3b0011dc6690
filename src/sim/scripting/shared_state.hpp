// What scripts keep for the whole world: stores, claims, schedules and the real time. Each change to it comes through
// here.
#pragma once

#include "wildkeep/world/input.hpp"
#include "wildkeep/world/world.hpp"

namespace wildkeep::sim {

Outcome execute(World& world, const order::SetStoreEntry& set);
Outcome execute(World& world, const order::SetRealTime& set);
Outcome execute(World& world, const order::AdvanceSchedule& advance);

/// Makes the calls that scripts are owed. One that fails is tried again, after twice as long each time.
void run_pending_calls(World& world);

} // namespace wildkeep::sim

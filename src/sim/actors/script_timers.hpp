// The timers that scripts set on actors.
#pragma once

#include "sim/rules.hpp"

namespace wildkeep::sim {

/// Puts an actor's first timer on the wheel. Each that fires puts the next there.
void schedule_script_timers(World& world, const Actor& actor);

/// Makes each timer that has fired and failed due now. Returns whether the actor has any.
bool hasten_failed_script_timers(World& world, Actor& actor);

void fire_script_timers(World& world, EntityId id);

} // namespace wildkeep::sim

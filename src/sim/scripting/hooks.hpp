// Where the simulation calls scripts, and the events that exist only for them.
#pragma once

#include "sim/rules.hpp"

namespace wildkeep::sim {

Outcome perform(World& world, Character& character, const action::Use& use);
Outcome perform(World& world, Character& character, const action::Custom& command);

/// Passes the tick's events to the scripts. Hooks run here and not where things happen, so that none can pull an entity
/// from under the code that is working on it.
void run_hooks(World& world);

/// After a reload: no script is set aside, and each timer that has fired and failed fires again.
void give_scripts_another_chance(World& world);

} // namespace wildkeep::sim

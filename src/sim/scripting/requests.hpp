// What players ask that scripts may answer.
#pragma once

#include "sim/rules.hpp"

namespace wildkeep::sim {

Outcome perform(World& world, Character& character, const action::Use& use);
Outcome perform(World& world, Character& character, const action::Custom& command);
Outcome perform(World& world, Character& character, const action::Call& call);

/// After a reload: no script is set aside, and each timer or other call that has failed is tried again.
void give_scripts_another_chance(World& world);

} // namespace wildkeep::sim

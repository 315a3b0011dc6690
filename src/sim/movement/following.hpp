// Three ways to move without naming a place: after someone, away from a fight, and back to the start.
#pragma once

#include "sim/rules.hpp"

namespace wildkeep::sim {

Outcome perform(World& world, Character& character, const action::Follow& follow);
Outcome perform(World& world, Character& character, const action::Flee& flee);
Outcome perform(World& world, Character& character, const action::Recall& recall);

/// Before an action: one that sends the character elsewhere ends its following.
void stop_following_for(World& world, EntityId character, const Action& action);

void follow_leaders(World& world);

} // namespace wildkeep::sim

// Fights: who is after whom, and the order in which a tick's casts, projectiles and areas take effect.
#pragma once

#include "sim/rules.hpp"

namespace wildkeep::sim {

Outcome perform(World& world, Character& character, const action::Attack& attack);
Outcome perform(World& world, Character& character, const action::Cast& cast);
Outcome execute(World& world, const order::Kill& kill);

/// Those who were fighting it look for another target at their next turn.
void end_fights_against(World& world, EntityId target);

/// Lets enemies notice players, ends the fights that are over, and moves NPCs to where they can fight.
void chase_targets(World& world);

void exchange_blows(World& world);
void heal_wounded(World& world);

} // namespace wildkeep::sim

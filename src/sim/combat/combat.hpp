// Plain melee. A player picks the fight; the NPC hits back and gives chase until it is led too far from home.
#pragma once

#include "sim/rules.hpp"

namespace wildkeep::sim {

Outcome perform(World& world, Character& character, const action::Attack& attack);
Outcome obey(World& world, const order::Kill& kill);

/// Keeps it between 0 and the actor's maximum.
void set_health(World& world, Actor& actor, std::int32_t health);

/// Ends the fights that are over, and sends NPCs after targets that are out of reach.
void chase_targets(World& world);

void exchange_blows(World& world);
void heal_wounded(World& world);

} // namespace wildkeep::sim

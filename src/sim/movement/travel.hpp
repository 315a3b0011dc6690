// Going somewhere without walking: buildings, exits, stairs and teleports.
#pragma once

#include "sim/rules.hpp"

namespace wildkeep::sim {

Outcome perform(World& world, Character& character, const action::Enter& enter);
Outcome perform(World& world, Character& character, const action::Exit& exit);
Outcome perform(World& world, Character& character, const action::Go& go);
Outcome perform(World& world, Character& character, const action::Climb& climb);
Outcome execute(World& world, const order::Teleport& order);

/// Takes the stepped-on exit that the actor stands on, if there is one.
void take_warp(World& world, Actor& actor);

} // namespace wildkeep::sim

// Moving actors a tick at a time. Speed and collision are decided here, whatever a client sends.
#pragma once

#include "sim/rules.hpp"

namespace wildkeep::sim {

Outcome perform(World& world, Character& character, const action::Steer& steer);
Outcome perform(World& world, Character& character, const action::Stop& stop);

void steer_actor(World& world, Actor& actor, Vec direction);

void move_actors(World& world);

} // namespace wildkeep::sim

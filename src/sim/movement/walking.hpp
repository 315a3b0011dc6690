// Moving actors a tick at a time. Speed and collision are decided here, whatever a client sends.
#pragma once

#include "sim/rules.hpp"

namespace wildkeep::sim {

Outcome perform(World& world, Character& character, const action::Steer& steer);
Outcome perform(World& world, Character& character, const action::Stop& stop);

/// Ends steering, the route and any search for one.
void halt(World& world, const Actor& actor);

/// The same, and also its fight, its cast and its harvest.
void stand_down(World& world, const Actor& actor);

/// Ends all that an actor was doing, for when it leaves the world.
void forget_activity(World& world, EntityId actor);

void steer_actor(World& world, Actor& actor, Vec direction);

void move_actors(World& world);

} // namespace wildkeep::sim

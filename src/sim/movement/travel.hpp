// Going somewhere without walking: buildings, exits, stairs and teleports.
#pragma once

#include "sim/rules.hpp"

namespace wildkeep::sim {

Outcome perform(World& world, Character& character, const action::Enter& enter);
Outcome perform(World& world, Character& character, const action::Exit& exit);
Outcome perform(World& world, Character& character, const action::Go& go);
Outcome perform(World& world, Character& character, const action::Climb& climb);
Outcome execute(World& world, const order::Teleport& order);

/// Puts the actor at `to`, at rest.
void teleport(World& world, Actor& actor, const Place& to);

/// Takes the stepped-on exit that the actor stands on, if there is one.
void take_warp(World& world, Actor& actor);

/// `place` if `walker` can be there, else the nearest cell where it can; empty if none is near or the space has gone.
std::optional<Place> footing_near(const World& world, const Walker& walker, const Place& place);

} // namespace wildkeep::sim

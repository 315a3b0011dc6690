// Putting an actor somewhere at once.
#pragma once

#include "sim/rules.hpp"

namespace wildkeep::sim {

/// Puts the actor at `to`, at rest.
void teleport(World& world, Actor& actor, const Place& to);

/// After a player has changed cell.
void note_room(World& world, Actor& actor);

/// `place` if `walker` can be there, else the nearest cell where it can; empty if none is near or the space has gone.
std::optional<Place> footing_near(const World& world, const Walker& walker, const Place& place);

} // namespace wildkeep::sim

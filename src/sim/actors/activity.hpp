// Stopping what an actor is doing, and setting its health.
#pragma once

#include "sim/rules.hpp"

namespace wildkeep::sim {

/// Ends steering, the route and any search for one.
void halt(World& world, const Actor& actor);

/// Calls off what the actor's cast has not yet done. Its cooldown stays spent.
void interrupt_cast(World& world, EntityId actor);

/// Halts the actor, and ends its fight, its cast and its harvest.
void stand_down(World& world, const Actor& actor);

/// Ends all that an actor was doing, for when it leaves the world.
void forget_activity(World& world, EntityId actor);

/// Keeps it between 0 and the actor's maximum.
void set_health(World& world, Actor& actor, std::int32_t health);

} // namespace wildkeep::sim

// Keeping an actor's resources and maxima in step with time, and with whatever changes its stats.
#pragma once

#include "wildkeep/world/conditions.hpp"

namespace wildkeep::sim {

/// Brings the condition up to this tick, for changing. Call `condition_changed` afterwards.
Condition& edit_condition(World& world, Actor& actor);
void condition_changed(World& world, Actor& actor);

/// Puts the next moment that its effects or resources need on the agenda.
void schedule_condition(World& world, const Actor& actor);

/// Call after a change to class, level, gear or effects. A higher maximum fills nothing, or swapping gear would be a
/// cure.
void follow_stats(World& world, Actor& actor);

/// As far as it fits. Returns the change in whole units.
std::int32_t add_resource(World& world, Actor& actor, const ResourceDefinition& resource, std::int64_t amount);

/// For a character that enters the world: no time has passed for its effects and resources.
void resume_condition(World& world, Character& character);

/// For a new catalog: follows renamed effects, and gives a character any new resource.
void fit_condition(World& world, Actor& actor);

} // namespace wildkeep::sim

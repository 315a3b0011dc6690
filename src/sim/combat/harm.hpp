// Who may hurt whom, and what a blow does: armour, poise, anger and death.
#pragma once

#include "sim/rules.hpp"
#include "wildkeep/world/battle.hpp"

namespace wildkeep::sim {

/// A player or a worker.
bool is_of_the_players(const Actor& actor);

Allegiance allegiance_of(const World& world, const Actor& actor);
bool may_hurt(const World& world, const Allegiance& from, const Actor& target);

/// Rolls a step's damage.
Blow roll_blow(World& world, const Actor& caster, const Allegiance& from, ContentId ability, const AbilityStep& step);

/// The target may be gone from the world afterwards.
void land_blow(World& world, const Blow& blow, Actor& target);

bool is_staggered(const World& world, EntityId actor);

} // namespace wildkeep::sim

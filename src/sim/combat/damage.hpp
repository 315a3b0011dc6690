// Who may hurt whom, and what a blow does: armour, poise, anger and death.
#pragma once

#include "sim/rules.hpp"
#include "wildkeep/world/battle.hpp"

namespace wildkeep::sim {

/// A player or a worker.
bool is_of_the_players(const Actor& actor);

Allegiance allegiance_of(const World& world, const Actor& actor);
bool may_hurt(const World& world, const Allegiance& from, const Actor& target);

/// A player who is frozen, or has just woken and not struck since, or an NPC that is evading.
bool is_untouchable(const World& world, const Actor& actor);

/// Keeps a player's character in the world for a while, even if its player leaves.
void note_fighting(World& world, const Actor& actor);

/// Rolls a step's damage.
Blow roll_blow(World& world, const Actor& caster, const Allegiance& from, ContentId ability, const AbilityStep& step);

/// The target may be gone from the world afterwards.
void land_blow(World& world, const Blow& blow, Actor& target);

bool is_staggered(const World& world, EntityId actor);

} // namespace wildkeep::sim

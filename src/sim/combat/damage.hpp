// Who may hurt or help whom, and what a blow does: armour, poise, anger, healing and death.
#pragma once

#include "sim/rules.hpp"
#include "wildkeep/world/battle.hpp"

namespace wildkeep::sim {

/// A player or a worker.
bool is_of_the_players(const Actor& actor);

Allegiance allegiance_of(const World& world, const Actor& actor);
/// Nobody's, for one who is not in the world.
Allegiance allegiance_of(World& world, EntityId actor);

bool may_hurt(const World& world, const Allegiance& from, const Actor& target);
/// The caster, or one on its side.
bool is_ally(const World& world, const Allegiance& from, const Actor& target);
/// Whether a blow with that aim is for this target.
bool is_aimed_at(const World& world, const Allegiance& from, Aim aim, const Actor& target);

/// An NPC turns on whoever has harmed it, and a player is in a fight.
void note_offence(World& world, const Allegiance& from, Actor& target, std::int32_t damage);

/// A player who is frozen, or has just woken and not struck since, or an NPC that is evading.
bool is_untouchable(const World& world, const Actor& actor);

/// Keeps a player's character in the world for a while, even if its player leaves.
void note_fighting(World& world, const Actor& actor);

/// Rolls a step's damage and healing.
Blow roll_blow(World& world, const Actor& caster, const Allegiance& from, ContentId ability, const AbilityStep& step);

/// The target may be gone from the world afterwards, but nobody else is. So a blow that scripts have a say in is
/// delayed.
void land_blow(World& world, const Blow& blow, Actor& target);

void delay_blow(World& world, const Blow& blow, EntityId target);
void land_delayed_blows(World& world);

bool is_staggered(const World& world, EntityId actor);

} // namespace wildkeep::sim

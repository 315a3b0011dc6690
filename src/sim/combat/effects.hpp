// Effects: giving them, what they do as time passes, and ending them.
#pragma once

#include "wildkeep/world/battle.hpp"
#include "wildkeep/world/conditions.hpp"
#include "wildkeep/world/input.hpp"

#include <functional>

namespace wildkeep::sim {

/// Whether giving it would change anything.
bool would_take_effect(const World& world, const Actor& actor, const EffectDefinition& effect);

/// False if the actor does not take it. One that hurts at once may take the actor out of the world.
bool add_effect(World& world, Actor& actor, const EffectDefinition& effect, const Allegiance& from);

/// `effect` is null for one whose definition has gone.
using EffectFilter = std::function<bool(const ActiveEffect& active, const EffectDefinition* effect)>;

/// Each returns how many it ended.
int end_effects(World& world, Actor& actor, const EffectFilter& ends);
int dispel(World& world, Actor& actor, std::string_view tag);

/// Takes damage from the actor's shields, oldest first, and returns what is left of it.
std::int32_t absorb(World& world, Actor& actor, std::int32_t damage);

/// For a player who has died: ends its effects, and starts its resources afresh.
void reset_condition(World& world, Actor& actor);

void run_effects(World& world);

Outcome execute(World& world, const order::AddEffect& add);
Outcome execute(World& world, const order::RemoveEffects& remove);

} // namespace wildkeep::sim

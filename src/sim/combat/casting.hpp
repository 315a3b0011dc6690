// Using an ability: the checks, the wind-up, and each step of its timeline in turn.
#pragma once

#include "sim/rules.hpp"
#include "wildkeep/world/battle.hpp"

namespace wildkeep::sim {

/// On one level, with nothing in the way.
bool in_range(const World& world, const Place& from, const Place& to, Length range);
Result<> check_range(const World& world, const Actor& caster, const Actor& target, Length range);

/// The actor that `caster` has named as its target, if it may.
Result<Actor*> find_victim(World& world, const Actor& caster, EntityId target);

/// Neither casting, staggered nor stunned.
bool is_free_to_act(const World& world, const Actor& actor);

/// Fails for one who is silenced, or cannot pay.
Result<> check_means(const World& world, const Actor& caster, const Ability& ability);

/// With no checks. `target` may be null, and may be gone from the world afterwards.
void begin_cast(World& world, Actor& caster, const Ability& ability, Actor* target, const Place& aim);

void advance_casts(World& world);

} // namespace wildkeep::sim

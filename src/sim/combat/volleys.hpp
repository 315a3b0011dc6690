// Turning one step of a cast into projectiles that wait to be launched: where each starts, which way, and at whom.
#pragma once

#include "sim/rules.hpp"
#include "wildkeep/world/battle.hpp"

namespace wildkeep::sim {

/// Shots leave from, and are aimed at, this far above the feet.
inline constexpr Length chest_height = metre * 12 / 10;

void fire_volley(World& world, const Actor& caster, const Casting& cast, const Ability& ability,
                 const AbilityStep& step);

} // namespace wildkeep::sim

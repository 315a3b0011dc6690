// Projectiles in flight. They are not entities: clients hear of a launch, extrapolate, and hear again only when that
// would lead them astray.
#pragma once

#include "sim/combat/target_index.hpp"
#include "sim/rules.hpp"
#include "wildkeep/world/battle.hpp"

namespace wildkeep::sim {

void fly_projectiles(World& world, TargetIndex& targets);

/// Those that are due, oldest first, up to the tick's cap.
void launch_projectiles(World& world);

/// With no hit and no burst.
void end_all_projectiles(World& world);

/// Shots leave from, and are aimed at, this far above the feet.
inline constexpr Length chest_height = metre * 12 / 10;

void fire_volley(World& world, const Actor& caster, const Casting& cast, const Ability& ability,
                 const AbilityStep& step);

} // namespace wildkeep::sim

// Area effects: each hits whoever it covers once, unless a wall or a floor is between them and its origin.
#pragma once

#include "sim/combat/target_index.hpp"
#include "sim/rules.hpp"

namespace wildkeep::sim {

/// For a step of a cast that is beginning.
void place_area(World& world, const Actor& caster, const Casting& cast, const AbilityStep& step);

/// The burst of a projectile that ends at `at`.
AreaEffect burst_of(const World& world, const Projectile& projectile, Vec3 at, Tick when);

void announce_area(World& world, const AreaEffect& area);

/// Announces it too. Past the limit, it is only counted.
void add_area(World& world, AreaEffect area);

void apply_areas(World& world, TargetIndex& targets);

} // namespace wildkeep::sim

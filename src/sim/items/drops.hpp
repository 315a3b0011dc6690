// Items on the ground: laying them down, spreading loot about, and decay.
#pragma once

#include "sim/items/pack.hpp"

namespace wildkeep::sim {

/// A drop of `loose` that rests on the ground and decays in its usual time. The caller must lay it down.
GroundDrop plain_drop(World& world, StackInTransit loose, const Place& place);

/// Adds a new drop to the world.
const GroundDrop& lay_down(World& world, const GroundDrop& drop);

/// Adds one that is saved already.
const GroundDrop& admit_drop(World& world, const GroundDrop& drop);

/// Takes a drop out of the world. The caller has moved or ended its stack.
void lift(World& world, const GroundDrop& drop);

/// Ends a drop and its own loot. What players have put into it goes to their lost and found.
void destroy(World& world, const GroundDrop& drop, const Reason& why);

/// Lays each stack on ground that can be walked to from where the victim fell, apart from other drops.
/// It is reserved for the killer, if there is one, and those in `shared_with`.
void spread_loot(World& world, std::vector<StackInTransit> loot, const Place& victim, const Character* killer,
                 const std::vector<EntityId>& shared_with = {});

/// A point at most `radius` from `centre`, picked evenly.
Vec scattered(Random& random, Vec centre, Length radius);

void decay_drop(World& world, EntityId id);

} // namespace wildkeep::sim

// Items on the ground: laying them down, spreading loot about, and decay.
#pragma once

#include "sim/items/pack.hpp"

namespace wildkeep::sim {

/// A drop of `loose` that rests on the ground and decays in its usual time. The caller must lay it down.
GroundDrop plain_drop(World& world, Loose loose, const Place& place);

/// Adds a new drop to the world.
const GroundDrop& lay_down(World& world, const GroundDrop& drop);

/// Adds one that is saved already.
const GroundDrop& admit_drop(World& world, const GroundDrop& drop);

/// Takes a drop out of the world. The caller has moved or ended its stack.
void lift(World& world, const GroundDrop& drop);

/// Ends a drop and what it holds.
void destroy(World& world, const GroundDrop& drop, Why why);

/// The same, but a container that players have put things into spills all that it holds.
void dissolve(World& world, const GroundDrop& drop, const Why& why);

/// Lays each stack on ground that can be walked to from where the victim fell, apart from other drops.
void spread_loot(World& world, std::vector<Loose> loot, const Place& victim, const Character* killer);

/// A point at most `radius` from `centre`, picked evenly.
Vec scattered(Random& random, Vec centre, Length radius);

void decay_drop(World& world, EntityId id);

} // namespace wildkeep::sim

// Taking the world's state out: what has changed, for saving, and all of it, as a hash.
#pragma once

#include "wildkeep/world/world.hpp"

namespace wildkeep {

enum class Drift : std::uint8_t { when_due, all };

/// Every changed fact as of this tick, and the drift whose turn has come. Characters who have left are not in it.
Snapshot take_unsaved(World& world, Drift drift);

/// Of everything that is saved, but for characters who are not in the world.
std::uint64_t state_hash(const World& world);

} // namespace wildkeep

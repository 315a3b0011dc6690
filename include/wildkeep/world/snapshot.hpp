// Taking the world's state out: what has changed, for saving, and all of it, as a hash.
#pragma once

#include "wildkeep/world/world.hpp"

namespace wildkeep {

enum class Drift : std::uint8_t { when_due, all };

/// Once a tick: copies some of the records whose drift has come due, so that no one tick copies them all.
void gather_drift(World& world);

/// Every changed fact as of this tick, and the drift that has been gathered. A record may be listed more than once,
/// and the last counts. The last state of a character that has left is not in it.
Snapshot take_unsaved(World& world, Drift drift);

/// Of everything that is saved, but for characters who are not in the world.
std::uint64_t state_hash(const World& world);

} // namespace wildkeep

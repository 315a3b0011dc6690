// The edge of a wilderness, which no wall marks.
#pragma once

#include "sim/rules.hpp"

namespace wildkeep::sim {

/// Tells each player who steers into it, once for each time that they run up against it.
void tell_of_edges(World& world);

} // namespace wildkeep::sim

// Handing items from one player to another.
#pragma once

#include "sim/rules.hpp"

namespace wildkeep::sim {

/// All that is offered changes hands, or none of it. Both packs go into the same commit.
Outcome perform(World& world, Character& character, const action::Give& give);

} // namespace wildkeep::sim

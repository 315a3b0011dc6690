// Typed walks: a route like any other, whose end somebody waits for.
#pragma once

#include "sim/rules.hpp"

namespace wildkeep::sim {

Outcome perform(World& world, Character& character, const action::Walk& walk);

/// After movement: ends the walks that have arrived or been given up, and follows targets that have moved.
void follow_auto_walks(World& world);

} // namespace wildkeep::sim

// Fitting the world's state to a catalog. Start-up and a reload take the same steps, so they cannot disagree.
#pragma once

#include "sim/rules.hpp"

namespace wildkeep::sim {

Outcome execute(World& world, const order::UseCatalog& use);
Outcome execute(World& world, const order::PauseSaving& pause);

} // namespace wildkeep::sim

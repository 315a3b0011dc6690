// Staff and scripts placing an NPC, and removing an NPC or a drop.
#pragma once

#include "sim/rules.hpp"

namespace wildkeep::sim {

Outcome execute(World& world, const order::Spawn& spawn);
Outcome execute(World& world, const order::Remove& remove);

} // namespace wildkeep::sim

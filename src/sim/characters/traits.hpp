// The level, tags and props that characters and NPCs carry.
#pragma once

#include "sim/rules.hpp"

namespace wildkeep::sim {

Outcome obey(World& world, const order::SetLevel& set);
Outcome obey(World& world, const order::SetTag& set);
Outcome obey(World& world, const order::SetProp& set);

} // namespace wildkeep::sim

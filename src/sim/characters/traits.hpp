// The level, tags and props that characters and NPCs carry.
#pragma once

#include "sim/rules.hpp"

namespace wildkeep::sim {

/// For an actor that need not be in the world. The order's own target is not looked at.
Done change_trait(const World& world, Actor& actor, const order::SetLevel& set);
Done change_trait(const World& world, Actor& actor, const order::SetTag& set);
Done change_trait(const World& world, Actor& actor, const order::SetProp& set);

Outcome execute(World& world, const order::SetLevel& set);
Outcome execute(World& world, const order::SetTag& set);
Outcome execute(World& world, const order::SetProp& set);

} // namespace wildkeep::sim

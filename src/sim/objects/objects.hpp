// Objects that players use, and triggers that they step on.
#pragma once

#include "wildkeep/world/input.hpp"
#include "wildkeep/world/world.hpp"

namespace wildkeep::sim {

Outcome perform(World& world, Character& character, const action::Interact& interact);

void spring_triggers(World& world);

} // namespace wildkeep::sim

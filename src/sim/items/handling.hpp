// Items changing hands. Each is checked in full before anything changes, so a refusal leaves all as it was.
#pragma once

#include "sim/rules.hpp"

namespace wildkeep::sim {

Outcome perform(World& world, Character& character, const action::Pickup& pickup, bool by_staff);
Outcome perform(World& world, Character& character, const action::Drop& drop);
Outcome obey(World& world, const order::Give& give);

} // namespace wildkeep::sim

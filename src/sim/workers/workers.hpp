// Hired NPCs. A worker follows its employer and fetches drops into the employer's pack, under the employer's own
// rights. While the employer is away it waits where it is.
#pragma once

#include "sim/rules.hpp"

namespace wildkeep::sim {

Outcome perform(World& world, Character& character, const action::Hire& hire);
Outcome perform(World& world, Character& character, const action::Dismiss& dismiss);

void direct_workers(World& world);

} // namespace wildkeep::sim

// What a studio's backend does to the world.
#pragma once

#include "sim/rules.hpp"

namespace wildkeep::sim {

/// Its data is a JSON list that says where each of the items went.
Outcome execute(World& world, const order::GrantItems& grant);
Outcome execute(World& world, const order::CallService& call);
/// For the end of a tick, with the other departures.
Outcome execute(World& world, const order::Erase& erase);

} // namespace wildkeep::sim

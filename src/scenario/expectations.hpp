// The `expect` step: what a player holds and sees, and the state of regions, item spawns, doors and the world.
#pragma once

#include "scenario/play.hpp"

namespace wildkeep::scenario {

/// `player` is whose step it is, and may be empty if nothing is asked about one.
Run read_expectations(const document::Value& value, const std::string& player);

} // namespace wildkeep::scenario

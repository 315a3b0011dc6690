// What requests cost. It is counted from the world and never timed, so a headless run repeats exactly.
#pragma once

#include "wildkeep/world/input.hpp"

namespace wildkeep {
class World;
} // namespace wildkeep

namespace wildkeep::commands {

/// A unit is about a microsecond on the machine of docs/performance.md.
using Work = std::int64_t;

/// Reading or writing that many bytes of text.
Work work_of_text(std::size_t bytes);

/// Listing or searching that many stacks, places or players by name.
Work work_of_names(std::size_t count);

/// Finding what is in sight of a place, and going through it once.
Work work_of_sight(const World& world, const Place& place);

/// Finding the ways on from a place.
Work work_of_ways(const World& world, const Place& place);

/// All that `look` shows.
Work work_of_look(const World& world, const Place& place);

/// Applying an action, and telling those near by. Path searches and Lua have budgets of their own in the simulation.
Work work_of_intent(const World& world, const Intent& intent);

} // namespace wildkeep::commands

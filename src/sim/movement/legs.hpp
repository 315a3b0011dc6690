// One search cannot cross much of a large map, so a far walk goes in legs.
#pragma once

#include "sim/rules.hpp"

namespace wildkeep::sim {

/// The next spot at which a leg from `from` might end, best first, and after them all `to` itself. `tried` counts the
/// spots that have been looked at. Each is nearer to `to` than `from` is, so a walk cannot go round in circles.
Place next_leg_end(const World& world, const Place& from, const Place& to, bool is_first_leg, std::int32_t& tried);

} // namespace wildkeep::sim

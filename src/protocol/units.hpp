// The simulation's units as the wire gives them.
#pragma once

#include "wildkeep/core/geometry.hpp"
#include "wildkeep/core/tick.hpp"

#include <cmath>

namespace wildkeep::protocol {

/// Metres, to the millimetre.
inline double wire_metres(Length length) {
    return std::round(to_metres(length) * 1000) / 1000;
}

/// Metres a second, exactly.
inline double wire_speed(Length per_tick) {
    return static_cast<double>(per_tick) * ticks_per_second / metre;
}

} // namespace wildkeep::protocol

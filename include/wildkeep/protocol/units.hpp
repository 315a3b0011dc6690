// The simulation's units as the wire gives them.
#pragma once

#include "wildkeep/core/geometry.hpp"
#include "wildkeep/core/tick.hpp"

#include <cmath>
#include <utility>

namespace wildkeep::protocol {

/// Metres, to the millimetre.
inline double wire_metres(Length length) {
    return std::round(to_metres(length) * 1000) / 1000;
}

inline double wire_radians(Yaw yaw) {
    return static_cast<double>(std::to_underlying(yaw)) / yaw_per_radian;
}

/// Metres a second, exactly.
inline double wire_speed(Length per_tick) {
    return static_cast<double>(per_tick) * ticks_per_second / metre;
}

} // namespace wildkeep::protocol

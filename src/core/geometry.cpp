#include "wildkeep/core/geometry.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace wildkeep {

Vec scaled_to(Vec direction, Length length) {
    if (direction == Vec{}) {
        return {};
    }
    // IEEE 754 fixes the result of each of these operations, square root included, so this is deterministic.
    const double scale = length / std::sqrt(static_cast<double>(distance_squared({}, direction)));
    return {static_cast<Length>(std::lround(direction.x * scale)),
            static_cast<Length>(std::lround(direction.y * scale))};
}

Yaw yaw_of(Vec direction) {
    const std::int64_t across = std::abs(std::int64_t{direction.x});
    const std::int64_t down = std::abs(std::int64_t{direction.y});
    if (across == 0 && down == 0) {
        return Yaw{0};
    }
    // In the first octant, atan(r) is close to r * pi/4 + r * (1 - r) * (0.2447 + 0.0663 * r).
    constexpr std::int64_t one = yaw_per_radian;
    const std::int64_t ratio = std::min(across, down) * one / std::max(across, down);
    const std::int64_t bulge = ratio * (one - ratio) * (2447 * one + 663 * ratio) / (one * one * one);
    std::int64_t angle = ratio * (yaw_per_turn / 8) / one + bulge;
    if (down > across) {
        angle = yaw_per_turn / 4 - angle;
    }
    if (direction.x < 0) {
        angle = yaw_per_turn / 2 - angle;
    }
    if (direction.y < 0) {
        angle = (yaw_per_turn - angle) % yaw_per_turn;
    }
    return static_cast<Yaw>(angle);
}

} // namespace wildkeep

// Sines and cosines in integers, since those of a C library differ from one machine to the next.
#pragma once

#include "wildkeep/core/geometry.hpp"

namespace wildkeep {

/// What `sine` and `cosine` give for 1.
inline constexpr std::int64_t trig_unit = std::int64_t{1} << 30U;

/// For any angle, to within a millionth; exact at quarter turns.
std::int64_t sine(Yaw angle);
std::int64_t cosine(Yaw angle);

/// `offset` turned clockwise: what was east of the origin now lies towards `angle`.
Vec rotated(Vec offset, Yaw angle);

/// The vector of the given length towards `angle`.
Vec heading(Yaw angle, Length length);

/// The facing of `direction` to the nearest Yaw, where `yaw_of` is quicker and rougher.
Yaw exact_yaw_of(Vec direction);

/// In [0, one turn).
Yaw turned(Yaw facing, Yaw by);

Yaw from_degrees(double degrees);

} // namespace wildkeep

// Multipliers as whole thousandths, so that every machine scales alike.
#pragma once

#include <algorithm>
#include <cstdint>

namespace wildkeep {

using Scale = std::int32_t;

inline constexpr Scale unit_scale = 1000;

/// No scaled value, and no product of scales, is above this.
inline constexpr std::int32_t max_scaled = 1'000'000'000;

/// Rounded to the nearest, a half upwards, and held between 0 and max_scaled.
constexpr std::int32_t times_scale(std::int64_t value, Scale scale) {
    const std::int64_t product = std::clamp<std::int64_t>(value, 0, INT32_MAX) * std::max(scale, 0);
    return static_cast<std::int32_t>(std::min<std::int64_t>((product + unit_scale / 2) / unit_scale, max_scaled));
}

} // namespace wildkeep

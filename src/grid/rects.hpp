// The little rectangle arithmetic that the grid module shares.
#pragma once

#include "wildkeep/core/geometry.hpp"

#include <algorithm>
#include <cstdint>

namespace wildkeep {

/// The smallest rectangle that holds both.
constexpr Rect hull_of(const Rect& first, const Rect& second) {
    return {std::min(first.x1, second.x1), std::min(first.y1, second.y1), std::max(first.x2, second.x2),
            std::max(first.y2, second.y2)};
}

constexpr bool covers(const Rect& outer, const Rect& inner) {
    return hull_of(outer, inner) == outer;
}

constexpr Rect rect_of(CellPos cell) {
    return {cell.x, cell.y, cell.x, cell.y};
}

/// One number for a position within max_coordinate on a level within 16 bits, for hash tables.
constexpr std::uint64_t key_of(CellPos position) {
    constexpr std::uint64_t low_24 = 0xffffffU;
    return (static_cast<std::uint64_t>(position.x) & low_24) |
           (static_cast<std::uint64_t>(position.y) & low_24) << 24U | static_cast<std::uint64_t>(position.level) << 48U;
}

} // namespace wildkeep

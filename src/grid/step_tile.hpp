// The stepping rules worked out for a square of cells, so that a search applies them once and not at every visit.
#pragma once

#include "wildkeep/grid/grid.hpp"

#include <array>
#include <bitset>
#include <cstdint>
#include <memory>

namespace wildkeep {

struct StepTile {
    static constexpr std::int32_t shift = 4;
    static constexpr std::int32_t side = 1 << shift;
    static constexpr std::int32_t last = side - 1;
    static constexpr std::uint32_t size = side * side;

    /// One for each cell, row by row.
    using Bytes = std::array<std::uint8_t, size>;

    /// 8 x 8 cells, with a bit for each, row by row.
    struct Quarter {
        std::uint64_t passable = 0; ///< If every door is open.
        std::uint64_t plain = 0;    ///< Passable, not special, and with no ledge to a passable cell on its four sides.
    };

    static constexpr std::uint32_t index_of(std::int32_t x, std::int32_t y) { return (y & last) * side + (x & last); }
    static constexpr std::size_t quarter_of(std::int32_t x, std::int32_t y) { return (y >> 2 & 2) | (x >> 3 & 1); }
    static constexpr std::int32_t bit_of(std::int32_t x, std::int32_t y) { return (y & 7) * 8 + (x & 7); }

    Bytes terrains{};
    /// For a passable cell, a bit for each Direction in which a step is allowed. It is 0 where the rules must be asked
    /// each time: on a special cell, which is a door, stairs or a warp, and next to one.
    Bytes steps{};
    std::array<Quarter, 4> quarters;
};

/// `place` counts in tiles.
std::shared_ptr<const StepTile> make_step_tile(const Grid& grid, const std::bitset<256>& crossable, CellPos place);

} // namespace wildkeep

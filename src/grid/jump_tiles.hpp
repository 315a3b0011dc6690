// A flat level as rows of bits, so that jump-point search crosses 64 cells in one instruction.
#pragma once

#include "grid/block_cache.hpp"
#include "wildkeep/grid/grid.hpp"

#include <array>
#include <bitset>
#include <cstdint>
#include <memory>
#include <vector>

namespace wildkeep {

/// A square of cells. Bit n of a row is the cell n from its west edge, and of a column n from its north edge.
struct JumpTile {
    static constexpr std::int32_t shift = 6;
    static constexpr std::int32_t side = 1 << shift;
    static constexpr std::int32_t last = side - 1;

    struct Line {
        std::uint64_t open = 0;
        /// Where a run towards the east or south, or the other way, must stop: at a blocked cell, or just past the
        /// end of a wall beside it, where a best path may turn.
        std::uint64_t stops_forward = 0;
        std::uint64_t stops_backward = 0;
    };

    std::array<Line, side> rows;
    std::array<Line, side> columns;
};

/// The tiles of one grid, for each set of terrains that its walkers can cross.
class JumpTiles {
public:
    class Layer {
    public:
        Layer(const Grid& grid, const std::bitset<256>& passable);

        /// The tile that holds `cell`. It lasts until the next call.
        const JumpTile& tile_at(CellPos cell) {
            return tiles_.get({cell.x >> JumpTile::shift, cell.y >> JumpTile::shift, cell.level},
                              [this](CellPos place) { return make_tile(place); });
        }

        [[nodiscard]] const std::bitset<256>& passable() const { return passable_; }

    private:
        std::shared_ptr<const JumpTile> make_tile(CellPos place) const;

        const Grid* grid_;
        std::bitset<256> passable_;
        BlockCache<JumpTile> tiles_;
    };

    /// It lasts until the next call.
    Layer& layer(const Grid& grid, const std::bitset<256>& passable);

private:
    std::vector<std::unique_ptr<Layer>> layers_; ///< The one last used is last.
};

} // namespace wildkeep

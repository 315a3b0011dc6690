// A flat level as rows of bits, so that jump-point search crosses 64 cells in one instruction.
#pragma once

#include "grid/block_cache.hpp"
#include "grid/step_tile.hpp"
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
        std::uint64_t open = 0; ///< A door or warp, which is a gate, counts as blocked.
        /// Where a run towards the east or south, or the other way, must stop: at a blocked cell, next to a gate, or
        /// just past the end of a wall beside it, where a best path may turn.
        std::uint64_t stops_forward = 0;
        std::uint64_t stops_backward = 0;
    };

    std::array<Line, side> rows;
    std::array<Line, side> columns;
    std::array<std::uint64_t, side> near_gates{}; ///< By row: each gate and the eight cells round it.
};

/// The tiles of one grid, of both kinds, for each set of terrains that its walkers can cross. They hold nothing that a
/// door changes, and an edit makes a new grid, so they are never out of date.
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

        /// Likewise.
        const StepTile& steps_at(CellPos cell) {
            return steps_.get({cell.x >> StepTile::shift, cell.y >> StepTile::shift, cell.level},
                              [this](CellPos place) { return make_step_tile(*grid_, passable_, place); });
        }

        [[nodiscard]] const std::bitset<256>& passable() const { return passable_; }

        void forget_idle(std::size_t calls) {
            tiles_.forget_idle(calls);
            steps_.forget_idle(calls);
        }

    private:
        std::shared_ptr<const JumpTile> make_tile(CellPos place) const;

        const Grid* grid_;
        std::bitset<256> passable_;
        BlockCache<JumpTile> tiles_;
        BlockCache<StepTile> steps_;
    };

    /// It lasts until the next call.
    Layer& layer(const Grid& grid, const std::bitset<256>& passable);

    void forget_idle(std::size_t calls) {
        for (const std::unique_ptr<Layer>& layer : layers_) {
            layer->forget_idle(calls);
        }
    }

private:
    std::vector<std::unique_ptr<Layer>> layers_; ///< The one last used is last.
};

} // namespace wildkeep

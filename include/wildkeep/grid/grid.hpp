// The fixed cells of one space, on all its levels.
#pragma once

#include "wildkeep/grid/terrain.hpp"

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace wildkeep {

/// A rectangle of cells on one level that replaces what lies there.
struct Patch {
    Rect area;
    std::int32_t level = 0;
    std::vector<Cell> cells; ///< Row by row, or a single cell for the whole area.
};

class Wilderness;

struct GridPlan {
    Rect bounds;
    std::vector<Terrain> terrains;
    Cell fill;                  ///< Level 0 wherever no patch lies.
    std::vector<Patch> patches; ///< A later patch wins over an earlier one.
    std::vector<CellPos> doors; ///< A door's index is its position here. The grid sets their `door` flags.
    std::shared_ptr<const Wilderness> wilderness; ///< If there is one, it takes the place of `fill`.
};

/// Where and how one terrain lies on one level: enough for a search to pick its method without reading the cells.
struct TerrainUse {
    std::int32_t level = 0;
    TerrainIndex terrain = no_terrain;
    std::uint8_t flags = 0; ///< Every flag that a patch gives any of its cells.
    std::int16_t lowest = 0;
    std::int16_t highest = 0;
    Rect extent;
    std::int64_t cells = 0;
};

class JumpTiles;

/// Cells live in chunks that are made when first read, so a map costs what is used and not its size. That cache makes
/// a Grid unsafe to read from two threads at once.
class Grid {
public:
    explicit Grid(GridPlan plan);
    Grid(const Grid&) = delete;
    Grid& operator=(const Grid&) = delete;
    ~Grid();

    /// In constant time, for any position.
    [[nodiscard]] Cell at(CellPos position) const;

    /// Fills `row` with the cells from `first` eastwards, faster than `at` would.
    void read_row(CellPos first, std::span<Cell> row) const;

    [[nodiscard]] const Rect& bounds() const { return plan_.bounds; }

    /// The levels that have any cell, lowest first. Level 0 is always one.
    [[nodiscard]] std::span<const std::int32_t> levels() const { return levels_; }

    [[nodiscard]] std::span<const Terrain> terrains() const { return plan_.terrains; }

    /// `cell` must exist.
    [[nodiscard]] const Terrain& terrain_of(Cell cell) const { return plan_.terrains[cell.terrain]; }

    [[nodiscard]] std::optional<std::size_t> door_at(CellPos position) const;

    /// By its flag, or by a cell on any level above it.
    [[nodiscard]] bool is_roofed(CellPos position) const;

    /// The cell that fills all of `area`, doors aside, if the plan shows that without a look at each cell.
    [[nodiscard]] std::optional<Cell> sole_cell(const Rect& area, std::int32_t level) const;

    /// Cells around `position` that are all like it: a whole chunk where that is quick to tell, else that cell alone.
    [[nodiscard]] Rect plain_around(CellPos position) const;

    [[nodiscard]] const GridPlan& plan() const { return plan_; }

    /// For each level and terrain that the plan pairs, lowest level first. It counts cells that later patches hide,
    /// and each terrain of a wilderness as though it filled the map.
    [[nodiscard]] std::span<const TerrainUse> terrain_uses() const { return uses_; }

    /// The pathfinder's view of this grid, which is made as it is read and shared by all searches.
    [[nodiscard]] JumpTiles& jump_tiles() const;

    /// About how much the chunks made so far take. It stays under `max_cache_bytes`.
    [[nodiscard]] std::size_t cache_bytes() const;
    static constexpr std::size_t max_cache_bytes = std::size_t{48} << 20U;

    struct Tally {
        std::size_t held = 0;
        std::int64_t made = 0; ///< Since the grid was.
    };
    [[nodiscard]] Tally chunk_tally() const;

    /// Lets go of the chunks, and the pathfinder's tiles, that nothing has read since the call `calls` before this one.
    void unload_idle(std::size_t calls) const;

private:
    struct Chunks;

    /// Its place in its chunk, until the next read; null outside the grid.
    [[nodiscard]] const Cell* find(CellPos position) const;

    GridPlan plan_;
    std::vector<std::int32_t> levels_;
    std::vector<TerrainUse> uses_;
    std::unique_ptr<Chunks> chunks_;
};

/// How many walkable cells an edit added to a space and took from it, and the rectangle that holds all changed cells.
struct GridChange {
    std::int64_t added = 0;
    std::int64_t removed = 0;
    std::optional<Rect> area; ///< Empty when no cell differs in any way.
    bool counted = true;      ///< False if too much wilderness may have changed to look at it all.
};

/// Works from the two plans and touches neither grid's cache, so it may run beside a thread that reads them.
GridChange compare_grids(const Grid& before, const Grid& after);

} // namespace wildkeep

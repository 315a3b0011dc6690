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

struct GridPlan {
    Rect bounds;
    std::vector<Terrain> terrains;
    Cell fill;                  ///< Level 0 wherever no patch lies.
    std::vector<Patch> patches; ///< A later patch wins over an earlier one.
    std::vector<CellPos> doors; ///< A door's index is its position here. The grid sets their `door` flags.
};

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

    [[nodiscard]] const Rect& bounds() const { return plan_.bounds; }

    /// The levels that have any cell, lowest first. Level 0 is always one.
    [[nodiscard]] std::span<const std::int32_t> levels() const { return levels_; }

    [[nodiscard]] std::span<const Terrain> terrains() const { return plan_.terrains; }

    /// `cell` must exist.
    [[nodiscard]] const Terrain& terrain_of(Cell cell) const { return plan_.terrains[cell.terrain]; }

    [[nodiscard]] std::optional<std::size_t> door_at(CellPos position) const;

    /// By its flag, or by a cell on any level above it.
    [[nodiscard]] bool is_roofed(CellPos position) const;

private:
    struct Chunks;

    GridPlan plan_;
    std::vector<std::int32_t> levels_;
    std::unique_ptr<Chunks> chunks_;
};

/// How many walkable cells an edit added to a space and took from it, and the rectangle that holds all changed cells.
struct GridChange {
    std::int64_t added = 0;
    std::int64_t removed = 0;
    std::optional<Rect> area; ///< Empty when no cell differs in any way.
};

/// Works from the two plans and touches neither grid's cache, so it may run beside a thread that reads them.
GridChange compare_grids(const Grid& before, const Grid& after);

} // namespace wildkeep

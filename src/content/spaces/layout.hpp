// The cells of one segment or blueprint, on all its levels, in the coordinates of its space.
#pragma once

#include "content/loading.hpp"

namespace wildkeep::content {

class TileReader;

class Layout {
public:
    /// Reads legend, tiles (or width, height and fill), storey, levels, heights and roofs. `blank` is the cell that a
    /// space stands for on level 0, unless it lies over a Tiled map's cells. Nothing, after an error, if even the size
    /// is unknown.
    static std::optional<Layout> read(Loading& loading, Fields& fields, CellPos origin, Cell blank,
                                      const TiledMap* under = nullptr);

    [[nodiscard]] const Rect& area() const { return area_; }

    [[nodiscard]] Cell at(CellPos position) const;

    /// Moves a rectangle from the file's coordinates to the space's. Reports it, and gives nothing, if it sticks out
    /// or its level has no cells.
    [[nodiscard]] std::optional<Rect> locate(const Rect& relative, std::int32_t level, const Value& where) const;

    void set_flag(CellPos position, Cell::Flag flag, const Value& where);
    void roof_everything();

    [[nodiscard]] const std::vector<Patch>& patches() const { return patches_; }
    std::vector<Patch> take_patches() { return std::move(patches_); }

private:
    struct Edit {
        std::uint8_t flags = 0;
        std::optional<std::int16_t> height;
    };

    void read_levels(TileReader& tiles, const Value& list);
    /// Rectangles that get `flag`, or with none a height.
    void read_overlays(const Value& list, std::optional<Cell::Flag> flag);
    void apply(const Rect& area, std::int32_t level, const Edit& edit, const Value& where);

    Rect area_;
    std::int32_t storey_ = 20;   ///< In tenths of a metre.
    std::vector<Patch> patches_; ///< No two share a cell.
    std::int64_t work_ = 0;
    bool levels_lost_ = false; ///< One had an error, so there may be cells where none is known.
};

/// The keys x and y of an `origin`; 0, 0 when it is absent.
std::optional<CellPos> read_origin(const Value& table);

} // namespace wildkeep::content

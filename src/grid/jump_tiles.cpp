#include "grid/jump_tiles.hpp"

#include <algorithm>

namespace wildkeep {

namespace {

constexpr std::size_t most_layers = 8;
constexpr std::size_t jump_bytes = std::size_t{16} << 20U;
constexpr std::size_t step_bytes = std::size_t{8} << 20U;

/// One line of a tile, or one just outside it, with the cell beyond each end.
struct Strip {
    std::uint64_t open = 0;
    bool before = false;
    bool after = false;

    [[nodiscard]] bool is_open(std::int32_t index) const {
        if (index < 0) {
            return before;
        }
        return index > JumpTile::last ? after : (open >> index & 1U) != 0;
    }

    [[nodiscard]] std::uint64_t openings_forward() const { return open & ~(open << 1U | std::uint64_t{before}); }

    [[nodiscard]] std::uint64_t openings_backward() const {
        return open & ~(open >> 1U | std::uint64_t{after} << JumpTile::last);
    }
};

using Strips = std::array<Strip, JumpTile::side + 2>;

/// The same cells, column by column.
Strips transposed(const Strips& rows) {
    Strips columns;
    for (std::int32_t index = 0; index < JumpTile::side; ++index) {
        columns[index + 1] = {rows[index + 1].open, rows.front().is_open(index), rows.back().is_open(index)};
        columns.front().open |= std::uint64_t{rows[index + 1].before} << index;
        columns.back().open |= std::uint64_t{rows[index + 1].after} << index;
    }
    columns.front() = {columns.front().open, rows.front().before, rows.back().before};
    columns.back() = {columns.back().open, rows.front().after, rows.back().after};

    // Swaps the two quarters off the diagonal of the whole square, then those of each quarter, and so on.
    std::uint64_t low_halves = 0xffffffffU;
    for (std::size_t half = JumpTile::side / 2; half > 0; half /= 2, low_halves ^= low_halves << half) {
        for (std::size_t index = 0; index < JumpTile::side; index = (index + half + 1) & ~half) {
            std::uint64_t& upper = columns[index + 1].open;
            std::uint64_t& lower = columns[index + half + 1].open;
            const std::uint64_t differing = (upper >> half ^ lower) & low_halves;
            upper ^= differing << half;
            lower ^= differing;
        }
    }
    return columns;
}

void fill_lines(std::array<JumpTile::Line, JumpTile::side>& lines, const Strips& strips) {
    for (std::size_t index = 0; index < lines.size(); ++index) {
        const std::uint64_t open = strips[index + 1].open;
        const Strip& one_side = strips[index];
        const Strip& other_side = strips[index + 2];
        lines[index] = {.open = open,
                        .stops_forward = ~open | one_side.openings_forward() | other_side.openings_forward(),
                        .stops_backward = ~open | one_side.openings_backward() | other_side.openings_backward()};
    }
}

std::shared_ptr<JumpTile> tile_of(const Strips& rows) {
    auto tile = std::make_shared<JumpTile>();
    fill_lines(tile->rows, rows);
    fill_lines(tile->columns, transposed(rows));
    return tile;
}

/// The gate may lie just outside the tile.
void stop_near_gate(JumpTile& tile, CellPos gate) {
    const auto stop = [](JumpTile::Line& line, std::int32_t position) {
        line.stops_forward |= std::uint64_t{1} << position;
        line.stops_backward |= std::uint64_t{1} << position;
    };
    for (std::int32_t y = std::max(gate.y - 1, 0); y <= std::min(gate.y + 1, JumpTile::last); ++y) {
        for (std::int32_t x = std::max(gate.x - 1, 0); x <= std::min(gate.x + 1, JumpTile::last); ++x) {
            tile.near_gates[y] |= std::uint64_t{1} << x;
            stop(tile.rows[y], x);
            stop(tile.columns[x], y);
        }
    }
}

std::shared_ptr<const JumpTile> uniform_tile(bool open) {
    Strips strips;
    strips.fill({open ? ~std::uint64_t{0} : 0, open, open});
    return tile_of(strips);
}

} // namespace

JumpTiles::Layer::Layer(const Grid& grid, const std::bitset<256>& passable)
    : grid_(&grid), passable_(passable), tiles_(jump_bytes), steps_(step_bytes) {}

std::shared_ptr<const JumpTile> JumpTiles::Layer::make_tile(CellPos place) const {
    const std::int32_t west = place.x * JumpTile::side;
    const std::int32_t north = place.y * JumpTile::side;
    const Rect with_rim{west - 1, north - 1, west + JumpTile::side, north + JumpTile::side};
    const auto is_passable = [&](Cell cell) { return passable_[cell.terrain] && !cell.has(Cell::blocked); };
    const auto is_here = [&](CellPos door) { return door.level == place.level && with_rim.contains(door.x, door.y); };
    const std::optional<Cell> sole = grid_->sole_cell(with_rim, place.level);
    if (sole && !sole->has(Cell::warp) && std::ranges::none_of(grid_->plan().doors, is_here)) {
        static const std::array uniform{uniform_tile(false), uniform_tile(true)};
        return uniform.at(is_passable(*sole) ? 1 : 0);
    }
    Strips rows;
    std::vector<CellPos> gates;
    for (std::int32_t y = -1; y <= JumpTile::side; ++y) {
        std::array<Cell, JumpTile::side + 2> cells;
        grid_->read_row({west - 1, north + y, place.level}, cells);
        const auto is_open = [&](std::int32_t x) {
            const Cell cell = cells[x + 1];
            if ((cell.flags & (Cell::door | Cell::warp | Cell::blocked)) == 0) [[likely]] {
                return passable_[cell.terrain];
            }
            if (is_passable(cell)) {
                gates.push_back({x, y});
            }
            return false;
        };
        std::uint64_t open = 0;
        for (std::int32_t x = JumpTile::last; x >= 0; --x) {
            open = 2 * open + std::uint64_t{is_open(x)};
        }
        rows[y + 1] = {open, is_open(-1), is_open(JumpTile::side)};
    }
    std::shared_ptr<JumpTile> tile = tile_of(rows);
    for (const CellPos gate : gates) {
        stop_near_gate(*tile, gate);
    }
    return tile;
}

JumpTiles::Layer& JumpTiles::layer(const Grid& grid, const std::bitset<256>& passable) {
    const auto found = std::ranges::find_if(layers_, [&](const auto& layer) { return layer->passable() == passable; });
    if (found != layers_.end()) {
        std::rotate(found, std::next(found), layers_.end());
        return *layers_.back();
    }
    if (layers_.size() == most_layers) {
        layers_.erase(layers_.begin());
    }
    return *layers_.emplace_back(std::make_unique<Layer>(grid, passable));
}

} // namespace wildkeep

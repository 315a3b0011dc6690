#include "grid/jump_tiles.hpp"

#include <algorithm>

namespace wildkeep {

namespace {

constexpr std::size_t most_layers = 4;
constexpr std::size_t layer_bytes = std::size_t{24} << 20U;

/// One line of a tile, or one just outside it, with the cell beyond each end.
struct Strip {
    std::uint64_t open = 0;
    bool before = false;
    bool after = false;

    void set(std::int32_t index) {
        if (index < 0) {
            before = true;
        } else if (index > JumpTile::last) {
            after = true;
        } else {
            open |= std::uint64_t{1} << index;
        }
    }

    [[nodiscard]] std::uint64_t openings_forward() const { return open & ~(open << 1U | std::uint64_t{before}); }

    [[nodiscard]] std::uint64_t openings_backward() const {
        return open & ~(open >> 1U | std::uint64_t{after} << JumpTile::last);
    }
};

using Strips = std::array<Strip, JumpTile::side + 2>;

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

std::shared_ptr<const JumpTile> tile_of(const Strips& rows, const Strips& columns) {
    auto tile = std::make_shared<JumpTile>();
    fill_lines(tile->rows, rows);
    fill_lines(tile->columns, columns);
    return tile;
}

std::shared_ptr<const JumpTile> uniform_tile(bool open) {
    Strips strips;
    strips.fill({open ? ~std::uint64_t{0} : 0, open, open});
    return tile_of(strips, strips);
}

} // namespace

JumpTiles::Layer::Layer(const Grid& grid, const std::bitset<256>& passable)
    : grid_(&grid), passable_(passable), tiles_(layer_bytes) {}

std::shared_ptr<const JumpTile> JumpTiles::Layer::make_tile(CellPos place) const {
    const std::int32_t west = place.x * JumpTile::side;
    const std::int32_t north = place.y * JumpTile::side;
    const Rect with_rim{west - 1, north - 1, west + JumpTile::side, north + JumpTile::side};
    if (const std::optional<Cell> cell = grid_->sole_cell(with_rim, place.level)) {
        static const std::array uniform{uniform_tile(false), uniform_tile(true)};
        return uniform.at(passable_[cell->terrain] ? 1 : 0);
    }
    Strips rows;
    Strips columns;
    for (std::int32_t y = -1; y <= JumpTile::side; ++y) {
        std::array<Cell, JumpTile::side + 2> cells;
        grid_->read_row({west - 1, north + y, place.level}, cells);
        for (std::int32_t x = -1; x <= JumpTile::side; ++x) {
            if (passable_[cells[x + 1].terrain]) {
                rows[y + 1].set(x);
                columns[x + 1].set(y);
            }
        }
    }
    return tile_of(rows, columns);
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

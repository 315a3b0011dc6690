#include "wildkeep/grid/ground.hpp"

#include "grid/footing.hpp"

namespace wildkeep {

namespace {

bool blocks_sight(const Ground& ground, CellPos position) {
    const Cell cell = ground.grid->at(position);
    if (!cell.exists()) {
        return position.level <= 0;
    }
    return ground.grid->terrain_of(cell).blocks_sight || door_state(ground, position, cell) != DoorState::open;
}

/// One axis of a line's way through the cells.
struct Crossing {
    std::int32_t step = 0;
    std::int64_t span = 0;
    std::int64_t to_first_edge = 0;

    Crossing(Length from, Length to) : step(to > from ? 1 : -1), span(std::abs(std::int64_t{to} - from)) {
        const std::int64_t into_cell = from - std::int64_t{floor_div(from, metre)} * metre;
        to_first_edge = step > 0 ? metre - into_cell : into_cell;
    }
};

} // namespace

CellPos neighbour(CellPos cell, Direction direction) {
    const CellPos offset = direction_offsets.at(std::to_underlying(direction));
    return {cell.x + offset.x, cell.y + offset.y, cell.level + offset.level};
}

bool can_stand(const Ground& ground, const Walker& walker, CellPos cell) {
    return footing_at(ground, walker, cell).passable;
}

bool can_step(const Ground& ground, const Walker& walker, CellPos from, CellPos to) {
    const std::int64_t across = std::abs(std::int64_t{to.x} - from.x);
    const std::int64_t along = std::abs(std::int64_t{to.y} - from.y);
    const std::int64_t rise = std::int64_t{to.level} - from.level;
    if (std::max(across, along) + std::abs(rise) != 1) {
        return false;
    }
    const Footing here = footing_at(ground, walker, from);
    const Footing there = footing_at(ground, walker, to);
    if (rise != 0) {
        return allows_stairs(here, there, rise > 0);
    }
    if (across == 0 || along == 0) {
        return allows_straight(here, there);
    }
    return allows_diagonal(here, footing_at(ground, walker, {to.x, from.y, from.level}),
                           footing_at(ground, walker, {from.x, to.y, from.level}), there);
}

std::vector<Direction> exits_from(const Ground& ground, const Walker& walker, CellPos cell) {
    std::vector<Direction> exits;
    for (std::size_t index = 0; index < direction_offsets.size(); ++index) {
        const auto direction = static_cast<Direction>(index);
        if (can_step(ground, walker, cell, neighbour(cell, direction))) {
            exits.push_back(direction);
        }
    }
    return exits;
}

bool line_of_sight(const Ground& ground, std::int32_t level, Vec from, Vec to) {
    const CellPos last = cell_of(to, level);
    const Crossing across{from.x, to.x};
    const Crossing along{from.y, to.y};
    // Below zero the line meets the next column before the next row; at zero it passes through their corner.
    std::int64_t lead = across.to_first_edge * along.span - along.to_first_edge * across.span;
    CellPos cell = cell_of(from, level);
    while (cell != last) {
        const CellPos next_column{cell.x + across.step, cell.y, level};
        const CellPos next_row{cell.x, cell.y + along.step, level};
        // A line that ends on an edge does not cross it.
        const bool crosses_column = cell.x != last.x && (lead <= 0 || cell.y == last.y);
        const bool crosses_row = cell.y != last.y && (lead >= 0 || cell.x == last.x);
        if (crosses_column && crosses_row && blocks_sight(ground, next_column) && blocks_sight(ground, next_row)) {
            return false;
        }
        if (crosses_column) {
            cell.x = next_column.x;
            lead += metre * along.span;
        }
        if (crosses_row) {
            cell.y = next_row.y;
            lead -= metre * across.span;
        }
        if (cell != last && blocks_sight(ground, cell)) {
            return false;
        }
    }
    return true;
}

} // namespace wildkeep

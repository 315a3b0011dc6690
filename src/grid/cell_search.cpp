#include "grid/cell_search.hpp"

#include "grid/rects.hpp"

#include <algorithm>

namespace wildkeep {

namespace {

constexpr std::size_t flat_directions = 8;

constexpr bool is_diagonal(Direction direction) {
    return direction < Direction::up && std::to_underlying(direction) % 2 == 1;
}

} // namespace

void CellSearch::start(const Ground& ground, const PathQuery& query) {
    constexpr std::size_t most_spare_pages = 2048;
    query_ = query;
    floor_ = CostFloor{*ground.grid, query.walker, query.to};
    frontier_.clear();
    pages_.resize(std::min(pages_.size(), most_spare_pages));
    clear_for_reuse(page_index_);

    const Spot first = spot_at(ground, query.from);
    first.node->cost = 0;
    frontier_.push(first.id, floor_.from(query.from), 0, true);
}

std::uint32_t CellSearch::page_at(const Ground& ground, CellPos cell) {
    const CellPos corner{cell.x & -page_side, cell.y & -page_side, cell.level};
    const auto [entry, is_new] = page_index_.try_emplace(key_of(corner), page_index_.size());
    if (!is_new) {
        return entry->second;
    }
    if (entry->second == pages_.size()) {
        pages_.push_back(std::make_unique<Page>());
    }
    Page& page = *pages_[entry->second];
    page.corner = corner;
    page.around.fill(no_page);
    auto* node = page.nodes.data();
    for (std::int32_t y = corner.y; y < corner.y + page_side; ++y) {
        for (std::int32_t x = corner.x; x < corner.x + page_side; ++x) {
            *node++ = {.footing = footing_at(ground, query_.walker, {x, y, cell.level})};
        }
    }
    return entry->second;
}

CellSearch::Spot CellSearch::spot_in(std::uint32_t page, CellPos cell) {
    const std::uint32_t index = (cell.y & (page_side - 1)) * page_side + (cell.x & (page_side - 1));
    return {page * page_size + index, &pages_[page]->nodes[index]};
}

CellSearch::Spot CellSearch::spot_at(const Ground& ground, CellPos cell) {
    return spot_in(page_at(ground, cell), cell);
}

Progress CellSearch::advance(const Ground& ground, std::int64_t& work, std::int64_t until) {
    while (work < until) {
        if (const Progress outlook = frontier_.outlook(); outlook != Progress::searching) {
            return outlook;
        }
        const NodeId id = frontier_.pop().node;
        Page& page = *pages_[id / page_size];
        const auto index = static_cast<std::int32_t>(id % page_size);
        Node& node = page.nodes[index];
        if (node.expanded) {
            continue;
        }
        node.expanded = true;
        ++work;
        const CellPos cell{page.corner.x + index % page_side, page.corner.y + index / page_side, page.corner.level};
        if (cell == query_.to) {
            return Progress::found;
        }
        if (node.steps == 0 || !node.footing.cell.has(Cell::warp)) {
            expand(ground, page, node, cell);
        }
    }
    return Progress::searching;
}

void CellSearch::expand(const Ground& ground, Page& page, const Node& node, CellPos cell) {
    std::array<Spot, flat_directions> around;
#pragma GCC unroll 8
    for (std::size_t way = 0; way < flat_directions; ++way) {
        const CellPos next{cell.x + direction_offsets[way].x, cell.y + direction_offsets[way].y, cell.level};
        const std::int32_t column = ((next.x - page.corner.x) >> page_shift) + 1;
        const std::int32_t row = ((next.y - page.corner.y) >> page_shift) + 1;
        std::uint32_t& next_page = page.around[row * 3 + column];
        if (next_page == no_page) {
            next_page = page_at(ground, next);
        }
        around[way] = spot_in(next_page, next);
    }

    const auto footing = [&](std::size_t way) -> const Footing& { return around[way % flat_directions].node->footing; };
#pragma GCC unroll 8
    for (std::size_t way = 0; way < flat_directions; ++way) {
        if (around[way].node->expanded) {
            continue;
        }
        const auto direction = static_cast<Direction>(way);
        if (is_diagonal(direction) ? allows_diagonal(node.footing, footing(way - 1), footing(way + 1), footing(way))
                                   : allows_straight(node.footing, footing(way))) {
            reach(ground, node, cell, direction, around[way]);
        }
    }

    if (node.footing.cell.has(Cell::stairs_up) || node.footing.cell.has(Cell::stairs_down)) {
        for (const Direction direction : {Direction::up, Direction::down}) {
            const Spot next = spot_at(ground, neighbour(cell, direction));
            if (!next.node->expanded && allows_stairs(node.footing, next.node->footing, direction == Direction::up)) {
                reach(ground, node, cell, direction, next);
            }
        }
    }
}

inline void CellSearch::reach(const Ground& ground, const Node& from, CellPos from_cell, Direction direction, Spot to) {
    Node& node = *to.node;
    const PathCost length = is_diagonal(direction) ? diagonal_length : straight_length;
    const PathCost cost = from.cost + length * ground.grid->terrain_of(node.footing.cell).cost;
    if (cost > node.cost) {
        return;
    }
    const std::int32_t steps = from.steps + 1;
    const auto turns = static_cast<std::uint16_t>(from.turns + (from.steps > 0 && direction != from.arrival ? 1 : 0));
    const bool must_queue = cost < node.cost || steps < node.steps;
    if (!must_queue && (steps > node.steps || turns >= node.turns)) {
        return;
    }
    node.cost = cost;
    node.steps = steps;
    node.turns = turns;
    node.arrival = direction;
    if (must_queue) {
        const CellPos offset = direction_offsets[std::to_underlying(direction)];
        const CellPos cell{from_cell.x + offset.x, from_cell.y + offset.y, from_cell.level + offset.level};
        const std::int64_t steps_left = fewest_steps(cell, query_.to);
        frontier_.push(to.id, cost + floor_.from(cell), steps_left, steps + steps_left <= query_.max_length);
    }
}

void CellSearch::trace(const Ground& ground, std::vector<CellPos>& cells) {
    cells.assign(1, query_.to);
    while (cells.back() != query_.from) {
        const CellPos cell = cells.back();
        const CellPos offset = direction_offsets.at(std::to_underlying(spot_at(ground, cell).node->arrival));
        cells.push_back({cell.x - offset.x, cell.y - offset.y, cell.level - offset.level});
    }
    std::ranges::reverse(cells);
}

} // namespace wildkeep

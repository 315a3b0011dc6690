#include "grid/cell_search.hpp"

#include "grid/rects.hpp"

#include <algorithm>
#include <bit>
#include <limits>

namespace wildkeep {

namespace {

constexpr std::size_t flat_directions = 8;
constexpr std::int64_t work_for_a_page = 2;

constexpr PathCost unreached = std::numeric_limits<PathCost>::max();

/// The cost of a node that is expanded or impassable: nothing improves on it.
constexpr PathCost settled = -1;

constexpr bool is_diagonal(Direction direction) {
    return direction < Direction::up && std::to_underlying(direction) % 2 == 1;
}

} // namespace

void CellSearch::start(const Ground& ground, const PathQuery& query) {
    constexpr std::size_t most_spare_pages = 2048;
    query_ = query;
    std::ranges::transform(ground.grid->terrains(), prices_.begin(), &Terrain::cost);
    floor_ = CostFloor{*ground.grid, query.walker, query.to};
    frontier_.start(floor_.from(query.from), 2 * diagonal_length * floor_.usual_cost());
    pages_.resize(std::min(pages_.size(), most_spare_pages));
    clear_for_reuse(page_index_);

    const Spot first = spot_at(ground, query.from);
    first.node->cost = 0;
    frontier_.push(first.id, floor_.from(query.from), 0, true);
}

CellSearch::Page& CellSearch::page_at(const Ground& ground, CellPos cell) {
    const CellPos corner{cell.x & -page_side, cell.y & -page_side, cell.level};
    const auto [entry, is_new] = page_index_.try_emplace(key_of(corner), page_index_.size());
    if (entry->second == pages_.size()) {
        pages_.push_back(std::make_unique<Page>());
    }
    Page& page = *pages_[entry->second];
    if (!is_new) {
        return page;
    }
    page.first_id = entry->second * page_size;
    page.corner = corner;
    page.around = {};
    Node* node = page.nodes.data();
    Footing footing;
    for (std::int32_t y = corner.y; y < corner.y + page_side; ++y) {
        std::array<Cell, page_side> row;
        ground.grid->read_row({corner.x, y, cell.level}, row);
        for (std::int32_t x = 0; x < page_side; ++x) {
            if (row[x] != footing.cell || row[x].has(Cell::door)) {
                footing = footing_of(ground, query_.walker, {corner.x + x, y, cell.level}, row[x]);
            }
            *node++ = {.cost = footing.passable ? unreached : settled, .footing = footing};
        }
    }
    return page;
}

inline CellSearch::Spot CellSearch::spot_in(Page& page, CellPos cell) {
    const std::uint32_t index = (cell.y & (page_side - 1)) * page_side + (cell.x & (page_side - 1));
    return {page.first_id + index, &page.nodes[index]};
}

CellSearch::Spot CellSearch::spot_at(const Ground& ground, CellPos cell) {
    return spot_in(page_at(ground, cell), cell);
}

Progress CellSearch::advance(const Ground& ground, std::int64_t& work, std::int64_t until) {
    while (work < until) {
        if (const Progress outlook = frontier_.outlook(); outlook != Progress::searching) {
            return outlook;
        }
        ++work;
        const NodeId id = frontier_.pop();
        Page& page = *pages_[id / page_size];
        const auto index = static_cast<std::int32_t>(id % page_size);
        Node& node = page.nodes[index];
        if (node.cost == settled) {
            continue;
        }
        const CellPos cell{page.corner.x + index % page_side, page.corner.y + index / page_side, page.corner.level};
        if (cell == query_.to) {
            return Progress::found;
        }
        const std::size_t pages_before = page_index_.size();
        if (node.steps == 0 || !node.footing.cell.has(Cell::warp)) {
            expand(ground, page, node, cell);
        }
        node.cost = settled;
        work += work_for_a_page * static_cast<std::int64_t>(page_index_.size() - pages_before);
    }
    return Progress::searching;
}

inline CellSearch::Spot CellSearch::spot_beside(const Ground& ground, Page& page, CellPos cell) {
    const std::int32_t column = ((cell.x - page.corner.x) >> page_shift) + 1;
    const std::int32_t row = ((cell.y - page.corner.y) >> page_shift) + 1;
    Page*& next = page.around[row * 3 + column];
    if (next == nullptr) [[unlikely]] {
        next = &page_at(ground, cell);
    }
    return spot_in(*next, cell);
}

inline PathCost CellSearch::cost_through(const Node& from, Direction direction, const Node& to) const {
    return from.cost + (is_diagonal(direction) ? diagonal_length : straight_length) * prices_[to.footing.cell.terrain];
}

void CellSearch::expand(const Ground& ground, Page& page, const Node& node, CellPos cell) {
    // Which neighbours gain from this node is close to random, so it is worked out with no branch to mispredict.
    std::array<Spot, flat_directions> around;
    unsigned promising = 0;
#pragma GCC unroll 8
    for (std::size_t way = 0; way < flat_directions; ++way) {
        const CellPos offset = direction_offsets[way];
        around[way] = spot_beside(ground, page, {cell.x + offset.x, cell.y + offset.y, cell.level});
        const Node& next = *around[way].node;
        promising |= unsigned{cost_through(node, static_cast<Direction>(way), next) <= next.cost} << way;
    }

    const auto footing = [&](std::size_t way) -> const Footing& { return around[way % flat_directions].node->footing; };
    for (; promising != 0; promising &= promising - 1) {
        const auto way = static_cast<std::size_t>(std::countr_zero(promising));
        const auto direction = static_cast<Direction>(way);
        if (is_diagonal(direction) ? allows_diagonal(node.footing, footing(way - 1), footing(way + 1), footing(way))
                                   : allows_straight(node.footing, footing(way))) {
            reach(node, cell, direction, around[way]);
        }
    }

    if (node.footing.cell.has(Cell::stairs_up) || node.footing.cell.has(Cell::stairs_down)) {
        for (const Direction direction : {Direction::up, Direction::down}) {
            const Spot next = spot_at(ground, neighbour(cell, direction));
            if (allows_stairs(node.footing, next.node->footing, direction == Direction::up)) {
                reach(node, cell, direction, next);
            }
        }
    }
}

void CellSearch::reach(const Node& from, CellPos from_cell, Direction direction, Spot to) {
    Node& node = *to.node;
    const PathCost cost = cost_through(from, direction, node);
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

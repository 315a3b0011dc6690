#include "grid/jump_search.hpp"

#include "grid/footing.hpp"

#include <algorithm>
#include <bit>
#include <optional>

namespace wildkeep {

namespace {

/// How many tiles a straight run may cross, and how many steps a diagonal one may take.
constexpr std::int32_t longest_run = 4;
constexpr std::int32_t longest_diagonal = 32;

/// A diagonal run waits its turn once it has lengthened the best path through it by this much.
constexpr PathCost longest_detour = 16 * straight_length;

/// Shares of a unit of work, in proportion to the time that each takes.
constexpr std::int64_t effort_per_unit = 16;
constexpr std::int64_t effort_to_expand = 14;
constexpr std::int64_t effort_to_reach = 7;
constexpr std::int64_t effort_to_scan = 1;

/// The terrains that the walker can cross, if on this level they have one cost, no ledge and nothing special.
std::optional<std::bitset<256>> uniform_terrains(const Grid& grid, const Walker& walker, std::int32_t level) {
    if (std::ranges::find(grid.plan().doors, level, &CellPos::level) != grid.plan().doors.end()) {
        return std::nullopt;
    }
    std::bitset<256> passable;
    std::optional<TerrainUse> all;
    for (const TerrainUse& use : grid.terrain_uses()) {
        if (!can_cross(walker, grid, use.terrain)) {
            continue;
        }
        passable.set(use.terrain);
        if (use.level != level) {
            continue;
        }
        all = all.value_or(use);
        all->lowest = std::min(all->lowest, use.lowest);
        all->highest = std::max(all->highest, use.highest);
        if ((use.flags & ~Cell::roofed) != 0 || all->highest - all->lowest > max_climb ||
            grid.terrains()[use.terrain].cost != grid.terrains()[all->terrain].cost) {
            return std::nullopt;
        }
    }
    return passable;
}

std::int32_t sign_of(std::int32_t value) {
    return std::clamp(value, -1, 1);
}

} // namespace

bool JumpSearch::try_start(const Ground& ground, const PathQuery& query) {
    if (query.from.level != query.to.level || !can_stand(ground, query.walker, query.from)) {
        return false;
    }
    const auto passable = uniform_terrains(*ground.grid, query.walker, query.from.level);
    if (!passable) {
        return false;
    }
    goal_ = query.to;
    max_length_ = query.max_length;
    passable_ = *passable;
    effort_ = 0;
    frontier_.start(open_length(query.from, query.to), 2 * longest_detour);
    clear_for_reuse(nodes_);
    clear_for_reuse(node_index_);
    reach({.x = query.from.x, .y = query.from.y});
    return true;
}

Progress JumpSearch::advance(const Ground& ground, std::int64_t& work, std::int64_t until) {
    layer_ = &ground.grid->jump_tiles().layer(*ground.grid, passable_);
    while (work < until) {
        if (const Progress outlook = frontier_.outlook(); outlook != Progress::searching) {
            return outlook;
        }
        const std::uint32_t id = frontier_.pop();
        if (nodes_[id].expanded) {
            continue;
        }
        if (nodes_[id].x == goal_.x && nodes_[id].y == goal_.y) {
            ++work;
            return Progress::found;
        }
        Node node = nodes_[id];
        node.parent = id;
        nodes_[id].expanded = true;
        expand(node);
        effort_ += effort_to_expand;
        work += effort_ / effort_per_unit;
        effort_ %= effort_per_unit;
    }
    return Progress::searching;
}

inline PathCost JumpSearch::estimate(const Node& node) const {
    return node.length + octile_length(std::abs(goal_.x - node.x), std::abs(goal_.y - node.y));
}

inline bool JumpSearch::is_open(std::int32_t x, std::int32_t y) {
    const JumpTile& tile = layer_->tile_at({x, y, goal_.level});
    return (tile.rows[y & JumpTile::last].open >> (x & JumpTile::last) & 1U) != 0;
}

void JumpSearch::expand(const Node& node) {
    const std::int32_t dx{node.dx};
    const std::int32_t dy{node.dy};
    if (dx == 0 && dy == 0) {
        for (const std::int32_t step : {1, -1}) {
            run_straight<true>(node, step);
            run_straight<false>(node, step);
            run_diagonal(node, step, 1);
            run_diagonal(node, step, -1);
        }
    } else if (dy == 0) {
        run_straight<true>(node, dx);
        for (const std::int32_t side : {1, -1}) {
            if (!is_open(node.x - dx, node.y + side) && is_open(node.x, node.y + side)) {
                run_straight<false>(node, side);
                run_diagonal(node, dx, side);
            }
        }
    } else if (dx == 0) {
        run_straight<false>(node, dy);
        for (const std::int32_t side : {1, -1}) {
            if (!is_open(node.x + side, node.y - dy) && is_open(node.x + side, node.y)) {
                run_straight<true>(node, side);
                run_diagonal(node, side, dy);
            }
        }
    } else {
        run_straight<true>(node, dx);
        run_straight<false>(node, dy);
        run_diagonal(node, dx, dy);
    }
}

void JumpSearch::run_diagonal(Node node, std::int32_t dx, std::int32_t dy) {
    const PathCost worst_estimate = estimate(node) + longest_detour;
    node.dx = static_cast<std::int8_t>(dx);
    node.dy = static_cast<std::int8_t>(dy);
    for (std::int32_t taken = 1;; ++taken) {
        effort_ += effort_to_scan;
        if (!is_open(node.x + dx, node.y) || !is_open(node.x, node.y + dy) || !is_open(node.x + dx, node.y + dy)) {
            return;
        }
        node.x += dx;
        node.y += dy;
        node.length += diagonal_length;
        ++node.steps;
        if ((node.x == goal_.x && node.y == goal_.y) || taken == longest_diagonal || estimate(node) > worst_estimate) {
            reach(node);
            return;
        }
        run_straight<true>(node, dx);
        run_straight<false>(node, dy);
    }
}

template <bool AlongRow>
void JumpSearch::run_straight(const Node& from, std::int32_t step) {
    const std::int32_t line = AlongRow ? from.y : from.x;
    const std::int32_t start = AlongRow ? from.x : from.y;
    std::int32_t end = start;
    bool open = true;
    for (std::int32_t tiles = 0; tiles < longest_run; ++tiles) {
        effort_ += effort_to_scan;
        const std::int32_t first = end + step;
        const JumpTile& tile = layer_->tile_at({AlongRow ? first : line, AlongRow ? line : first, goal_.level});
        const JumpTile::Line& bits = (AlongRow ? tile.rows : tile.columns)[line & JumpTile::last];
        const std::int32_t offset = first & JumpTile::last;
        const std::uint64_t stops =
            step > 0 ? bits.stops_forward >> offset : bits.stops_backward << (JumpTile::last - offset);
        if (stops != 0) {
            end = step > 0 ? first + std::countr_zero(stops) : first - std::countl_zero(stops);
            open = (bits.open >> (end & JumpTile::last) & 1U) != 0;
            break;
        }
        end = step > 0 ? first | JumpTile::last : first - offset;
    }

    std::int32_t distance = (end - start) * step;
    const std::int32_t to_goal = ((AlongRow ? goal_.x : goal_.y) - start) * step;
    if (line == (AlongRow ? goal_.y : goal_.x) && to_goal > 0 && to_goal <= distance) {
        distance = to_goal;
    } else if (!open) {
        return;
    }
    const auto dx = static_cast<std::int8_t>(AlongRow ? step : 0);
    const auto dy = static_cast<std::int8_t>(AlongRow ? 0 : step);
    reach({.length = from.length + distance * straight_length,
           .x = from.x + distance * dx,
           .y = from.y + distance * dy,
           .steps = from.steps + distance,
           .parent = from.parent,
           .dx = dx,
           .dy = dy});
}

void JumpSearch::reach(const Node& node) {
    effort_ += effort_to_reach;
    const auto [entry, is_new] = node_index_.try_emplace(key_of({node.x, node.y}), nodes_.size());
    if (is_new) {
        nodes_.push_back(node);
    } else if (node.length < nodes_[entry->second].length) {
        nodes_[entry->second] = node;
    } else {
        return;
    }
    const std::int64_t steps_left = fewest_steps({node.x, node.y, goal_.level}, goal_);
    // Paths go diagonally first, so among equals only the one with the fewest diagonals left can reach the goal.
    const std::int32_t diagonals_left = std::min(std::abs(goal_.x - node.x), std::abs(goal_.y - node.y));
    frontier_.push(entry->second, estimate(node), diagonals_left, node.steps + steps_left <= max_length_);
}

void JumpSearch::trace(std::vector<CellPos>& cells) const {
    const Node* node = &nodes_[node_index_.at(key_of({goal_.x, goal_.y}))];
    cells.assign(node->steps + 1, goal_);
    for (; node->steps > 0; node = &nodes_[node->parent]) {
        const Node& parent = nodes_[node->parent];
        CellPos cell{parent.x, parent.y, goal_.level};
        for (std::int32_t index = parent.steps; index < node->steps; ++index) {
            cells[index] = cell;
            cell.x += sign_of(node->x - cell.x);
            cell.y += sign_of(node->y - cell.y);
        }
    }
}

} // namespace wildkeep

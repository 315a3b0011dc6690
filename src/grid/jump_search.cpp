#include "grid/jump_search.hpp"

#include "grid/footing.hpp"

#include <algorithm>
#include <bit>
#include <limits>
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
constexpr std::int64_t effort_to_ask_the_rules = 24;

constexpr std::uint32_t no_node = std::numeric_limits<std::uint32_t>::max();
constexpr std::size_t fewest_slots = 4096;

/// The cost of all the terrains that the walker can cross on this level, if they have one, and no ledge or stairs.
std::optional<std::int32_t> uniform_price(const Grid& grid, const Walker& walker, std::int32_t level) {
    std::optional<TerrainUse> all;
    for (const TerrainUse& use : grid.terrain_uses()) {
        if (use.level != level || !can_cross(walker, grid, use.terrain)) {
            continue;
        }
        all = all.value_or(use);
        all->lowest = std::min(all->lowest, use.lowest);
        all->highest = std::max(all->highest, use.highest);
        if ((use.flags & (Cell::stairs_up | Cell::stairs_down)) != 0 || all->highest - all->lowest > max_climb ||
            grid.terrains()[use.terrain].cost != grid.terrains()[all->terrain].cost) {
            return std::nullopt;
        }
    }
    return all ? std::optional{grid.terrains()[all->terrain].cost} : std::nullopt;
}

bool is_open_at(const JumpTile::Line& line, std::int32_t position) {
    return (line.open >> (position & JumpTile::last) & 1U) != 0;
}

std::int32_t sign_of(std::int32_t value) {
    return std::clamp(value, -1, 1);
}

} // namespace

bool JumpSearch::try_start(const Ground& ground, const PathQuery& query) {
    // A jump costs next to nothing however far it goes, which would not do where the land has to be made.
    if (ground.grid->plan().wilderness || query.from.level != query.to.level ||
        !can_stand(ground, query.walker, query.from)) {
        return false;
    }
    const std::optional<std::int32_t> price = uniform_price(*ground.grid, query.walker, query.from.level);
    if (!price) {
        return false;
    }
    goal_ = query.to;
    walker_ = query.walker;
    max_length_ = query.max_length;
    price_ = *price;
    passable_ = crossable_terrains(query.walker, *ground.grid);
    effort_ = 0;
    frontier_.start(open_length(query.from, query.to), 4 * longest_detour);
    forget_nodes();
    reach({.x = query.from.x, .y = query.from.y}, 0, 0);
    return true;
}

Progress JumpSearch::advance(const Ground& ground, std::int64_t& work, std::int64_t until) {
    layer_ = &ground.grid->jump_tiles().layer(*ground.grid, passable_);
    while (work < until) {
        if (const Progress sky_state = frontier_.sky_state(); sky_state != Progress::searching) {
            return sky_state;
        }
        const std::uint32_t id = frontier_.pop();
        Node& node = nodes_[id];
        if (node.expanded) {
            continue;
        }
        if (node.way.x == goal_.x && node.way.y == goal_.y) {
            ++work;
            goal_node_ = id;
            return Progress::found;
        }
        node.expanded = true;
        Way from = node.way;
        from.parent = id;
        expand(ground, from, node.dx, node.dy);
        effort_ += effort_to_expand;
        work += effort_ / effort_per_unit;
        effort_ %= effort_per_unit;
    }
    return Progress::searching;
}

inline PathCost JumpSearch::estimate(const Way& way) const {
    return way.length + octile_length(std::abs(goal_.x - way.x), std::abs(goal_.y - way.y));
}

[[gnu::always_inline]] inline JumpSearch::Cross JumpSearch::cross_at(std::int32_t x, std::int32_t y) {
    const JumpTile& tile = layer_->tile_at({x, y, goal_.level});
    return {tile.rows[y & JumpTile::last], tile.columns[x & JumpTile::last],
            (tile.near_gates[y & JumpTile::last] >> (x & JumpTile::last) & 1U) != 0};
}

[[gnu::always_inline]] inline bool JumpSearch::is_open(std::int32_t x, std::int32_t y) {
    return is_open_at(cross_at(x, y).row, x);
}

/// Returns whether the first step could be taken.
template <int Dx, int Dy>
[[gnu::always_inline]] inline bool JumpSearch::run_straight(const Way& from, const Cross& cross) {
    constexpr bool along_row = Dy == 0;
    constexpr std::int32_t step = Dx + Dy;
    const std::int32_t start = along_row ? from.x : from.y;
    JumpTile::Line line = along_row ? cross.row : cross.column;
    std::int32_t tile_start = start & ~JumpTile::last;
    const std::uint64_t here = std::uint64_t{1} << (start & JumpTile::last);
    std::uint64_t stops = step > 0 ? line.stops_forward & -here << 1U : line.stops_backward & (here - 1);
    effort_ += effort_to_scan;
    for (std::int32_t tiles = 1; stops == 0; ++tiles) {
        effort_ += effort_to_scan;
        tile_start += step * JumpTile::side;
        line = along_row ? cross_at(tile_start, from.y).row : cross_at(from.x, tile_start).column;
        stops = step > 0 ? line.stops_forward : line.stops_backward;
        if (tiles == longest_run - 1) {
            stops |= std::uint64_t{1} << (step > 0 ? JumpTile::last : 0);
        }
    }
    const std::int32_t end =
        tile_start + (step > 0 ? std::countr_zero(stops) : JumpTile::last - std::countl_zero(stops));

    std::int32_t distance = (end - start) * step;
    const std::int32_t to_goal = ((along_row ? goal_.x : goal_.y) - start) * step;
    if ((along_row ? from.y == goal_.y : from.x == goal_.x) && to_goal > 0 && to_goal < distance) {
        distance = to_goal;
    } else if (!is_open_at(line, end)) {
        return distance > 1;
    }
    reach({.length = from.length + distance * straight_length,
           .x = from.x + distance * Dx,
           .y = from.y + distance * Dy,
           .steps = from.steps + distance,
           .parent = from.parent},
          Dx, Dy);
    return true;
}

/// Both cells beside the first step are open.
template <int Dx, int Dy>
void JumpSearch::run_diagonal(Way way) {
    const PathCost worst_estimate = estimate(way) + longest_detour;
    for (std::int32_t taken = 1;; ++taken) {
        effort_ += effort_to_scan;
        way.x += Dx;
        way.y += Dy;
        way.length += diagonal_length;
        ++way.steps;
        const Cross cross = cross_at(way.x, way.y);
        if (!is_open_at(cross.row, way.x)) {
            return;
        }
        if ((way.x == goal_.x && way.y == goal_.y) || cross.near_a_gate || taken == longest_diagonal ||
            estimate(way) > worst_estimate) {
            reach(way, Dx, Dy);
            return;
        }
        const bool across = run_straight<Dx, 0>(way, cross);
        const bool along = run_straight<0, Dy>(way, cross);
        if (!across || !along) {
            return;
        }
    }
}

/// Runs wherever a best path may lead after a step of (Dx, Dy).
template <int Dx, int Dy>
void JumpSearch::go_on(const Way& from) {
    const Cross cross = cross_at(from.x, from.y);
    if constexpr (Dx != 0 && Dy != 0) {
        const bool across = run_straight<Dx, 0>(from, cross);
        const bool along = run_straight<0, Dy>(from, cross);
        if (across && along) {
            run_diagonal<Dx, Dy>(from);
        }
    } else {
        const bool ahead = run_straight<Dx, Dy>(from, cross);
        // It turns only round the end of a wall, to one side or the other.
        if (!is_open(from.x - Dx + Dy, from.y - Dy + Dx) && run_straight<Dy, Dx>(from, cross) && ahead) {
            run_diagonal<Dx + Dy, Dy + Dx>(from);
        }
        if (!is_open(from.x - Dx - Dy, from.y - Dy - Dx) && run_straight<-Dy, -Dx>(from, cross) && ahead) {
            run_diagonal<Dx - Dy, Dy - Dx>(from);
        }
    }
}

void JumpSearch::expand(const Ground& ground, const Way& from, std::int32_t dx, std::int32_t dy) {
    static constexpr std::array<void (JumpSearch::*)(const Way&), 9> by_last_step{
        &JumpSearch::go_on<-1, -1>, &JumpSearch::go_on<0, -1>, &JumpSearch::go_on<1, -1>,
        &JumpSearch::go_on<-1, 0>,  &JumpSearch::set_out,      &JumpSearch::go_on<1, 0>,
        &JumpSearch::go_on<-1, 1>,  &JumpSearch::go_on<0, 1>,  &JumpSearch::go_on<1, 1>};
    if (!cross_at(from.x, from.y).near_a_gate) {
        (this->*by_last_step[(dy + 1) * 3 + dx + 1])(from);
        return;
    }
    if (is_open(from.x, from.y)) {
        set_out(from);
    }
    step_by_the_rules(ground, from);
}

/// Takes the steps that no run does: those from, onto or past a gate.
void JumpSearch::step_by_the_rules(const Ground& ground, const Way& from) {
    effort_ += effort_to_ask_the_rules;
    const CellPos cell{from.x, from.y, goal_.level};
    const Footing here = footing_at(ground, walker_, cell);
    if (here.cell.has(Cell::warp) && from.steps > 0) {
        return;
    }
    for (unsigned ways = allowed_steps(ground, walker_, cell, here); ways != 0; ways &= ways - 1) {
        const int way = std::countr_zero(ways);
        const CellPos to = one_step_from(cell, way);
        if (!is_open(cell.x, cell.y) || !is_open(to.x, to.y) || !is_open(to.x, cell.y) || !is_open(cell.x, to.y)) {
            const PathCost length = from.length + (way % 2 == 0 ? straight_length : diagonal_length);
            reach({length, to.x, to.y, from.steps + 1, from.parent}, to.x - cell.x, to.y - cell.y);
        }
    }
}

void JumpSearch::set_out(const Way& from) {
    go_on<1, 1>(from);
    go_on<-1, -1>(from);
    if (is_open(from.x + 1, from.y) && is_open(from.x, from.y - 1)) {
        run_diagonal<1, -1>(from);
    }
    if (is_open(from.x - 1, from.y) && is_open(from.x, from.y + 1)) {
        run_diagonal<-1, 1>(from);
    }
}

inline std::size_t JumpSearch::slot_of(const Way& way) const {
    constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15U;
    // A square of 4 x 4 cells shares a line of the cache.
    const auto x = static_cast<std::uint64_t>(way.x);
    const auto y = static_cast<std::uint64_t>(way.y);
    return (4 * x + (y & 3U) + 16 * ((y >> 2U) * golden_ratio >> 32U)) & (slots_.size() - 1);
}

void JumpSearch::forget_nodes() {
    if (nodes_.size() > slots_.size() / 32) {
        std::ranges::fill(slots_, no_node);
    } else {
        for (const Node& node : nodes_) {
            slots_[slot_of(node.way)] = no_node;
        }
    }
    clear_for_reuse(nodes_);
    if (nodes_.capacity() == 0) {
        slots_ = std::vector(fewest_slots, no_node);
    }
}

void JumpSearch::add_slots() {
    slots_.assign(4 * slots_.size(), no_node);
    for (std::uint32_t id = 0; id < nodes_.size(); ++id) {
        nodes_[id].next_in_slot = std::exchange(slots_[slot_of(nodes_[id].way)], id);
    }
}

void JumpSearch::reach(const Way& way, std::int32_t dx, std::int32_t dy) {
    effort_ += effort_to_reach;
    if (4 * nodes_.size() > slots_.size()) [[unlikely]] {
        add_slots();
    }
    const std::size_t slot = slot_of(way);
    const std::uint32_t first = slots_[slot];
    std::uint32_t id = first;
    while (id != no_node && key_of({nodes_[id].way.x, nodes_[id].way.y}) != key_of({way.x, way.y})) {
        id = nodes_[id].next_in_slot;
    }
    if (id == no_node) {
        id = static_cast<std::uint32_t>(nodes_.size());
        slots_[slot] = id;
        nodes_.emplace_back().next_in_slot = first;
    } else if (way.length >= nodes_[id].way.length) {
        return;
    }
    Node& node = nodes_[id];
    node.way = way;
    node.dx = static_cast<std::int8_t>(dx);
    node.dy = static_cast<std::int8_t>(dy);
    node.expanded = false;
    // Paths go diagonally first, so among equals only the one with the fewest diagonals left can reach the goal.
    const std::int32_t diagonals_left = std::min(std::abs(goal_.x - way.x), std::abs(goal_.y - way.y));
    const std::int32_t steps_left = std::abs(goal_.x - way.x) + std::abs(goal_.y - way.y) - diagonals_left;
    frontier_.push(id, estimate(way), diagonals_left, std::int64_t{way.steps} + steps_left <= max_length_);
}

void JumpSearch::trace(std::vector<CellPos>& cells) const {
    const Way* way = &nodes_[goal_node_].way;
    cells.assign(way->steps + 1, goal_);
    for (; way->steps > 0; way = &nodes_[way->parent].way) {
        const Way& parent = nodes_[way->parent].way;
        CellPos cell{parent.x, parent.y, goal_.level};
        for (std::int32_t index = parent.steps; index < way->steps; ++index) {
            cells[index] = cell;
            cell.x += sign_of(way->x - cell.x);
            cell.y += sign_of(way->y - cell.y);
        }
    }
}

} // namespace wildkeep

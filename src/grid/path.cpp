#include "wildkeep/grid/path.hpp"

#include "grid/cell_search.hpp"
#include "grid/goal_flood.hpp"
#include "grid/jump_search.hpp"
#include "wildkeep/core/assert.hpp"

#include <algorithm>
#include <numbers>
#include <optional>

namespace wildkeep {

namespace {

/// The flood from the goal takes its first turn after this much work, and each later one after a pause that grows with
/// the work of the last.
constexpr std::int64_t first_flood = 16;
constexpr std::int64_t pause_after_flood(std::int64_t work) {
    return 32 + 16 * work;
}

template <typename PriceAt>
double cost_of(const std::vector<CellPos>& cells, const PriceAt& price_at) {
    std::int64_t straight = 0;
    std::int64_t diagonal = 0;
    for (std::size_t index = 1; index < cells.size(); ++index) {
        const bool is_diagonal = cells[index].x != cells[index - 1].x && cells[index].y != cells[index - 1].y;
        (is_diagonal ? diagonal : straight) += price_at(cells[index]);
    }
    return (static_cast<double>(straight) + static_cast<double>(diagonal) * std::numbers::sqrt2) / unit_cost;
}

} // namespace

std::vector<Direction> Path::directions() const {
    std::vector<Direction> directions;
    for (std::size_t index = 1; index < cells.size(); ++index) {
        const CellPos from = cells[index - 1];
        const CellPos offset{cells[index].x - from.x, cells[index].y - from.y, cells[index].level - from.level};
        const auto* found = std::ranges::find(direction_offsets, offset);
        WILDKEEP_ASSERT(found != direction_offsets.end());
        directions.push_back(static_cast<Direction>(found - direction_offsets.begin()));
    }
    return directions;
}

/// What happens next depends only on the work done so far, never on how the budget was sliced. A node that costs more
/// than was left is paid for out of the next budget.
struct PathSearch::State {
    enum class Method : std::uint8_t { unchosen, cells, jumps };

    PathQuery query;
    Method method = Method::unchosen;
    std::optional<PathStatus> outcome = PathStatus::unreachable;
    std::int64_t work = 0;
    std::int64_t paid = 0;
    std::int64_t next_flood = 0;
    Path path;
    CellSearch cells;
    JumpSearch jumps;
    GoalFlood flood;

    void begin(const Ground& ground) {
        ++work;
        const Rect& bounds = ground.grid->bounds();
        const Rect within_a_step{bounds.x1 - 1, bounds.y1 - 1, bounds.x2 + 1, bounds.y2 + 1};
        const bool on_a_level = std::ranges::binary_search(ground.grid->levels(), query.from.level);
        if (!can_stand(ground, query.walker, query.to) || !within_a_step.contains(query.from.x, query.from.y) ||
            !on_a_level) {
            outcome = PathStatus::unreachable;
        } else if (fewest_steps(query.from, query.to) > query.max_length) {
            outcome = PathStatus::too_long;
        } else {
            method = jumps.try_start(ground, query) ? Method::jumps : Method::cells;
            if (method == Method::cells) {
                cells.start(ground, query);
            }
            next_flood = first_flood;
        }
    }

    void flood_on(const Ground& ground) {
        if (next_flood == first_flood) {
            flood.start(ground, query);
        }
        const std::int64_t before = work;
        const Progress progress = flood.advance(ground, query, work);
        next_flood = progress == Progress::found ? max_search_work : next_flood + pause_after_flood(work - before);
        if (progress == Progress::exhausted) {
            outcome = PathStatus::unreachable;
        }
    }

    void trace(const Grid& grid) {
        if (method == Method::jumps) {
            jumps.trace(path.cells);
            path.cost = cost_of(path.cells, [&](CellPos) { return jumps.price(); });
        } else {
            cells.trace(path.cells);
            path.cost = cost_of(path.cells, [&](CellPos cell) { return grid.terrain_of(grid.at(cell)).cost; });
        }
    }

    void search_on(const Ground& ground, std::int64_t until) {
        const bool jumping = method == Method::jumps;
        switch (jumping ? jumps.advance(ground, work, until) : cells.advance(ground, work, until)) {
        case Progress::searching:
            break;
        case Progress::exhausted:
            outcome = PathStatus::unreachable;
            break;
        case Progress::too_long:
            outcome = PathStatus::too_long;
            break;
        case Progress::found:
            trace(*ground.grid);
            outcome = std::ssize(path.cells) - 1 <= query.max_length ? PathStatus::found : PathStatus::too_long;
            break;
        }
    }
};

PathSearch::PathSearch() : state_(std::make_unique<State>()) {}
PathSearch::PathSearch(PathSearch&&) noexcept = default;
PathSearch& PathSearch::operator=(PathSearch&&) noexcept = default;
PathSearch::~PathSearch() = default;

void PathSearch::start(const PathQuery& query) {
    State& state = *state_;
    state.query = query;
    state.method = State::Method::unchosen;
    state.outcome.reset();
    state.work = 0;
    state.paid = 0;
    state.path.cells.clear();
    state.path.cost = 0;
}

PathStatus PathSearch::resume(const Ground& ground, std::int64_t& budget) {
    State& state = *state_;
    const std::int64_t affordable = state.paid + std::clamp<std::int64_t>(budget, 0, 2 * max_search_work);
    while (!state.outcome && state.work < affordable) {
        if (state.method == State::Method::unchosen) {
            state.begin(ground);
        } else if (state.work >= max_search_work) {
            state.outcome = PathStatus::too_long;
        } else if (state.work >= state.next_flood) {
            state.flood_on(ground);
        } else {
            state.search_on(ground, std::min(affordable, state.next_flood));
        }
    }
    const std::int64_t payment = std::min(state.work, affordable) - state.paid;
    state.paid += payment;
    budget -= payment;
    return state.outcome && state.paid == state.work ? *state.outcome : PathStatus::budget_spent;
}

const Path& PathSearch::path() const {
    return state_->path;
}

const PathCache::Answer* PathCache::find(const PathQuery& query) {
    const auto found = std::ranges::find(entries_, query, &Entry::query);
    if (found == entries_.end()) {
        return nullptr;
    }
    std::rotate(found, std::next(found), entries_.end());
    return &entries_.back().answer;
}

void PathCache::remember(const PathQuery& query, Answer answer) {
    if (find(query) != nullptr) {
        entries_.pop_back();
    } else if (entries_.size() == capacity) {
        entries_.erase(entries_.begin());
    }
    entries_.push_back({query, std::move(answer)});
}

void PathCache::clear() {
    entries_.clear();
}

} // namespace wildkeep

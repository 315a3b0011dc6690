#include "grid/goal_flood.hpp"

#include "grid/footing.hpp"
#include "grid/rects.hpp"

namespace wildkeep {

void GoalFlood::start(CellPos goal) {
    clear_for_reuse(cells_);
    cells_.push_back(goal);
    next_ = 0;
    clear_for_reuse(seen_);
    seen_.insert(key_of(goal));
}

Progress GoalFlood::advance(const Ground& ground, const PathQuery& query) {
    const CellPos cell = cells_[next_++];
    const Footing here = footing_at(ground, query.walker, cell);
    // Whatever a diagonal reaches, two straight steps reach too.
    for (const Direction direction :
         {Direction::north, Direction::east, Direction::south, Direction::west, Direction::up, Direction::down}) {
        const bool vertical = direction >= Direction::up;
        if (vertical && !here.cell.has(direction == Direction::up ? Cell::stairs_up : Cell::stairs_down)) {
            continue;
        }
        const CellPos source = neighbour(cell, direction);
        const Footing there = footing_at(ground, query.walker, source);
        if (vertical ? !allows_stairs(there, here, direction == Direction::down) : !allows_straight(there, here)) {
            continue;
        }
        if (source == query.from) {
            return Progress::found;
        }
        if (there.passable && !there.cell.has(Cell::warp) && seen_.insert(key_of(source)).second) {
            cells_.push_back(source);
        }
    }
    return next_ < cells_.size() ? Progress::searching : Progress::exhausted;
}

} // namespace wildkeep

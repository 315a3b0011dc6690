// A lower bound on the cost of reaching a goal, which is what steers A*.
#pragma once

#include "grid/frontier.hpp"
#include "wildkeep/grid/ground.hpp"

namespace wildkeep {

/// Pricing every cell at the cheapest terrain would let one road slow every search on its map. So only the rectangle
/// that holds the terrains cheaper than the commonest is priced that way. The bound never falls by more than a step
/// costs, so no node is expanded twice.
class CostFloor {
public:
    CostFloor() = default;
    CostFloor(const Grid& grid, const Walker& walker, CellPos goal);

    [[nodiscard, gnu::always_inline]] PathCost from(CellPos cell) const {
        const PathCost length = open_length(cell, goal_);
        if (cheapest_ == usual_ || (goal_to_cheap_area_ == 0 && cheap_area_.contains(cell.x, cell.y))) {
            return cheapest_ * length;
        }
        const PathCost outside = length_to_cheap_area(cell) + goal_to_cheap_area_;
        return std::min(usual_ * length, usual_ * outside + cheapest_ * std::max<PathCost>(length - outside, 0));
    }

    /// By how much one step raises a path's estimate, at most, but for rare or very dear terrain.
    [[nodiscard]] PathCost usual_rise() const { return (dearest_common_ + usual_) * diagonal_length; }

private:
    [[nodiscard]] PathCost length_to_cheap_area(CellPos cell) const {
        return octile_length(std::max({cheap_area_.x1 - cell.x, cell.x - cheap_area_.x2, 0}),
                             std::max({cheap_area_.y1 - cell.y, cell.y - cheap_area_.y2, 0}));
    }

    CellPos goal_;
    PathCost usual_ = unit_cost;
    PathCost cheapest_ = unit_cost;
    PathCost dearest_common_ = unit_cost;
    Rect cheap_area_; ///< Holds both ends of every step onto cheap terrain.
    PathCost goal_to_cheap_area_ = 0;
};

} // namespace wildkeep

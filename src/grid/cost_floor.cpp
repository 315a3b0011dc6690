#include "grid/cost_floor.hpp"

#include "grid/footing.hpp"
#include "grid/rects.hpp"

namespace wildkeep {

CostFloor::CostFloor(const Grid& grid, const Walker& walker, CellPos goal) : goal_(goal) {
    std::int64_t most_cells = -1;
    for (const TerrainUse& use : grid.terrain_uses()) {
        // A wilderness's terrains all tie, and with the cheapest of them as the usual one a road stays a local matter.
        const PathCost cost = grid.terrains()[use.terrain].cost;
        if (can_cross(walker, grid, use.terrain) && std::pair{use.cells, -cost} > std::pair{most_cells, -usual_}) {
            most_cells = use.cells;
            usual_ = cost;
        }
    }
    cheapest_ = usual_;
    dearest_common_ = usual_;
    for (const TerrainUse& use : grid.terrain_uses()) {
        const PathCost cost = grid.terrains()[use.terrain].cost;
        if (!can_cross(walker, grid, use.terrain)) {
            continue;
        }
        if (use.cells * 32 >= most_cells && cost <= 16 * usual_) {
            dearest_common_ = std::max(dearest_common_, cost);
        }
        if (cost < usual_) {
            const Rect grown{use.extent.x1 - 1, use.extent.y1 - 1, use.extent.x2 + 1, use.extent.y2 + 1};
            cheap_area_ = cheapest_ == usual_ ? grown : hull_of(cheap_area_, grown);
            cheapest_ = std::min(cheapest_, cost);
        }
    }
    goal_to_cheap_area_ = length_to_cheap_area(goal);
}

} // namespace wildkeep

// Spatial queries over the cells that a walker can stand on. Every result comes in a fixed order.
#pragma once

#include "wildkeep/grid/ground.hpp"

#include <optional>
#include <vector>

namespace wildkeep {

/// On one level, or on all of them.
std::vector<CellPos> cells_in_rect(const Ground& ground, const Walker& walker, Rect area,
                                   std::optional<std::int32_t> level);

/// Within `radius` cells in a straight line, a level counting as one cell.
std::vector<CellPos> cells_in_radius(const Ground& ground, const Walker& walker, CellPos centre, std::int32_t radius);

/// The nearest such cell within `radius` that is no warp, whatever lies between.
std::optional<CellPos> nearest_cell(const Ground& ground, const Walker& walker, CellPos centre, std::int32_t radius);

/// The cells at most `steps` steps from `start` on its level, fewest steps first and so `start` first. Takes no warp.
std::vector<CellPos> reachable_cells(const Ground& ground, const Walker& walker, CellPos start, std::int32_t steps);

} // namespace wildkeep

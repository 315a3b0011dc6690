// Where in a region a mobile or an item may appear.
#pragma once

#include "sim/rules.hpp"

namespace wildkeep::sim {

struct Spot {
    CellPos cell;
    Rect area; ///< The one of the region's areas that it was found in.
};

/// Tries random cells of the region, and gives up after a hundred. A container needs a cell that has none.
std::optional<Spot> random_spot(const World& world, const SpawnRegion& region, const Walker& walker, Random& random,
                                bool for_container);

/// Looks over the whole region, or an even spread of 65,536 cells if it has more.
bool has_any_spot(const World& world, const SpawnRegion& region, const Walker& walker);

} // namespace wildkeep::sim

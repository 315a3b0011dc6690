// Regions keep their areas stocked with NPCs or items.
//
// Every ten seconds, each region whose time has come spawns up to `call` NPCs, or all that it lacks if this is its
// first spawn, and then waits. One that places nothing tries again in a minute, unless a look over its whole area shows
// that it never could: then it is off.
#pragma once

#include "sim/rules.hpp"

namespace wildkeep::sim {

Outcome execute(World& world, const order::FillRegions& fill);

void check_regions(World& world);

/// Gives new regions their state, and turns on those that were off, since the content may have mended them.
void fit_regions(World& world);

/// Removes the NPCs and drops that their region, as it is now, has no place or no room for.
void thin_regions(World& world);

/// Where in a region a mobile or an item may appear.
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

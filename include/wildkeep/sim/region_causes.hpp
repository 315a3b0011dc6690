// Why a spawn region is not spawning, for staff. All of it only reads the world.
#pragma once

#include "wildkeep/catalog/calendar.hpp"
#include "wildkeep/world/world.hpp"

namespace wildkeep::sim {

/// What rules a cell out as a spot, in the order in which that is checked.
enum class Obstacle : std::uint8_t {
    off_map,
    excluded,
    too_high,
    no_headroom,
    wrong_element, ///< Land for a fish, water for a mole, or a wall.
    avoided,
    unspawnable,
    blocked,
    roofed,
};

struct SpotShortage {
    const MobileTemplate* mobile = nullptr; ///< Null in a region of items.
    Obstacle obstacle = Obstacle::off_map;
    const Terrain* terrain =
        nullptr; ///< Of the cell that came nearest to serving. Null if it is off the map or excluded.
};

/// The first of the region's mobiles that finds few spots or none in a small sample of its cells, and why.
std::optional<SpotShortage> spot_shortage(const World& world, const SpawnRegion& region);

/// The parts of the region's `when` that do not hold now; the others allow anything. Empty if it does not wait.
std::optional<SkyCondition> awaited_sky(const World& world, const SpawnRegion& region);

} // namespace wildkeep::sim

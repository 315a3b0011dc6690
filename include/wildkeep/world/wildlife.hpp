// What lives in the wilderness near players, and what they have changed there.
#pragma once

#include "wildkeep/world/records.hpp"

#include <deque>
#include <map>
#include <set>

namespace wildkeep {

/// The `wild_site` of an NPC that was hired away from its site. It goes once it has no employer and nobody is near.
inline constexpr std::uint64_t stray_site = 1;

/// A site whose node or NPC is in the world.
struct LiveSite {
    EntityId entity{};
    Ticks respawn{};
    Tick needed_at;     ///< When a player was last seen to be near.
    bool stale = false; ///< The content has changed since it was stocked.
};

/// None of this is saved. It follows from the depleted sites, the NPCs and where the players are.
struct Wildlife {
    std::set<std::pair<Tick, WildSite>> regrowing; ///< The depleted sites, soonest first.

    std::map<WildSite, LiveSite> live;
    WildSite swept_to; ///< Each tick looks over a share of `live`, from here on.
    std::deque<SectorKey> to_stock;
    std::set<EntityId> strays;
    std::set<EntityId> at_edge; ///< The players who have been told of the edge that they are pushing against.
    bool begun = false;         ///< The saved NPCs have been found.
};

} // namespace wildkeep

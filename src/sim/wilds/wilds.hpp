// The wilderness's nodes and NPCs, which come as players near and go as they leave.
#pragma once

#include "sim/rules.hpp"

namespace wildkeep::sim {

/// Stocks the sites that players have come near, clears those that they have left, and heals depleted sites that are
/// due. It must come before `wake_npcs`, which takes the list of newly watched sectors.
void tend_wilds(World& world);

/// At the end of a tick, so that a kill's depleted site is committed with its loot. It also tells players of the
/// world's edge.
void settle_wilds(World& world);

/// Brings the wilderness into line with the catalog. It must come after the NPCs have been.
void fit_wilds(World& world);

/// Null if the content no longer has such a node there.
const ResourceSite* wild_resource(const World& world, const ResourceNode& node);

void spend_wild_node(World& world, const ResourceNode& node, Ticks respawn);

/// Tells each player who steers into it, once for each time that they run up against it.
void tell_of_edges(World& world);

} // namespace wildkeep::sim

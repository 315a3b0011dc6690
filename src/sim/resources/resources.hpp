// Resource nodes: harvested over some ticks, spent, and grown back.
#pragma once

#include "sim/rules.hpp"

namespace wildkeep::sim {

Outcome perform(World& world, Character& character, const action::Harvest& harvest);

/// Gives the yield of each harvest whose time is up, and ends those whose harvester has moved or been beaten to it.
void finish_harvests(World& world);

void regrow_node(World& world, ContentId site);

/// Brings the nodes into line with the catalog, keeping each one's state by its id.
void fit_resource_nodes(World& world);

} // namespace wildkeep::sim

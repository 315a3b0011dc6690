// Turning "go there" into a route, within the tick's budget of path nodes.
//
// Every request first gets a quick try, at once if the budget allows. Most NPCs give up after that. A player's or a
// patrol's request then joins the long walks, which are searched one at a time with whatever each tick has left.
#pragma once

#include "sim/rules.hpp"

namespace wildkeep::sim {

Outcome perform(World& world, Character& character, const action::Move& move);

/// Queues a search, in place of any that the actor was waiting for. It keeps to its old way meanwhile.
void ask_for_route(World& world, const Actor& actor, const Place& to);

/// Sets the actor walking through `cells`, the first of which it stands in, to `goal` in the last.
void follow_cells(World& world, const Actor& actor, std::span<const CellPos> cells, Vec goal);

void renew_path_budget(World& world);
void find_routes(World& world);

} // namespace wildkeep::sim

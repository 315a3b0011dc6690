// Turning "go there" into a route, within the tick's budget of path nodes.
//
// Every request first gets a quick try, at once if the budget allows. Most NPCs give up after that. A player's or a
// patrol's request then goes on to a medium search and at last a deep one, each of which runs for one actor at a time.
// In each stage those go first whose players have lately used the fewest nodes, and of those the newest, so that nobody
// waits behind a backlog of others' demands.
// A far walk goes in legs, and the way for the next is found while the last is walked.
#pragma once

#include "sim/rules.hpp"

namespace wildkeep::sim {

Outcome perform(World& world, Character& character, const action::Move& move);

/// Queues a search, in place of any that the actor was waiting for. It keeps to its old way meanwhile.
void ask_for_route(World& world, const Actor& actor, Place to);

/// Sets the actor walking through `cells`, the first of which it stands in, to `goal` in the last.
void follow_cells(World& world, const Actor& actor, std::span<const CellPos> cells, Vec goal);

void renew_path_budget(World& world);
void find_routes(World& world);

/// The next spot at which a leg from `from` might end, best first, and after them all `to` itself. `tried` counts the
/// spots that have been looked at. Each is nearer to `to` than `from` is, so a walk cannot go round in circles.
Place next_leg_end(const World& world, const Place& from, const Place& to, bool is_first_leg, std::int32_t& tried);

/// A typed walk: a route like any other, whose end somebody waits for.
Outcome perform(World& world, Character& character, const action::Walk& walk);

/// After movement: ends the walks that have arrived or been given up, and follows targets that have moved.
void follow_auto_walks(World& world);

} // namespace wildkeep::sim

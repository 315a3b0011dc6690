// Trades between two players.
//
// What is offered stays in its owner's pack, and moves in one transfer when both have accepted. Each change gives the
// trade a new offer id, and an acceptance counts only for the id that it names.
#pragma once

#include "sim/rules.hpp"

namespace wildkeep::sim {

Outcome perform(World& world, Character& character, const action::Trade& trade);
Outcome perform(World& world, Character& character, const action::Offer& offer);
Outcome perform(World& world, Character& character, const action::Accept& accept);
Outcome perform(World& world, Character& character, const action::Cancel& cancel);

/// At the end of a tick: cancels trades that cannot go on, and takes out of an offer what has left the pack.
void tend_trades(World& world);

} // namespace wildkeep::sim

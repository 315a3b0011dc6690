// Conversations: what an NPC or a script offers a player, and what comes of a choice.
#pragma once

#include "sim/rules.hpp"

namespace wildkeep::sim {

Outcome perform(World& world, Character& character, const action::Talk& talk);
Outcome perform(World& world, Character& character, const action::Choose& choose);
Outcome perform(World& world, Character& character, const action::Goodbye& goodbye);

/// At the end of a tick: ends those whose player or NPC has gone or walked away.
void tend_conversations(World& world);

} // namespace wildkeep::sim

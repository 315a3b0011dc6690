// Items changing hands. Each is checked in full before anything changes, so a refusal leaves all as it was.
#pragma once

#include "sim/rules.hpp"

namespace wildkeep::sim {

Outcome perform(World& world, Character& character, const action::Pickup& pickup, bool by_staff);
Outcome perform(World& world, Character& character, const action::Drop& drop);

/// Fails while a drop is loot that is reserved for someone else.
Result<> check_not_reserved(const World& world, const Character& character, const GroundDrop& drop);

/// How much of a drop the character has room for. A spawn is either there or taken, so its pile goes whole or not at
/// all.
std::int32_t takeable(const World& world, const Character& character, const GroundDrop& drop);

/// Moves that much, which must be some, to the pack, and returns a copy of what it moved.
Stack collect(World& world, Character& character, GroundDrop& drop, const Reason& why);

/// All that is offered changes hands, or none of it. Both packs go into the same commit.
Outcome perform(World& world, Character& character, const action::Give& give);

} // namespace wildkeep::sim

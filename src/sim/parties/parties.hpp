// Parties, whose members share their dungeon instances.
#pragma once

#include "sim/rules.hpp"
#include "wildkeep/world/dungeons.hpp"

namespace wildkeep::sim {

Outcome perform(World& world, Character& character, const action::Party& party);

/// For a character that has just come into the world or gone out of it.
void note_presence(World& world, EntityId character);

/// For a character that has a new name.
void rename_in_party(World& world, const Character& character);

/// For a character that is being erased.
void remove_from_party(World& world, const Character& character);

/// Turns down the invitations of those whom the character ignores, and tells them nothing.
void decline_ignored(World& world, const Character& character);

void end_lapsed_parties(World& world);

/// At start-up, when nobody is in the world.
void index_parties(World& world);

} // namespace wildkeep::sim

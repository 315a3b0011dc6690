// Telling the ledger what a change of content has done to items that nobody touched.
#pragma once

#include "sim/rules.hpp"

namespace wildkeep::sim {

/// Enters each stack that has gone dormant or woken since it was last looked at: on the ground, and in the packs of
/// those who are in the world.
void note_dormancy(World& world);

/// The same for one character, as it enters.
void note_dormancy(World& world, Character& character);

/// After a reload: tells each player in the world which of their items it has put aside.
void tell_of_dormancy(World& world, const Catalog& before);

/// For a drop that has been moved because of an edit to the ground under it.
void note_shifted(World& world, const GroundDrop& drop, const Place& was_at);

} // namespace wildkeep::sim

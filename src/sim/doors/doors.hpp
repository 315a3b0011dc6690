// Doors, their locks and their keys.
#pragma once

#include "sim/rules.hpp"

namespace wildkeep::sim {

Outcome perform(World& world, Character& character, const action::UseDoor& work);

/// Whether an actor stands in the cell.
bool is_occupied(const World& world, const Place& doorway);

void set_door(World& world, ContentId space, std::size_t door, DoorState state);

/// The state of each of a space's doors: as it was left, unless the content has changed how it starts.
std::vector<DoorState> saved_doors(World& world, const SpaceDefinition& space);

} // namespace wildkeep::sim

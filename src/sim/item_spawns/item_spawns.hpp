// Items that designers place: taken once, back after a time, or once for each character.
#pragma once

#include "sim/items/pack.hpp"

namespace wildkeep {
struct Instance;
} // namespace wildkeep

namespace wildkeep::sim {

Outcome execute(World& world, const order::ResetSpawn& reset);

/// Gives what a character gets from a spawn's drop, and moves the spawn on. A personal drop stays where it is.
[[nodiscard]] StackInTransit take_spawned(World& world, Character& character, const GroundDrop& drop,
                                          const Reason& why);

/// Takes a spawn's drop out of the world, and starts its timer or marks it consumed.
void vacate_spawn(World& world, const GroundDrop& drop);

void respawn_item(World& world, ContentId spawn);

/// Whether a spawn's drop lies dormant, whole, because the spawn has gone. Only a container that has been used does.
bool awaits_its_spawn(const World& world, const GroundDrop& drop);

/// Brings the drops into line with the catalog, keeping each spawn's state by its id.
void fit_item_spawns(World& world);

/// An instance has its own drops and its own states of them. Who has had a once-per-character item is kept for the
/// dungeon as a whole, so a new instance gives nobody a second one.
void fit_item_spawns(World& world, Instance& instance);
void respawn_items(World& world, Instance& instance);

} // namespace wildkeep::sim

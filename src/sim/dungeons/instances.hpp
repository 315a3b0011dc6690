// Copies of dungeons: making one on entry, and fitting them to a catalog.
#pragma once

#include "sim/rules.hpp"
#include "wildkeep/catalog/dungeons.hpp"
#include "wildkeep/world/dungeons.hpp"

namespace wildkeep::sim {

/// `to`, or if that is in a dungeon the same spot in the character's instance, which is made if need be.
Result<Place> way_into(World& world, const Actor& actor, Place to, const AreaContext& wanted = {});

/// The dungeon's door, for a place in an instance that has gone or in a dungeon's pattern. Empty for any other.
std::optional<Place> door_for(const World& world, const Place& place);

/// The same for a character that logs in, to whom another party's instance is shut too. Tells it why.
std::optional<Place> door_at_login(World& world, const Character& character);

/// The two halves of fitting to a catalog: before anything needs the instances' spaces, and after all else.
void fit_instance_spaces(World& world);
void fit_dungeons(World& world);

} // namespace wildkeep::sim

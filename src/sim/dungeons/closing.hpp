// Closing an instance, and moving out whoever and whatever may not stay in one.
#pragma once

#include "sim/rules.hpp"
#include "wildkeep/catalog/dungeons.hpp"
#include "wildkeep/world/dungeons.hpp"

namespace wildkeep::sim {

/// After a restart every instance comes due in one tick.
inline constexpr int most_closings_per_tick = 4;

/// Of a building that may have gone, or may no longer be instanced.
Place door_of(const Catalog& catalog, ContentId building);

bool may_be_in(const World& world, const Instance& instance, EntityId character);

/// Closes those whose dungeon has gone. Their spaces have gone too, so what was in them is found the slow way.
void close_stranded(World& world, const std::map<ContentId, Place>& doors);

/// What lay in a building before it was instanced goes to its door, where it can still be had.
void empty_pattern(World& world, const Dungeon& dungeon);

/// Brings back its items that are due, or closes it if its time has come. Returns whether it closed.
bool tend_instance(World& world, ContentId space);

/// While there are more than the limit, closes the empty one that has been played least.
void make_room_for_instances(World& world);

/// After a change of party: whoever may no longer be in it goes to the door, and gets back what they dropped there.
void shut_out_strangers(World& world, const Instance& instance);

} // namespace wildkeep::sim

// Copies of dungeons: making one on entry, knowing who is in it, and closing it.
#pragma once

#include "sim/rules.hpp"
#include "wildkeep/catalog/dungeons.hpp"
#include "wildkeep/world/dungeons.hpp"

namespace wildkeep::sim {

/// After a restart every instance comes due in one tick.
inline constexpr int most_closings_per_tick = 4;

Instance* edit_instance(World& world, ContentId space);

/// `to`, or if that is in a dungeon the same spot in the character's instance, which is made if need be.
Result<Place> way_into(World& world, const Actor& actor, Place to, const AreaContext& wanted = {});

/// Keeps count of who is in each instance. Either space may be empty, for a login or a logout.
/// `late_by` is how long the character has stayed after its player left.
void note_passage(World& world, const Character& character, ContentId from, ContentId to, Ticks late_by = {});

/// The dungeon's door, for a place in an instance that has gone or in a dungeon's pattern. Empty for any other.
std::optional<Place> door_for(const World& world, const Place& place);

/// The same for a character that logs in, to whom another party's instance is shut too. Tells it why.
std::optional<Place> door_at_login(World& world, const Character& character);

/// Brings back its items that are due, or closes it if its time has come. Returns whether it closed.
bool tend_instance(World& world, ContentId space);

/// While there are more than the limit, closes the empty one that has been played least.
void make_room_for_instances(World& world);

/// Has an encounter room or an instance looked at then.
void put_on_agenda(World& world, Tick when, const EncounterSite& site);

/// After a change of party: whoever may no longer be in it goes to the door, and gets back what they dropped there.
void shut_out_strangers(World& world, const Instance& instance);

/// The two halves of fitting to a catalog: before anything needs the instances' spaces, and after all else.
void fit_instance_spaces(World& world);
void fit_dungeons(World& world);

} // namespace wildkeep::sim

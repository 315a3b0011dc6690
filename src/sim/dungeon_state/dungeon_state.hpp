// Notes what happens in dungeons, for `run_dungeons` to act on later in the tick.
#pragma once

#include "sim/rules.hpp"
#include "wildkeep/world/dungeons.hpp"

namespace wildkeep::sim {

Instance* edit_instance(World& world, ContentId space);

/// Has an encounter room or an instance looked at then.
void put_on_agenda(World& world, Tick when, const EncounterSite& site);

Tick closing_time(const World& world, const Instance& instance);

void plan_closing(World& world, Instance& instance, Tick empty_since);

/// A visit that ended by then no longer counts.
Tick long_ago(const World& world);

/// Notes that a character is coming into an instance or leaving it.
void note_guest(World& world, Instance& instance, EntityId character);

/// Keeps count of who is in each instance. Either space may be empty, for a login or a logout.
/// `late_by` is how long the character has stayed after its player left.
void note_passage(World& world, const Character& character, ContentId from, ContentId to, Ticks late_by = {});

/// Has the encounter room looked at in this tick if its turn is still to come, and else in the next.
void schedule_encounter_room(World& world, const EncounterSite& site);

/// For an actor that has come to another cell.
void trip_spawners(World& world, const Actor& actor);

/// For an NPC that is about to leave the world, whatever the reason.
void note_enemy_gone(World& world, const Npc& npc);

} // namespace wildkeep::sim

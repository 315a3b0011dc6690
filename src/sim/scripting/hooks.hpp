// Where the simulation calls scripts, and the events that exist only for them.
#pragma once

#include "sim/rules.hpp"

namespace wildkeep::sim {

Outcome perform(World& world, Character& character, const action::Use& use);
Outcome perform(World& world, Character& character, const action::Custom& command);

/// Passes the tick's events to the scripts. Hooks run here and not where things happen, so that none can pull an entity
/// from under the code that is working on it.
void run_hooks(World& world);

/// After a player has changed cell.
void note_room(World& world, Actor& actor);

/// Whether that script decides what its NPCs do when left alone, and is being run.
bool is_directed_by(const World& world, ContentId script);

/// After a reload: no script is set aside, and each timer that has fired and failed fires again.
void give_scripts_another_chance(World& world);

/// The second of those for one actor. Returns whether it has any such timer.
bool hasten_failed_script_timers(World& world, Actor& actor);

/// Puts an actor's first timer on the wheel. Each that fires puts the next there.
void schedule_script_timers(World& world, const Actor& actor);
void fire_script_timers(World& world, EntityId id);

} // namespace wildkeep::sim

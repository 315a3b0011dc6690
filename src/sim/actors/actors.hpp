// What any feature may do to an actor: stop it, heal it, move it, bring it in, and set when it next acts.
#pragma once

#include "sim/rules.hpp"

namespace wildkeep {
struct Proposal;
}

namespace wildkeep::sim {

/// Ends steering, the route and any search for one.
void halt(World& world, const Actor& actor);

/// Calls off what the actor's cast has not yet done. Its cooldown stays spent.
void interrupt_cast(World& world, EntityId actor);

/// Halts the actor, and ends its fight, its cast and its harvest.
void stand_down(World& world, const Actor& actor);

/// Ends all that an actor was doing, for when it leaves the world.
void forget_activity(World& world, EntityId actor);

/// Keeps it between 0 and the actor's maximum.
void set_health(World& world, Actor& actor, std::int32_t health);

/// Puts an actor's first timer on the wheel. Each that fires puts the next there.
void schedule_script_timers(World& world, const Actor& actor);

/// Makes each timer that has fired and failed due now. Returns whether the actor has any.
bool hasten_failed_script_timers(World& world, Actor& actor);

void fire_script_timers(World& world, EntityId id);

/// What an encounter or the wilderness decides about a new NPC.
struct SpawnOptions {
    std::optional<std::int32_t> level; ///< Empty for its template's.
    SpawnOrigin origin;
};

Npc& spawn_npc(World& world, const MobileTemplate& mobile, const Place& place, const Rect& home, ContentId region,
               const SpawnOptions& options = {});

/// Adds an NPC to the world, new or from storage.
Npc& admit_npc(World& world, Npc npc);

void remove_npc(World& world, const Npc& npc);

/// Puts the actor at `to`, at rest.
void teleport(World& world, Actor& actor, const Place& to);

/// The same, but a held key still steers, since a client says only when its keys change.
void pass_through(World& world, Actor& actor, const Place& to);

/// The triggers of the cell that a character is in.
std::vector<ContentId> triggers_under(const World& world, const Character& character);

/// After a player has changed cell.
void note_room(World& world, Actor& actor);

/// `place` if `walker` can be there, else the nearest cell where it can; empty if none is near or the space has gone.
std::optional<Place> footing_near(const World& world, const Walker& walker, const Place& place);

/// Passes the tick's events to the scripts, from the one at `first` on. Hooks run here and not where things happen, so
/// that none can pull an entity from under the code that is working on it.
void run_hooks(World& world, std::size_t first = 0);

/// Does `change` and then asks the scripts about it, and keeps both or neither. Returns what the scripts said, or
/// else `usual`.
Outcome with_consent(World& world, const Proposal& proposal, const std::function<Result<>()>& change, Done usual = {});

/// Whether that script decides what its NPCs do when left alone, and is being run.
bool is_directed_by(const World& world, ContentId script);

bool is_directed(const World& world, const Npc& npc);

void think_later(World& world, Npc& npc);

void wake_if_watched(World& world, Npc& npc);

} // namespace wildkeep::sim

// All that a script may do to the world, during a call from the simulation. Each function checks what it is given, and
// either does the whole of it or nothing.
#pragma once

#include "wildkeep/world/input.hpp"
#include "wildkeep/world/world.hpp"

#include <string>

namespace wildkeep::script_api {

/// For Teleport, Spawn, Remove, Kill, SetLevel, SetTag and SetProp. Kill and Remove may take an entity out of the
/// world.
Outcome carry_out(World& world, const Order& order);

/// Starts an NPC walking to the next cell. False if it cannot go there, or is walking already.
bool step(World& world, EntityId npc, Direction direction);

/// Has an NPC look for a way to a place in its own space, within the tick's budget, and walk it if there is one.
bool path_to(World& world, EntityId npc, const Place& to);

/// Whether an actor is walking or waiting for a path.
bool is_moving(const World& world, EntityId actor);

/// Ends an NPC's walk and its fight.
bool stop(World& world, EntityId npc);

/// An NPC speaks to those near by. The text is made plain, and cut to 500 bytes.
/// Those who ignore the player `words_of` do not hear it.
bool say(World& world, EntityId npc, std::string_view text, std::string_view words_of = {});

/// A line for one player, made plain in the same way.
bool tell(World& world, EntityId character, std::string_view text);

/// An NPC starts to chase and hit a player or another NPC, and gives up as it would with one who hit it.
bool attack(World& world, EntityId npc, EntityId target);

/// An NPC uses any ability, by the rules of a player's cast.
Outcome cast(World& world, EntityId npc, const action::Cast& cast);

/// Returns how much health it restored.
std::int32_t heal(World& world, EntityId actor, std::int32_t amount);

struct Gift {
    ItemAmount amount;
    ItemProperties properties;
};

struct Exchange {
    std::vector<std::pair<ItemId, std::int32_t>> spend; ///< From these very stacks.
    std::vector<ItemAmount> take;                       ///< By template; never an item with properties or contents.
    std::vector<Gift> give;
    ContentId script; ///< For the ledger.
};

/// Ends what is taken and makes what is given. Fails with not_found, pack_full, forbidden, bad_request or unavailable.
Result<> exchange(World& world, EntityId character, const Exchange& exchange);

/// On one actor, for each script.
inline constexpr std::ptrdiff_t most_script_timers = 16;

/// An ScriptTimerFired event comes after `delay`, or when a character next enters the world. It replaces the actor's
/// timer of the same script and name; with no delay, that one is only cancelled.
Result<> set_script_timer(World& world, EntityId actor, ContentId script, std::string name, std::optional<Ticks> delay);

/// For a timer that has fired and failed, unless it has been set again since. With no `due`, it waits twice as long
/// each time.
void retry_script_timer(World& world, EntityId actor, ScriptTimer timer, std::optional<Tick> due = {});

} // namespace wildkeep::script_api

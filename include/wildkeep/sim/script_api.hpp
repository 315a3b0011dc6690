// All that a script may do to the world, during a call from the simulation. Each function checks what it is given, and
// either does the whole of it or nothing.
#pragma once

#include "wildkeep/world/input.hpp"
#include "wildkeep/world/world.hpp"

#include <functional>
#include <string>

namespace wildkeep {
struct QuestDefinition;
struct ResourceDefinition;
} // namespace wildkeep

namespace wildkeep::script_api {

/// As staff would. Kill, Remove and AddEffect may take an entity out of the world.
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

/// Words for one player, which are plain already.
bool tell(World& world, EntityId character, const Prose& prose);

/// An NPC starts to chase and hit a player or another NPC, and gives up as it would with one who hit it.
bool attack(World& world, EntityId npc, EntityId target);

/// An NPC uses any ability, by the rules of a player's cast.
Outcome cast(World& world, EntityId npc, const action::Cast& cast);

/// Whether the one's attacks would land on the other.
bool can_hurt(const World& world, EntityId actor, EntityId target);

/// Returns how much health it restored.
std::int32_t heal(World& world, EntityId actor, std::int32_t amount, EntityId source = {});

/// Returns how much health it took. The actor may be gone from the world afterwards.
Result<std::int32_t> damage(World& world, EntityId actor, std::int32_t amount, EntityId source, bool through_armour);

/// False if the actor is immune or not there.
bool knock_back(World& world, EntityId actor, Vec from, Length distance);

/// As far as it fits between 0 and the maximum. Returns the change.
std::int32_t add_resource(World& world, EntityId actor, const ResourceDefinition& resource, std::int32_t amount);

/// Takes away even an ability that the character's class or gear gives, until it is granted again.
Result<> set_ability(World& world, EntityId character, ContentId ability, bool known);

Outcome set_worn(World& world, EntityId character, ItemId stack, bool worn);

struct DoorPosition {
    ContentId space;
    std::size_t index = 0;
};

/// In the space `near` if it has one of that id, with or without its building's prefix; else anywhere outside dungeons.
std::optional<DoorPosition> find_door(const World& world, ContentId near, std::string_view id);
/// Needs no key, but shuts no door on anyone.
Outcome work_door(World& world, const DoorPosition& door, action::UseDoor::Verb verb);

/// Changes one key by what `change` makes of its value, which is null if there is none. Nothing removes the key.
using StoreChange = std::function<Result<std::optional<std::string>>(const std::string* value)>;
Result<> change_store(World& world, std::string_view store, std::string_view key, const StoreChange& change);
/// Sets a key unless it has a value. The script, if there is one, is told later whether it did.
Result<> claim(World& world, std::string_view store, std::string_view key, const std::string& value, ContentId script);

struct Exchange {
    std::vector<std::pair<ItemId, std::int32_t>> spend; ///< From these very stacks.
    std::vector<ItemAmount> take;                       ///< By template; never an item with properties or contents.
    std::vector<Gift> give;
    ContentId script; ///< For the ledger.
};

/// Ends what is taken and makes what is given. Fails with not_found, pack_full, forbidden, bad_request or unavailable.
Result<> exchange(World& world, EntityId character, const Exchange& exchange);

/// Makes an item on the ground, where players can get at it.
Outcome drop(World& world, const Gift& gift, const Place& place, ContentId script);

/// A character's pack or one of its storages, or what a container on the ground holds.
struct ItemHolder {
    EntityId entity{};
    std::string storage;

    friend bool operator==(const ItemHolder&, const ItemHolder&) = default;
};

/// Null for one that is not in the world, or holds nothing by its nature.
const std::vector<Stack>* stacks_in(const World& world, const ItemHolder& holder);

struct ItemMove {
    ItemHolder from;
    ItemHolder to;
    ItemId stack{};
    ContentId item;                       ///< In place of `stack`: as an exchange takes it.
    std::optional<std::int32_t> quantity; ///< Empty for the whole stack.
};

/// Makes each move in turn. A holder need have room only once they are all made, so two full packs can swap.
Result<> transfer(World& world, std::span<const ItemMove> moves, const Reason& why);

struct Question {
    struct Answer {
        std::string id;
        std::string text;
    };

    std::string text;
    std::vector<Answer> answers;
    EntityId npc{}; ///< Who seems to ask. The question then ends when the player walks away.
    ContentId script;
};

/// Shows a player choices, in place of any others only if `may_interrupt`.
Result<> ask(World& world, EntityId character, const Question& question, bool may_interrupt);

/// These fail as they would for the player, but need no NPC near by.
Result<> start_quest(World& world, EntityId character, const QuestDefinition& quest);
Result<> finish_quest(World& world, EntityId character, const QuestDefinition& quest);
Result<> abandon_quest(World& world, EntityId character, const QuestDefinition& quest);

/// Counts towards each `custom` objective of that name that the character has now. False if it has none.
bool advance_objective(World& world, EntityId character, ContentId objective, std::int32_t amount);

/// It takes the place of the character's channel of the same name.
Result<> join_channel(World& world, EntityId character, const ChannelKey& channel);
bool leave_channel(World& world, EntityId character, std::string_view name);
/// A line with no speaker, which is plain already. Returns for how many it is.
Result<std::size_t> post(World& world, const ChannelKey& channel, std::string text, std::string_view words_of);

/// On one actor, for each script.
inline constexpr std::ptrdiff_t most_script_timers = 16;

/// An ScriptTimerFired event comes after `delay`, or when a character next enters the world. It replaces the actor's
/// timer of the same script and name; with no delay, that one is only cancelled.
Result<> set_script_timer(World& world, EntityId actor, ContentId script, std::string name, std::optional<Ticks> delay);

/// For a timer that has fired and failed, unless it has been set again since. With no `due`, it waits twice as long
/// each time.
void retry_script_timer(World& world, EntityId actor, ScriptTimer timer, std::optional<Tick> due = {});

} // namespace wildkeep::script_api

// What the simulation tells the outside about one tick, beside the changes to entities.
#pragma once

#include "wildkeep/core/prose.hpp"
#include "wildkeep/protocol/events.hpp"
#include "wildkeep/protocol/messages.hpp"
#include "wildkeep/world/activity.hpp"
#include "wildkeep/world/ledger.hpp"

#include <boost/mp11/list.hpp>

#include <string>
#include <vector>

namespace wildkeep {

namespace event {

struct Speech {
    EntityId speaker{};
    std::string name;
    Place place;
    std::string text;
    std::string words_of; ///< The player whose words these are, also if an NPC repeats them.
};

/// Words for one player.
struct Notice {
    EntityId to{};
    std::string text;
    std::vector<Span> spans; ///< The same, if it has lines or styles.
};

struct Announcement {
    Prose prose;
    std::string words_of; ///< As in Speech.
};

/// From a script to one player's client.
struct CustomSent {
    EntityId to{};
    std::string name;
    JsonText data;
};

/// A player who was told that a walk had begun will not get there.
struct RouteFailed {
    EntityId walker{};
    std::string reason;
};

/// A character has taken its copy of a personal drop.
struct Claimed {
    EntityId character{};
    EntityId drop{};
};

/// What a container holds has changed.
struct ContentsChanged {
    EntityId container{};
};

// From here to ScriptTimerFired is what scripts' hooks hear of, with Hit, Speech and Footfall.

struct Spawned {
    EntityId npc{};
};

/// The turn of an NPC whose script directs it.
struct Thinks {
    EntityId npc{};
};

/// An NPC as it was when it died; it is no longer in the world.
struct Slain {
    Npc npc;
    EntityId killer{}; ///< Who did most, or that worker's employer. None if staff or a script killed it.
};

/// The player has already woken at the start.
struct PlayerDied {
    EntityId character{};
    EntityId killer{};
};

struct LoggedIn {
    EntityId character{};
    bool first_time = false;
};

/// The character is still in the world.
struct LoggingOut {
    EntityId character{};
};

struct LevelGained {
    EntityId character{};
    std::int32_t level = 0;
};

/// An ability's first step has been taken.
struct CastLanded {
    EntityId caster{};
    ContentId ability;
    EntityId target{};
    Place aim;
};

/// Only for an effect that has a script.
struct EffectMoment {
    enum class Kind : std::uint8_t { start, tick, end };

    Kind kind{};
    EntityId actor{};
    ContentId effect;
    EntityId source{};
};

/// From the ground or a container, by the character or its worker.
struct PickedUp {
    EntityId character{};
    Stack stack;
};

struct EnteredRoom {
    EntityId character{};
    Room room;
};

struct ScriptTimerFired {
    EntityId actor{};
    ScriptTimer script_timer;
};

/// A call of a script failed or ran past a budget, and has been undone.
struct ScriptFailed {
    ContentId script;
    std::string report;                 ///< "file:line: reason".
    std::vector<std::string> traceback; ///< The innermost call first.
    Ticks set_aside_for{};              ///< Zero if the script goes on.
    bool is_news = true;                ///< False once the script fails so often that staff have heard enough.
};

/// A line from `log` or `print`. It stays even if its call is undone.
struct ScriptLogged {
    ContentId script;
    bool is_warning = false;
    std::string line; ///< "file:line: text".
};

struct StorageChanged {
    EntityId character{};
    std::string storage;
};

/// For scripts: the turn of a fighting NPC whose script chooses its abilities.
struct Fights {
    EntityId npc{};
    EntityId target{};
};

struct DoorWorked {
    SectorKey sector;
    ContentId door;
    DoorState state{};
};

/// The last state of a character that has left the world.
struct Departed {
    Character character;
};

struct RegionsChecked {
    struct Count {
        ContentId region;
        std::int32_t count = 0;
    };

    std::vector<Count> spawned; ///< Of NPCs only.
    std::vector<ContentId> retrying;
    std::vector<ContentId> turned_off;
};

/// The world now follows a catalog: at start-up, and after each reload.
struct CatalogApplied {};

/// A typed direction or journey has come to its end.
struct Arrived {
    EntityId character{};
};

struct EnemySpawned {
    EntityId npc{};
    ContentId spawner;
};

struct RoomCleared {
    ContentId space;
    Room room;
    std::vector<EntityId> players; ///< All in the instance; elsewhere, those in the room or near it.
};

struct EnteredDungeon {
    EntityId character{};
    ContentId dungeon;
    bool is_new = false; ///< The instance was made for this.
};

/// What `party_of` or `inviters_of` says of a character in the world has changed, or a member has come or gone.
struct PartyChanged {
    EntityId character{};
};

/// A player has come back to a character that had stayed in the world.
struct Resumed {
    EntityId character{};
};

/// What one of a player's panels shows is new.
struct PanelChanged {
    enum class Panel : std::uint8_t { dialogue, shop, recipes, bank, bag, trade, channels, journal };

    EntityId character{};
    Panel panel{};
    EntityId npc{}; ///< Of a shop or a bank.
    ItemId bag{};
    bool unasked = false; ///< No reply has its text.

    friend auto operator<=>(const PanelChanged&, const PanelChanged&) = default;
};

struct QuestChanged {
    enum class Kind : std::uint8_t { started, counted, passed_stage, finished, abandoned };

    EntityId character{};
    ContentId quest;
    Kind kind{};
    ContentId stage;
};

struct Crafted {
    EntityId character{};
    ContentId recipe;
    std::int32_t times = 0;
};

/// It comes once for each of the two.
struct Traded {
    EntityId character{};
    EntityId partner{};
};

/// A tell, an emote or a line on a channel.
struct ChatLine {
    protocol::Channel channel{};
    std::string group;  ///< The name of a script's channel.
    EntityId speaker{}; ///< None for a script's own line.
    std::string from;
    std::string to;
    std::string text;
    bool by_staff = false;
    std::string words_of;            ///< As in Speech.
    std::vector<EntityId> listeners; ///< Of whom some may not want to hear it. Empty for `world`, which is for all.
};

/// From a script, for the webhooks.
struct Emitted {
    std::uint64_t id = 0;
    std::string name;
    JsonText data;
};

/// A character has taken its account's new name. It may be away.
struct Renamed {
    EntityId character{};
    std::string old_name;
    std::string new_name;
};

/// The character has left the world already.
struct Erased {
    EntityId character{};
    std::string name;
};

} // namespace event

using Event = boost::mp11::mp_push_back<
    event::InFrames, event::Speech, event::Notice, event::RouteFailed, event::Claimed, event::DoorWorked,
    event::Departed, event::RegionsChecked, event::CatalogApplied, event::ContentsChanged, event::Spawned,
    event::Thinks, event::Slain, event::PlayerDied, event::LoggedIn, event::PickedUp, event::EnteredRoom,
    event::ScriptTimerFired, event::ScriptFailed, LedgerEntry, event::Fights, event::Arrived, event::EnemySpawned,
    event::RoomCleared, event::EnteredDungeon, event::PartyChanged, event::ScriptLogged, event::StorageChanged,
    event::Announcement, event::CustomSent, event::LoggingOut, event::LevelGained, event::CastLanded,
    event::EffectMoment, Footfall, event::Resumed, event::PanelChanged, event::QuestChanged, event::Crafted,
    event::Traded, event::ChatLine, event::Emitted, event::Renamed, event::Erased>;

} // namespace wildkeep

// The world's state, as plain records. Each `fields` names what is saved, loaded and hashed; the rest of a record is
// worked out again at start-up. The names are the stored format: add to them freely, but rename only in a migration.
#pragma once

#include "wildkeep/core/ids.hpp"
#include "wildkeep/core/props.hpp"
#include "wildkeep/world/sector.hpp"

#include <concepts>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

namespace wildkeep {

/// A `Record`, const or not.
template <typename T, typename Record>
concept Is = std::same_as<std::remove_const_t<T>, Record>;

void fields(Is<Place> auto& place, auto&& visit) {
    visit("space", place.space);
    visit("x", place.position.x);
    visit("y", place.position.y);
    visit("level", place.level);
}

void fields(Is<Rect> auto& rect, auto&& visit) {
    visit("x1", rect.x1);
    visit("y1", rect.y1);
    visit("x2", rect.x2);
    visit("y2", rect.y2);
}

void fields(Is<Particulars> auto& particulars, auto&& visit) {
    visit("name", particulars.name);
    visit("props", particulars.props);
}

/// Some quantity of one item. Every stack is in exactly one pack, drop or container.
struct Stack {
    ItemId id{};
    ContentId item;
    std::int32_t quantity = 0;
    Particulars particulars;

    // The rest is for a container. Its loot is rolled when it is first opened, so one that nobody finds costs nothing.
    std::vector<Stack> contents;
    bool unlocked = false;
    bool has_deposits = false; ///< A player has put something in.
    std::optional<Tick> filled_at;
};

void fields(Is<Stack> auto& stack, auto&& visit) {
    visit("id", stack.id);
    visit("item", stack.item);
    visit("quantity", stack.quantity);
    visit("particulars", stack.particulars);
    visit("contents", stack.contents);
    visit("unlocked", stack.unlocked);
    visit("has_deposits", stack.has_deposits);
    visit("filled_at", stack.filled_at);
}

/// A timer that a script has set on an actor.
struct Alarm {
    ContentId script;
    std::string name;
    Tick due;
};

void fields(Is<Alarm> auto& alarm, auto&& visit) {
    visit("script", alarm.script);
    visit("name", alarm.name);
    visit("due", alarm.due);
}

/// What all entities have. `Entities` alone changes where one is.
struct Body {
    EntityId id{};
    Place place;
    Length z = 0;
    Yaw yaw{};

    EntityKind kind{};
    bool drifting = false; ///< Has a change of position or health that waits its turn to be saved.
    Vec velocity;
    SectorKey sector;
    std::uint32_t sector_slot = 0;
};

void body_fields(auto& body, auto& visit) {
    visit("id", body.id);
    visit("place", body.place);
    visit("z", body.z);
    visit("yaw", body.yaw);
}

/// A player's character or an NPC.
struct Actor : Body {
    std::int32_t health = 1;
    std::int32_t max_health = 1;
    std::int32_t level = 1;
    Tick next_strike;
    Tick hurt_at;
    std::vector<std::string> tags;
    Props props;
    std::vector<Alarm> alarms;
};

void actor_fields(auto& actor, auto& visit) {
    body_fields(actor, visit);
    visit("health", actor.health);
    visit("max_health", actor.max_health);
    visit("level", actor.level);
    visit("next_strike", actor.next_strike);
    visit("hurt_at", actor.hurt_at);
    visit("tags", actor.tags);
    visit("props", actor.props);
    visit("alarms", actor.alarms);
}

/// A once-per-character spawn that a character has taken. It lapses when a reset starts the spawn's next round.
struct Claim {
    ContentId spawn;
    std::int64_t round = 0;
};

void fields(Is<Claim> auto& claim, auto&& visit) {
    visit("spawn", claim.spawn);
    visit("round", claim.round);
}

struct Character : Actor {
    AccountId account{};
    std::string name;
    std::vector<Stack> pack; ///< Dormant stacks, whose template has gone, included.
    std::vector<Claim> claims;
    ContentId room; ///< The one that scripts last heard it was in.
};

void fields(Is<Character> auto& character, auto&& visit) {
    actor_fields(character, visit);
    visit("account", character.account);
    visit("name", character.name);
    visit("pack", character.pack);
    visit("claims", character.claims);
    visit("room", character.room);
}

struct Npc : Actor {
    ContentId mobile;
    ContentId region; ///< Empty for one that staff placed.
    Rect home;
    std::vector<ContentId> outfit; ///< Only for show: these are not items, and do not drop.
    EntityId employer{};
    std::int32_t patrol_leg = 0;

    std::optional<Tick> thinks_at; ///< Empty while it sleeps.
};

void fields(Is<Npc> auto& npc, auto&& visit) {
    actor_fields(npc, visit);
    visit("mobile", npc.mobile);
    visit("region", npc.region);
    visit("home", npc.home);
    visit("outfit", npc.outfit);
    visit("employer", npc.employer);
    visit("patrol_leg", npc.patrol_leg);
}

struct GroundDrop : Body {
    Stack stack;
    ContentId spawn;       ///< The item spawn that it belongs to, if any.
    bool personal = false; ///< Each character may take a copy once, and then no longer sees it.
    EntityId owner{};      ///< Who alone may take it until `free_at`.
    Tick free_at;
    std::optional<Tick> decays_at;
    ContentId region;       ///< The region of items that it counts for, if any.
    bool discarded = false; ///< A player dropped it, so workers leave it be.
};

void fields(Is<GroundDrop> auto& drop, auto&& visit) {
    body_fields(drop, visit);
    visit("stack", drop.stack);
    visit("spawn", drop.spawn);
    visit("personal", drop.personal);
    visit("owner", drop.owner);
    visit("free_at", drop.free_at);
    visit("decays_at", drop.decays_at);
    visit("region", drop.region);
    visit("discarded", drop.discarded);
}

/// The entity that shows a resource node. It is made from the catalog and the NodeState, and is not saved itself.
struct ResourceNode : Body {
    ContentId site;
    ContentId item;
    std::string name;
    bool spent = false;
};

struct NodeState {
    ContentId id;
    EntityId entity{};
    bool depleted = false;
    std::optional<Tick> regrows_at;
};

void fields(Is<NodeState> auto& node, auto&& visit) {
    visit("id", node.id);
    visit("entity", node.entity);
    visit("depleted", node.depleted);
    visit("regrows_at", node.regrows_at);
}

struct SpawnState {
    enum class Phase : std::uint8_t { spawned = 0, respawning = 1, consumed = 2 };

    ContentId id;
    Phase phase = Phase::spawned;
    EntityId drop{};
    Tick respawns_at;
    std::uint64_t fingerprint = 0; ///< Of the definition that `drop` was made from.
    std::int64_t round = 0;
    std::int64_t collectors = 0; ///< In this round.
};

void fields(Is<SpawnState> auto& spawn, auto&& visit) {
    visit("id", spawn.id);
    visit("phase", spawn.phase);
    visit("drop", spawn.drop);
    visit("respawns_at", spawn.respawns_at);
    visit("fingerprint", spawn.fingerprint);
    visit("round", spawn.round);
    visit("collectors", spawn.collectors);
}

struct RegionState {
    ContentId id;
    Tick spawns_at;
    bool fills_next = false; ///< Its next spawn brings it to `max`, whatever its `call`.

    std::int32_t live = 0;
    bool retrying = false; ///< Its last spawn placed nothing.
    bool surveyed = false;
    bool off = false;
};

void fields(Is<RegionState> auto& region, auto&& visit) {
    visit("id", region.id);
    visit("spawns_at", region.spawns_at);
    visit("fills_next", region.fills_next);
}

/// A door that someone has worked.
struct DoorRecord {
    ContentId id;
    DoorState state{};
    DoorState initial{}; ///< What the content said then. If it says otherwise now, the content wins.
};

void fields(Is<DoorRecord> auto& door, auto&& visit) {
    visit("id", door.id);
    visit("state", door.state);
    visit("initial", door.initial);
}

/// The counters and random streams. Each purpose has its own stream, so that a wandering deer changes nobody's loot.
struct Clockwork {
    Tick now;
    std::uint64_t next_id = 1;
    Random regions;
    Random wandering;
    Random combat;
    Random loot;
    Random scatter;
    Random scripts;

    static Clockwork seeded(std::uint64_t seed);
};

void fields(Is<Clockwork> auto& clockwork, auto&& visit) {
    visit("tick", clockwork.now);
    visit("next_id", clockwork.next_id);
    visit("regions", clockwork.regions.state);
    visit("wandering", clockwork.wandering.state);
    visit("combat", clockwork.combat.state);
    visit("loot", clockwork.loot.state);
    visit("scatter", clockwork.scatter.state);
    visit("scripts", clockwork.scripts.state);
}

/// Records as they stood at the end of one tick: all of them when loaded, the changed ones when saved.
struct Snapshot {
    Clockwork clockwork;
    std::vector<Character> characters; ///< Not loaded with the rest: each is read at login.
    std::vector<Npc> npcs;
    std::vector<GroundDrop> drops;
    std::vector<SpawnState> spawns;
    std::vector<RegionState> regions;
    std::vector<DoorRecord> doors;
    std::vector<NodeState> nodes;
    std::vector<EntityId> ended; ///< NPCs and drops that are no more.
};

} // namespace wildkeep

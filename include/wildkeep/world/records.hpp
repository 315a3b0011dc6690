// The world's state, as plain records. Each `fields` names what is saved, loaded and hashed; the rest of a record is
// worked out again at start-up. The names are the stored format: add to them freely, but rename only in a migration.
#pragma once

#include "wildkeep/catalog/sector.hpp"
#include "wildkeep/core/ids.hpp"
#include "wildkeep/core/props.hpp"
#include "wildkeep/core/sparse.hpp"
#include "wildkeep/world/play_records.hpp"

#include <concepts>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

namespace wildkeep {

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

void fields(Is<ItemProperties> auto& properties, auto&& visit) {
    visit("name", properties.name);
    visit("props", properties.props);
}

/// The part of a stack in a container that one character put there.
struct Deposit {
    EntityId by{}; ///< None if the ledger no longer knew when the database was migrated.
    std::int32_t quantity = 0;
};

void fields(Is<Deposit> auto& deposit, auto&& visit) {
    visit("by", deposit.by);
    visit("quantity", deposit.quantity);
}

/// Some quantity of one item. Every stack is in exactly one pack, storage, drop or container.
struct Stack {
    ItemId id{};
    ContentId item;
    std::int32_t quantity = 0;
    ItemProperties properties;

    // The rest is for a container. Its loot is rolled when it is first opened, so one that nobody finds costs nothing.
    std::vector<Stack> contents;
    bool unlocked = false;

    std::optional<Tick> filled_at;

    bool dormant = false;          ///< As the ledger last heard. The catalog decides whether it is.
    bool worn = false;             ///< Only ever in a character's pack.
    std::vector<Deposit> deposits; ///< Only in a container, oldest first. The rest of the stack is that one's own loot.
};

void fields(Is<Stack> auto& stack, auto&& visit) {
    visit("id", stack.id);
    visit("item", stack.item);
    visit("quantity", stack.quantity);
    visit("particulars", stack.properties);
    visit("contents", stack.contents);
    visit("unlocked", stack.unlocked);
    visit("filled_at", stack.filled_at);
    visit("dormant", stack.dormant);
    visit("worn", stack.worn);
    visit("deposits", stack.deposits);
}

/// A timer that a script has set on an actor.
struct ScriptTimer {
    ContentId script;
    std::string name; ///< Empty for a first `on_login` that is still owed.
    Tick due;
    std::int32_t failures = 0; ///< How often it has fired and failed.
};

void fields(Is<ScriptTimer> auto& timer, auto&& visit) {
    visit("script", timer.script);
    visit("name", timer.name);
    visit("due", timer.due);
    visit("failures", timer.failures);
}

/// What all entities have. `Entities` alone changes where one is.
struct Body {
    EntityId id{};
    Place place;
    Length z = 0;
    Yaw yaw{};

    Vec velocity;
    SectorKey sector;
    Body* previous_in_sector = nullptr;
    Body* next_in_sector = nullptr;
    std::uint32_t handle = 0;      ///< A small number that no other live entity has, for the wire.
    std::uint32_t change_slot = 0; ///< Where its Change is, if it has one this tick.
    EntityKind kind{};
    bool drifting = false; ///< Has a change of position or health that waits its turn to be saved.
};

void body_fields(auto& body, auto& visit) {
    visit("id", body.id);
    visit("place", body.place);
    visit("z", body.z);
    visit("yaw", body.yaw);
}

/// What scripts and staff have attached to an actor.
struct Traits {
    std::vector<std::string> tags;
    Props props;
    std::vector<ScriptTimer> script_timers;

    [[nodiscard]] bool empty() const { return tags.empty() && props.empty() && script_timers.empty(); }
};

void fields(Is<Traits> auto& traits, auto&& visit) {
    visit("tags", traits.tags);
    visit("props", traits.props);
    visit("alarms", traits.script_timers);
}

/// Passes what is inside to `use`, which may fill it in.
template <typename T>
void open_sparse(const Sparse<T>& sparse, auto use) {
    use(*sparse);
}

template <typename T>
void open_sparse(Sparse<T>& sparse, auto use) {
    use(sparse.edit());
    if (sparse->empty()) {
        sparse.reset();
    }
}

/// A player's character or an NPC.
struct Actor : Body {
    std::int32_t health = 1;
    std::int32_t max_health = 1;
    std::int32_t level = 1;
    Tick next_strike;
    Tick hurt_at;
    Sparse<Traits> traits;
    Sparse<Condition> condition;
};

void actor_fields(auto& actor, auto& visit) {
    body_fields(actor, visit);
    visit("health", actor.health);
    visit("max_health", actor.max_health);
    visit("level", actor.level);
    visit("next_strike", actor.next_strike);
    visit("hurt_at", actor.hurt_at);
    open_sparse(actor.traits, [&](auto& traits) { fields(traits, visit); });
    visit("condition", actor.condition);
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

struct Cooldown {
    ContentId ability;
    Tick ready_at;
};

void fields(Is<Cooldown> auto& cooldown, auto&& visit) {
    visit("ability", cooldown.ability);
    visit("ready_at", cooldown.ready_at);
}

/// A private list of stacks that a character has beside its pack.
struct Storage {
    std::string name;
    std::vector<Stack> stacks;
};

void fields(Is<Storage> auto& storage, auto&& visit) {
    visit("name", storage.name);
    visit("stacks", storage.stacks);
}

struct Character : Actor {
    AccountId account{};
    std::string name;
    std::vector<Stack> pack; ///< Dormant stacks, whose template has gone, included.
    std::vector<Claim> claims;
    ContentId room; ///< The one that scripts last heard it was in.
    bool muted = false;
    bool frozen = false;
    std::vector<Cooldown> cooldowns;
    std::vector<Storage> storages;    ///< None is empty.
    std::vector<std::string> ignored; ///< Players' names, in lower case.
    Sparse<Progress> progress;
    Sparse<Journal> journal;
    Sparse<std::vector<Sale>> sales; ///< Oldest first. Their stacks are in the storage `sold_lately`.
    Sparse<Subscriptions> channels;

    /// False for one that was made to hold a grant. It gets its health when it first enters the world.
    [[nodiscard]] bool has_entered() const { return max_health > 0; }
};

void fields(Is<Character> auto& character, auto&& visit) {
    actor_fields(character, visit);
    visit("account", character.account);
    visit("name", character.name);
    visit("pack", character.pack);
    visit("claims", character.claims);
    visit("room", character.room);
    visit("muted", character.muted);
    visit("frozen", character.frozen);
    visit("cooldowns", character.cooldowns);
    visit("storages", character.storages);
    visit("ignored", character.ignored);
    visit("progress", character.progress);
    visit("journal", character.journal);
    visit("sales", character.sales);
    visit("channels", character.channels);
}

/// What sets an NPC of an encounter or of the wilderness apart from the others of its template.
struct SpawnOrigin {
    ContentId tier;
    ContentId archetype;
    ContentId spawner;
    std::uint64_t wild_site = 0;

    [[nodiscard]] bool empty() const { return !tier && !archetype && !spawner && wild_site == 0; }
};

void fields(Is<SpawnOrigin> auto& origin, auto&& visit) {
    visit("tier", origin.tier);
    visit("archetype", origin.archetype);
    visit("spawner", origin.spawner);
    visit("wild_site", origin.wild_site);
}

struct Npc : Actor {
    ContentId mobile;
    ContentId region; ///< Empty for one that staff placed.
    Rect home;
    Sparse<std::vector<ContentId>> outfit; ///< Only for show: these are not items, and do not drop.
    Sparse<SpawnOrigin> origin;
    EntityId employer{};
    std::int32_t patrol_leg = 0;

    std::optional<Tick> thinks_at; ///< Empty while it sleeps.
};

void fields(Is<Npc> auto& npc, auto&& visit) {
    actor_fields(npc, visit);
    visit("mobile", npc.mobile);
    visit("region", npc.region);
    visit("home", npc.home);
    open_sparse(npc.outfit, [&](auto& outfit) { visit("outfit", outfit); });
    open_sparse(npc.origin, [&](auto& origin) { visit("standing", origin); });
    visit("employer", npc.employer);
    visit("patrol_leg", npc.patrol_leg);
}

struct GroundDrop : Body {
    Stack stack;
    ContentId spawn;                   ///< The item spawn that it belongs to, if any.
    bool personal = false;             ///< Each character may take a copy once, and then no longer sees it.
    EntityId owner{};                  ///< Who alone may take it until `free_at`, with those in `shared_with`.
    std::vector<EntityId> shared_with; ///< The rest of the owner's party when it fell.
    Tick free_at;
    std::optional<Tick> decays_at;
    ContentId region;       ///< The region of items that it counts for, if any.
    bool discarded = false; ///< A player dropped it, so workers leave it be.
    EntityId dropped_by{};
    bool undelivered = false; ///< It lies nowhere, and is on its way to the lost and found of `owner`, who is away.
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
    visit("dropped_by", drop.dropped_by);
    visit("shared_with", drop.shared_with);
    visit("undelivered", drop.undelivered);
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

/// A place of a wilderness that may hold a resource node or an NPC. catalog/wild_sites.hpp numbers them.
struct WildSite {
    ContentId space;
    std::uint64_t number = 0;

    friend bool operator==(const WildSite&, const WildSite&) = default;
    friend std::strong_ordering operator<=>(const WildSite& left, const WildSite& right) {
        return left.number != right.number ? left.number <=> right.number : left.space <=> right.space;
    }
};

/// A site that players have emptied. It is kept only until it has grown back.
struct DepletedSite {
    WildSite id;
    Tick regrows_at;
};

void fields(Is<DepletedSite> auto& depleted_site, auto&& visit) {
    visit("space", depleted_site.id.space);
    visit("site", depleted_site.id.number);
    visit("heals_at", depleted_site.regrows_at);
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

enum class Weather : std::uint8_t;

/// Weather that staff have set over a whole map.
struct WeatherSpell {
    ContentId space;
    Weather weather{};
    std::optional<Tick> until;
};

void fields(Is<WeatherSpell> auto& spell, auto&& visit) {
    visit("space", spell.space);
    visit("weather", spell.weather);
    visit("until", spell.until);
}

/// The date at one tick, and the pace that it has kept since.
struct CalendarState {
    Tick since;
    std::int64_t seconds = 0;
    std::int64_t day_ticks = 0;
    std::int32_t season_days = 0; ///< 0 until the calendar has begun.
    std::vector<WeatherSpell> spells;
};

void fields(Is<CalendarState> auto& calendar, auto&& visit) {
    visit("since", calendar.since);
    visit("seconds", calendar.seconds);
    visit("day_ticks", calendar.day_ticks);
    visit("season_days", calendar.season_days);
    visit("spells", calendar.spells);
}

/// What the host last said of the real time, which has gone on with the ticks since. It is not saved.
struct RealTime {
    Tick as_of;
    std::int64_t seconds = 0;    ///< Unix.
    std::int64_t utc_offset = 0; ///< Of the world's time zone.

    [[nodiscard]] std::int64_t at(Tick tick) const { return seconds + (tick - as_of).count() / ticks_per_second; }
};

struct Clock {
    Tick now;
    CalendarState calendar;
    RealTime real;
};

/// Entities, items and parties take their ids from this one counter.
struct IdAllocator {
    std::uint64_t next = 1;
};

/// Each purpose has its own stream, so that a wandering deer changes nobody's loot.
struct RandomStreams {
    Random regions;
    Random wandering;
    Random combat;
    Random loot;
    Random scatter;
    Random scripts;
    Random encounters;
};

/// What a world has only one of, saved as one row.
struct Globals {
    Clock clock;
    IdAllocator ids;
    RandomStreams random;

    static Globals seeded(std::uint64_t seed);
};

void fields(Is<Globals> auto& globals, auto&& visit) {
    visit("tick", globals.clock.now);
    visit("next_id", globals.ids.next);
    visit("regions", globals.random.regions.state);
    visit("wandering", globals.random.wandering.state);
    visit("combat", globals.random.combat.state);
    visit("loot", globals.random.loot.state);
    visit("scatter", globals.random.scatter.state);
    visit("scripts", globals.random.scripts.state);
    visit("encounters", globals.random.encounters.state);
    visit("calendar", globals.clock.calendar);
}

} // namespace wildkeep

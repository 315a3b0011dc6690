// Encounters, the spawners that draw on them, and the buildings that each party gets a copy of.
#pragma once

#include "wildkeep/catalog/definitions.hpp"
#include "wildkeep/catalog/spaces.hpp"
#include "wildkeep/core/random.hpp"
#include "wildkeep/core/tags.hpp"

namespace wildkeep {

struct EncounterEntry {
    ContentId mobile;
    std::int32_t weight = 1;
    ContentId tier;      ///< Empty for the mobile's own.
    ContentId archetype; ///< Likewise.
    std::int32_t level_offset = 0;
    std::vector<std::string> tags; ///< The mobile's and the entry's own.
};

struct Encounter {
    ContentId id;
    std::vector<EncounterEntry> enemies; ///< Never empty.
};

struct EnemyChoice {
    const EncounterEntry* entry = nullptr;
    bool unfiltered = false; ///< Nothing matched the filter.
};

/// By weight, among the entries that match, or among all if none does.
EnemyChoice choose_enemy(const Encounter& encounter, const TagQuery& filter, Random& random);

/// What holds throughout a segment, a building or one run of a dungeon.
struct AreaContext {
    std::int32_t level = 0; ///< Zero: each mobile has its own.
    ContentId encounter;
};

/// Sets a waiting spawner off. Staff and scripts can do so whatever its kind.
struct Trigger {
    enum class Kind : std::uint8_t { load, call, enter, cleared, defeated };

    Kind kind = Kind::load;
    ContentId subject;        ///< The room or the spawner, as written.
    ContentId encounter_room; ///< The one that is to be cleared, or that has the spawner.
    Rect area;                ///< To be entered.
    std::int32_t level = 0;
};

struct Spawner {
    ContentId id;        ///< As written, with no building's prefix.
    ContentId full_id;   ///< Unique in the world.
    ContentId encounter; ///< Its own or its room type's; empty for the area's.
    TagQuery filter;
    Range count;
    std::vector<Place> points; ///< With no space. Never empty.
    Trigger trigger;
    Ticks respawn{}; ///< Zero: once beaten, it stays so.
};

/// What clearing a room does.
struct Reward {
    std::vector<ContentId> doors;
    bool relock = false; ///< The doors go back to how they began when the room's enemies return.
    ContentId chest;
    Place chest_place; ///< With no space.
    std::string message;
};

/// A room with its spawners, or one spawner that belongs to no room. Their state is saved as one record.
struct EncounterRoom {
    ContentId id;
    ContentId space;
    std::optional<Room> room;
    AreaContext context;
    std::vector<Spawner> spawners;
    Reward reward;
    std::vector<ContentId> dependents; ///< The encounter rooms that have a trigger on this one.
};

/// What one map or building has of all this.
struct SpaceEncounters {
    struct Area {
        Rect cells;
        std::int32_t level = 0;
    };

    ContentId id;
    std::vector<ContentId> encounter_rooms;
    std::vector<Trigger> tripwires; ///< Those of the kind `enter`, each with the encounter room that it wakes.
    std::vector<Area> areas;
};

/// A building that is `instanced`. The catalog's own space for it is only the pattern: nobody is ever in that.
struct Dungeon {
    enum class Wake : std::uint8_t { entrance, door, start };

    ContentId id;
    AreaContext context;
    Wake wake = Wake::entrance;
    Place door; ///< Where someone arrives who can no longer be inside.
    std::vector<ContentId> item_spawns;
};

struct DungeonRules {
    std::int32_t max_instances = 1000;
    Ticks linger = std::chrono::minutes{10};
    std::int32_t party_size = 5;
    std::int32_t spawns_per_tick = 20;
};

struct DungeonDefinitions {
    DungeonRules rules;
    Definitions<Encounter> encounters;
    Definitions<EncounterRoom> encounter_rooms;
    Definitions<SpaceEncounters> by_space;
    Definitions<Dungeon> instanced;
};

/// An instance's id is its dungeon's, "#" and a number. Gives the first part, or nothing for text of another form.
std::string_view dungeon_part(std::string_view space);

} // namespace wildkeep

// What is known of dungeons beside their saved records, and questions about them.
#pragma once

#include "wildkeep/world/world.hpp"

namespace wildkeep {

/// Since start-up, over all instances.
struct SpawnTally {
    std::int64_t triggered = 0;
    std::int64_t unfiltered = 0;
    std::int64_t failed = 0;                   ///< The mobile could stand nowhere near its point.
    std::map<ContentId, std::int64_t> spawned; ///< By mobile.
};

/// An encounter room in one space, or with no encounter room the instance itself.
struct EncounterSite {
    ContentId space;
    ContentId encounter_room;

    friend auto operator<=>(const EncounterSite&, const EncounterSite&) = default;
};

struct Dungeons {
    std::set<std::pair<Tick, EncounterSite>> agenda; ///< What to look at, and when. Nothing else costs a tick anything.
    std::deque<EncounterSite> owing;                 ///< Waiting for their share of a tick's spawns.
    std::map<ContentId, SpawnTally> tallies;         ///< By a spawner's full id.
    std::int64_t capped_ticks = 0;                   ///< Those that left a spawn for later.
};

const Instance* find_instance(const World& world, ContentId space);

/// The catalog's space that `space` is, or is or was a copy of. It does not follow renames.
ContentId original_space(const Catalog& catalog, ContentId space);

/// Zero where the content gives none.
std::int32_t area_level(const World& world, const Place& place);

/// Null if the space has no such encounter room.
const EncounterRoomState* find_encounter_room_state(const World& world, const EncounterSite& site);

/// The one that the character would enter now; null if a new one would be made.
const Instance* instance_for(const World& world, EntityId character, ContentId dungeon);

/// Makes the instance's space from its dungeon's, whose grid it shares.
void lay_out_instance(World& world, const Instance& instance);

/// For every instance of a recording's starting state. False if one has no dungeon, or an entity has no space.
bool restore_instance_spaces(World& world);

} // namespace wildkeep

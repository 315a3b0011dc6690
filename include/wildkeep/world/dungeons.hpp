// The state of spawners, dungeon instances and parties, and questions about it.
#pragma once

#include "wildkeep/world/world.hpp"

namespace wildkeep {

/// From the same counter as the ids of entities.
enum class PartyId : std::uint64_t { none = 0 };

struct SpawnerState {
    enum class Phase : std::uint8_t { waiting = 0, active = 1, beaten = 2 };

    ContentId id;
    Phase phase = Phase::waiting;
    std::vector<std::int32_t> owed; ///< The spawn points that are still to get an enemy.
    std::vector<EntityId> members;
    Tick beaten_at;
};

void fields(Is<SpawnerState> auto& spawner, auto&& visit) {
    visit("id", spawner.id);
    visit("phase", spawner.phase);
    visit("owed", spawner.owed);
    visit("members", spawner.members);
    visit("beaten_at", spawner.beaten_at);
}

struct EncounterRoomState {
    ContentId id;
    std::vector<SpawnerState> spawners; ///< In the order of the definition's.
    bool cleared = false;
    EntityId chest{};
};

void fields(Is<EncounterRoomState> auto& encounter_room, auto&& visit) {
    visit("id", encounter_room.id);
    visit("spawners", encounter_room.spawners);
    visit("cleared", encounter_room.cleared);
    visit("chest", encounter_room.chest);
}

/// One who has been in another's instance.
struct InstanceGuest {
    EntityId character{};
    Tick seen_at; ///< When it last came or went.
};

void fields(Is<InstanceGuest> auto& guest, auto&& visit) {
    visit("character", guest.character);
    visit("seen_at", guest.seen_at);
}

/// One copy of a dungeon. Its doors, rooms and spawns keep the dungeon's ids, so it interns none but its own.
struct Instance {
    ContentId id; ///< Of its space.
    ContentId dungeon;
    EntityId player{}; ///< Its owner, who never changes.
    PartyId party{};   ///< The owner's party, while this is the one that its members enter.
    std::int32_t level = 0;
    ContentId encounter;
    std::optional<Tick> empty_since;
    std::vector<DoorRecord> doors;
    std::vector<SpawnState> spawns;
    std::vector<EncounterRoomState> encounter_rooms;
    std::vector<InstanceGuest> guests;
    Tick entered_at;         ///< When it last ceased to be empty.
    std::int64_t played = 0; ///< The ticks for which it has had players, up to `empty_since`.

    std::set<EntityId> visitors;
    Tick left_at; ///< When a player last left it or logged out.
};

void fields(Is<Instance> auto& instance, auto&& visit) {
    visit("id", instance.id);
    visit("dungeon", instance.dungeon);
    visit("player", instance.player);
    visit("party", instance.party);
    visit("level", instance.level);
    visit("encounter", instance.encounter);
    visit("empty_since", instance.empty_since);
    visit("doors", instance.doors);
    visit("spawns", instance.spawns);
    visit("lairs", instance.encounter_rooms);
    visit("guests", instance.guests);
    visit("entered_at", instance.entered_at);
    visit("played", instance.played);
}

struct PartyMember {
    EntityId character{};
    std::string name;
};

void fields(Is<PartyMember> auto& member, auto&& visit) {
    visit("character", member.character);
    visit("name", member.name);
}

struct Party {
    PartyId id{};
    std::vector<PartyMember> members; ///< Two or more, in the world or not. The first leads.
    std::optional<Tick> lapses_at;    ///< Set while none of them is in the world.
};

void fields(Is<Party> auto& party, auto&& visit) {
    visit("id", party.id);
    visit("members", party.members);
    visit("lapses_at", party.lapses_at);
}

struct Invitation {
    EntityId from{};
    Tick lapses_at; ///< Its sender cannot ask again before this, whatever the answer.
    bool stands = true;
};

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
    std::map<ContentId, EncounterRoomState> encounter_rooms; ///< Those outside instances.
    std::map<ContentId, Instance> instances;
    std::map<ContentId, Instance>
        evicted; ///< How far those got that closed to make room. Each owner is among the guests.
    std::map<PartyId, Party> parties;

    // The rest is not saved.
    std::map<EntityId, PartyId> memberships;
    std::map<EntityId, std::vector<Invitation>> invitations; ///< By who is invited; the newest last.
    std::set<std::pair<Tick, PartyId>> lapses;
    std::set<std::pair<Tick, EncounterSite>> agenda; ///< What to look at, and when. Nothing else costs a tick anything.
    std::deque<EncounterSite> owing;                 ///< Waiting for their share of a tick's spawns.
    std::map<ContentId, SpawnTally> tallies;         ///< By a spawner's full id.
    std::int64_t capped_ticks = 0;                   ///< Those that left a spawn for later.
};

/// The part of a Snapshot.
struct DungeonRecords {
    std::vector<EncounterRoomState> encounter_rooms;
    std::vector<Instance> instances;
    std::vector<Instance> evicted;
    std::vector<Party> parties;

    std::vector<ContentId> ended_encounter_rooms;
    std::vector<ContentId> ended_instances;
    std::vector<ContentId> ended_evicted;
    std::vector<PartyId> ended_parties;
};

const Instance* find_instance(const World& world, ContentId space);

/// The catalog's space that `space` is, or is or was a copy of. It does not follow renames.
ContentId original_space(const Catalog& catalog, ContentId space);

/// Zero where the content gives none.
std::int32_t area_level(const World& world, const Place& place);

/// Null if the space has no such encounter room.
const EncounterRoomState* find_encounter_room_state(const World& world, const EncounterSite& site);

const Party* party_of(const World& world, EntityId character);

/// False for a character with no party, even with itself.
bool same_party(const World& world, EntityId one, EntityId other);

/// The characters in the world whose invitations to this one still stand, the newest last.
std::vector<const Character*> inviters_of(const World& world, EntityId character);

/// The one that the character would enter now; null if a new one would be made.
const Instance* instance_for(const World& world, EntityId character, ContentId dungeon);

/// Makes the instance's space from its dungeon's, whose grid it shares.
void lay_out_instance(World& world, const Instance& instance);

/// For every instance of a recording's starting state. False if one has no dungeon, or an entity has no space.
bool restore_instance_spaces(World& world);

/// What has changed since the last call.
DungeonRecords take_unsaved_dungeons(World& world);

std::uint64_t dungeons_hash(const World& world);

} // namespace wildkeep

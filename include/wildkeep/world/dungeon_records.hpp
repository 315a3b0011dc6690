// The saved state of encounter rooms, dungeon instances and parties.
#pragma once

#include "wildkeep/world/records.hpp"

#include <set>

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

void fields(Is<EncounterRoomState> auto& room, auto&& visit) {
    visit("id", room.id);
    visit("spawners", room.spawners);
    visit("cleared", room.cleared);
    visit("chest", room.chest);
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

} // namespace wildkeep

// Encounter rooms' saved state, brought into line with a catalog.
#include "sim/actors/actors.hpp"
#include "sim/doors/doors.hpp"
#include "sim/dungeon_state/dungeon_state.hpp"
#include "sim/dungeons/encounter_rooms.hpp"

#include <algorithm>

namespace wildkeep::sim {

namespace {

/// An encounter room in a segment has the segment's id, "/" and its room's.
ContentId follow_segment_encounter_room(const Catalog& catalog, ContentId id) {
    const std::string_view text = id.text();
    for (std::size_t joint = text.find('/'); joint != std::string_view::npos; joint = text.find('/', joint + 1)) {
        const ContentId room = catalog.renames.rooms.follow(ContentId::find(text.substr(joint + 1)));
        const ContentId moved = ContentId::find(fmt::format("{}{}", text.substr(0, joint + 1), room));
        if (catalog.dungeons->encounter_rooms.find(moved) != nullptr) {
            return moved;
        }
    }
    return id;
}

/// An encounter room in a building has its room's id, or the building's and a spawner's.
ContentId follow_encounter_room(const Catalog& catalog, ContentId id) {
    if (catalog.dungeons->encounter_rooms.find(id) != nullptr) {
        return id;
    }
    const std::size_t joint = id.text().find("::");
    if (joint == std::string_view::npos) {
        return follow_segment_encounter_room(catalog, id);
    }
    if (catalog.renames.rooms.contains(id)) {
        return catalog.renames.rooms.follow(id);
    }
    const ContentId building = catalog.renames.spaces.follow(ContentId::find(id.text().substr(0, joint)));
    const ContentId moved = ContentId::find(fmt::format("{}{}", building, id.text().substr(joint)));
    return moved ? moved : id;
}

void end_enemy(World& world, EntityId id) {
    if (const auto* npc = world.entities.find<Npc>(id)) {
        if (npc->employer == EntityId::none) {
            remove_npc(world, *npc);
        }
    } else if (const auto dormant = world.dormant_npcs.find(id);
               dormant != world.dormant_npcs.end() && dormant->second.employer == EntityId::none) {
        world.dormant_npcs.erase(dormant);
        world.unsaved.entities.insert(id);
    }
}

void end_enemies(World& world, std::span<const SpawnerState> spawners) {
    for (const SpawnerState& spawner : spawners) {
        for (const EntityId id : spawner.members) {
            end_enemy(world, id);
        }
    }
}

/// Whether its spawner has been moved away from it. It may have spawned as far from its point as there is footing.
bool is_left_behind(const Npc& npc, ContentId space, const Spawner& spawner) {
    constexpr std::int32_t slack = 16;
    const Rect near{npc.home.x1 - slack, npc.home.y1 - slack, npc.home.x2 + slack, npc.home.y2 + slack};
    const auto is_near = [&](const Place& point) { return near.contains(point.cell().x, point.cell().y); };
    return npc.place.space != space || std::ranges::none_of(spawner.points, is_near);
}

/// An enemy whose mobile, footing or spawn points have gone is owed again, so that an edit neither clears a room nor
/// keeps it shut.
bool fit_members(World& world, const EncounterSite& site, const Spawner& spawner, SpawnerState& state) {
    std::int32_t point = -1;
    const auto is_replaced = [&](EntityId id) {
        ++point;
        auto* live = world.entities.find<Npc>(id);
        if (live != nullptr && live->origin->spawner != site.encounter_room) {
            live->origin.edit().spawner = site.encounter_room;
            world.save(*live);
        }
        const auto dormant = world.dormant_npcs.find(id);
        const Npc* npc = dormant != world.dormant_npcs.end() ? &dormant->second : live;
        if (npc == nullptr || npc->employer != EntityId::none ||
            (npc == live && !is_left_behind(*npc, site.space, spawner))) {
            return false;
        }
        end_enemy(world, id);
        state.owed.push_back(point);
        return true;
    };
    return std::erase_if(state.members, is_replaced) > 0;
}

/// A door that a room has gained since it was cleared would otherwise stay locked for good.
void open_new_doors(World& world, ContentId space, const Reward& reward) {
    const Instance* instance = find_instance(world, space);
    const std::vector<Door>& doors = world.definition(space).doors;
    for (const ContentId id : reward.doors) {
        const bool worked = instance != nullptr ? std::ranges::count(instance->doors, id, &DoorRecord::id) > 0
                                                : world.tables.doors.contains(id);
        if (const auto door = std::ranges::find(doors, id, &Door::id); !worked && door != doors.end()) {
            set_door(world, space, static_cast<std::size_t>(door - doors.begin()), DoorState::open);
        }
    }
}

/// Returns whether the state changed.
bool fit_encounter_room(World& world, const EncounterSite& site, const EncounterRoom& room, EncounterRoomState& state) {
    bool changed = std::exchange(state.id, room.id) != room.id;
    if (!std::ranges::equal(state.spawners, room.spawners, {}, &SpawnerState::id, &Spawner::id)) {
        std::vector<SpawnerState> old = std::exchange(state.spawners, {});
        state.spawners.reserve(room.spawners.size());
        for (const Spawner& spawner : room.spawners) {
            const auto kept = std::ranges::find(old, spawner.id, &SpawnerState::id);
            state.spawners.push_back(kept != old.end() ? std::exchange(*kept, {}) : SpawnerState{.id = spawner.id});
        }
        end_enemies(world, old);
        changed = true;
    }
    for (std::size_t i = 0; i < state.spawners.size(); ++i) {
        changed = fit_members(world, site, room.spawners[i], state.spawners[i]) || changed;
        if (!state.spawners[i].owed.empty()) {
            world.undo.keep_size(world.dungeons->owing);
            world.dungeons->owing.push_back(site);
        }
    }
    if (state.cleared && std::ranges::all_of(state.spawners, [](const SpawnerState& spawner) {
            return spawner.phase == SpawnerState::Phase::beaten;
        })) {
        open_new_doors(world, site.space, room.reward);
    }
    schedule_encounter_room(world, site);
    return changed;
}

} // namespace

void fit_encounter_rooms(World& world, Instance& instance) {
    const DungeonDefinitions& dungeons = *world.catalog->dungeons;
    const SpaceEncounters* in_space = dungeons.by_space.find(instance.dungeon);
    std::vector<EncounterRoomState> old = std::exchange(instance.encounter_rooms, {});
    bool changed = false;
    for (const ContentId id :
         in_space != nullptr ? std::span{in_space->encounter_rooms} : std::span<const ContentId>{}) {
        const auto kept = std::ranges::find_if(old, [&](const EncounterRoomState& state) {
            return state.id && follow_encounter_room(*world.catalog, state.id) == id;
        });
        EncounterRoomState& state =
            instance.encounter_rooms.emplace_back(kept != old.end() ? std::exchange(*kept, {}) : EncounterRoomState{});
        changed = fit_encounter_room(world, {instance.id, id}, *dungeons.encounter_rooms.find(id), state) || changed;
    }
    for (const EncounterRoomState& gone : old) {
        end_enemies(world, gone.spawners);
        changed = changed || static_cast<bool>(gone.id);
    }
    if (changed) {
        world.tables.instances.save(instance.id);
    }
}

void fit_shared_encounter_rooms(World& world) {
    const DungeonDefinitions& dungeons = *world.catalog->dungeons;
    std::map<ContentId, EncounterRoomState>& states = world.tables.encounter_rooms;
    const auto is_shared = [&](const EncounterRoom* room) {
        return room != nullptr && dungeons.instanced.find(room->space) == nullptr;
    };
    for (auto& [id, state] : std::exchange(states, {})) {
        const ContentId present = follow_encounter_room(*world.catalog, id);
        const bool kept = is_shared(dungeons.encounter_rooms.find(present)) && !states.contains(present);
        if (!kept || present != id) {
            world.tables.encounter_rooms.save(id);
        }
        if (kept) {
            states.emplace(present, std::move(state));
        } else {
            end_enemies(world, state.spawners);
        }
    }
    for (const EncounterRoom& room : dungeons.encounter_rooms) {
        if (is_shared(&room) && fit_encounter_room(world, {room.space, room.id}, room, states[room.id])) {
            world.tables.encounter_rooms.save(room.id);
        }
    }
}

} // namespace wildkeep::sim

#include "sim/dungeons/progress.hpp"

#include "sim/dungeon_state/dungeon_state.hpp"
#include "wildkeep/catalog/dungeons.hpp"
#include "wildkeep/world/parties.hpp"
#include "wildkeep/world/storages.hpp"

#include <algorithm>
#include <functional>
#include <ranges>

namespace wildkeep::sim {

namespace {

bool is_of_dungeon(const World& world, const Instance& instance, ContentId dungeon) {
    return world.catalog->renames.spaces.follow(instance.dungeon) == dungeon;
}

/// The latest first.
std::vector<const Instance*> lately_visited(const World& world, EntityId character, ContentId dungeon) {
    const auto is_companion = [&](EntityId other) { return other == character || same_party(world, character, other); };
    std::multimap<Tick, const Instance*, std::greater<>> visits;
    using Instances = const std::map<ContentId, Instance>*;
    for (const Instances instances : {Instances{&world.tables.instances}, Instances{&world.tables.evicted}}) {
        for (const auto& [id, instance] : *instances) {
            for (const InstanceGuest& guest : instance.guests) {
                if (guest.seen_at > long_ago(world) && is_companion(guest.character) &&
                    is_of_dungeon(world, instance, dungeon)) {
                    visits.emplace(guest.seen_at, &instance);
                }
            }
        }
    }
    const auto visited = visits | std::views::values;
    return {visited.begin(), visited.end()};
}

/// Adds `state` to the list, or has `merge` fold it into the one there that has its id.
template <typename State>
void merge_into(std::vector<State>& states, State state, auto merge) {
    const auto same = std::ranges::find(states, state.id, &State::id);
    same == states.end() ? states.push_back(std::move(state)) : merge(*same, std::move(state));
}

bool is_unopened(const World& world, EntityId container) {
    const auto* drop = world.entities.find<GroundDrop>(container);
    return drop != nullptr && !has_been_used(drop->stack);
}

/// Its living enemies are owed again, and the dead are not.
SpawnerState without_members(const World& world, SpawnerState spawner) {
    for (const EntityId id : std::exchange(spawner.members, {})) {
        if (world.entities.find(id) != nullptr) {
            spawner.owed.push_back(static_cast<std::int32_t>(spawner.owed.size()));
        }
    }
    return spawner;
}

void merge_spawner(SpawnerState& kept, SpawnerState other) {
    const auto progress = [](const SpawnerState& state) {
        return std::tuple{state.phase, -std::ssize(state.owed), state.beaten_at};
    };
    if (progress(other) > progress(kept)) {
        kept = std::move(other);
    }
}

void merge_encounter_room(EncounterRoomState& kept, EncounterRoomState other) {
    kept.cleared = kept.cleared || other.cleared;
    for (SpawnerState& spawner : other.spawners) {
        merge_into(kept.spawners, std::move(spawner), merge_spawner);
    }
}

void merge_spawn(SpawnState& kept, const SpawnState& other) {
    if (std::pair{other.phase, other.respawns_at} > std::pair{kept.phase, kept.respawns_at}) {
        kept = other;
    }
}

/// What has been beaten, taken or opened in one instance is so in the other too. What is still there is made anew, but
/// for the rooms' chests.
void add_progress(const World& world, const Instance& from, Instance& to) {
    for (const DoorRecord& door : from.doors) {
        merge_into(to.doors, door, [](DoorRecord& /*latest*/, const DoorRecord& /*older*/) {});
    }
    for (SpawnState state : from.spawns) {
        const auto* drop = world.entities.find<GroundDrop>(std::exchange(state.drop, EntityId::none));
        if (drop != nullptr && has_been_used(drop->stack)) {
            state.phase = SpawnState::Phase::consumed;
        }
        merge_into(to.spawns, state, merge_spawn);
    }
    for (EncounterRoomState room : from.encounter_rooms) {
        room.chest = EntityId::none;
        for (SpawnerState& spawner : room.spawners) {
            spawner = without_members(world, std::move(spawner));
        }
        merge_into(to.encounter_rooms, std::move(room), merge_encounter_room);
    }
}

/// Has the rooms of `to` name those chests of `from` that are still to be had.
void name_chests(const Instance& from, Instance& to, auto is_to_be_had) {
    for (const EncounterRoomState& room : from.encounter_rooms) {
        if (is_to_be_had(room.chest)) {
            std::ranges::find(to.encounter_rooms, room.id, &EncounterRoomState::id)->chest = room.chest;
        }
    }
}

void forget_progress_if(World& world, auto is_spent) {
    std::erase_if(world.tables.evicted, [&](const auto& entry) {
        const bool goes = is_spent(entry.second);
        if (goes) {
            world.tables.evicted.save(entry.first);
        }
        return goes;
    });
}

} // namespace

void resume_progress(const World& world, Instance& instance) {
    const std::vector<const Instance*> visited = lately_visited(world, instance.player, instance.dungeon);
    for (const Instance* run : visited) {
        add_progress(world, *run, instance);
    }
    if (!visited.empty()) {
        instance.level = visited.front()->level;
        instance.encounter = visited.front()->encounter;
    }
    // A room's chest is given once, so it goes to the owner and to no guest.
    if (const auto own = std::ranges::find(visited, instance.player, &Instance::player); own != visited.end()) {
        name_chests(**own, instance, [](EntityId chest) { return chest != EntityId::none; });
    }
}

void keep_progress(World& world, const Instance& instance) {
    Instance kept{.id = instance.id,
                  .dungeon = instance.dungeon,
                  .player = instance.player,
                  .level = instance.level,
                  .encounter = instance.encounter,
                  .guests = instance.guests};
    kept.guests.push_back({instance.player, *instance.empty_since});
    add_progress(world, instance, kept);
    name_chests(instance, kept, [&](EntityId chest) { return is_unopened(world, chest); });
    // This run went on from its owner's last, so it takes that one's place and its guests.
    forget_progress_if(world, [&](const Instance& older) {
        if (older.player != kept.player || !is_of_dungeon(world, older, kept.dungeon)) {
            return false;
        }
        for (const InstanceGuest& guest : older.guests) {
            if (guest.seen_at > long_ago(world) &&
                std::ranges::count(kept.guests, guest.character, &InstanceGuest::character) == 0) {
                kept.guests.push_back(guest);
            }
        }
        return true;
    });
    world.tables.evicted.save(instance.id);
    world.tables.evicted.emplace(instance.id, std::move(kept));
}

void forget_old_progress(World& world) {
    if (constexpr Ticks interval = std::chrono::seconds{10}; tick_number(world.now()) % interval.count() == 0) {
        forget_progress_if(world, [&](const Instance& run) {
            return std::ranges::max(run.guests, {}, &InstanceGuest::seen_at).seen_at <= long_ago(world);
        });
    }
}

} // namespace wildkeep::sim

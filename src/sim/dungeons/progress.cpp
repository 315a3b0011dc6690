#include "sim/dungeons/progress.hpp"

#include "wildkeep/catalog/dungeons.hpp"
#include "wildkeep/world/storages.hpp"

#include <algorithm>

namespace wildkeep::sim {

namespace {

/// A visit that ended by then no longer counts.
Tick long_ago(const World& world) {
    return world.now() - world.catalog->dungeons->rules.linger;
}

bool is_of_dungeon(const World& world, const Instance& instance, ContentId dungeon) {
    return world.catalog->renames.spaces.follow(instance.dungeon) == dungeon;
}

const Instance* lately_visited(const World& world, EntityId character, ContentId dungeon) {
    const Instance* latest = nullptr;
    Tick seen_at = long_ago(world);
    const Party* party = party_of(world, character);
    const auto is_companion = [&](EntityId other) {
        return other == character ||
               (party != nullptr && std::ranges::count(party->members, other, &PartyMember::character) > 0);
    };
    for (const auto* instances : {&world.delving->instances, &world.delving->evicted}) {
        for (const auto& [id, instance] : *instances) {
            for (const InstanceGuest& guest : instance.guests) {
                if (guest.seen_at > seen_at && is_companion(guest.character) &&
                    is_of_dungeon(world, instance, dungeon)) {
                    latest = &instance;
                    seen_at = guest.seen_at;
                }
            }
        }
    }
    return latest;
}

/// What has been beaten, taken or opened in one instance is so in the other too. What is still there is made anew.
void copy_progress(const World& world, const Instance& from, Instance& to) {
    to.level = from.level;
    to.encounter = from.encounter;
    to.doors = from.doors;
    for (SpawnState state : from.spawns) {
        const auto* drop = world.entities.find<GroundDrop>(std::exchange(state.drop, EntityId::none));
        if (drop != nullptr && has_been_used(drop->stack)) {
            state.phase = SpawnState::Phase::consumed;
        }
        to.spawns.push_back(state);
    }
    for (LairState lair : from.lairs) {
        lair.chest = EntityId::none;
        for (SpawnerState& spawner : lair.spawners) {
            spawner = spawner.phase == SpawnerState::Phase::beaten ? spawner : SpawnerState{.id = spawner.id};
        }
        to.lairs.push_back(std::move(lair));
    }
}

void forget_progress_if(World& world, auto is_spent) {
    std::erase_if(world.delving->evicted, [&](const auto& entry) {
        const bool goes = std::ranges::all_of(entry.second.guests, [&](const InstanceGuest& guest) {
            return guest.seen_at <= long_ago(world) || is_spent(entry.second, guest);
        });
        if (goes) {
            world.unsaved.evicted.insert(entry.first);
        }
        return goes;
    });
}

} // namespace

void note_guest(World& world, Instance& instance, EntityId character) {
    if (character != instance.player) {
        std::erase_if(instance.guests, [&](const InstanceGuest& guest) {
            return guest.character == character ||
                   (guest.seen_at < long_ago(world) && !instance.visitors.contains(guest.character));
        });
        instance.guests.push_back({character, world.now()});
        world.unsaved.instances.insert(instance.id);
    }
}

void resume_progress(const World& world, Instance& instance) {
    if (const Instance* visited = lately_visited(world, instance.player, instance.dungeon)) {
        copy_progress(world, *visited, instance);
    }
}

void keep_progress(World& world, const Instance& instance) {
    Instance kept{.id = instance.id, .dungeon = instance.dungeon, .player = instance.player, .guests = instance.guests};
    kept.guests.push_back({instance.player, *instance.empty_since});
    copy_progress(world, instance, kept);
    // Or one who comes back after each eviction would leave a record each time.
    forget_progress_if(world, [&](const Instance& older, const InstanceGuest& guest) {
        return older.dungeon == kept.dungeon && std::ranges::any_of(kept.guests, [&](const InstanceGuest& again) {
                   return again.character == guest.character && again.seen_at >= guest.seen_at;
               });
    });
    world.unsaved.evicted.insert(instance.id);
    world.delving->evicted.emplace(instance.id, std::move(kept));
}

void forget_old_progress(World& world) {
    if (constexpr Ticks interval = std::chrono::seconds{10}; tick_number(world.now()) % interval.count() == 0) {
        forget_progress_if(world, [](const Instance&, const InstanceGuest&) { return false; });
    }
}

} // namespace wildkeep::sim

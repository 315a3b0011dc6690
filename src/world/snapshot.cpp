#include "wildkeep/world/snapshot.hpp"

#include "wildkeep/world/record_json.hpp"

namespace wildkeep {

namespace {

/// With a commit each second, this keeps drift on disk within five.
constexpr Ticks drift_delay = std::chrono::seconds{3};

void promote_drift(World& world, Drift drift) {
    auto& queue = world.unsaved.drift;
    while (!queue.empty() && (drift == Drift::all || queue.front().since + drift_delay <= world.now())) {
        if (Body* body = world.entities.find(queue.front().entity)) {
            body->drifting = false;
            world.save(*body);
        }
        queue.pop_front();
    }
}

template <typename Record>
const Record* live_or_dormant(const World& world, const std::map<EntityId, Record>& dormant, EntityId id) {
    const auto found = dormant.find(id);
    return found != dormant.end() ? &found->second : world.entities.find<Record>(id);
}

template <typename Record>
std::vector<Record> take_records(std::set<ContentId>& unsaved, const std::map<ContentId, Record>& records) {
    std::vector<Record> taken;
    for (const ContentId id : std::exchange(unsaved, {})) {
        taken.push_back(records.at(id));
    }
    return taken;
}

} // namespace

Snapshot take_unsaved(World& world, Drift drift) {
    promote_drift(world, drift);
    Snapshot snapshot{.clockwork = world.clockwork,
                      .spawns = take_records(world.unsaved.spawns, world.spawns),
                      .regions = take_records(world.unsaved.regions, world.regions),
                      .doors = take_records(world.unsaved.doors, world.doors),
                      .nodes = take_records(world.unsaved.nodes, world.nodes)};
    for (const EntityId id : std::exchange(world.unsaved.entities, {})) {
        if (const auto* character = world.entities.find<Character>(id)) {
            snapshot.characters.push_back(*character);
        } else if (const Npc* npc = live_or_dormant(world, world.dormant_npcs, id)) {
            snapshot.npcs.push_back(*npc);
        } else if (const GroundDrop* drop = live_or_dormant(world, world.dormant_drops, id)) {
            snapshot.drops.push_back(*drop);
        } else {
            snapshot.ended.push_back(id);
        }
    }
    return snapshot;
}

std::uint64_t state_hash(const World& world) {
    std::uint64_t hash = 0;
    const auto add = [&](const auto& record) { hash = mix_bits(hash ^ stable_hash(to_json(record))); };
    const auto add_live = [&](const auto& records) {
        for (const auto* record : records) {
            add(*record);
        }
    };
    const auto add_kept = [&](const auto& records) {
        for (const auto& entry : records) {
            add(entry.second);
        }
    };
    add(world.clockwork);
    add_live(world.entities.all<Character>());
    add_live(world.entities.all<Npc>());
    add_live(world.entities.all<GroundDrop>());
    add_kept(world.dormant_npcs);
    add_kept(world.dormant_drops);
    add_kept(world.spawns);
    add_kept(world.regions);
    add_kept(world.doors);
    add_kept(world.nodes);
    return hash;
}

} // namespace wildkeep

#include "wildkeep/world/snapshot.hpp"

#include "wildkeep/world/record_json.hpp"

#include <algorithm>

namespace wildkeep {

namespace {

/// With a commit each second, and walkers marking themselves twice a second or so, drift is on disk within five.
constexpr Ticks drift_delay{80};
constexpr std::size_t least_drift_share = 64;
constexpr std::size_t drift_spread = 60;
/// Bounds what is held in memory while the disk stalls.
constexpr std::size_t most_drift_shares = 60;

/// Copies the oldest `count` of the records that have drifted, as they are now.
void copy_drifted(World& world, std::size_t count) {
    Unsaved& unsaved = world.unsaved;
    for (; count > 0; --count) {
        if (Body* body = world.entities.find(unsaved.drift.front().entity)) {
            body->drifting = false;
            if (const auto* npc = Entities::as<Npc>(*body)) {
                unsaved.drifted.npcs.push_back(*npc);
            } else if (const auto* character = Entities::as<Character>(*body)) {
                unsaved.drifted.characters.push_back(*character);
            } else {
                world.save(*body);
            }
        }
        unsaved.drift.pop_front();
    }
}

template <typename Record>
const Record* live_or_dormant(const World& world, const std::map<EntityId, Record>& dormant, EntityId id) {
    const auto found = dormant.find(id);
    return found != dormant.end() ? &found->second : world.entities.find<Record>(id);
}

} // namespace

void gather_drift(World& world) {
    const auto& queue = world.unsaved.drift;
    const auto due = std::ranges::partition_point(
        queue, [&](const auto& drift) { return drift.since + drift_delay <= world.now(); });
    // A crowd that set off together comes due together, so a backlog is spread over the ticks that follow.
    const std::size_t share = least_drift_share + queue.size() / drift_spread;
    const std::size_t held = world.unsaved.drifted.npcs.size() + world.unsaved.drifted.characters.size();
    if (due != queue.begin() && held < share * most_drift_shares) {
        if (held == 0) {
            // Growing would move thousands of records in one tick. Room that is never written costs nothing.
            world.unsaved.drifted.npcs.reserve(std::min(world.entities.count<Npc>(), share * most_drift_shares));
        }
        copy_drifted(world, std::min<std::size_t>(share, due - queue.begin()));
    }
}

Snapshot take_unsaved(World& world, Drift drift) {
    if (drift == Drift::all) {
        for (const Motions::Entry& moving : world.activity.motions.entries()) {
            world.save_soon(*moving.actor); // One that is coasting has not marked itself.
        }
        copy_drifted(world, world.unsaved.drift.size());
    }
    // A record that has changed since its drift was copied is listed again below, and the later row wins.
    Snapshot snapshot = std::exchange(world.unsaved.drifted, {});
    snapshot.globals = world.globals();
    snapshot.tables = std::apply([](auto&... tables) { return Tables{tables.take_unsaved()...}; },
                                 boost::pfr::structure_tie(world.tables));
    for (const EntityId id : std::exchange(world.unsaved.entities, {})) {
        if (const auto* character = world.entities.find<Character>(id)) {
            snapshot.characters.push_back(*character);
        } else if (const Npc* npc = live_or_dormant(world, world.dormant_npcs, id)) {
            snapshot.npcs.push_back(*npc);
        } else if (const GroundDrop* drop = live_or_dormant(world, world.dormant_drops, id)) {
            snapshot.drops.push_back(*drop);
        } else if (const auto parcel = world.undelivered.find(id); parcel != world.undelivered.end()) {
            snapshot.drops.push_back(parcel->second);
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
    add(world.globals());
    add_live(world.entities.all<Character>());
    add_live(world.entities.all<Npc>());
    add_live(world.entities.all<GroundDrop>());
    add_kept(world.dormant_npcs);
    add_kept(world.dormant_drops);
    add_kept(world.undelivered);

    // The tables from the encounter rooms on are a chain of their own. Joining the two would change the hashes that
    // users have pinned.
    std::uint64_t first_chain = 0;
    for_each_table(world.tables, [&](const auto& table) {
        if (table.name == world.tables.encounter_rooms.name) {
            first_chain = std::exchange(hash, 0);
        }
        add_kept(table);
    });
    return first_chain ^ hash;
}

} // namespace wildkeep

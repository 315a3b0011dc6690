#include "wildkeep/world/entities.hpp"

#include "wildkeep/core/assert.hpp"

#include <algorithm>

namespace wildkeep {

namespace {

/// NPCs are awake this many sectors from a player's, which is at least 46 m: beyond what a client is sure to see.
constexpr std::int32_t watch_radius = 3;

template <typename Record>
constexpr EntityKind kind_of = std::same_as<Record, Character>    ? EntityKind::player
                               : std::same_as<Record, Npc>        ? EntityKind::npc
                               : std::same_as<Record, GroundDrop> ? EntityKind::drop
                                                                  : EntityKind::node;

} // namespace

Vec SectorKey::nearest_to(Vec position) const {
    return {std::clamp(position.x, x * sector_size - sector_slack, (x + 1) * sector_size + sector_slack),
            std::clamp(position.y, y * sector_size - sector_slack, (y + 1) * sector_size + sector_slack)};
}

template <typename Record>
std::vector<const Record*> Entities::all() const {
    std::vector<const Record*> records;
    for (const Record& record : std::get<Table<Record>>(tables_).slots) {
        if (record.id != EntityId::none) {
            records.push_back(&record);
        }
    }
    std::ranges::sort(records, {}, [](const Record* record) { return record->id; });
    return records;
}

std::vector<const Body*> Entities::near(const Place& place, Length range) const {
    std::vector<const Body*> bodies;
    for_sectors_around(place, range, [&](const SectorKey& key) {
        for (const Body* body : in_sector(key)) {
            if (within(place.position, body->place.position, range)) {
                bodies.push_back(body);
            }
        }
    });
    std::ranges::sort(bodies, {}, [&](const Body* body) {
        return std::pair{distance_squared(place.position, body->place.position), body->id};
    });
    return bodies;
}

std::span<const Body* const> Entities::in_sector(const SectorKey& key) const {
    const auto found = sectors_.find(key);
    return found != sectors_.end() ? std::span{found->second.bodies} : std::span<const Body* const>{};
}

bool Entities::is_watched(const SectorKey& key) const {
    const auto found = sectors_.find(key);
    return found != sectors_.end() && found->second.watchers > 0;
}

template <typename Record>
Record& Entities::add(Record record) {
    auto& table = std::get<Table<Record>>(tables_);
    if (table.free.empty()) {
        table.free.push_back(&table.slots.emplace_back());
    }
    Record& added = *table.free.back();
    table.free.pop_back();
    added = std::move(record);
    added.kind = kind_of<Record>;
    added.drifting = false;
    added.velocity = {};

    const bool is_new = index_.emplace(added.id, &added).second;
    WILDKEEP_ASSERT(is_new && added.id != EntityId::none);
    join_sector(added);
    if (added.kind == EntityKind::player) {
        watch_around(added.sector, +1);
    }
    change_for(added, std::nullopt).aspects |= Change::identity;
    return added;
}

void Entities::remove(EntityId id) {
    Body* body = find(id);
    WILDKEEP_ASSERT(body != nullptr);
    note(*body, 0);
    leave_sector(*body);
    index_.erase(id);
    if (body->kind == EntityKind::player) {
        watch_around(body->sector, -1);
        release<Character>(*body);
    } else if (body->kind == EntityKind::npc) {
        release<Npc>(*body);
    } else if (body->kind == EntityKind::drop) {
        release<GroundDrop>(*body);
    } else {
        release<ResourceNode>(*body);
    }
}

template <typename Record>
void Entities::release(Body& body) {
    auto& record = static_cast<Record&>(body);
    record = Record{};
    std::get<Table<Record>>(tables_).free.push_back(&record);
}

void Entities::relocate(Body& body, const Place& place) {
    body.place = place;
    const SectorKey old = body.sector;
    if (old.space == place.space && old.nearest_to(place.position) == place.position) {
        return;
    }
    note(body, 0);
    leave_sector(body);
    join_sector(body);
    if (body.kind == EntityKind::player) {
        watch_around(body.sector, +1);
        watch_around(old, -1);
    }
}

void Entities::note(const Body& body, std::uint8_t aspects) {
    change_for(body, body.sector).aspects |= aspects;
}

const Change* Entities::change_of(EntityId id) const {
    const auto found = change_index_.find(id);
    return found != change_index_.end() ? &changes_[found->second] : nullptr;
}

void Entities::forget_changes() {
    // Key by key, because clearing a table costs its capacity, which one busy tick can make large.
    for (const Change& change : changes_) {
        change_index_.erase(change.id);
    }
    changes_.clear();
}

Change& Entities::change_for(const Body& body, std::optional<SectorKey> was_in) {
    const auto [entry, is_first] = change_index_.emplace(body.id, changes_.size());
    if (is_first) {
        const auto* drop = as<GroundDrop>(body);
        changes_.push_back({.id = body.id, .was_in = was_in, .personal = drop != nullptr && drop->personal});
    }
    return changes_[entry->second];
}

void Entities::join_sector(Body& body) {
    body.sector = sector_of(body.place.space, body.place.position);
    std::vector<const Body*>& bodies = sectors_[body.sector].bodies;
    body.sector_slot = static_cast<std::uint32_t>(bodies.size());
    bodies.push_back(&body);
}

void Entities::leave_sector(const Body& body) {
    std::vector<const Body*>& bodies = sectors_.at(body.sector).bodies;
    index_.at(bodies.back()->id)->sector_slot = body.sector_slot;
    bodies[body.sector_slot] = bodies.back();
    bodies.pop_back();
    prune(body.sector);
}

void Entities::watch_around(const SectorKey& centre, std::int32_t difference) {
    for (std::int32_t y = centre.y - watch_radius; y <= centre.y + watch_radius; ++y) {
        for (std::int32_t x = centre.x - watch_radius; x <= centre.x + watch_radius; ++x) {
            const SectorKey key{centre.space, x, y};
            Sector& sector = sectors_[key];
            if (sector.watchers == 0) {
                newly_watched_.push_back(key);
            }
            sector.watchers += difference;
            prune(key);
        }
    }
}

void Entities::prune(const SectorKey& key) {
    const auto found = sectors_.find(key);
    if (found->second.bodies.empty() && found->second.watchers == 0) {
        sectors_.erase(found);
    }
}

template Character& Entities::add(Character);
template Npc& Entities::add(Npc);
template GroundDrop& Entities::add(GroundDrop);
template ResourceNode& Entities::add(ResourceNode);
template std::vector<const Character*> Entities::all() const;
template std::vector<const Npc*> Entities::all() const;
template std::vector<const GroundDrop*> Entities::all() const;

} // namespace wildkeep

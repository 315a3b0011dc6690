#include "wildkeep/world/entities.hpp"

#include "wildkeep/core/assert.hpp"

#include <algorithm>

namespace wildkeep {

namespace {

constexpr std::int32_t watch_radius = 3;

/// NPCs are awake in every sector that could hold one within 32 m of a player, which is what a client is sure to see.
constexpr bool is_in_watch(std::int32_t across, std::int32_t down) {
    const auto gap = [](std::int32_t sectors) {
        return std::max(0, (std::max(sectors, -sectors) - 1) * sector_size - 2 * sector_slack);
    };
    return within({}, {gap(across), gap(down)}, 32 * metre);
}
static_assert(is_in_watch(watch_radius, 0) && !is_in_watch(watch_radius + 1, 0));

template <typename Record>
constexpr EntityKind kind_of = std::same_as<Record, Character>    ? EntityKind::player
                               : std::same_as<Record, Npc>        ? EntityKind::npc
                               : std::same_as<Record, GroundDrop> ? EntityKind::drop
                                                                  : EntityKind::node;

} // namespace

template <typename Record>
std::vector<const Record*> Entities::all() const {
    std::vector<const Record*> records;
    for_each<Record>([&](const Record& record) { records.push_back(&record); });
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

SectorEntities Entities::in_sector(const SectorKey& key) const {
    const auto found = sectors_.find(key);
    return SectorEntities{found != sectors_.end() ? found->second.first : nullptr};
}

bool Entities::is_watched(const SectorKey& key) const {
    const auto found = sectors_.find(key);
    return found != sectors_.end() && found->second.watchers > 0;
}

template <typename Record>
Record& Entities::add(Record record) {
    if (observer_ != nullptr) {
        observer_->before_change(record.id);
    }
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
    if (free_handles_.empty()) {
        free_handles_.push_back(next_handle_++);
    }
    added.handle = free_handles_.back();
    free_handles_.pop_back();
    if (const auto earlier = removed_.find(added.id); earlier != removed_.end()) {
        added.change_slot = earlier->second;
    }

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
    removed_[id] = body->change_slot;
    free_handles_.push_back(body->handle);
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
Record& Entities::restore(Record record) {
    auto* present = find<Record>(record.id);
    if (present != nullptr && present->sector == record.sector) {
        record.previous_in_sector = present->previous_in_sector;
        record.next_in_sector = present->next_in_sector;
        record.change_slot = present->change_slot;
        return *present = std::move(record);
    }
    if (present != nullptr) {
        remove(record.id); // It gets the same slot and handle again.
    }
    // It may be a little past the edge of its sector, so it is added in the middle of that and then put back.
    const Vec velocity = record.velocity;
    const Vec middle{record.sector.x * sector_size + sector_size / 2, record.sector.y * sector_size + sector_size / 2};
    const Vec position = std::exchange(record.place.position, middle);
    Record& added = add(std::move(record));
    added.place.position = position;
    added.velocity = velocity;
    return added;
}

void Entities::rewind(Mark mark) {
    if (changes_.size() > mark.changes) {
        changes_.resize(mark.changes);
        std::erase_if(removed_, [&](const auto& entry) { return entry.second >= mark.changes; });
    }
    newly_watched_.resize(mark.newly_watched);
}

void Entities::offer_handle(std::uint32_t handle) {
    std::swap(*std::find(free_handles_.rbegin(), free_handles_.rend(), handle), free_handles_.back());
}

template <typename Record>
void Entities::release(Body& body) {
    auto& record = static_cast<Record&>(body);
    record = Record{};
    std::get<Table<Record>>(tables_).free.push_back(&record);
}

void Entities::change_sector(Body& body) {
    const SectorKey old = body.sector;
    note(body, 0);
    leave_sector(body);
    join_sector(body);
    if (body.kind == EntityKind::player) {
        watch_around(body.sector, +1);
        watch_around(old, -1);
    }
}

void Entities::note(const Body& body, std::uint8_t aspects) {
    change_for(const_cast<Body&>(body), body.sector).aspects |= aspects;
}

void Entities::forget_changes() {
    // Filling a world makes a change for every entity, and no later tick needs that much room.
    constexpr std::size_t kept_capacity = 8192;
    changes_.clear();
    if (changes_.capacity() > kept_capacity) {
        changes_.shrink_to_fit();
    }
    removed_.clear();
}

Change& Entities::change_for(Body& body, std::optional<SectorKey> was_in) {
    if (body.change_slot >= changes_.size() || changes_[body.change_slot].id != body.id) {
        const auto* drop = as<GroundDrop>(body);
        body.change_slot = static_cast<std::uint32_t>(changes_.size());
        changes_.push_back({.id = body.id,
                            .was_in = was_in,
                            .old_handle = body.handle,
                            .personal = drop != nullptr && drop->personal});
    }
    return changes_[body.change_slot];
}

void Entities::join_sector(Body& body) {
    body.sector = sector_of(body.place.space, body.place.position);
    body.previous_in_sector = nullptr;
    body.next_in_sector = std::exchange(sectors_[body.sector].first, &body);
    if (body.next_in_sector != nullptr) {
        body.next_in_sector->previous_in_sector = &body;
    }
}

void Entities::leave_sector(const Body& body) {
    if (body.next_in_sector != nullptr) {
        body.next_in_sector->previous_in_sector = body.previous_in_sector;
    }
    if (body.previous_in_sector != nullptr) {
        body.previous_in_sector->next_in_sector = body.next_in_sector;
    } else {
        sectors_.at(body.sector).first = body.next_in_sector;
        prune(body.sector);
    }
}

void Entities::watch_around(const SectorKey& centre, std::int32_t difference) {
    for (std::int32_t y = centre.y - watch_radius; y <= centre.y + watch_radius; ++y) {
        for (std::int32_t x = centre.x - watch_radius; x <= centre.x + watch_radius; ++x) {
            if (!is_in_watch(x - centre.x, y - centre.y)) {
                continue;
            }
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
    if (found->second.first == nullptr && found->second.watchers == 0) {
        sectors_.erase(found);
    }
}

template Character& Entities::restore(Character);
template Npc& Entities::restore(Npc);
template GroundDrop& Entities::restore(GroundDrop);
template ResourceNode& Entities::restore(ResourceNode);
template Character& Entities::add(Character);
template Npc& Entities::add(Npc);
template GroundDrop& Entities::add(GroundDrop);
template ResourceNode& Entities::add(ResourceNode);
template std::vector<const Character*> Entities::all() const;
template std::vector<const Npc*> Entities::all() const;
template std::vector<const GroundDrop*> Entities::all() const;

} // namespace wildkeep

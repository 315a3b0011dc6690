// Every live entity, where each is, and which have changed this tick.
#pragma once

#include "wildkeep/world/records.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include <deque>
#include <span>
#include <tuple>
#include <vector>

namespace wildkeep {

/// What happened to one entity in one tick, for views.
struct Change {
    enum Aspect : std::uint8_t {
        motion = 1U << 0U, ///< It is not where its last velocity would have put it.
        vitals = 1U << 1U,
        quantity = 1U << 2U,
        pack = 1U << 3U,
        identity = 1U << 4U, ///< It has to be described anew.
    };

    EntityId id{};
    std::optional<SectorKey> was_in; ///< At the start of the tick; empty if it has appeared since.
    std::uint8_t aspects = 0;
    bool personal = false;
};

/// A reference to an entity stays good until that entity is removed. Ids are never reused, so a stale one finds
/// nothing.
class Entities {
public:
    template <typename Record = Body>
    [[nodiscard]] const Record* find(EntityId id) const {
        const auto found = index_.find(id);
        return found != index_.end() ? as<Record>(*found->second) : nullptr;
    }

    template <typename Record = Body>
    Record* find(EntityId id) {
        return const_cast<Record*>(std::as_const(*this).find<Record>(id));
    }

    /// `body` as a Record, or null if it is of another kind.
    template <typename Record>
    static const Record* as(const Body& body) {
        const bool fits = (std::is_base_of_v<Record, Character> && body.kind == EntityKind::player) ||
                          (std::is_base_of_v<Record, Npc> && body.kind == EntityKind::npc) ||
                          (std::is_base_of_v<Record, GroundDrop> && body.kind == EntityKind::drop) ||
                          (std::is_base_of_v<Record, ResourceNode> && body.kind == EntityKind::node);
        return fits ? static_cast<const Record*>(&body) : nullptr;
    }

    /// All of one kind, oldest first. It takes a sort, so it is not for every tick.
    template <typename Record>
    [[nodiscard]] std::vector<const Record*> all() const;

    template <typename Record>
    [[nodiscard]] std::size_t count() const {
        const auto& table = std::get<Table<Record>>(tables_);
        return table.slots.size() - table.free.size();
    }

    /// Those within `range` on any level, nearest first.
    [[nodiscard]] std::vector<const Body*> near(const Place& place, Length range) const;

    [[nodiscard]] std::span<const Body* const> in_sector(const SectorKey& key) const;

    /// Whether a player is near enough for the NPCs of a sector to be awake.
    [[nodiscard]] bool is_watched(const SectorKey& key) const;

    /// The sectors that have become watched since the last call.
    std::vector<SectorKey> take_newly_watched() { return std::exchange(newly_watched_, {}); }

    template <typename Record>
    Record& add(Record record);
    void remove(EntityId id);
    void relocate(Body& body, const Place& place);
    void note(const Body& body, std::uint8_t aspects);

    [[nodiscard]] std::span<const Change> changes() const { return changes_; }
    [[nodiscard]] const Change* change_of(EntityId id) const;
    void forget_changes();

private:
    template <typename Record>
    struct Table {
        std::deque<Record> slots;
        std::vector<Record*> free;
    };

    struct Sector {
        std::vector<const Body*> bodies;
        std::int32_t watchers = 0;
    };

    template <typename Record>
    void release(Body& body);
    Change& change_for(const Body& body, std::optional<SectorKey> was_in);
    void join_sector(Body& body);
    void leave_sector(const Body& body);
    void watch_around(const SectorKey& centre, std::int32_t difference);
    void prune(const SectorKey& key);

    std::tuple<Table<Character>, Table<Npc>, Table<GroundDrop>, Table<ResourceNode>> tables_;
    boost::unordered_flat_map<EntityId, Body*> index_;
    boost::unordered_flat_map<SectorKey, Sector> sectors_;
    std::vector<SectorKey> newly_watched_;
    std::vector<Change> changes_;
    boost::unordered_flat_map<EntityId, std::size_t> change_index_;
};

} // namespace wildkeep

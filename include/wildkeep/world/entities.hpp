// Every live entity, where each is, and which have changed this tick.
#pragma once

#include "wildkeep/world/records.hpp"

#include <boost/container/deque.hpp>
#include <boost/unordered/unordered_flat_map.hpp>

#include <algorithm>
#include <iterator>
#include <map>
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
        turn = 1U << 5U,     ///< A lesser `motion`: from one walking pace to another, at the same height.
        leap = 1U << 6U,     ///< With `motion`: it was teleported.
        sheet = 1U << 7U,    ///< A character's stats, resources, effects, experience or abilities.
    };

    /// About 5 m/s along either axis.
    static constexpr Length walking_pace = 255;
    static constexpr bool is_walking_pace(Vec step) {
        return std::max({step.x, -step.x, step.y, -step.y}) <= walking_pace;
    }

    EntityId id{};
    std::optional<SectorKey> was_in; ///< At the start of the tick; empty if it has appeared since.
    std::uint32_t old_handle = 0;    ///< The one that it had there.
    std::uint8_t aspects = 0;
    bool personal = false;
};

/// The entities of one sector, in an order that depends on their history.
class SectorEntities {
public:
    struct Iterator {
        using value_type = const Body*;
        using difference_type = std::ptrdiff_t;

        const Body* body = nullptr;

        const Body* operator*() const { return body; }
        Iterator& operator++() {
            body = body->next_in_sector;
            return *this;
        }
        Iterator operator++(int) { return {std::exchange(body, body->next_in_sector)}; }
        friend bool operator==(Iterator, Iterator) = default;
    };

    explicit SectorEntities(const Body* first) : first_(first) {}

    [[nodiscard]] Iterator begin() const { return {first_}; }
    [[nodiscard]] static Iterator end() { return {}; }

private:
    const Body* first_;
};

/// Hears of each entity that is about to be added, removed or handed out for changing.
class EntityObserver {
public:
    virtual void before_change(EntityId id) = 0;

protected:
    ~EntityObserver() = default;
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
        if (observer_ != nullptr) [[unlikely]] {
            observer_->before_change(id);
        }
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

    /// The same with no sort, in an order that depends on their history: for work whose result does not.
    template <typename Record>
    void for_each(auto visit) const {
        for (const Record& record : std::get<Table<Record>>(tables_).slots) {
            if (record.id != EntityId::none) {
                visit(record);
            }
        }
    }

    template <typename Record>
    [[nodiscard]] std::size_t count() const {
        const auto& table = std::get<Table<Record>>(tables_);
        return table.slots.size() - table.free.size();
    }

    /// Those within `range` on any level, nearest first.
    [[nodiscard]] std::vector<const Body*> near(const Place& place, Length range) const;

    [[nodiscard]] SectorEntities in_sector(const SectorKey& key) const;

    /// Whether a player is near enough for the NPCs of a sector to be awake.
    [[nodiscard]] bool is_watched(const SectorKey& key) const;

    /// The sectors that have become watched since the last call.
    std::vector<SectorKey> take_newly_watched() { return std::exchange(newly_watched_, {}); }

    /// For a recording's starting state, which has to hold them.
    [[nodiscard]] const std::vector<SectorKey>& newly_watched() const { return newly_watched_; }
    void set_newly_watched(std::vector<SectorKey> sectors) { newly_watched_ = std::move(sectors); }

    template <typename Record>
    Record& add(Record record);
    void remove(EntityId id);

    /// Makes an entity exactly what it was, with its sector and its velocity, whether or not it is still there.
    template <typename Record>
    Record& restore(Record record);

    /// Returns the one before it.
    EntityObserver* observe(EntityObserver* observer) { return std::exchange(observer_, observer); }

    struct Mark {
        std::size_t changes = 0;
        std::size_t newly_watched = 0;
    };

    /// `rewind` forgets the changes since `mark`, once the entities have been restored.
    [[nodiscard]] Mark mark() const { return {changes_.size(), newly_watched_.size()}; }
    void rewind(Mark mark);

    /// Has the next entity that is added get that handle, which is free.
    void offer_handle(std::uint32_t handle);

    void relocate(Body& body, const Place& place) {
        body.place = place;
        if (body.sector.space != place.space || body.sector.nearest_to(place.position) != place.position) {
            change_sector(body);
        }
    }

    void note(const Body& body, std::uint8_t aspects);

    [[nodiscard]] std::span<const Change> changes() const { return changes_; }
    /// Null if it has not changed in this tick.
    [[nodiscard]] const Change* change_of(const Body& body) const {
        return body.change_slot < changes_.size() && changes_[body.change_slot].id == body.id
                   ? &changes_[body.change_slot]
                   : nullptr;
    }
    void forget_changes();

private:
    template <typename Record>
    struct Table {
        /// In large blocks, where std::deque would give each record or two an allocation of their own.
        boost::container::deque<Record, void, boost::container::deque_options_t<boost::container::block_size<128>>>
            slots;
        std::vector<Record*> free;
    };

    struct Sector {
        Body* first = nullptr;
        std::int32_t watchers = 0;
    };

    template <typename Record>
    void release(Body& body);
    Change& change_for(Body& body, std::optional<SectorKey> was_in);
    void change_sector(Body& body);
    void join_sector(Body& body);
    void leave_sector(const Body& body);
    void watch_around(const SectorKey& centre, std::int32_t difference);
    void prune(const SectorKey& key);

    std::tuple<Table<Character>, Table<Npc>, Table<GroundDrop>, Table<ResourceNode>> tables_;
    boost::unordered_flat_map<EntityId, Body*> index_;
    boost::unordered_flat_map<SectorKey, Sector> sectors_;
    std::vector<SectorKey> newly_watched_;
    std::vector<Change> changes_;
    std::map<EntityId, std::uint32_t> removed_; ///< Where their changes are, in case they are back within the tick.
    std::vector<std::uint32_t> free_handles_;
    std::uint32_t next_handle_ = 0;
    EntityObserver* observer_ = nullptr;
};

} // namespace wildkeep

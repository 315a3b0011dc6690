// What actors are in the middle of. None of it is saved: after a restart everyone stands still.
#pragma once

#include "wildkeep/catalog/spaces.hpp"
#include "wildkeep/core/ids.hpp"
#include "wildkeep/grid/path.hpp"

#include <boost/container/flat_map.hpp>
#include <boost/unordered/unordered_flat_map.hpp>

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <vector>

namespace wildkeep {

struct Waypoint {
    Vec position;
    std::int32_t level = 0;
};

/// Steering, following a route, or with neither coming to a halt.
struct Motion {
    Vec steering;
    std::vector<Waypoint> route; ///< The next waypoint is last.
    std::int32_t coasts = 0;     ///< For this many more ticks its next step is sure to be like its last.
    Vec step;                    ///< That last step, here so that coasting need not fetch it.
};

struct Actor;

/// Every actor that is under way, side by side in memory, since each tick visits them all. Their order depends only on
/// the order in which they were added and erased.
class Motions {
public:
    struct Entry {
        EntityId id{};
        Actor* actor = nullptr;
        Motion motion;
    };

    /// What these return is good until the next `start` or `erase`.
    Motion& start(Actor& actor);
    Motion* find(EntityId id);
    [[nodiscard]] const Motion* find(EntityId id) const;

    /// The last entry takes its place.
    void erase(EntityId id);

    [[nodiscard]] bool contains(EntityId id) const { return slots_.contains(id); }
    [[nodiscard]] bool empty() const { return entries_.empty(); }
    [[nodiscard]] std::size_t size() const { return entries_.size(); }
    std::span<Entry> entries() { return entries_; }
    [[nodiscard]] std::span<const Entry> entries() const { return entries_; }

private:
    std::vector<Entry> entries_;
    boost::unordered_flat_map<EntityId, std::uint32_t> slots_;
};

struct Fight {
    EntityId target{};
    Tick chases_at;  ///< When an NPC next looks for a way to its target.
    Tick engaged_at; ///< When an NPC could last get at its target.
    Length parting_distance = 0;
    bool from_afar = false; ///< It does not close in, so it is looked at only when it chooses what to do.
};

struct Harvesting {
    EntityId node{};
    Tick done_at;
};

/// Path searches, which share one budget of nodes a tick.
struct Routing {
    struct Request {
        Place to;
        std::uint64_t turn = 0;
        std::int64_t spent = 0;
    };

    /// A place in a queue. It is void once its actor has asked for something else.
    struct Ticket {
        EntityId actor{};
        std::uint64_t turn = 0;
    };

    std::map<EntityId, Request> requests;
    std::deque<Ticket> waiting;    ///< For a first, quick try.
    std::deque<Ticket> long_walks; ///< Searched one at a time, over several ticks.
    std::set<EntityId> tried;      ///< Who has had a quick try this tick.
    std::uint64_t next_turn = 1;
    std::uint64_t long_turn = 0; ///< Whose search `long_search` holds.
    PathSearch quick_search;
    PathSearch long_search;
    std::int64_t spent = 0; ///< This tick.
};

/// The maps are ordered by id, so that actors take their turns in the same order on every run.
struct Activity {
    Motions motions;
    boost::container::flat_map<EntityId, Fight> fights; ///< Side by side, since each tick visits them all.
    std::map<EntityId, Harvesting> harvests;
    std::set<EntityId> wounded;
    std::map<EntityId, std::set<EntityId>> shunned; ///< The drops that each worker has failed to get to.
    std::map<EntityId, EntityId> errands;           ///< The drop that each worker is going for.
    Routing routing;
};

} // namespace wildkeep

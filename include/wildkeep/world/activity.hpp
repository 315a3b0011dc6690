// What actors are in the middle of. None of it is saved: after a restart everyone stands still.
#pragma once

#include "wildkeep/catalog/spaces.hpp"
#include "wildkeep/core/ids.hpp"
#include "wildkeep/grid/path.hpp"

#include <deque>
#include <map>
#include <optional>
#include <set>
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
};

struct Fight {
    EntityId target{};
    Tick chases_at; ///< When an NPC next looks for a way to its target.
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

/// Ordered by id, so that actors take their turns in the same order on every run.
struct Activity {
    std::map<EntityId, Motion> motions;
    std::map<EntityId, Fight> fights;
    std::map<EntityId, Harvesting> harvests;
    std::set<EntityId> wounded;
    std::map<EntityId, std::set<EntityId>> shunned; ///< The drops that each worker has failed to get to.
    std::map<EntityId, EntityId> errands;           ///< The drop that each worker is going for.
    Routing routing;
};

} // namespace wildkeep

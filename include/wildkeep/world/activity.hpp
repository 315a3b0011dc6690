// What actors are in the middle of. None of it is saved: after a restart everyone stands still.
#pragma once

#include "wildkeep/catalog/spaces.hpp"
#include "wildkeep/core/ids.hpp"
#include "wildkeep/core/usage.hpp"
#include "wildkeep/grid/path.hpp"

#include <boost/container/flat_map.hpp>
#include <boost/unordered/unordered_flat_map.hpp>

#include <deque>
#include <map>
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
    std::optional<Length> speed; ///< The actor's, once a step has needed it.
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

    /// Undoes an `erase`, or any change to the motion, and gives the entry the place that it had.
    void restore(Actor& actor, Motion motion, std::size_t place);

    /// For an actor that has a motion.
    [[nodiscard]] std::size_t place_of(EntityId id) const { return slots_.at(id); }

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
    Tick chases_at;    ///< When an NPC next looks for a way to its target.
    Tick looked_at;    ///< When an NPC last saw how things stand.
    Ticks blocked{};   ///< How long it has stood with no way to strike, since it last had one.
    Ticks fruitless{}; ///< How long it has been hurt and out of arm's reach since it last landed a blow.
    Length parting_distance = 0;
    bool has_struck = false;
    bool no_way = false;    ///< An NPC's last search for a way to its target failed.
    bool from_afar = false; ///< It does not close in, so it is looked at only when it chooses what to do.
};

struct Harvesting {
    EntityId node{};
    Tick done_at;
};

/// A player has stepped into a trigger, or out of it.
struct Footfall {
    EntityId character{};
    ContentId space; ///< Where the player then was.
    ContentId trigger;
    bool leaves = false;
};

/// Path searches, which share one budget of nodes a tick. sim/movement/routes.hpp says how.
struct Routing {
    /// A search that outgrows one stage starts again in the next.
    enum class Stage : std::uint8_t { quick, medium, deep, walking };

    struct Request {
        Place to;
        Place from; ///< Where the leg begins, if `goes_on`.
        Place leg_end;
        std::int32_t tried_ends = 0; ///< How many ends for this leg have been picked.
        std::int64_t usage = 0;      ///< Its player's, when it was made.
        std::int32_t burden = 0;     ///< By that and by its length. The least go first.
        bool demoted = false;        ///< Its deep search has taken so long that its own nodes count in that.
        bool goes_on = false;        ///< The leg is added to the route that the actor is walking.
        Stage stage = Stage::quick;
        std::uint64_t turn = 0;
        std::int64_t spent = 0; ///< In this stage.
    };

    /// A place in a queue. It is void once its actor has asked for something else.
    struct Ticket {
        EntityId actor{};
        std::uint64_t turn = 0;
    };

    /// A search that may last several ticks, and whose it is.
    struct Slot {
        PathSearch search;
        Ticket ticket;
    };

    std::map<EntityId, Request> requests;
    std::map<EntityId, Usage> usage; ///< Players' alone.
    std::deque<Ticket> npcs;         ///< Waiting for their quick try.
    std::vector<Ticket> others;      ///< Every player's request, and an NPC's after its quick try.
    std::set<EntityId> tried;        ///< Who has had a quick try this tick.
    std::uint64_t next_turn = 1;
    PathSearch quick_search;
    Slot medium;
    Slot deep;
    std::int64_t spent = 0; ///< This tick.

    /// Whether starting its searches again would lose work.
    [[nodiscard]] bool is_searching() const { return medium.ticket.turn != 0 || deep.ticket.turn != 0; }

    /// Lets go of their memory. Those that were under way start again.
    void forget_searches();
};

/// The maps are ordered by id, so that actors take their turns in the same order on every run.
struct Activity {
    Motions motions;
    boost::container::flat_map<EntityId, Fight> fights; ///< Side by side, since each tick visits them all.
    std::map<EntityId, Harvesting> harvests;
    std::set<EntityId> wounded;
    std::map<EntityId, std::set<EntityId>> shunned;         ///< The drops that each worker has failed to get to.
    std::map<EntityId, EntityId> fetching;                  ///< The drop that each worker is going for.
    std::map<EntityId, Tick> lingering;                     ///< Characters whose players left in a fight, and when.
    std::map<EntityId, Usage> script_usage;                 ///< By the player who asked.
    std::map<EntityId, Usage> bytes_sent;                   ///< To a player, by scripts.
    std::map<EntityId, std::vector<ContentId>> standing_on; ///< The triggers that a player is in.
    std::vector<Footfall> footfalls;                        ///< Waiting for their triggers to react.
    /// When an actor's effects or resources next need looking at. An entry that is no longer true does no harm.
    std::set<std::pair<Tick, EntityId>> condition_agenda;
    Routing routing;
};

} // namespace wildkeep

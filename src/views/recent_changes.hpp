// The last few ticks' changes, and their net effect over any number of those ticks.
//
// Under load, turns are sent only to viewers close by. A second later the entity is then changed once more, in name
// only, which puts everyone else right.
#pragma once

#include "wildkeep/world/world.hpp"

#include <boost/unordered/unordered_flat_set.hpp>

#include <array>
#include <deque>
#include <vector>

namespace wildkeep::views {

struct NetChange : Change {
    bool for_near_only = false;
};

class RecentChanges {
public:
    static constexpr int longest_window = 6;

    /// Once a tick.
    void record(const World& world, bool thinning);

    /// Over the last `ticks` ticks. Good until the next call.
    std::span<const NetChange> net(int ticks);

private:
    struct Repair {
        EntityId entity{};
        Tick due;
    };

    void add_repairs(const World& world, std::vector<NetChange>& changes);

    std::array<std::vector<NetChange>, longest_window> ticks_; ///< The latest first.
    bool latest_has_repeats_ = false;
    std::vector<NetChange> merged_;
    boost::unordered_flat_map<EntityId, std::size_t> merged_at_;
    std::deque<Repair> repairs_;
    boost::unordered_flat_set<EntityId> in_repair_;
};

} // namespace wildkeep::views

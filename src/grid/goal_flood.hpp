// Floods backwards from a goal, to learn that it is sealed in long before a search from outside could.
#pragma once

#include "grid/frontier.hpp"
#include "wildkeep/grid/path.hpp"

#include <boost/unordered/unordered_flat_set.hpp>

#include <cstddef>
#include <vector>

namespace wildkeep {

class GoalFlood {
public:
    void start(CellPos goal);

    /// Floods on from one more cell. It is `found` on meeting the query's start, and `exhausted` if it never can.
    Progress advance(const Ground& ground, const PathQuery& query);

private:
    std::vector<CellPos> cells_;
    std::size_t next_ = 0;
    boost::unordered_flat_set<std::uint64_t> seen_;
};

} // namespace wildkeep

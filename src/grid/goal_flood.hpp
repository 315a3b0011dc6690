// Floods backwards from a goal, to learn that it is sealed in long before a search from outside could.
#pragma once

#include "grid/frontier.hpp"
#include "wildkeep/grid/path.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include <bitset>
#include <cstddef>
#include <vector>

namespace wildkeep {

/// It takes a block of 8 x 8 cells at a time, as the bits of one word, and asks the rules only about special cells and
/// ledges. Whatever a diagonal reaches, two straight steps reach too, so it takes none.
class GoalFlood {
public:
    void start(const Ground& ground, const PathQuery& query);

    /// Floods one more block, adding to `work`. It is `found` on meeting the query's start, and `exhausted` if it never
    /// can.
    Progress advance(const Ground& ground, const PathQuery& query, std::int64_t& work);

private:
    /// Cells of one block that lead to the goal, if the walker can be on them.
    struct Spill {
        CellPos corner;
        std::uint64_t cells = 0;
    };

    static Spill spill_of(CellPos cell);
    void add(Spill spill);
    void spill_around(CellPos corner, std::uint64_t flooded, std::uint64_t irregular);
    void spill_by_the_rules(const Ground& ground, const PathQuery& query, CellPos cell);

    std::bitset<256> passable_;
    Spill start_;
    bool met_start_ = false;
    std::vector<Spill> spills_;
    std::size_t next_ = 0;
    boost::unordered_flat_map<std::uint64_t, std::uint64_t> seen_; ///< By a block's corner.
};

} // namespace wildkeep

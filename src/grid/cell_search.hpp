// A* from cell to cell, for ground with costs, heights, doors, stairs or warps.
#pragma once

#include "grid/cost_floor.hpp"
#include "grid/footing.hpp"
#include "grid/frontier.hpp"
#include "grid/jump_tiles.hpp"
#include "wildkeep/grid/path.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include <array>
#include <memory>
#include <vector>

namespace wildkeep {

class CellSearch {
public:
    CellSearch();

    void start(const Ground& ground, const PathQuery& query);

    /// Expands nodes, adding to `work`, until the search ends or `work` reaches `until`.
    Progress advance(const Ground& ground, std::int64_t& work, std::int64_t until);

    /// After `found`.
    void trace(std::vector<CellPos>& cells) const;

private:
    /// The best way to a node so far, but for its cost.
    struct Trail {
        std::int32_t steps = 0;
        std::uint16_t turns = 0; ///< May wrap round, which only spoils a tie-break.
        Direction arrival = Direction::north;
    };

    /// Nodes are made a tile at a time, so memory follows the search, and most neighbours need no look-up.
    struct Page {
        CellPos corner;
        std::uint32_t first_id = 0;
        std::array<Page*, 9> around{}; ///< This page and the eight next to it, row by row; `unknown_` until needed.
        StepTile::Bytes terrains{};
        StepTile::Bytes steps{};
        std::array<PathCost, StepTile::size> costs{};
        std::array<Trail, StepTile::size> trails; ///< Left over from another search where a node is not yet reached.
    };

    /// The node that is being expanded.
    struct Origin {
        CellPos cell;
        PathCost cost = 0;
        Trail trail;
    };

    Page& page_at(CellPos cell);
    void expand(const Ground& ground, Page& page, std::uint32_t index, const Origin& from);
    std::uint8_t steps_by_the_rules(const Ground& ground, const Origin& from);
    void reach(const Origin& from, std::size_t way, Page& page, std::uint32_t index);

    PathQuery query_;
    std::bitset<256> passable_;
    JumpTiles::Layer* layer_ = nullptr;                     ///< Only during `start` and `advance`.
    std::array<std::array<PathCost, 256>, 2> step_costs_{}; ///< Straight and diagonal, by terrain.
    CostFloor floor_;
    Frontier frontier_;
    Page unknown_;                             ///< Any step onto it looks like a gain, which gets the real page found.
    std::vector<std::unique_ptr<Page>> pages_; ///< Those beyond the index's size are spare.
    boost::unordered_flat_map<std::uint64_t, std::uint32_t> page_index_;
};

} // namespace wildkeep

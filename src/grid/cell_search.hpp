// A* from cell to cell, for ground with costs, heights, doors, stairs or warps.
#pragma once

#include "grid/cost_floor.hpp"
#include "grid/footing.hpp"
#include "grid/frontier.hpp"
#include "wildkeep/grid/path.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include <array>
#include <memory>
#include <vector>

namespace wildkeep {

class CellSearch {
public:
    void start(const Ground& ground, const PathQuery& query);

    /// Expands nodes, adding to `work`, until the search ends or `work` reaches `until`.
    Progress advance(const Ground& ground, std::int64_t& work, std::int64_t until);

    /// After `found`.
    void trace(const Ground& ground, std::vector<CellPos>& cells);

private:
    using NodeId = std::uint32_t;

    static constexpr std::int32_t page_shift = 3;
    static constexpr std::int32_t page_side = 1 << page_shift;
    static constexpr std::uint32_t page_size = page_side * page_side;

    struct Node {
        PathCost cost = 0; ///< Of the best way here so far.
        std::int32_t steps = 0;
        std::uint16_t turns = 0; ///< May wrap round, which only spoils a tie-break.
        Direction arrival = Direction::north;
        Footing footing;
    };

    /// Nodes are made a small square at a time, so memory follows the search, and most neighbours need no look-up.
    struct Page {
        CellPos corner;
        NodeId first_id = 0;
        std::array<Page*, 9> around{}; ///< This page and the eight next to it, row by row, once known.
        std::array<Node, page_size> nodes;
    };

    /// A node with the two ways of naming it.
    struct Spot {
        NodeId id = 0;
        Node* node = nullptr;
    };

    Page& page_at(const Ground& ground, CellPos cell);
    static Spot spot_in(Page& page, CellPos cell);
    Spot spot_at(const Ground& ground, CellPos cell);
    Spot spot_beside(const Ground& ground, Page& page, CellPos cell);
    [[nodiscard]] PathCost cost_through(const Node& from, Direction direction, const Node& to) const;
    void expand(const Ground& ground, Page& page, const Node& node, CellPos cell);
    void reach(const Node& from, CellPos from_cell, Direction direction, Spot to);

    PathQuery query_;
    std::array<std::int32_t, 256> prices_{}; ///< By terrain.
    CostFloor floor_;
    Frontier frontier_;
    std::vector<std::unique_ptr<Page>> pages_; ///< Those beyond the index's size are spare.
    boost::unordered_flat_map<std::uint64_t, std::uint32_t> page_index_;
};

} // namespace wildkeep

// Jump-point search, for a level where every step that a walker can take is priced alike.
#pragma once

#include "grid/frontier.hpp"
#include "grid/jump_tiles.hpp"
#include "wildkeep/grid/path.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include <bitset>
#include <vector>

namespace wildkeep {

/// Of all equally short paths it follows only those that go diagonally first, and queues only the cells where such a
/// path may turn round a wall. A run is cut short and queued after a bounded distance, so open ground stays cheap.
class JumpSearch {
public:
    /// False, with nothing started, unless the ground is uniform for this walker and it can stand at the start.
    bool try_start(const Ground& ground, const PathQuery& query);

    /// Expands nodes, adding to `work`, until the search ends or `work` reaches `until`.
    Progress advance(const Ground& ground, std::int64_t& work, std::int64_t until);

    /// After `found`.
    void trace(std::vector<CellPos>& cells) const;

private:
    /// A cell, and the way to it from the start.
    struct Node {
        PathCost length = 0;
        std::int32_t x = 0;
        std::int32_t y = 0;
        std::int32_t steps = 0;
        std::uint32_t parent = 0; ///< From there the way runs diagonally, then straight.
        std::int8_t dx = 0;       ///< The last step.
        std::int8_t dy = 0;
        bool expanded = false;
    };

    [[nodiscard]] PathCost estimate(const Node& node) const;
    bool is_open(std::int32_t x, std::int32_t y);
    void expand(const Node& node);
    void run_diagonal(Node node, std::int32_t dx, std::int32_t dy);
    template <bool AlongRow>
    void run_straight(const Node& from, std::int32_t step);
    void reach(const Node& node);

    CellPos goal_;
    std::int32_t max_length_ = 0;
    std::bitset<256> passable_;
    JumpTiles::Layer* layer_ = nullptr; ///< Only during `advance`.
    std::int64_t effort_ = 0;           ///< Work not yet charged, in fractions of a unit.
    Frontier frontier_;
    std::vector<Node> nodes_;
    boost::unordered_flat_map<std::uint64_t, std::uint32_t> node_index_;
};

} // namespace wildkeep

// Jump-point search, for a level where every step that a walker can take is priced alike.
#pragma once

#include "grid/frontier.hpp"
#include "grid/jump_tiles.hpp"
#include "wildkeep/grid/path.hpp"

#include <bitset>
#include <vector>

namespace wildkeep {

/// Of all equally short paths it follows only those that go diagonally first, and queues only the cells where such a
/// path may turn round a wall. A run is cut short and queued after a bounded distance, so open ground stays cheap.
/// Runs treat doors and warps as walls but stop next to them, and from there single steps are taken by the rules.
class JumpSearch {
public:
    /// False, with nothing started, unless the ground is uniform for this walker and it can stand at the start.
    bool try_start(const Ground& ground, const PathQuery& query);

    /// Expands nodes, adding to `work`, until the search ends or `work` reaches `until`.
    Progress advance(const Ground& ground, std::int64_t& work, std::int64_t until);

    /// After `found`.
    void trace(std::vector<CellPos>& cells) const;

    /// What the ground costs.
    [[nodiscard]] std::int32_t price() const { return price_; }

private:
    /// A cell, and the way to it from the start.
    struct Way {
        PathCost length = 0;
        std::int32_t x = 0;
        std::int32_t y = 0;
        std::int32_t steps = 0;
        std::uint32_t parent = 0; ///< From there the way runs diagonally, then straight.
    };

    struct Node {
        Way way;
        std::uint32_t next_in_slot = 0;
        std::int8_t dx = 0; ///< The last step.
        std::int8_t dy = 0;
        bool expanded = false;
    };

    /// The row and the column through a cell, as far as its tile goes.
    struct Cross {
        JumpTile::Line row;
        JumpTile::Line column;
        bool near_a_gate = false;
    };

    [[nodiscard]] PathCost estimate(const Way& way) const;
    Cross cross_at(std::int32_t x, std::int32_t y);
    bool is_open(std::int32_t x, std::int32_t y);
    void expand(const Ground& ground, const Way& from, std::int32_t dx, std::int32_t dy);
    void step_by_the_rules(const Ground& ground, const Way& from);
    void set_out(const Way& from);
    template <int Dx, int Dy>
    void go_on(const Way& from);
    template <int Dx, int Dy>
    void run_diagonal(Way way);
    template <int Dx, int Dy>
    bool run_straight(const Way& from, const Cross& cross);
    void reach(const Way& way, std::int32_t dx, std::int32_t dy);
    [[nodiscard]] std::size_t slot_of(const Way& way) const;
    void forget_nodes();
    void add_slots();

    CellPos goal_;
    Walker walker_;
    std::int32_t max_length_ = 0;
    std::int32_t price_ = 0;
    std::bitset<256> passable_;
    JumpTiles::Layer* layer_ = nullptr; ///< Only during `advance`.
    std::int64_t effort_ = 0;           ///< Work not yet charged, in fractions of a unit.
    std::uint32_t goal_node_ = 0;
    Frontier frontier_;
    std::vector<Node> nodes_;
    /// A hash table of chains of nodes. Nearby cells have nearby slots, which spares the processor's cache.
    std::vector<std::uint32_t> slots_;
};

} // namespace wildkeep

// The peer: Boost.Graph's astar_search on an adjacency_list, under the same rules of stepping.
#pragma once

#include "wildkeep/grid/grid.hpp"

#include <memory>
#include <optional>

namespace wildkeep::bench {

class BoostPeer {
public:
    /// Builds the graph of level 0, which must be flat and have its corner at (0, 0).
    explicit BoostPeer(const Grid& grid);
    ~BoostPeer();

    /// Finds the best path, lists its cells and gives its cost. Both ends must be passable.
    std::optional<double> solve(CellPos from, CellPos to);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace wildkeep::bench

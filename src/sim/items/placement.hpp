// Where dropped items land: always on ground that a player can walk to from their source.
#pragma once

#include "sim/rules.hpp"

namespace wildkeep::sim {

/// Finds spots round one source, each apart from the drops that lie there and from the spots before it.
class DropSite {
public:
    /// `range` is the furthest that a spot is wanted.
    DropSite(World& world, const Place& origin, Length range);

    /// Within the world's loot radius while there is room, and then further out.
    Place loot_spot();

    /// In the fan before someone who faces that way, or else at the origin.
    Place thrown_spot(Yaw facing);

private:
    [[nodiscard]] bool is_clear(Vec spot) const;
    bool consider(Vec spot);
    Place claim_best();

    const Catalog* catalog_;
    Ground ground_;
    Random* random_;
    Place origin_;
    std::vector<CellPos> cells_; ///< Nearest first.
    std::vector<Vec> taken_;
    Vec best_;
    std::int64_t best_room_ = -1;
};

} // namespace wildkeep::sim

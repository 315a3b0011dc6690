// The cells that a player could walk to from one, within a small square, and the borders that lie between.
#pragma once

#include "wildkeep/world/world.hpp"

#include <vector>

namespace wildkeep::views {

class LocalArea {
public:
    static constexpr std::int32_t radius = 18;

    struct Spot {
        std::int16_t steps = -1; ///< Along the axes only, which reach all that diagonals do. -1 if it is not reached.
        bool is_home = false;    ///< Reached without passing a door, or into or out of a room.
        bool is_beyond = false;  ///< Reached only through a whole other room.
        Direction left_by{};     ///< If it is not home, the step by which the way there leaves.
        const Room* room = nullptr;
        const Door* door = nullptr; ///< The first on the way there.
    };

    /// A step out of home. Only one into a locked door is not reached.
    struct Crossing {
        CellPos cell;
        Direction direction{};
        const Door* locked = nullptr;
    };

    LocalArea(const World& world, const Place& from);

    [[nodiscard]] CellPos origin() const { return origin_; }

    /// Null for a cell that is not reached.
    [[nodiscard]] const Spot* at(CellPos cell) const;

    /// These two are nearest first.
    [[nodiscard]] std::span<const CellPos> cells() const { return cells_; }
    [[nodiscard]] std::span<const Crossing> crossings() const { return crossings_; }

private:
    void mark_rooms();
    void spread(const Walker& walker, CellPos from);
    [[nodiscard]] std::size_t index_of(CellPos cell) const;

    const SpaceDefinition* space_;
    Ground ground_;
    CellPos origin_;
    Rect square_;
    std::vector<Spot> spots_;
    std::vector<CellPos> cells_;
    std::vector<Crossing> crossings_;
};

} // namespace wildkeep::views

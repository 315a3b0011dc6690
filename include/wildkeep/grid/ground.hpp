// The rules for standing, stepping and seeing on a grid. Movement and pathfinding both obey these and no others.
#pragma once

#include "wildkeep/core/enum_names.hpp"
#include "wildkeep/grid/grid.hpp"

#include <bitset>
#include <span>
#include <vector>

namespace wildkeep {

enum class DoorState : std::uint8_t { open, closed, locked };
constexpr auto names_of(DoorState /*door_state*/) {
    return name_list({"open", "closed", "locked"});
}

/// A grid as it stands now in one space.
struct Ground {
    const Grid* grid = nullptr;
    std::span<const DoorState> doors; ///< By the grid's door index.
};

/// What limits one creature's movement.
struct Walker {
    Movement movement = Movement::land;
    bool opens_doors = true; ///< Passes a closed door, opening it. Nobody passes a locked one.
    std::bitset<256> avoids; ///< Terrain kinds, by index, that it will not enter.

    friend bool operator==(const Walker&, const Walker&) = default;
};

/// The greatest difference in height between neighbours that is still a step, in tenths of a metre.
inline constexpr int max_climb = 10;

enum class Direction : std::uint8_t {
    north,
    northeast,
    east,
    southeast,
    south,
    southwest,
    west,
    northwest,
    up,
    down,
};
constexpr auto names_of(Direction /*direction*/) {
    return name_list(
        {"north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest", "up", "down"});
}

CellPos neighbour(CellPos cell, Direction direction);

bool can_stand(const Ground& ground, const Walker& walker, CellPos cell);

/// Whether one step leads from a cell to one of its ten neighbours. A diagonal cuts no corner: both cells beside it
/// must be passable, with no shut door, warp or ledge. `from` itself need not be passable, so nobody is ever stuck.
bool can_step(const Ground& ground, const Walker& walker, CellPos from, CellPos to);

/// The directions in which `walker` can step from `cell`.
std::vector<Direction> exits_from(const Ground& ground, const Walker& walker, CellPos cell);

/// Whether the straight line meets no sight-blocking terrain or shut door, and slips between no two that touch at a
/// corner. The cells at its two ends do not block it. Where there is no cell, sight passes only above level 0. The
/// answer is the same in both directions.
bool line_of_sight(const Ground& ground, std::int32_t level, Vec from, Vec to);

} // namespace wildkeep

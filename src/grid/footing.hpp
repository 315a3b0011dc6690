// The stepping rules, over what one cell means to one walker. can_step and the pathfinder share them.
#pragma once

#include "wildkeep/grid/ground.hpp"

#include <array>
#include <bitset>
#include <cstdlib>

namespace wildkeep {

/// By Direction.
inline constexpr std::array<CellPos, 10> direction_offsets{{{0, -1, 0},
                                                            {1, -1, 0},
                                                            {1, 0, 0},
                                                            {1, 1, 0},
                                                            {0, 1, 0},
                                                            {-1, 1, 0},
                                                            {-1, 0, 0},
                                                            {-1, -1, 0},
                                                            {0, 0, 1},
                                                            {0, 0, -1}}};

/// The directions that stay on a level come first, and the diagonals among them are the odd ones.
inline constexpr std::size_t flat_directions = 8;

constexpr CellPos one_step_from(CellPos cell, std::size_t way) {
    const CellPos offset = direction_offsets[way];
    return {cell.x + offset.x, cell.y + offset.y, cell.level + offset.level};
}

struct alignas(8) Footing {
    Cell cell;
    bool passable = false;
    bool clear = false; ///< Passable with no shut door or warp, so a diagonal may brush past it.
};

inline bool can_cross(const Walker& walker, const Grid& grid, TerrainIndex terrain) {
    return terrain != no_terrain && overlaps(grid.terrains()[terrain].movement, walker.movement) &&
           !walker.avoids[terrain];
}

/// Of the terrains that the grid uses.
inline std::bitset<256> crossable_terrains(const Walker& walker, const Grid& grid) {
    std::bitset<256> terrains;
    for (const TerrainUse& use : grid.terrain_uses()) {
        terrains[use.terrain] = can_cross(walker, grid, use.terrain);
    }
    return terrains;
}

/// Open where there is no door.
inline DoorState door_state(const Ground& ground, CellPos position, Cell cell) {
    const std::optional<std::size_t> door = cell.has(Cell::door) ? ground.grid->door_at(position) : std::nullopt;
    return door && *door < ground.doors.size() ? ground.doors[*door] : DoorState::open;
}

inline Footing footing_of(const Ground& ground, const Walker& walker, CellPos position, Cell cell) {
    if (!can_cross(walker, *ground.grid, cell.terrain) || cell.has(Cell::blocked)) {
        return {.cell = cell};
    }
    const DoorState door = door_state(ground, position, cell);
    return {.cell = cell,
            .passable = door == DoorState::open || (door == DoorState::closed && walker.opens_doors),
            .clear = door == DoorState::open && !cell.has(Cell::warp)};
}

inline Footing footing_at(const Ground& ground, const Walker& walker, CellPos position) {
    return footing_of(ground, walker, position, ground.grid->at(position));
}

/// Where there is no cell there is no height to fall from.
inline bool allows_straight(const Footing& from, const Footing& to) {
    return to.passable && (std::abs(from.cell.height - to.cell.height) <= max_climb || !from.cell.exists());
}

inline bool allows_diagonal(const Footing& from, const Footing& side, const Footing& other_side, const Footing& to) {
    const auto way_round = [&](const Footing& by) {
        return by.clear && allows_straight(from, by) && allows_straight(by, to);
    };
    return allows_straight(from, to) && way_round(side) && way_round(other_side);
}

/// A bit for each Direction on the level in which a step is allowed. `around` is by Direction.
inline std::uint8_t allowed_steps(const Footing& from, const std::array<Footing, flat_directions>& around) {
    unsigned steps = 0;
    for (std::size_t way = 0; way < flat_directions; way += 2) {
        const Footing& next_side = around[(way + 2) % flat_directions];
        steps |= unsigned{allows_straight(from, around[way])} << way;
        steps |= unsigned{allows_diagonal(from, around[way], next_side, around[way + 1])} << (way + 1);
    }
    return static_cast<std::uint8_t>(steps);
}

inline std::uint8_t allowed_steps(const Ground& ground, const Walker& walker, CellPos position, const Footing& from) {
    std::array<Footing, flat_directions> around;
    for (std::size_t way = 0; way < flat_directions; ++way) {
        around[way] = footing_at(ground, walker, one_step_from(position, way));
    }
    return allowed_steps(from, around);
}

inline bool allows_stairs(const Footing& from, const Footing& to, bool upwards) {
    return to.passable && from.cell.has(upwards ? Cell::stairs_up : Cell::stairs_down) &&
           to.cell.has(upwards ? Cell::stairs_down : Cell::stairs_up);
}

} // namespace wildkeep

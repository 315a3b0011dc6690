#include "wildkeep/grid/steering.hpp"

#include <algorithm>

namespace wildkeep {

Length pace_at(const Grid& grid, CellPos cell, Length speed) {
    if (speed == 0) {
        return 0;
    }
    const Cell under = grid.at(cell);
    const std::int64_t cost = under.exists() ? grid.terrain_of(under).cost : unit_cost;
    return static_cast<Length>(
        std::clamp<std::int64_t>((std::int64_t{speed} * unit_cost + cost / 2) / cost, 1, longest_step));
}

SteeredStep steer(const Ground& ground, const Walker& walker, Vec position, std::int32_t level, Vec direction,
                  Length speed) {
    SteeredStep step{position, scaled_to(direction, pace_at(*ground.grid, cell_of(position, level), speed))};
    // One axis at a time, so that a wall stops only the part of the step that runs into it.
    const auto advance = [&](Vec part, std::optional<std::size_t>& door) {
        const CellPos from = cell_of(step.position, level);
        const CellPos to = cell_of(step.position + part + feeler(part), level);
        if (from != to) {
            if (!can_step(ground, walker, from, to)) {
                return;
            }
            door = ground.grid->door_at(to);
        }
        step.position = step.position + part;
    };
    advance({step.wanted.x, 0}, step.doors[0]);
    advance({0, step.wanted.y}, step.doors[1]);
    return step;
}

} // namespace wildkeep

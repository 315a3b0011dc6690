#include "wildkeep/grid/queries.hpp"

#include "grid/rects.hpp"

#include <boost/unordered/unordered_flat_set.hpp>

#include <algorithm>
#include <tuple>

namespace wildkeep {

namespace {

std::int64_t distance_squared(CellPos from, CellPos to) {
    return squared(std::int64_t{to.x} - from.x) + squared(std::int64_t{to.y} - from.y) +
           squared(std::int64_t{to.level} - from.level);
}

Rect square_round(CellPos centre, std::int64_t radius) {
    const auto limited = [](std::int64_t value) {
        return static_cast<std::int32_t>(std::clamp<std::int64_t>(value, -max_coordinate - 1, max_coordinate + 1));
    };
    return {limited(centre.x - radius), limited(centre.y - radius), limited(centre.x + radius),
            limited(centre.y + radius)};
}

} // namespace

std::vector<CellPos> cells_in_rect(const Ground& ground, const Walker& walker, Rect area,
                                   std::optional<std::int32_t> level) {
    std::vector<CellPos> cells;
    const Rect part = overlap_of(area, ground.grid->bounds());
    for (const std::int32_t each_level : ground.grid->levels()) {
        if (level.value_or(each_level) != each_level) {
            continue;
        }
        for (std::int32_t y = part.y1; y <= part.y2; ++y) {
            for (std::int32_t x = part.x1; x <= part.x2; ++x) {
                if (can_stand(ground, walker, {x, y, each_level})) {
                    cells.push_back({x, y, each_level});
                }
            }
        }
    }
    return cells;
}

std::vector<CellPos> cells_in_radius(const Ground& ground, const Walker& walker, CellPos centre, std::int32_t radius) {
    std::vector<CellPos> cells = cells_in_rect(ground, walker, square_round(centre, radius), std::nullopt);
    std::erase_if(cells, [&](CellPos cell) { return distance_squared(centre, cell) > squared(radius); });
    return cells;
}

std::optional<CellPos> nearest_cell(const Ground& ground, const Walker& walker, CellPos centre, std::int32_t radius) {
    // Among equally near cells, one on the same level comes first.
    const auto rank = [&](CellPos cell) {
        return std::tuple{distance_squared(centre, cell), cell.level != centre.level};
    };
    // Widening by doubling makes the cost follow the distance to the answer and not `radius`.
    for (std::int64_t reach = 0;; reach = std::min<std::int64_t>(2 * reach + 1, radius)) {
        std::vector<CellPos> cells = cells_in_radius(ground, walker, centre, static_cast<std::int32_t>(reach));
        std::erase_if(cells, [&](CellPos cell) { return ground.grid->at(cell).has(Cell::warp); });
        if (!cells.empty()) {
            return *std::ranges::min_element(cells, {}, rank);
        }
        if (reach >= radius) {
            return std::nullopt;
        }
    }
}

std::vector<CellPos> reachable_cells(const Ground& ground, const Walker& walker, CellPos start, std::int32_t steps) {
    // Straight steps come first, so that of two cells as many steps away the nearer tends to be listed first.
    constexpr std::array directions{Direction::north,     Direction::east,      Direction::south,
                                    Direction::west,      Direction::northeast, Direction::southeast,
                                    Direction::southwest, Direction::northwest};
    std::vector<CellPos> cells{start};
    boost::unordered_flat_set<std::uint64_t> seen{key_of(start)};
    std::size_t next = 0;
    for (std::int32_t step = 0; step < steps && next < cells.size(); ++step) {
        for (const std::size_t end = cells.size(); next < end; ++next) {
            for (const Direction direction : directions) {
                const CellPos to = neighbour(cells[next], direction);
                if (!seen.contains(key_of(to)) && can_step(ground, walker, cells[next], to) &&
                    !ground.grid->at(to).has(Cell::warp)) {
                    seen.insert(key_of(to));
                    cells.push_back(to);
                }
            }
        }
    }
    return cells;
}

} // namespace wildkeep

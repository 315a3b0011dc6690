// Grids for tests: drawn in text, or made at random.
#pragma once

#include "wildkeep/core/random.hpp"
#include "wildkeep/grid/ground.hpp"

#include <memory>
#include <string_view>
#include <vector>

namespace wildkeep::test {

inline constexpr Cell grass{0};
inline constexpr Cell wall{1};
inline constexpr Cell water{2};
inline constexpr Cell mud{3};  ///< Costs 3.
inline constexpr Cell road{4}; ///< Costs 0.25.

/// All grass, with the terrains above.
inline GridPlan open_plan(std::int32_t width, std::int32_t height) {
    return {.bounds = {0, 0, width - 1, height - 1},
            .terrains = {{.id = ContentId{"grass"}},
                         {.id = ContentId{"wall"}, .movement = Movement::none, .blocks_sight = true},
                         {.id = ContentId{"water"}, .movement = Movement::water},
                         {.id = ContentId{"mud"}, .cost = 3000},
                         {.id = ContentId{"road"}, .cost = 250}},
            .fill = grass};
}

inline void paint(GridPlan& plan, Rect area, Cell cell, std::int32_t level = 0) {
    plan.patches.push_back({area, level, {cell}});
}

/// A grid with its doors.
struct Sketch {
    std::unique_ptr<Grid> grid;
    std::vector<DoorState> doors;

    explicit Sketch(GridPlan plan, std::vector<DoorState> states = {})
        : grid(std::make_unique<Grid>(std::move(plan))), doors(std::move(states)) {}

    [[nodiscard]] Ground ground() const { return {grid.get(), doors}; }
};

using Rows = std::vector<std::string_view>;

/// `.` grass, `#` wall, `~` water, `,` mud, `=` road, a space no cell, `+` a closed door, `<` and `>` stairs up and
/// down, `*` a warp, and a digit grass at that many half metres.
inline Cell cell_drawn_as(char glyph) {
    constexpr std::string_view terrain_glyphs = ".#~,=";
    if (const std::size_t terrain = terrain_glyphs.find(glyph); terrain != std::string_view::npos) {
        return {static_cast<TerrainIndex>(terrain)};
    }
    switch (glyph) {
    case ' ':
        return {};
    case '+':
        return grass;
    case '<':
        return {grass.terrain, Cell::stairs_up};
    case '>':
        return {grass.terrain, Cell::stairs_down};
    case '*':
        return {grass.terrain, Cell::warp};
    default:
        return {.terrain = grass.terrain, .height = static_cast<std::int16_t>((glyph - '0') * 5)};
    }
}

inline Sketch drawn(const Rows& ground_floor, const Rows& upstairs = {}) {
    GridPlan plan =
        open_plan(static_cast<std::int32_t>(ground_floor[0].size()), static_cast<std::int32_t>(ground_floor.size()));
    for (std::int32_t level = 0; level <= (upstairs.empty() ? 0 : 1); ++level) {
        Patch patch{plan.bounds, level};
        for (std::int32_t y = 0; y <= plan.bounds.y2; ++y) {
            for (std::int32_t x = 0; x <= plan.bounds.x2; ++x) {
                const char glyph = (level == 0 ? ground_floor : upstairs).at(y).at(x);
                patch.cells.push_back(cell_drawn_as(glyph));
                if (glyph == '+') {
                    plan.doors.push_back({x, y, level});
                }
            }
        }
        plan.patches.push_back(patch);
    }
    const std::vector<DoorState> doors(plan.doors.size(), DoorState::closed);
    return Sketch{plan, doors};
}

inline CellPos random_cell(Random& random, const Rect& area, std::int32_t level = 0) {
    return {random.between(area.x1, area.x2), random.between(area.y1, area.y2), level};
}

inline Rect random_rect(Random& random, const Rect& area, std::int32_t longest_side) {
    const CellPos corner = random_cell(random, area);
    return {corner.x, corner.y, corner.x + random.between(0, longest_side - 1),
            corner.y + random.between(0, longest_side - 1)};
}

/// Two levels with every terrain, and heights, stairs, warps and doors in every state.
inline Sketch random_varied_ground(Random& random) {
    GridPlan plan = open_plan(1, 1);
    plan.bounds = random_rect(random, {-12, -12, 0, 0}, 22);
    plan.terrains[mud.terrain].cost = random.between(1, 4) == 1 ? 1'000'000 : random.between(1001, 5000);
    plan.terrains[road.terrain].cost = random.between(1, 999);
    paint(plan, random_rect(random, plan.bounds, 16), {.terrain = grass.terrain, .height = 20}, 1);
    std::vector<DoorState> doors;
    for (auto count = random.between(std::int64_t{0}, plan.bounds.area() / 4); count > 0; --count) {
        const Cell cell{.terrain = static_cast<TerrainIndex>(random.below(5)),
                        .height = static_cast<std::int16_t>(random.below(4) == 0 ? random.between(-8, 16) : 0)};
        const CellPos place = random_cell(random, plan.bounds, random.between(0, 3) / 3);
        const Rect one_cell{place.x, place.y, place.x, place.y};
        const std::uint64_t feature = random.below(10);
        if (feature == 0) {
            paint(plan, one_cell, {cell.terrain, Cell::stairs_up});
            paint(plan, one_cell, {grass.terrain, Cell::stairs_down, 20}, 1);
        } else if (feature == 1) {
            paint(plan, one_cell, {grass.terrain, Cell::warp}, place.level);
        } else if (feature == 2) {
            plan.doors.push_back(place);
            doors.push_back(static_cast<DoorState>(random.below(3)));
        } else {
            paint(plan, random_rect(random, one_cell, 3), cell, place.level);
        }
    }
    return Sketch{plan, doors};
}

} // namespace wildkeep::test

#include "grid/sketch.hpp"
#include "support/test.hpp"
#include "wildkeep/grid/queries.hpp"

#include <algorithm>

namespace wildkeep::test {

namespace {

using Cells = std::vector<CellPos>;

constexpr Rect arena{-50, -50, 50, 50};

/// Overlapping patches of both kinds on two levels, some reaching past the bounds.
GridPlan random_plan(Random& random) {
    const auto any_cell = [&] {
        const Cell cell{static_cast<TerrainIndex>(random.below(5)), static_cast<std::uint8_t>(random.below(2))};
        return random.below(8) == 0 ? Cell{} : cell;
    };
    GridPlan plan = open_plan(1, 1);
    plan.bounds = {-40, random.between(-40, -38), random.between(38, 40), 40};
    for (int count = random.between(0, 25); count > 0; --count) {
        const bool tiled = random.below(2) == 0;
        Patch patch{random_rect(random, arena, tiled ? 12 : 70), random.between(0, 1)};
        patch.cells.resize(tiled ? patch.area.area() : 1);
        std::ranges::generate(patch.cells, any_cell);
        plan.patches.push_back(patch);
    }
    return plan;
}

Cell cell_by_plan(const GridPlan& plan, CellPos place) {
    if (!plan.bounds.contains(place.x, place.y)) {
        return {};
    }
    Cell cell = place.level == 0 ? plan.fill : Cell{};
    for (const Patch& patch : plan.patches) {
        if (patch.level == place.level && patch.area.contains(place.x, place.y)) {
            const std::int32_t index = (place.y - patch.area.y1) * patch.area.width() + place.x - patch.area.x1;
            cell = patch.cells[patch.cells.size() == 1 ? 0 : index];
        }
    }
    return cell;
}

GridChange change_cell_by_cell(const Grid& before, const Grid& after) {
    const auto walkable = [](Cell cell) { return cell.exists() && cell.terrain != wall.terrain; };
    GridChange change;
    for (std::int32_t y = arena.y1; y <= arena.y2; ++y) {
        for (std::int32_t x = arena.x1; x <= arena.x2; ++x) {
            for (const std::int32_t level : {0, 1}) {
                const Cell old_cell = before.at({x, y, level});
                const Cell new_cell = after.at({x, y, level});
                change.added += !walkable(old_cell) && walkable(new_cell) ? 1 : 0;
                change.removed += walkable(old_cell) && !walkable(new_cell) ? 1 : 0;
                if (old_cell != new_cell) {
                    const Rect area = change.area.value_or(Rect{x, y, x, y});
                    change.area = {std::min(area.x1, x), area.y1, std::max(area.x2, x), y};
                }
            }
        }
    }
    return change;
}

bool steps(const Sketch& sketch, CellPos from, CellPos to, const Walker& walker = {}) {
    return can_step(sketch.ground(), walker, from, to);
}

bool sees(const Sketch& sketch, CellPos from, CellPos to) {
    return line_of_sight(sketch.ground(), from.level, centre_of(from), centre_of(to));
}

} // namespace

TEST_CASE("Each cell comes from the last patch over it, else the fill, and none lies outside the bounds") {
    Random random{1};
    for (int round = 0; round < 30; ++round) {
        const GridPlan plan = random_plan(random);
        const Grid grid{plan};
        int wrong = 0;
        for (int probe = 0; probe < 1000; ++probe) {
            const CellPos place = random_cell(random, arena, random.between(-1, 2));
            wrong += grid.at(place) == cell_by_plan(plan, place) ? 0 : 1;
        }
        REQUIRE(wrong == 0);
    }
}

TEST_CASE("A map a million cells wide costs only what is read, and uniform ground next to nothing") {
    GridPlan plan = open_plan(1'000'000, 1'000'000);
    paint(plan, {500'000, 0, 999'999, 999'999}, water);
    const Grid grid{plan};
    CHECK(grid.cache_bytes() == 0);
    for (std::int32_t along = 0; along < 1'000'000; along += 1000) {
        REQUIRE(grid.at({along, along}) == (along < 500'000 ? grass : water));
    }
    CHECK(grid.cache_bytes() < 100'000);
}

TEST_CASE("The cache of chunks stays within its bound, and cells stay right when it starts again") {
    GridPlan plan = open_plan(1'000'000, 64);
    for (std::int32_t x = 0; x < 1'000'000; x += 50) {
        paint(plan, {x, 3, x, 3}, wall);
    }
    const Grid grid{plan};
    std::size_t most_bytes = 0;
    std::int32_t walls = 0;
    for (std::int32_t x = 0; x < 1'000'000; x += 25) {
        walls += grid.at({x, 3}) == wall ? 1 : 0;
        most_bytes = std::max(most_bytes, grid.cache_bytes());
    }
    CHECK(walls == 20'000);
    CHECK(most_bytes <= Grid::max_cache_bytes);
    CHECK(grid.cache_bytes() < most_bytes);
    CHECK(grid.at({0, 3}) == wall);
}

TEST_CASE("A grid knows its levels, its doors and what is under a roof") {
    GridPlan plan = open_plan(10, 10);
    paint(plan, {0, 0, 1, 1}, grass, 2);
    paint(plan, {0, 0, 1, 1}, grass, -1);
    paint(plan, {0, 0, 9, 9}, Cell{}, 3);
    paint(plan, {5, 5, 5, 5}, {grass.terrain, Cell::roofed});
    plan.doors = {{7, 7}, {1, 1, 2}};
    const Grid grid{plan};

    CHECK(std::ranges::equal(grid.levels(), std::array{-1, 0, 2}));
    CHECK(grid.door_at({1, 1, 2}) == 1U);
    CHECK_FALSE(grid.door_at({1, 1, 0}));
    CHECK(grid.at({7, 7}).has(Cell::door));
    CHECK_FALSE(grid.at({7, 8}).has(Cell::door));
    CHECK(grid.is_roofed({5, 5}));
    CHECK(grid.is_roofed({1, 1}));
    CHECK_FALSE(grid.is_roofed({1, 1, 2}));
    CHECK_FALSE(grid.is_roofed({2, 2}));
}

TEST_CASE("Comparing two grids agrees with a look at every cell") {
    Random random{2};
    for (int round = 0; round < 30; ++round) {
        CAPTURE(round);
        const GridPlan plan = random_plan(random);
        GridPlan edited = round % 3 == 0 ? random_plan(random) : plan;
        paint(edited, random_rect(random, arena, 20), round % 2 == 0 ? wall : grass, random.between(0, 1));
        const Grid before{plan};
        const Grid after{edited};
        const GridChange change = compare_grids(before, after);
        REQUIRE(before.cache_bytes() + after.cache_bytes() == 0);
        const GridChange expected = change_cell_by_cell(before, after);
        REQUIRE(change.added == expected.added);
        REQUIRE(change.removed == expected.removed);
        REQUIRE(change.area == expected.area);
    }
}

TEST_CASE("Comparing vast grids takes no look at each cell") {
    GridPlan plan = open_plan(1'000'000, 1'000'000);
    Random random{3};
    for (int count = 0; count < 2000; ++count) {
        paint(plan, random_rect(random, {0, 0, 400'000, 990'000}, 5000), mud);
    }
    GridPlan edited = plan;
    paint(edited, {500'000, 0, 999'999, 999'999}, wall);
    const GridChange change = compare_grids(Grid{plan}, Grid{edited});
    CHECK(change.removed == 500'000'000'000);
    CHECK(change.added == 0);
    CHECK(change.area == Rect{500'000, 0, 999'999, 999'999});
}

TEST_CASE("Grids are compared by what their terrains are, not by where those are listed") {
    GridPlan plan = open_plan(10, 10);
    paint(plan, {2, 2, 3, 3}, mud);
    GridPlan edited = plan;
    SECTION("reordering changes nothing") {
        std::swap(edited.terrains[mud.terrain], edited.terrains[road.terrain]);
        edited.patches[0].cells = {road};
        CHECK_FALSE(compare_grids(Grid{plan}, Grid{edited}).area);
    }
    SECTION("a new cost changes that terrain's cells") {
        edited.terrains[mud.terrain].cost = 2000;
        CHECK(compare_grids(Grid{plan}, Grid{edited}).area == Rect{2, 2, 3, 3});
    }
    SECTION("a new door changes its cell") {
        edited.doors = {{8, 1}};
        CHECK(compare_grids(Grid{plan}, Grid{edited}).area == Rect{8, 1, 8, 1});
    }
}

TEST_CASE("A cell's exits are the neighbours that can be stepped to") {
    using enum Direction;
    const Sketch sketch = drawn({".#.", ".<.", "..~"}, {"   ", " > ", "   "});
    CHECK(exits_from(sketch.ground(), {}, {1, 1}) == std::vector{east, south, southwest, west, up});
    CHECK(exits_from(sketch.ground(), {}, {1, 1, 1}) == std::vector{down});
    CHECK(exits_from(sketch.ground(), {.movement = Movement::water}, {2, 1}) == std::vector{south});
    CHECK(name_of(southwest) == "southwest");
    CHECK(neighbour({0, 0}, north) == CellPos{0, -1});
}

TEST_CASE("A step leads only to a neighbour, and between levels only by stairs") {
    const Sketch sketch = drawn({".<."}, {"..."});
    CHECK_FALSE(steps(sketch, {0, 0}, {0, 0}));
    CHECK_FALSE(steps(sketch, {0, 0}, {2, 0}));
    CHECK_FALSE(steps(sketch, {0, 0}, {0, 0, 1}));
    CHECK_FALSE(steps(sketch, {1, 0}, {1, 0, 1}));
}

TEST_CASE("A metre is a step, and more is a ledge in both directions") {
    const Sketch sketch = drawn({"025"});
    CHECK(steps(sketch, {0, 0}, {1, 0}));
    CHECK_FALSE(steps(sketch, {1, 0}, {2, 0}));
    CHECK_FALSE(steps(sketch, {2, 0}, {1, 0}));
}

TEST_CASE("A diagonal brushes past no wall, water, shut door, warp, ledge or gap") {
    for (const std::string_view top : {".#", ".~", ".+", ".*", ".3", ". "}) {
        CAPTURE(top);
        CHECK_FALSE(steps(drawn({top, ".."}), {0, 0}, {1, 1}));
        CHECK_FALSE(steps(drawn({top, ".."}), {1, 1}, {0, 0}));
    }
    Sketch sketch = drawn({".+", ",."});
    sketch.doors[0] = DoorState::open;
    CHECK(steps(sketch, {0, 0}, {1, 1}));
}

TEST_CASE("Someone left inside a wall can step out of it") {
    CHECK(steps(drawn({"#."}), {0, 0}, {1, 0}));
}

TEST_CASE("Walls and shut doors block sight, but water and the line's own ends do not") {
    CHECK(sees(drawn({"#~#"}), {0, 0}, {2, 0}));
    CHECK_FALSE(sees(drawn({".#."}), {0, 0}, {2, 0}));
    Sketch sketch = drawn({".+."});
    CHECK_FALSE(sees(sketch, {0, 0}, {2, 0}));
    sketch.doors[0] = DoorState::open;
    CHECK(sees(sketch, {0, 0}, {2, 0}));
}

TEST_CASE("Sight crosses open air upstairs but not rock below") {
    const Sketch sketch = drawn({". ."}, {". ."});
    CHECK_FALSE(sees(sketch, {0, 0}, {2, 0}));
    CHECK(sees(sketch, {0, 0, 1}, {2, 0, 1}));
}

TEST_CASE("Sight passes one corner but not between two walls that touch") {
    CHECK(sees(drawn({".#", ".."}), {0, 0}, {1, 1}));
    CHECK(sees(drawn({"#.", ".."}), {1, 0}, {0, 1}));
    CHECK(sees(drawn({"..", ".#"}), {1, 0}, {0, 1}));
    CHECK_FALSE(sees(drawn({".#", "#."}), {0, 0}, {1, 1}));
    CHECK_FALSE(sees(drawn({"#.", ".#"}), {1, 0}, {0, 1}));
}

TEST_CASE("Sight is the same in both directions, also from the edges and corners of cells") {
    Random random{4};
    int clear = 0;
    for (int round = 0; round < 100; ++round) {
        const Sketch sketch = random_varied_ground(random);
        const auto point = [&] {
            const CellPos cell = random_cell(random, sketch.grid->bounds());
            const auto into_cell = [&] {
                return round % 2 == 0 ? random.between(0, 1) * metre / 2 : random.between(0, metre - 1);
            };
            return Vec{cell.x * metre + into_cell(), cell.y * metre + into_cell()};
        };
        for (int line = 0; line < 100; ++line) {
            const Vec from = point();
            const Vec to = point();
            const bool seen = line_of_sight(sketch.ground(), 0, from, to);
            REQUIRE(seen == line_of_sight(sketch.ground(), 0, to, from));
            clear += seen ? 1 : 0;
        }
    }
    CHECK(clear > 2000);
    CHECK(clear < 9000);
}

TEST_CASE("Rectangle and radius queries list the cells that can be stood on") {
    const Sketch sketch = drawn({".#.", "..~", "..."}, {"   ", " ..", "   "});
    const Ground ground = sketch.ground();
    CHECK(cells_in_rect(ground, {}, {1, -9, 9, 1}, 0) == Cells{{2, 0}, {1, 1}});
    CHECK(cells_in_rect(ground, {}, {1, 1, 1, 1}, std::nullopt) == Cells{{1, 1}, {1, 1, 1}});
    CHECK(cells_in_rect(ground, {}, {5, 5, 9, 9}, 0).empty());
    CHECK(cells_in_radius(ground, {}, {1, 1}, 1) == Cells{{0, 1}, {1, 1}, {1, 2}, {1, 1, 1}});
    CHECK(cells_in_radius(ground, {}, {1, 1}, std::numeric_limits<std::int32_t>::max()).size() == 9);
}

TEST_CASE("The nearest cell is no warp, and is on the same level if that is as near") {
    const Sketch sketch = drawn({"#*##.", "####."}, {"   . ", "     "});
    CHECK(nearest_cell(sketch.ground(), {}, {0, 1}, 9) == CellPos{3, 0, 1});
    CHECK(nearest_cell(sketch.ground(), {}, {3, 0}, 9) == CellPos{4, 0});
    CHECK(nearest_cell(sketch.ground(), {}, {4, 1}, 0) == CellPos{4, 1});
    CHECK_FALSE(nearest_cell(sketch.ground(), {}, {0, 1}, 3));
}

TEST_CASE("Reachable cells come by fewest steps, and stop at walls and warps") {
    const Sketch sketch = drawn({"..#.", ".*#.", "..#."});
    CHECK(reachable_cells(sketch.ground(), {}, {0, 0}, 0) == Cells{{0, 0}});
    CHECK(reachable_cells(sketch.ground(), {}, {0, 0}, 2) == Cells{{0, 0}, {1, 0}, {0, 1}, {0, 2}});
    CHECK(reachable_cells(sketch.ground(), {}, {0, 0}, 99).size() == 5);
}

} // namespace wildkeep::test

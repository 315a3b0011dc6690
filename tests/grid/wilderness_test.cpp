// Generated land, and all that reasons about a grid that has some.
#include "wildkeep/grid/wilderness.hpp"

#include "grid/sketch.hpp"
#include "support/test.hpp"
#include "wildkeep/grid/path.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <set>

namespace wildkeep::test {
namespace {

constexpr Rect whole_world{-max_coordinate, -max_coordinate, max_coordinate - 1, max_coordinate - 1};
enum : std::size_t { sea_kind, bog_kind, wood_kind };

/// A sea, mud where it is wet, and elsewhere grass with walls for trees.
LandPlan three_lands(std::uint64_t seed) {
    LandPlan land{.shape = {.seed = seed, .scale = 60}};
    land.kinds = {{.where = {{{.max = land.shape.water_level}}}, .cover = {water.terrain}, .blends = false},
                  {.where = {{{}, {.min = climate_unit / 5}}}, .cover = {mud.terrain}},
                  {.cover = {grass.terrain, {{wall.terrain, chance_unit / 8}}}}};
    return land;
}

/// Each patch is a segment.
GridPlan wild_plan(LandPlan land, const std::vector<Patch>& patches = {}, Rect bounds = whole_world) {
    GridPlan plan = open_plan(1, 1);
    plan.bounds = bounds;
    plan.patches = patches;
    for (const Patch& patch : patches) {
        land.footprints.push_back(footprint_of(patch.area, {&patch, 1}, plan.terrains));
    }
    plan.wilderness = std::make_shared<const Wilderness>(std::move(land), plan.terrains);
    return plan;
}

Rect rect_at(std::int32_t both) {
    return {both, both, both, both};
}

std::vector<CellPos> all_cells_of(const Rect& area) {
    std::vector<CellPos> cells;
    for (std::int32_t y = area.y1; y <= area.y2; ++y) {
        for (std::int32_t x = area.x1; x <= area.x2; ++x) {
            cells.push_back({x, y});
        }
    }
    return cells;
}

/// By Dijkstra's method, with nothing of the pathfinder's.
std::map<CellPos, double> wild_costs_from(const Ground& ground, CellPos start) {
    std::map<CellPos, double> costs;
    std::set<std::pair<double, CellPos>> open{{0.0, start}};
    while (!open.empty()) {
        const auto [cost, cell] = open.extract(open.begin()).value();
        if (!costs.emplace(cell, cost).second) {
            continue;
        }
        for (const Direction direction : exits_from(ground, {}, cell)) {
            const CellPos next = neighbour(cell, direction);
            const double length = next.x != cell.x && next.y != cell.y ? std::numbers::sqrt2 : 1;
            open.emplace(cost + length * ground.grid->terrain_of(ground.grid->at(next)).cost / unit_cost, next);
        }
    }
    return costs;
}

TEST_CASE("Generator 1 makes the land that it always has") {
    // Saved worlds stand on this land. If the figure changes, the change belongs in a new version.
    LandPlan land = three_lands(7);
    land.clearings = {{{30, -20}, 6, {road.terrain, {{mud.terrain, chance_unit / 4}}}, wall.terrain}};
    const Grid grid{wild_plan(land, {{{0, 0, 9, 9}, 0, {{grass.terrain, 0, 70}}}})};
    std::uint64_t hash = 0;
    for (const Rect& area : {Rect{-48, -48, 47, 47}, Rect{1'199'950, -1'200'000, 1'199'999, -1'199'950}}) {
        for (const CellPos cell : all_cells_of(area)) {
            hash = mix_bits(hash + grid.at(cell).terrain + 256UL * static_cast<std::uint16_t>(grid.at(cell).height));
        }
    }
    CHECK(hash == 0x626df37570d7f196U);
}

TEST_CASE("A wilderness is the same in any order of visit, by the chunk or by the cell, and after unloading") {
    LandPlan land = three_lands(3);
    land.clearings = {{{-31, 33}, 5, {road.terrain}}};
    const GridPlan plan = wild_plan(land, {}, {-70, -45, 50, 60});
    const Grid first{plan};
    const Grid second{wild_plan(land, {}, plan.bounds)};
    std::vector<CellPos> cells = all_cells_of(plan.bounds);
    std::map<CellPos, Cell> seen;
    for (const CellPos cell : cells) {
        seen[cell] = first.at(cell);
    }
    Random random{1};
    for (int count = 1; count <= 3000; ++count) {
        const CellPos cell = cells[random.below(cells.size())];
        REQUIRE(second.at(cell) == seen[cell]);
        REQUIRE(plan.wilderness->sample(cell.x, cell.y).cell == seen[cell]);
        if (count % 500 == 0) {
            second.unload_idle(0);
            REQUIRE(second.chunk_tally().held == 0);
        }
    }
    CHECK_FALSE(first.at({51, 0}).exists());
    CHECK_FALSE(first.at({0, 0, 1}).exists());
    CHECK_FALSE(first.sole_cell({0, 0, 3, 3}, 0));
    CHECK(first.plain_around({5, 5}) == Rect{5, 5, 5, 5});
}

TEST_CASE("Climate stays in range, varies smoothly, and repeats at no distance or seed") {
    const GridPlan plan = wild_plan(three_lands(1));
    const GridPlan other = wild_plan(three_lands(2));
    const auto likeness = [&](const Wilderness& land, std::int32_t across, std::int32_t down) {
        Random random{5};
        double product = 0;
        double power = 0;
        for (int count = 0; count < 1000; ++count) {
            const CellPos cell = random_cell(random, {-900'000, -900'000, 900'000, 900'000});
            const double here = plan.wilderness->sample(cell.x, cell.y).climate[elevation_axis];
            REQUIRE(std::abs(here) < climate_unit);
            product += here * land.sample(cell.x + across, cell.y + down).climate[elevation_axis];
            power += here * here;
        }
        CHECK(std::sqrt(power / 1000) / climate_unit == Approx(0.42).margin(0.05));
        return product / power;
    };
    CHECK(likeness(*plan.wilderness, 1, 0) > 0.97);
    CHECK(std::abs(likeness(*other.wilderness, 0, 0)) < 0.15);
    for (const std::int32_t distance : {256, 256 * 60, 65'536, 262'144}) {
        CHECK(std::abs(likeness(*plan.wilderness, distance, 0)) < 0.15);
        CHECK(std::abs(likeness(*plan.wilderness, 0, distance)) < 0.15);
    }
}

TEST_CASE("One biome's ground thins into the next over the transition, but a shore is sharp") {
    const GridPlan plan = wild_plan(three_lands(4));
    const std::int32_t transition = plan.wilderness->plan().shape.transition;
    std::map<std::int32_t, std::array<double, 2>> by_band; // Cells, and muddy ones.
    Random random{2};
    for (int count = 0; count < 30'000; ++count) {
        const CellPos cell = random_cell(random, whole_world);
        const LandSample sample = plan.wilderness->sample(cell.x, cell.y);
        REQUIRE((sample.kind == sea_kind) == (sample.cell.terrain == water.terrain));
        if (sample.kind != sea_kind) {
            auto& [cells, muddy] = by_band[floor_div(sample.climate[moisture_axis] - climate_unit / 5, transition / 2)];
            ++cells;
            muddy += sample.cell.terrain == mud.terrain ? 1 : 0;
        }
    }
    const auto share = [&](std::int32_t band) { return by_band[band][1] / by_band[band][0]; };
    CHECK(share(-4) == 0);
    CHECK(share(-1) == Approx(0.29).margin(0.1));
    CHECK(share(0) == Approx(0.71).margin(0.1));
    CHECK(share(3) == 1);
}

TEST_CASE("A climate that no biome claims has the nearest") {
    LandPlan land = three_lands(1);
    land.kinds = {{.where = {{{.max = -climate_unit / 2}}}},
                  {.where = {{{.min = climate_unit / 2}}}},
                  {.where = {{{-100, 100}}}}};
    const GridPlan plan = wild_plan(land);
    std::set<std::size_t> kinds;
    for (std::int32_t x = 0; x < 20'000; x += 37) {
        const LandSample sample = plan.wilderness->sample(x, 0);
        const std::int32_t elevation = sample.climate[elevation_axis];
        kinds.insert(sample.kind);
        if (std::abs(std::abs(elevation) - climate_unit / 4) > 200) {
            REQUIRE(sample.kind == (std::abs(elevation) < climate_unit / 4 ? 2 : elevation > 0 ? 1 : 0));
        }
    }
    CHECK(kinds.size() == 3);
}

TEST_CASE("Wherever a segment or a clearing lies, and however high, one can walk in and out all round") {
    Random random{9};
    for (std::uint64_t seed = 0; seed < 24; ++seed) {
        const Rect area = random_rect(random, {-1'000'000, -1'000'000, 1'000'000, 1'000'000}, 12);
        if (area.area() == 1) {
            continue;
        }
        LandPlan land = three_lands(seed);
        const Clearing clearing{{area.x1 + 60, area.y1}, random.between(0, 6), {road.terrain}};
        land.clearings = {clearing};
        Patch patch{area};
        const auto height = static_cast<std::int16_t>(random.between(-50, 300));
        for (const CellPos cell : all_cells_of(area)) {
            patch.cells.push_back({road.terrain, 0, static_cast<std::int16_t>(height + 9 * (cell.x - area.x1))});
        }
        const Sketch sketch{wild_plan(land, {patch})};
        for (const CellPos cell : all_cells_of(area)) {
            for (const Direction way : {Direction::north, Direction::east, Direction::south, Direction::west}) {
                const CellPos next = neighbour(cell, way);
                REQUIRE(can_step(sketch.ground(), {}, cell, next));
                REQUIRE(can_step(sketch.ground(), {}, next, neighbour(next, way)));
            }
        }
        for (const CellPos cell : all_cells_of({area.x1 + 50, area.y1 - 10, area.x1 + 70, area.y1 + 10})) {
            const bool inside = clearing.contains(cell.x, cell.y);
            REQUIRE((sketch.grid->at(cell).terrain == road.terrain) == inside);
            if (inside) {
                REQUIRE(sketch.grid->at(cell).height == sketch.grid->at(clearing.centre).height);
                REQUIRE(exits_from(sketch.ground(), {}, cell).size() == 8);
            }
        }
    }
}

TEST_CASE("A segment of one cell leaves the land round it as it is") {
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        const Sketch bare{wild_plan(three_lands(seed))};
        const Sketch marked{wild_plan(three_lands(seed), {Patch{.area = rect_at(5), .cells = {road}}})};
        for (const CellPos cell : all_cells_of({-20, -20, 30, 30})) {
            REQUIRE(marked.grid->at(cell) == (cell == CellPos{5, 5} ? road : bare.grid->at(cell)));
        }
    }
}

TEST_CASE("Paths across wilderness and segments equal Dijkstra's") {
    Random random{11};
    int found = 0;
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        LandPlan land = three_lands(seed);
        land.shape.scale = 16;
        land.shape.relief = seed % 2 == 0 ? 120 : 0;
        if (seed == 5) {
            land.kinds[bog_kind].cover.ground = grass.terrain; // All one cost and level.
        }
        const Rect bounds{-1'000'020, 999'980, -999'981, 1'000'019};
        const Patch queue{
            {bounds.x1 + 5, bounds.y1 + 18, bounds.x1 + 30, bounds.y1 + 19}, 0, {seed == 5 ? grass : road}};
        const Sketch sketch{wild_plan(land, {queue}, bounds)};
        const CellPos start{queue.area.x1, queue.area.y1};
        const std::map<CellPos, double> costs = wild_costs_from(sketch.ground(), start);
        PathSearch search;
        for (int count = 0; count < 20; ++count) {
            const CellPos goal = random_cell(random, bounds);
            std::int64_t budget = max_search_work;
            search.start({.from = start, .to = goal});
            REQUIRE((search.resume(sketch.ground(), budget) == PathStatus::found) == costs.contains(goal));
            if (costs.contains(goal)) {
                REQUIRE(search.path().cost == Approx(costs.at(goal)));
                ++found;
            }
        }
    }
    CHECK(found > 60);
}

TEST_CASE("A search across the whole wilderness makes no more land than its budget pays for") {
    // Open, level land is the worst: the search runs straight, and leaves each chunk after a few nodes.
    LandPlan land = three_lands(1);
    if (GENERATE(true, false)) {
        land.shape.relief = 0;
        land.kinds = {{.cover = {grass.terrain}}};
    }
    const auto camp_at = [](std::int32_t both) { return Patch{{both, both, both + 1, both + 1}, 0, {grass}}; };
    const Sketch sketch{wild_plan(land, {camp_at(-1'199'000), camp_at(1'199'000)})};
    PathSearch search;
    search.start({.from = {-1'199'000, -1'199'000}, .to = {1'199'000, 1'199'000}});
    std::int64_t budget = 10'000;
    CHECK(search.resume(sketch.ground(), budget) == PathStatus::budget_spent);
    CHECK(sketch.grid->chunk_tally().made < 80);
}

TEST_CASE("Chunks that nothing reads are unloaded, and those in use stay") {
    const Grid grid{wild_plan(three_lands(1))};
    for (std::int32_t round = 1; round <= 20; ++round) {
        static_cast<void>(grid.at({0, 0}));
        static_cast<void>(grid.at({round * 1000, 0}));
        grid.unload_idle(2);
        REQUIRE(grid.chunk_tally().held <= 3);
    }
    CHECK(grid.chunk_tally().held == 3);
    CHECK(grid.chunk_tally().made == 21);
}

TEST_CASE("Comparing wildernesses finds what changed without walking them") {
    const LandPlan land = three_lands(1);
    const Grid before{wild_plan(land)};
    CHECK_FALSE(compare_grids(before, Grid{wild_plan(land)}).area);

    LandPlan marked = land;
    marked.clearings = {{{500, -500}, 8, {wall.terrain}}};
    const Grid after{wild_plan(marked, {{{560, -500, 563, -497}, 0, {road}}})};
    const GridChange change = compare_grids(before, after);
    GridChange expected;
    for (const CellPos cell : all_cells_of({420, -580, 640, -420})) {
        const bool was_wall = before.at(cell).terrain == wall.terrain;
        const bool is_wall = after.at(cell).terrain == wall.terrain;
        expected.added += was_wall && !is_wall ? 1 : 0;
        expected.removed += is_wall && !was_wall ? 1 : 0;
        REQUIRE((before.at(cell) == after.at(cell) || change.area->contains(cell.x, cell.y)));
    }
    CHECK(change.counted);
    CHECK(change.added == expected.added);
    CHECK(change.removed == expected.removed);
    CHECK(change.area->width() < 200);

    const GridChange reseeded = compare_grids(before, Grid{wild_plan(three_lands(2))});
    CHECK(reseeded.area == whole_world);
    CHECK_FALSE(reseeded.counted);
}

} // namespace
} // namespace wildkeep::test

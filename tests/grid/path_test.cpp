#include "grid/sketch.hpp"
#include "support/test.hpp"
#include "wildkeep/grid/path.hpp"

#include <algorithm>
#include <numbers>
#include <queue>

namespace wildkeep::test {

namespace {

using std::numbers::sqrt2;

constexpr std::int64_t plenty = 100'000'000;
constexpr double no_path = std::numeric_limits<double>::infinity();

struct Outcome {
    PathStatus status = PathStatus::budget_spent;
    Path path;
    std::int64_t work = 0;
};

Outcome search(const Sketch& sketch, const PathQuery& query, std::int64_t slice = plenty) {
    // One object for every test, so that anything left over from an earlier search shows.
    static PathSearch finder;
    finder.start(query);
    Outcome outcome;
    while (outcome.status == PathStatus::budget_spent) {
        std::int64_t budget = slice;
        outcome.status = finder.resume(sketch.ground(), budget);
        if (budget < 0 || (outcome.status == PathStatus::budget_spent && budget != 0)) {
            FAIL("the search left a budget of " << budget);
        }
        outcome.work += slice - budget;
    }
    outcome.path = finder.path();
    return outcome;
}

double step_cost(const Grid& grid, CellPos from, CellPos to) {
    return grid.terrain_of(grid.at(to)).cost * (from.x != to.x && from.y != to.y ? sqrt2 : 1) / unit_cost;
}

/// Dijkstra's algorithm over can_step, on levels 0 and 1. It shares nothing else with the pathfinder.
class Distances {
public:
    Distances(const Sketch& sketch, const Walker& walker, CellPos start)
        : bounds_(sketch.grid->bounds()), costs_(bounds_.area() * 2, no_path) {
        using Entry = std::pair<double, CellPos>;
        const auto dearer = [](const Entry& left, const Entry& right) { return left.first > right.first; };
        std::priority_queue<Entry, std::vector<Entry>, decltype(dearer)> open;
        const Ground ground = sketch.ground();
        to(start) = 0;
        open.emplace(0, start);
        while (!open.empty()) {
            const auto [cost, cell] = open.top();
            open.pop();
            if (cost > to(cell) || (cell != start && ground.grid->at(cell).has(Cell::warp))) {
                continue;
            }
            for (const Direction direction : exits_from(ground, walker, cell)) {
                const CellPos next = neighbour(cell, direction);
                if (const double total = cost + step_cost(*ground.grid, cell, next); total < to(next)) {
                    to(next) = total;
                    open.emplace(total, next);
                }
            }
        }
        if (!can_stand(ground, walker, start)) {
            to(start) = no_path;
        }
    }

    double& to(CellPos cell) {
        return costs_[(cell.level * bounds_.height() + cell.y - bounds_.y1) * bounds_.width() + cell.x - bounds_.x1];
    }

private:
    Rect bounds_;
    std::vector<double> costs_;
};

/// What it costs to walk `cells` by the rules, or no_path if they break one.
double cost_of_walking(const Sketch& sketch, const PathQuery& query, const std::vector<CellPos>& cells) {
    double cost = cells.front() == query.from && cells.back() == query.to ? 0 : no_path;
    for (std::size_t i = 1; i < cells.size(); ++i) {
        const bool leaves_a_warp = i > 1 && sketch.grid->at(cells[i - 1]).has(Cell::warp);
        if (leaves_a_warp || !can_step(sketch.ground(), query.walker, cells[i - 1], cells[i])) {
            return no_path;
        }
        cost += step_cost(*sketch.grid, cells[i - 1], cells[i]);
    }
    return cost;
}

/// Returns how many of the goals could be reached.
int check_against_dijkstra(const Sketch& sketch, const Walker& walker, std::int32_t top_level, Random& random) {
    const Rect& bounds = sketch.grid->bounds();
    const CellPos start = random_cell(random, bounds);
    Distances distances{sketch, walker, start};
    int found = 0;
    for (int goal = 0; goal < 20; ++goal) {
        const PathQuery query{start, random_cell(random, bounds, random.between(0, top_level)), walker};
        const Outcome outcome = search(sketch, query);
        const double best = distances.to(query.to);
        REQUIRE(outcome.status == (best == no_path ? PathStatus::unreachable : PathStatus::found));
        if (outcome.status == PathStatus::found) {
            REQUIRE(outcome.path.cost == Approx(best).epsilon(1e-9));
            REQUIRE(cost_of_walking(sketch, query, outcome.path.cells) == Approx(best).epsilon(1e-9));
            ++found;
        }
    }
    return found;
}

/// Grass, walls and water. Some are long enough that runs are cut short, across or along.
Sketch random_uniform_ground(Random& random) {
    GridPlan plan = open_plan(1, 1);
    const std::array<Rect, 4> shapes{{{-9, -9, 9, 9}, {-20, 40, 50, 110}, {-300, -3, 200, 6}, {60, -280, 68, 290}}};
    plan.bounds = shapes.at(random.below(shapes.size()));
    const std::int32_t longest_side = random.between(1, 5);
    const std::int64_t most = plan.bounds.area() / (random.below(2) == 0 ? 2 : 100) / squared(longest_side);
    for (auto count = random.between(std::int64_t{0}, most); count > 0; --count) {
        paint(plan, random_rect(random, plan.bounds, longest_side), random.below(4) == 0 ? water : wall);
    }
    return Sketch{plan};
}

/// Uniform ground that also has doors in every state, warps, and cells where something stands.
Sketch random_gated_ground(Random& random) {
    GridPlan plan = open_plan(1, 1);
    const std::array<Rect, 4> shapes{{{-5, -5, 5, 5}, {52, -12, 75, 11}, {-70, -3, 70, 4}, {-2, -2, 66, 66}}};
    plan.bounds = shapes.at(random.below(shapes.size()));
    const std::int64_t most = plan.bounds.area() / random.between(2, 12);
    for (auto count = random.between(std::int64_t{0}, most); count > 0; --count) {
        const std::array cells{
            wall, wall, wall, water, Cell{grass.terrain, Cell::blocked}, Cell{grass.terrain, Cell::warp}};
        paint(plan, random_rect(random, plan.bounds, 2), cells.at(random.below(cells.size())));
    }
    std::vector<DoorState> doors;
    for (auto count = random.between(std::int64_t{0}, most / 2); count > 0; --count) {
        plan.doors.push_back(random_cell(random, plan.bounds));
        doors.push_back(static_cast<DoorState>(random.below(3)));
    }
    return Sketch{plan, doors};
}

/// Several tiles of gentle slopes, ledges and dear ground, broken up by walls so that much is sealed in.
Sketch random_hills(Random& random) {
    GridPlan plan = open_plan(1, 1);
    plan.bounds = {-20, -18, 19, 17};
    Patch patch{plan.bounds};
    const std::int32_t roughness = random.between(0, 16);
    const std::int32_t walls_in_100 = random.between(0, 45);
    for (std::int64_t index = 0; index < plan.bounds.area(); ++index) {
        Cell cell = random.between(0, 99) < walls_in_100 ? wall : std::array{grass, mud, road}.at(random.below(3));
        cell.height = static_cast<std::int16_t>(index % plan.bounds.width() + random.between(0, roughness));
        patch.cells.push_back(cell);
    }
    plan.patches.push_back(patch);
    return Sketch{plan};
}

Walker random_walker(Random& random) {
    Walker walker{.movement = random.below(3) == 0 ? Movement::both : Movement::land,
                  .opens_doors = random.below(2) == 0};
    walker.avoids[mud.terrain] = random.below(4) == 0;
    return walker;
}

Sketch random_ground(Random& random) {
    const std::array kinds{random_uniform_ground, random_varied_ground, random_gated_ground, random_hills};
    return kinds.at(random.below(kinds.size()))(random);
}

PathQuery random_query(Random& random, const Sketch& sketch) {
    const Rect& bounds = sketch.grid->bounds();
    return {random_cell(random, bounds), random_cell(random, bounds), random_walker(random)};
}

int turns_in(const Path& path) {
    std::vector<Direction> directions = path.directions();
    return static_cast<int>(std::unique(directions.begin(), directions.end()) - directions.begin()) - 1;
}

/// With `varied`, one far corner has mud and a road, which rules out jump-point search.
GridPlan wide_plan(std::int32_t width, std::int32_t height, bool varied) {
    GridPlan plan = open_plan(width, height);
    if (varied) {
        paint(plan, {0, height - 9, 5, height - 5}, mud);
        paint(plan, {0, height - 4, 5, height - 1}, road);
    }
    return plan;
}

} // namespace

TEST_CASE("A path goes round a blocked corner and never across it") {
    const std::string_view bottom_row = GENERATE("...", "..,");
    const Outcome outcome = search(drawn({".#.", bottom_row}), {{0, 0}, {1, 1}});
    CHECK(outcome.path.cost == 2);
    CHECK(outcome.path.directions() == std::vector{Direction::south, Direction::east});
}

TEST_CASE("A path to where one stands has one cell and no cost") {
    const Outcome outcome = search(drawn({".."}), {.from = {1, 0}, .to = {1, 0}, .max_length = 0});
    REQUIRE(outcome.status == PathStatus::found);
    CHECK(outcome.path.cells.size() == 1);
    CHECK(outcome.path.cost == 0);
}

TEST_CASE("A path avoids dear terrain and goes out of its way for cheap terrain") {
    CHECK(search(drawn({".,.", "..."}), {{0, 0}, {2, 0}}).path.cost == Approx(2 * sqrt2));
    const Sketch sketch = drawn({".........", ".........", "========="});
    CHECK(search(sketch, {{0, 0}, {8, 0}}).path.cost == Approx(1 + sqrt2 / 4 + 7 * 0.25 + 2));
}

TEST_CASE("A closed door stops only those who cannot open it, and a locked one stops everyone") {
    Sketch sketch = drawn({".+.", ".#.", "..."});
    CHECK(search(sketch, {{0, 0}, {2, 0}}).path.cost == 2);
    CHECK(search(sketch, {{0, 0}, {2, 0}, {.opens_doors = false}}).path.cost == 6);
    sketch.doors[0] = DoorState::locked;
    CHECK(search(sketch, {{0, 0}, {2, 0}}).path.cost == 6);
    CHECK(search(sketch, {{0, 0}, {1, 0}}).status == PathStatus::unreachable);
}

TEST_CASE("A path takes stairs to pass over a wall") {
    using enum Direction;
    const Outcome outcome = search(drawn({".<#<"}, {" >.>"}), {{0, 0}, {3, 0}});
    CHECK(outcome.path.directions() == std::vector{east, up, east, east, down});
}

TEST_CASE("A path may start or end on a warp but not pass through one") {
    const Sketch sketch = drawn({".*."});
    CHECK(search(sketch, {{0, 0}, {1, 0}}).status == PathStatus::found);
    CHECK(search(sketch, {{1, 0}, {2, 0}}).status == PathStatus::found);
    CHECK(search(sketch, {{0, 0}, {2, 0}}).status == PathStatus::unreachable);
}

TEST_CASE("Each walker gets a path for its own limits on the same grid") {
    const Sketch sketch = drawn({".~.", ".#.", "..."});
    Walker shy{.movement = Movement::both};
    shy.avoids.set(water.terrain);
    CHECK(search(sketch, {{0, 0}, {2, 0}}).path.cost == 6);
    CHECK(search(sketch, {{0, 0}, {2, 0}, {.movement = Movement::both}}).path.cost == 2);
    CHECK(search(sketch, {{0, 0}, {2, 0}, shy}).path.cost == 6);
}

TEST_CASE("Ends far outside the grid are unreachable") {
    constexpr std::int32_t far = std::numeric_limits<std::int32_t>::max();
    const Sketch sketch = drawn({"..."});
    for (const CellPos outside : {CellPos{far, -far}, CellPos{0, 0, far}, CellPos{0, 0, 1 << 16}, CellPos{1 << 24}}) {
        CHECK(search(sketch, {outside, {1, 0}}).status == PathStatus::unreachable);
        CHECK(search(sketch, {{1, 0}, outside}).status == PathStatus::unreachable);
    }
}

TEST_CASE("Paths equal Dijkstra's over costs, levels, heights, warps and doors") {
    Random random{1};
    int found = 0;
    for (int round = 0; round < 300; ++round) {
        CAPTURE(round);
        const Sketch sketch = random_varied_ground(random);
        found += check_against_dijkstra(sketch, random_walker(random), round % 2, random);
    }
    CHECK(found > 2000);
}

TEST_CASE("Paths equal Dijkstra's on uniform ground, where the search jumps") {
    Random random{2};
    int found = 0;
    for (int round = 0; round < 100; ++round) {
        CAPTURE(round);
        const Sketch sketch = random_uniform_ground(random);
        found += check_against_dijkstra(sketch, random_walker(random), 0, random);
    }
    CHECK(found > 1000);
}

TEST_CASE("Paths equal Dijkstra's where the search jumps between doors and warps, as the doors change") {
    Random random{6};
    int found = 0;
    for (int round = 0; round < 100; ++round) {
        CAPTURE(round);
        Sketch sketch = random_gated_ground(random);
        const Walker walker = random_walker(random);
        found += check_against_dijkstra(sketch, walker, 0, random);
        std::ranges::generate(sketch.doors, [&] { return static_cast<DoorState>(random.below(3)); });
        found += check_against_dijkstra(sketch, walker, 0, random);
    }
    CHECK(found > 1500);
}

TEST_CASE("Paths equal Dijkstra's over slopes and ledges") {
    Random random{7};
    int found = 0;
    for (int round = 0; round < 100; ++round) {
        CAPTURE(round);
        found += check_against_dijkstra(random_hills(random), random_walker(random), 0, random);
    }
    CHECK(found > 500);
}

TEST_CASE("A search gives the same path for the same work whatever was searched before") {
    Random random{8};
    for (int round = 0; round < 100; ++round) {
        CAPTURE(round);
        const Sketch used = random_ground(random);
        for (int earlier = 0; earlier < 5; ++earlier) {
            search(used, random_query(random, used));
        }
        const PathQuery query = random_query(random, used);
        const Outcome outcome = search(used, query);

        const Sketch unused{used.grid->plan(), used.doors};
        PathSearch fresh;
        fresh.start(query);
        std::int64_t budget = plenty;
        REQUIRE(fresh.resume(unused.ground(), budget) == outcome.status);
        REQUIRE(plenty - budget == outcome.work);
        REQUIRE(fresh.path().cells == outcome.path.cells);
    }
}

TEST_CASE("A search in slices gives the same path for the same work as one run whole") {
    Random random{3};
    for (int round = 0; round < 300; ++round) {
        CAPTURE(round);
        const Sketch sketch = random_ground(random);
        const PathQuery query = random_query(random, sketch);
        const Outcome whole = search(sketch, query);
        for (const std::int64_t slice : {1, 7}) {
            const Outcome sliced = search(sketch, query, slice);
            REQUIRE(sliced.status == whole.status);
            REQUIRE(sliced.work == whole.work);
            REQUIRE(sliced.path.cells == whole.path.cells);
        }
    }
}

TEST_CASE("A search with no budget does nothing") {
    const Sketch sketch = drawn({"..."});
    PathSearch finder;
    finder.start({{0, 0}, {2, 0}});
    std::int64_t budget = 0;
    CHECK(finder.resume(sketch.ground(), budget) == PathStatus::budget_spent);
    CHECK(budget == 0);
}

TEST_CASE("max_length admits the best path exactly when that has no more steps") {
    Random random{4};
    for (int round = 0; round < 300; ++round) {
        CAPTURE(round);
        const Sketch sketch = random_ground(random);
        PathQuery query = random_query(random, sketch);
        const Outcome best = search(sketch, query);
        if (best.status == PathStatus::found) {
            query.max_length = static_cast<std::int32_t>(best.path.cells.size()) - 1;
            const Outcome limited = search(sketch, query);
            REQUIRE(limited.status == PathStatus::found);
            REQUIRE(limited.path.cells == best.path.cells);
            --query.max_length;
            REQUIRE(search(sketch, query).status == PathStatus::too_long);
        }
    }
}

TEST_CASE("max_length bounds the work when a long wall is in the way") {
    GridPlan plan = wide_plan(7168, 4096, GENERATE(false, true));
    paint(plan, {3000, 1, 3000, 4095}, wall);
    const Outcome outcome = search(Sketch{plan}, {.from = {2995, 2000}, .to = {3005, 2000}, .max_length = 30});
    CHECK(outcome.status == PathStatus::too_long);
    CHECK(outcome.work < 2000);
}

TEST_CASE("A sealed pocket at either end is known to be unreachable at once") {
    GridPlan plan = wide_plan(7168, 4096, GENERATE(false, true));
    paint(plan, {4999, 1999, 5001, 2001}, wall);
    paint(plan, {5000, 2000, 5000, 2000}, grass);
    const Sketch sketch{plan};
    const CellPos outside{100, 100};
    const CellPos pocket{5000, 2000};
    for (const PathQuery& query : {PathQuery{outside, pocket}, {pocket, outside}, {outside, {4999, 1999}}}) {
        const Outcome outcome = search(sketch, query);
        CHECK(outcome.status == PathStatus::unreachable);
        CHECK(outcome.work < 200);
    }
}

TEST_CASE("A hall behind a locked door is known to be unreachable for a few units a cell, until the door opens") {
    GridPlan plan = wide_plan(7168, 4096, GENERATE(false, true));
    const Rect hall{5003, 2003, 5042, 2042};
    paint(plan, {hall.x1 - 1, hall.y1 - 1, hall.x2 + 1, hall.y2 + 1}, wall);
    paint(plan, hall, grass);
    paint(plan, {5043, 2020, 5043, 2020}, grass);
    plan.doors.push_back({5043, 2020});
    Sketch sketch{plan, {DoorState::locked}};
    const PathQuery query{{4990, 2020}, {5020, 2020}};
    const Outcome sealed = search(sketch, query);
    CHECK(sealed.status == PathStatus::unreachable);
    CHECK(sealed.work < 2 * hall.area());
    sketch.doors[0] = DoorState::closed;
    CHECK(search(sketch, query).status == PathStatus::found);
}

TEST_CASE("A door in open ground is seen, and does not stop the search from jumping") {
    GridPlan plan = open_plan(2000, 2000);
    plan.doors.push_back({1000, 1000});
    const Outcome outcome = search(Sketch{plan, {DoorState::locked}}, {{500, 1000}, {1500, 1000}});
    CHECK(outcome.path.cost == Approx(998 + 2 * sqrt2));
    CHECK(outcome.work < 1000);
}

TEST_CASE("A long walk over open ground costs about its length, and turns once") {
    const Sketch sketch{wide_plan(1'000'000, 1'000'000, GENERATE(false, true))};
    const CellPos start{500'000, 500'000};
    for (const CellPos offset : {CellPos{5000, 1234}, {-3000, 3000}, {-1700, -4000}, {0, 5000}, {9, -4}}) {
        const Outcome outcome = search(sketch, {start, {start.x + offset.x, start.y + offset.y}});
        REQUIRE(outcome.status == PathStatus::found);
        CAPTURE(offset.x, offset.y);
        CHECK(outcome.work < 2 * std::ssize(outcome.path.cells) + 150);
        CHECK(turns_in(outcome.path) <= 1);
    }
}

TEST_CASE("A path round an obstacle does not zigzag") {
    GridPlan plan = wide_plan(200, 200, GENERATE(false, true));
    paint(plan, {60, 20, 62, 70}, wall);
    const Sketch sketch{plan};
    Random random{5};
    for (int round = 0; round < 50; ++round) {
        const PathQuery query{random_cell(random, {20, 0, 55, 90}), random_cell(random, {70, 0, 110, 90})};
        REQUIRE(turns_in(search(sketch, query).path) <= 4);
    }
}

// Millions of nodes take too long under the sanitizers.
#ifndef __SANITIZE_ADDRESS__
TEST_CASE("A search between two vast areas that do not meet gives up at the stated limit") {
    GridPlan plan = open_plan(1'000'000, 1'000'000);
    paint(plan, {500'000, 0, 500'000, 999'999}, water);
    const Outcome outcome = search(Sketch{plan}, {{499'990, 500'000}, {500'010, 500'000}});
    CHECK(outcome.status == PathStatus::too_long);
    CHECK(outcome.work < max_search_work + 1000);
}
#endif

TEST_CASE("The path cache keeps the answers most recently used, for each walker apart") {
    const auto query_to = [](std::size_t x) { return PathQuery{.to = {static_cast<std::int32_t>(x)}}; };
    PathCache cache;
    for (std::size_t x = 0; x < PathCache::capacity; ++x) {
        cache.remember(query_to(x), {});
    }
    cache.remember(query_to(5), {PathStatus::found, {.cost = 5}});
    REQUIRE(cache.find(query_to(0)) != nullptr);
    cache.remember(query_to(PathCache::capacity), {});

    CHECK(cache.find(query_to(0)) != nullptr);
    CHECK(cache.find(query_to(1)) == nullptr);
    CHECK(cache.find(query_to(5))->path.cost == 5);
    CHECK(cache.find({.to = {5}, .walker = {.opens_doors = false}}) == nullptr);
    cache.clear();
    CHECK(cache.find(query_to(5)) == nullptr);
}

} // namespace wildkeep::test

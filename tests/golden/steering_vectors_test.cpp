// Writes tests/data/steering_vectors.json from the server's own steering. Each SDK's port is tested against that file.
#include "golden/golden.hpp"
#include "wildkeep/core/random.hpp"
#include "wildkeep/grid/steering.hpp"
#include "wildkeep/protocol/actions.hpp"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

namespace steering_vectors {

namespace {

using namespace wildkeep;
using Json = nlohmann::ordered_json;
using Rows = std::vector<std::string_view>;

/// The maps begin here, so that each has cells on both sides of 0.
constexpr CellPos origin{-3, -2};
constexpr int ticks_per_walk = 24;

struct DrawnMap {
    std::string_view name;
    Rows rows;
    bool swimming = false;
};

/// The first six are terrains. Then `X` is a blocked cell, `/`, `+` and `L` are open, closed and locked doors, a space
/// is no cell, and a digit is grass at that many half metres. `a` is grass at 1.1 m.
constexpr std::string_view terrain_glyphs = ".#~,=%";

std::vector<Terrain> terrains() {
    return {{},
            {.movement = Movement::none},
            {.movement = Movement::water, .cost = 2000},
            {.cost = 3000},
            {.cost = 700},
            {.movement = Movement::both, .cost = 1'000'000}};
}

std::vector<DrawnMap> maps() {
    const Rows pond{"......", ".~~~..", ".~~~,.", "..~%..", "......"};
    return {{"open ground", {"......", "......", "......", "......", "......"}},
            {"walls and corners", {"#######", "#..#..#", "#.#...#", "#...#.#", "##....#", "#######"}},
            {"doors", {"...#...", "...+...", "#/###L#", "...L...", "...++.."}},
            {"mud and roads", {"..,,==", "..,,==", "==..,,", "=%..,,", "......"}},
            {"water, for one who cannot swim", pond},
            {"water, for a swimmer", pond, true},
            {"heights", {".1234.", ".2.5.a", ".3..2.", "a.22.9", "......"}},
            {"blocked cells and holes", {"..X...", ".X.. .", "...  .", ".X..X.", "3 ...."}}};
}

Cell cell_drawn_as(char glyph) {
    if (const std::size_t terrain = terrain_glyphs.find(glyph); terrain != std::string_view::npos) {
        return {static_cast<TerrainIndex>(terrain)};
    }
    if (glyph == ' ') {
        return {};
    }
    const int height = glyph == 'a' ? 11 : glyph >= '0' && glyph <= '9' ? (glyph - '0') * 5 : 0;
    return {0, glyph == 'X' ? std::uint8_t{Cell::blocked} : std::uint8_t{0}, static_cast<std::int16_t>(height)};
}

Json pair_of(Vec vec) {
    return {vec.x, vec.y};
}

/// A list with each element on a line of its own.
std::string in_lines(const std::vector<std::string>& elements) {
    return fmt::format("[\n{}\n]", fmt::join(elements, ",\n"));
}

std::string directions() {
    Random random{1};
    std::vector<Vec> inputs{{0, 0}, {1, 0}, {0, -1}, {1, 1}, {-1, 1}, {3, -4}, {1, 3000}, {-1, 3000}, {1, -3001}};
    constexpr std::size_t count = 60;
    while (inputs.size() < count) {
        inputs.push_back({random.between(-1000, 1000), random.between(-1000, 1000)});
    }
    std::vector<std::string> lines;
    lines.reserve(count);
    for (const Vec input : inputs) {
        lines.push_back(
            Json{{"input", pair_of(input)}, {"direction", pair_of(action::direction_of(input.x, input.y))}}.dump());
    }
    return in_lines(lines);
}

/// Walks from every cell, even those in which nobody can stand: one along an axis or a diagonal, and one any way.
std::string walks(const Ground& ground, const Walker& walker, Random& random) {
    constexpr std::array speeds{200, 200, 200, 200, 75, 333, 1000, 5000, 1, 0};
    const Rect& bounds = ground.grid->bounds();
    std::vector<std::string> lines;
    lines.reserve(2 * bounds.area());
    for (std::int32_t i = 0; i < 2 * bounds.area(); ++i) {
        const Vec corner{(bounds.x1 + i / 2 % bounds.width()) * metre, (bounds.y1 + i / 2 / bounds.width()) * metre};
        // Multiples of 25 meet the edges of cells exactly.
        const Length grain = i % 2 == 0 ? 25 : 1;
        const Length last = metre / grain - 1;
        Vec position = corner + Vec{random.between(0, last) * grain, random.between(0, last) * grain};
        const Length spread = i % 2 == 0 ? 1 : 1000;
        const Vec input{random.between(-spread, spread), random.between(-spread, spread)};
        const Vec direction = action::direction_of(input.x, input.y);
        const Length speed = speeds.at(random.below(speeds.size()));
        Json walk{{"from", pair_of(position)}, {"direction", pair_of(direction)}, {"speed", speed}};
        for (int tick = 0; tick < ticks_per_walk; ++tick) {
            position = steer(ground, walker, position, 0, direction, speed).position;
            walk["path"].push_back(pair_of(position));
        }
        lines.push_back(walk.dump());
    }
    return in_lines(lines);
}

std::string describe_map(const DrawnMap& map, Random& random) {
    const auto width = static_cast<std::int32_t>(map.rows.front().size());
    const auto height = static_cast<std::int32_t>(map.rows.size());
    GridPlan plan{.bounds = {origin.x, origin.y, origin.x + width - 1, origin.y + height - 1}, .terrains = terrains()};
    Patch patch{plan.bounds};
    std::vector<DoorState> doors;
    Json json{{"name", map.name},
              {"swimming", map.swimming},
              {"x", origin.x},
              {"y", origin.y},
              {"width", width},
              {"height", height},
              {"terrain", Json::array()},
              {"heights", Json::array()},
              {"blocked", Json::array()},
              {"doors", Json::array()}};
    for (std::int32_t i = 0; i < width * height; ++i) {
        const CellPos at{origin.x + i % width, origin.y + i / width};
        const char glyph = map.rows.at(i / width).at(i % width);
        const Cell cell = patch.cells.emplace_back(cell_drawn_as(glyph));
        json["terrain"].push_back(cell.exists() ? cell.terrain : -1);
        json["heights"].push_back(cell.height);
        if (cell.has(Cell::blocked)) {
            json["blocked"].push_back({{"x", at.x}, {"y", at.y}});
        }
        if (const std::size_t state = std::string_view{"/+L"}.find(glyph); state != std::string_view::npos) {
            plan.doors.push_back(at);
            doors.push_back(static_cast<DoorState>(state));
            json["doors"].push_back({{"x", at.x}, {"y", at.y}, {"state", name_of(doors.back())}});
        }
    }
    plan.patches.push_back(std::move(patch));
    const Grid grid{std::move(plan)};
    const Walker walker{map.swimming ? Movement::both : Movement::land};
    std::string fields = json.dump();
    fields.pop_back();
    return fmt::format("{},\"walks\":{}}}", fields, walks({&grid, doors}, walker, random));
}

std::string all_vectors() {
    const Json about{
        "Written by tests/golden/steering_vectors_test.cpp. docs/prediction.md gives the rule.",
        "Positions, directions and speeds are in units of 1/1500 m, and a pair is x then y. A speed is per tick.",
        "`directions`: the `input` of a steer, as dx and dy, gives that `direction`.",
        "`terrains`: a `cost` is in thousandths.",
        "`maps`: `terrain` and `heights` go row by row from the cell `x`, `y`. Beyond them there is no cell.",
        "`terrain` is an index into `terrains`, or -1 for no cell. `heights` are in tenths of a metre.",
        "`walks`: one who steers that way from `from` is at each point of `path` in turn, one for each tick."};
    Json kinds;
    for (const Terrain& terrain : terrains()) {
        kinds.push_back({{"movement", name_of(terrain.movement)}, {"cost", terrain.cost}});
    }
    Random random{2};
    const std::vector<DrawnMap> drawn = maps();
    std::vector<std::string> described;
    described.reserve(drawn.size());
    for (const DrawnMap& map : drawn) {
        described.push_back(describe_map(map, random));
    }
    return fmt::format("{{\n\"about\":{},\n\"directions\":{},\n\"terrains\":{},\n\"maps\":{}\n}}\n", about.dump(0),
                       directions(), kinds.dump(), in_lines(described));
}

} // namespace

TEST_CASE("the steering vectors are what the server does") {
    test::check_golden("../data/steering_vectors.json", all_vectors());
}

} // namespace steering_vectors

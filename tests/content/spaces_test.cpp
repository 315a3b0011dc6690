#include "content/worlds.hpp"
#include "support/test.hpp"
#include "wildkeep/core/random.hpp"

namespace wildkeep::content {
namespace {

using namespace document;
using test::check_mistakes;
using test::check_only;
using test::load_sound;
using test::small_world;

const std::string maps = R"(
[[map]]
id = "town"
width = 64
height = 64
[[map]]
id = "moon"
width = 8
height = 8
enabled = false)";

/// Five lines, so that what a test adds is on line 6.
const std::string yard = R"(id: yard
map: town
origin: { x: 10, y: 20 }
legend: { ".": floor, "█": wall, ~: water }
tiles: ["....", ".█~ ", "...."]
)";

const std::string hut = R"(id: hut
legend: { ".": floor, "#": wall }
tiles: |
  #...
  #..#
entrance: { x: 1.5, y: 0.5 }
)";

Place place(std::string_view space, double x, double y, std::int32_t level = 0) {
    return {.space = ContentId{space}, .position = {from_metres(x), from_metres(y)}, .level = level};
}

std::string_view terrain_at(const Grid& grid, CellPos position) {
    return grid.at(position).exists() ? grid.terrain_of(grid.at(position)).id.text() : "nothing";
}

TEST_CASE("A segment's cells, levels, heights, roofs and stairs lie where its origin says") {
    const auto catalog = load_sound({{"segments/yard.yaml", yard + R"(
storey: 3
levels:
  - { level: 1, origin: { x: 1, y: 0 }, tiles: [". "] }
  - { level: -1, width: 4, height: 1, fill: mud }
heights: [{ x1: 0, y1: 2, x2: 1, y2: 2, height: 0.5 }, { x1: 3, y1: 0, x2: 3, y2: 0, level: -1, height: 1 }]
roofs: [{ x1: 1, y1: 2, x2: 2, y2: 2 }]
stairs: [{ x: 1, y: 0 }, { x: 1.9, y: 0.5, level: -1 }]
doors: [{ id: gate, x: 3, y: 2, state: locked, key: key }]
rooms: [{ id: loft, x1: 1, y1: 0, x2: 2, y2: 0, level: 1 }])"}});
    const SpaceDefinition& town = *catalog->spaces.find("town");
    const Grid& grid = *town.grid;
    CHECK(terrain_at(grid, {11, 21}) == "wall");
    CHECK(terrain_at(grid, {12, 21}) == "water");
    CHECK(terrain_at(grid, {13, 21}) == "grass");
    CHECK(terrain_at(grid, {12, 20, 1}) == "nothing");
    CHECK(terrain_at(grid, {12, 20, -1}) == "mud");
    CHECK(grid.at({11, 22}) == Cell{.terrain = 1, .flags = Cell::roofed, .height = 5});
    CHECK(grid.at({11, 20, 1}) == Cell{.terrain = 1, .flags = Cell::stairs_down, .height = 30});
    CHECK(grid.at({11, 20}).flags == (Cell::stairs_up | Cell::stairs_down));
    CHECK(grid.at({11, 20, -1}) == Cell{.terrain = 2, .flags = Cell::stairs_up, .height = -30});
    CHECK(grid.at({13, 20, -1}).height == -20);
    CHECK(grid.door_at({13, 22}) == 0);
    CHECK(town.doors.at(0).name == "door");
    CHECK(town.doors.at(0).initial == DoorState::locked);
    CHECK(town.rooms.at(0).area == Rect{11, 20, 12, 20});
}

TEST_CASE("A shape that is drawn with gaps may leave out the spaces that end its rows") {
    const auto catalog = load_sound({{"segments/a.yaml", "id: a\nmap: town\nlegend: {m: mud}\ntiles: [m, 'm m', mm]"}});
    const Grid& grid = *catalog->spaces.find("town")->grid;
    CHECK(terrain_at(grid, {2, 0}) == "grass");
    CHECK(terrain_at(grid, {2, 1}) == "mud");
    CHECK(terrain_at(grid, {1, 2}) == "mud");
}

TEST_CASE("Heights and roofs do the same to a filled rectangle as to tiles") {
    constexpr int side = 6;
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
        Random random{seed};
        std::string overlays;
        for (const std::string_view key : {"heights", "roofs"}) {
            overlays += fmt::format("\n{}:", key);
            for (int count = 0; count < 4; ++count) {
                const auto x = random.between(0, side - 1);
                const auto y = random.between(0, side - 1);
                const auto x2 = random.between(x, side - 1);
                overlays +=
                    fmt::format("\n- {{ x1: {}, y1: {}, x2: {}, y2: {}, {} }}", x, y, x2, random.between(y, side - 1),
                                key == "roofs" ? "" : fmt::format("height: {}", count));
            }
        }
        const auto grid_of = [&](std::string_view ground) {
            const std::string text = fmt::format("id: a\nmap: town\n{}{}", ground, overlays);
            return load_sound({{"segments/a.yaml", text}})->spaces.find("town")->grid;
        };
        const auto filled = grid_of("width: 6\nheight: 6\nfill: mud");
        const auto tiled = grid_of("legend: {m: mud}\ntiles: [&row mmmmmm, *row, *row, *row, *row, *row]");
        for (int cell = 0; cell < side * side; ++cell) {
            REQUIRE(filled->at({cell % side, cell / side}) == tiled->at({cell % side, cell / side}));
        }
    }
}

TEST_CASE("Buildings share their blueprint's grid, and each has its own features") {
    const auto catalog = load_sound({{"interiors/hut.yaml", hut + R"(
doors: [{ id: hatch, x: 2, y: 0 }]
exits: [{ x: 3, y: 0, to: { x: 1.5, y: 1.5 } }]
world_item_spawns: [{ id: prize, item_template: bone, x: 2, y: 1 }])"},
                                     {"segments/yard.yaml", yard + R"(
buildings: [{ id: inn, name: The Inn, blueprint: hut, x: 0.5, y: 0.5 }, { id: cave, blueprint: hut }]
exits:
  - { x: 3, y: 0, to: { building: cave } }
  - { name: hop, x: 0, y: 2, to: { x: -1, y: 0 } }
  - { name: far, x: 0, y: 2, to: { map: town, x: 1, y: 2 } })"}});
    const SpaceDefinition& town = *catalog->spaces.find("town");
    const SpaceDefinition& inn = *catalog->spaces.find("inn");
    const SpaceDefinition& cave = *catalog->spaces.find("cave");
    CHECK(inn.grid == cave.grid);
    CHECK(inn.grid->is_roofed({1, 1}));
    CHECK(inn.name == "The Inn");
    CHECK(inn.outside == place("town", 10.5, 20.5));
    CHECK(!cave.outside);
    CHECK(town.doorways.size() == 1);
    CHECK(cave.doors.at(0).id == ContentId{"cave::hatch"});
    CHECK(cave.exits.at(0).to == place("cave", 1.5, 1.5));
    CHECK(catalog->item_spawns.size() == 2);
    CHECK(catalog->item_spawns.find("inn::prize")->place == place("inn", 2, 1));
    CHECK(catalog->item_spawns.find("inn::prize")->source == ContentId{"hut"});

    CHECK(town.exits.at(0).to == place("cave", 1.5, 0.5));
    CHECK(town.exits.at(1).to == place("town", 9, 20));
    CHECK(town.exits.at(2).to == place("town", 1, 2));
    CHECK(town.grid->at({13, 20}).has(Cell::warp));
    CHECK(!town.grid->at({10, 22}).has(Cell::warp));
}

TEST_CASE("An item spawn takes every key, and finds its level from z") {
    const auto catalog = load_sound({{"segments/yard.yaml", yard + R"(
levels: [{ level: 1, tiles: [".."] }]
x-usual: &usual { item_template: bone, x: 0.5, y: 0.5 }
world_item_spawns:
  - id: full-1
    label: Old Bones
    item_template: bone
    quantity: 2.0
    x: 3.99999
    y: 2
    z: 0.0
    respawn_ticks: 1800
    once_per_character: false
    scatter_m: 1
    room_id: null
    yaw: -1
  - { <<: *usual, id: low, z: 1.9, once_per_character: true, respawn_ticks: 5 }
  - { <<: *usual, id: high, z: 2 }
  - { <<: *usual, id: stated, level: 1 })"}});
    const ItemSpawn& full = *catalog->item_spawns.find("full-1");
    CHECK(full.quantity == 2);
    CHECK(full.place.cell() == CellPos{13, 22});
    CHECK(full.respawn == Ticks{1800});
    CHECK(full.scatter == metre);
    CHECK(full.yaw == Yaw{yaw_per_turn - yaw_per_radian});
    const ItemSpawn& low = *catalog->item_spawns.find("low");
    CHECK(low.place.level == 0);
    CHECK(low.respawn == Ticks{0});
    CHECK(!low.yaw);
    CHECK(catalog->item_spawns.find("high")->place.level == 1);
    CHECK(catalog->item_spawns.find("stated")->z == 2 * metre);
}

TEST_CASE("An item spawn inside a wall is a warning") {
    const LoadResult result = load_world(
        small_world({{"segments/yard.yaml", yard + "world_item_spawns: [{id: a, item_template: key, x: 1, y: 1}]"}}));
    CHECK(result.catalog);
    check_only(result.diagnostics, "segments/yard.yaml:6: warning", "impassable");
}

TEST_CASE("Mistakes in a segment's cells are errors, each reported once") {
    const std::string head = "id: x\nmap: town\nlegend: {a: floor}\n";
    const std::string door = "\ndoors: [{id: d, x: 1, y: 0}]";
    check_mistakes(
        "segments/x.yaml",
        {{head + "tiles:\n- a\n- aaa\n- aaa" + door, 5, "1 characters wide, but the others are 3"},
         {head + "tiles: |\n  aaa\n  abb\n  bbb" + door, 6, "\"b\" at x = 1 is not in the legend"},
         {head + "tiles:\n  - aaa\n  - ###\n  - aaa" + door, 6, "needs quotes"},
         {head + "tiles: []" + door, 4, "at least one row"},
         {head + "tile: [aa]" + door, 4, "did you mean \"tiles\"?"},
         {head + "tiles: [aa]\nfill: mud", 4, "not both"},
         {"id: x\nmap: town\ntiles: [ab]", 1, "missing \"legend\""},
         {"id: x\nmap: town\nlegend: {a: flor}\ntiles: [aa]" + door, 3, "did you mean \"floor\"?"},
         {"id: x\nmap: town\nlegend: {ab: floor}\ntiles: [ab]", 3, "exactly one character"},
         {"id: x\nmap: twon\nwidth: 2\nheight: 2\nfill: mud" + door, 2, "unknown map"},
         {head + "tiles: [aa]\norigin: {x: 63, y: 0}", 5, "outside the map \"town\" of 64 x 64"},
         {head + "tiles: [aa]\norigin: {x: 0, y: -1}", 5, "outside the map"},
         {head + "tiles: [aa]\norigin: {x: 9, y: 22}", 5, "overlaps the segment \"yard\" at segments/a.yaml:3"},
         {"id: yard\nmap: town\nwidth: 1\nheight: 1\nfill: mud", 1, "duplicate segment"},
         {head + "tiles: [aa]\nlevels: [{level: 0, tiles: [a]}]", 5, "level 0 is"},
         {head + "tiles: [aa]\nlevels: [{level: 1, tiles: [aaa]}]\nstairs: [{x: 0, y: 0}]", 5, "outside"},
         {head + "tiles: [aa]\nlevels:\n- {level: 1, tiles: [a]}\n- {level: 1, tiles: [a]}", 7, "overlaps"}},
        {{"segments/a.yaml", yard}});
}

TEST_CASE("Mistakes in what a segment places are errors, each reported once") {
    const auto exit = [](std::string_view to) {
        return fmt::format("{}exits: [{{x: 0, y: 0, to: {{{}}}}}]", yard, to);
    };
    const auto spawn = [](std::string_view keys) { return fmt::format("{}world_item_spawns: [{{{}}}]", yard, keys); };
    const std::string bone = "id: a, item_template: bone, x: 0, y: 0, ";
    check_mistakes("segments/yard.yaml",
                   {{yard + "stairs: [{x: 0, y: 0}]", 6, "top of the stairs at (0, 0) on level 1 is not walkable"},
                    {yard + "doors: [{id: d, x: 1, y: 1}]", 6, "the terrain there is \"wall\""},
                    {yard + "doors: [{id: d, x: 0, y: 0, key: kye}]", 6, "unknown item"},
                    {yard + "doors:\n- {id: d, x: 0, y: 0}\n- {id: e, x: 0.5, y: 0}", 8, "already has a door"},
                    {yard + "rooms: [{id: r, x1: 0, y1: 0, x2: 4, y2: 0}]", 6, "reaches outside"},
                    {yard + "roofs: [{x1: 0, y1: 0, x2: 1, y2: 0, level: 2}]", 6, "level 2 has no cells"},
                    {yard + "buildings: [{id: b, blueprint: hutt}]", 6, "did you mean \"hut\"?"},
                    {yard + "buildings: [{id: town, blueprint: hut}]", 6, "also a map's"},
                    {yard + "buildings: [{id: b, blueprint: hut, x: 2, y: 1}]", 6, "players do not swim"},
                    {yard + "buildings: [{id: b, blueprint: hut, x: 2}]", 6, "missing \"y\""},
                    {exit("map: mars, x: 1, y: 1"), 6, "unknown map"},
                    {exit("building: inn"), 6, "unknown building"},
                    {exit("map: town"), 6, "needs \"x\" and \"y\""},
                    {exit("map: moon, x: 1, y: 1"), 6, "disabled"},
                    {exit("building: base"), 6, "a building on the map \"moon\""},
                    {exit("map: town, x: 64, y: 1"), 6, "outside \"town\""},
                    {exit("map: town, x: 1, y: 1, level: 1"), 6, "no cell there"},
                    {exit("x: 1, y: 1"), 6, "\"wall\""},
                    {exit("x: 0, y: 0"), 6, "itself an exit"},
                    {exit("x: 3, y: 0") + "\ndoors: [{id: d, x: 3, y: 0, state: locked}]", 6, "locked door"},
                    {spawn("item_template: bone, x: 0, y: 0"), 6, "missing \"id\""},
                    {spawn("id: '', item_template: bone, x: 0, y: 0"), 6, "must not be empty"},
                    {spawn("id: 'a::b', item_template: bone, x: 0, y: 0"), 6, "must not hold"},
                    {spawn("id: rock, item_template: bone, x: 0, y: 0"), 6, "also defined at segments/moon.yaml:3"},
                    {spawn("id: a, item_template: boen, x: 0, y: 0"), 6, "unknown item"},
                    {spawn("id: a, item_template: bone, x: 11, y: 21"), 6, "relative to \"origin\""},
                    {spawn("id: a, item_template: bone, x: 0,5, y: 0"), 6, "decimal point"},
                    {spawn(bone + "quantity: 0"), 6, "\"quantity\" must be"},
                    {spawn(bone + "respawn_ticks: -1"), 6, "\"respawn_ticks\" must be"},
                    {spawn(bone + "scatter_m: -1"), 6, "\"scatter_m\" must be"},
                    {spawn(bone + "level: 1"), 6, "no cell"},
                    {spawn(bone + "room_id: hall"), 6, "unknown room"}},
                   {{"world.toml", maps},
                    {"interiors/hut.yaml", hut},
                    {"segments/moon.yaml", "{id: moon, map: moon, width: 4, height: 4, fill: mud,\n"
                                           "buildings: [{id: base, blueprint: hut}],\n"
                                           "world_item_spawns: [{id: rock, item_template: key, x: 0, y: 0}],\n"
                                           "exits: [{x: 1, y: 1, to: {building: base}}]}"}});
}

TEST_CASE("A mistake in a blueprint is reported once, however many buildings use it") {
    const std::string room = "id: hut\nlegend: {a: floor, b: wall}\ntiles: [ab]\n";
    check_mistakes("interiors/hut.yaml",
                   {{room, 1, "missing \"entrance\""},
                    {room + "entrance: {x: 1, y: 0}", 4, "not walkable"},
                    {room + "entrance: {x: 2, y: 0}", 4, "outside"},
                    {hut + "map: town", 7, "unknown key \"map\""},
                    {hut + "exits: [{x: 2, y: 0, to: {x: 0, y: 0}}]", 7, "not walkable"},
                    {hut + "name: \"open\n", 7, "never closed"}},
                   {{"segments/yard.yaml", yard + "buildings: [{id: a, blueprint: hut}, {id: b, blueprint: hut}]\n"
                                                  "exits: [{x: 0, y: 0, to: {building: a}}]"}});
}

TEST_CASE("The start must be walkable") {
    const SourceFiles others{{"segments/yard.yaml", yard + "buildings: [{id: inn, blueprint: hut}]"},
                             {"interiors/hut.yaml", hut}};
    check_mistakes("world.toml",
                   {{"start = {map = 'town', x = 11, y = 21}" + maps, 1, "not walkable"},
                    {"start = {map = 'town', x = 12, y = 21}" + maps, 1, "do not swim"},
                    {"start = {map = 'moon', x = 1, y = 1}" + maps, 1, "disabled"},
                    {"start = {map = 'town', building = 'inn'}" + maps, 1, "both"},
                    {"start = {building = 'inn', x = 9, y = 0}" + maps, 1, "outside \"inn\""}},
                   others);
    SourceFiles files = others;
    files["world.toml"] = "start.building = 'inn'" + maps;
    CHECK(load_sound(files)->rules.start == place("inn", 1.5, 0.5));
}

TEST_CASE("With no start given, one is found wherever there is ground") {
    const auto rock = [](int id, int y, int width, int height) {
        return fmt::format("{{id: {}, map: town, origin: {{x: 0, y: {}}}, width: {}, height: {}, fill: wall}}", id, y,
                           width, height);
    };
    CHECK(load_sound()->rules.start == place("town", 32.5, 32.5));
    CHECK(load_sound({{"segments/yard.yaml", yard}})->rules.start == place("town", 10.5, 20.5));
    CHECK(load_sound({{"segments/a.yaml", rock(1, 0, 64, 63)}, {"segments/b.yaml", rock(2, 63, 63, 1)}})->rules.start ==
          place("town", 63.5, 63.5));
    check_only(load_world(small_world({{"segments/a.yaml", rock(1, 0, 64, 64)}})).diagnostics, "world.toml:1: error",
               "no walkable cell");
}

} // namespace
} // namespace wildkeep::content

#include "support/files.hpp"
#include "support/test.hpp"
#include "wildkeep/importers/movingai.hpp"

#include <algorithm>

namespace wildkeep::test {

namespace {

namespace fs = std::filesystem;
namespace movingai = importers::movingai;

/// The two cells in the north-west corner are cut off from the rest.
constexpr std::string_view moor = "type octile\nheight 3\nwidth 6\nmap\n"
                                  "..@.GS\n"
                                  "OTT.W.\n"
                                  "@@....\n";

std::string described(const document::Diagnostics& diagnostics) {
    std::string text;
    for (const document::Diagnostic& diagnostic : diagnostics) {
        text += document::describe(diagnostic) + "\n";
    }
    return text;
}

/// Reads files as the commands do, and keeps what was reported.
struct Bench {
    ScratchDir scratch;
    document::Diagnostics diagnostics;

    std::optional<movingai::Map> map(std::string_view bytes) {
        return movingai::read_map(scratch.write("a.map", bytes), {"a.map", diagnostics});
    }

    std::optional<std::vector<movingai::Problem>> problems(std::string_view bytes) {
        return movingai::read_problems(scratch.write("a.scen", bytes), map(moor).value(), {"a.scen", diagnostics});
    }

    [[nodiscard]] importers::Import imported(std::string_view name = "Moor.map", std::string_view bytes = moor) const {
        return movingai::import_map(scratch.write(name, bytes));
    }
};

std::string map_refusal(std::string_view bytes) {
    Bench bench;
    return bench.map(bytes) ? "accepted" : described(bench.diagnostics);
}

std::string problem_refusal(std::string_view line) {
    Bench bench;
    return bench.problems(fmt::format("version 1\n\n{}\n", line)) ? "accepted" : described(bench.diagnostics);
}

std::shared_ptr<const Catalog> loaded_cleanly(const content::LoadResult& loaded) {
    REQUIRE(described(loaded.diagnostics).empty());
    return loaded.catalog;
}

/// Whether the default player can stand on just the tiles that the benchmark calls passable.
bool matches(const Grid& grid, const movingai::Map& map) {
    for (std::int32_t index = 0; index < std::ssize(map.tiles); ++index) {
        const CellPos cell{index % map.width, index / map.width};
        const bool passable = std::string_view{".GS"}.contains(map.tiles[index]);
        if (can_stand({.grid = &grid}, {}, cell) != passable ||
            (passable && grid.terrain_of(grid.at(cell)).cost != unit_cost)) {
            return false;
        }
    }
    return grid.bounds() == Rect{0, 0, map.width - 1, map.height - 1};
}

std::string write_refusal(const content::SourceFiles& files, const fs::path& folder, bool force) {
    const Result<> written = importers::write_world(files, folder, force);
    return written ? "written" : written.error().message;
}

} // namespace

TEST_CASE("A map reads the same however it was saved") {
    Bench bench;
    const auto map = bench.map("\xef\xbb\xbf\r\nWidth\t6 \r\ntype  Octile\r\nheight 3\r\nmap\r\n\r\n"
                               "..@.GS \r\nOTT.W.\r\n\r\n@@....");
    REQUIRE(map);
    CHECK(map->tiles == bench.map(moor)->tiles);
    CHECK(map->row_lines == std::vector{7, 8, 10});
}

TEST_CASE("A bad map is refused with the line and the cause") {
    const auto [text, complaint] = GENERATE(table<std::string, std::string>({
        {"", "a.map:1: error: the file ends before the line \"map\""},
        {"version 1\n", ":1: error: expected \"type\", \"height\", \"width\" or \"map\""},
        {"type hex\n", ":1: error: only maps of type \"octile\""},
        {"height 2\nmap\n", ":2: error: the header gives no width"},
        {"height 2\nheight 2\n", ":2: error: the height is given twice"},
        {"height -2\n", ":1: error: the height must be a whole number from 1 to 16384"},
        {"width 99999999999999999999\n", ":1: error: the width must be a whole number"},
        {"height 9000\nwidth 9000\nmap\n", ":3: error: a map may have at most 16777216 cells"},
        {"height 2\nwidth 2\nmap\n..\n...\n", ":5: error: this row has 3 tiles, but the header gives a width of 2"},
        {"height 2\nwidth 2\nmap\n.é\n..\n", ":4: error: unknown tile \"é\" at x = 1"},
        {"height 2\nwidth 2\nmap\n..\n", ":4: error: the header gives a height of 2, but the file ends after 1"},
        {"height 1\nwidth 2\nmap\n..\n..\n", ":5: error: the header gives a height of 1, but there are more rows"},
    }));
    CHECK_THAT(map_refusal(text), mentions(complaint));
}

TEST_CASE("Reading stops after twenty errors") {
    std::string text = "height 500\nwidth 2\nmap\n";
    for (int row = 0; row < 500; ++row) {
        text += "?\n";
    }
    const std::string refusal = map_refusal(text);
    CHECK(std::ranges::count(refusal, '\n') == 21);
    CHECK_THAT(refusal, mentions("stopped reading after 20 errors"));
}

TEST_CASE("Problems may be split by tabs or spaces, with blank lines and any map name") {
    const auto problems = Bench{}.problems("version 1.0\r\n\r\n0\tmy maps/a b.map\t6\t3\t3\t0\t5\t2\t4\r\n"
                                           "1 a.map  6 3 0 0 1 0 1.00000000");
    REQUIRE(problems);
    REQUIRE(problems->size() == 2);
    CHECK(problems->front().from == CellPos{3, 0});
    CHECK(problems->front().to == CellPos{5, 2});
    CHECK(problems->back().optimal_length == 1);
    CHECK(problems->back().line == 4);
}

TEST_CASE("A bad problem is refused with the line and the cause") {
    CHECK_THAT(problem_refusal("a.map 6 3 0 0 1 0 1"), mentions("a.scen:3: error: expected 9 columns"));
    CHECK_THAT(problem_refusal("0 a.map 6 3 0 0.5 1 0 1"), mentions("the start y must be a whole number"));
    CHECK_THAT(problem_refusal("0 a.map 6 3 0 0 1 0 far"), mentions("the length must be a number"));
    CHECK_THAT(problem_refusal("0 a.map 3 6 0 0 1 0 1"), mentions("for a map of 3 x 6, but the map is 6 x 3"));
    CHECK_THAT(problem_refusal("0 a.map 6 3 0 0 0 3 1"), mentions("(0, 0) to (0, 3) goes outside the map"));
    CHECK_THAT(problem_refusal("0 a.map 6 3 -1 0 0 0 1"), mentions("goes outside the map"));
    Bench bench;
    CHECK_FALSE(bench.problems(moor));
    CHECK_THAT(described(bench.diagnostics), mentions("a.scen:1: error: a .scen file starts with \"version 1\""));
}

TEST_CASE("A problem with no path has no length, and the others are still solved") {
    Bench bench;
    const auto problems = bench.problems("version 1\n0 m 6 3 0 0 5 2 9\n0 m 6 3 3 1 5 1 4\n0 m 6 3 2 0 3 0 1\n"
                                         "0 m 6 3 0 0 1 0 7\n");
    const document::Report report{"a.scen", bench.diagnostics};
    const auto grid = movingai::load_grid(*bench.map(moor), report);
    REQUIRE(grid);
    CHECK(movingai::solve(*grid, *problems, report) == std::vector<std::optional<double>>{{}, 4, {}, 1});
    CHECK(described(bench.diagnostics) == "a.scen:2: error: no path from (0, 0) to (5, 2): they are not connected\n"
                                          "a.scen:4: error: no path from (2, 0) to (3, 0): (2, 0) is not passable\n"
                                          "a.scen:5: warning: the best path is 1.0000 long, but the file says 7\n");
}

TEST_CASE("An imported map loads with its tiles in place and a start in the largest area") {
    Bench bench;
    const importers::Import imported = bench.imported();
    const auto catalog = loaded_cleanly(content::load_world(imported.files));
    CHECK(catalog->rules.start == Place{ContentId{"moor"}, centre_of({3, 1})});
    const Grid& grid = *catalog->spaces.find("moor")->grid;
    CHECK(matches(grid, *bench.map(moor)));
    CHECK_FALSE(compare_grids(grid, *movingai::load_grid(*bench.map(moor), {"a.map", bench.diagnostics})).area);
    CHECK(Bench{}.imported().files == imported.files);

    const std::string report = described(imported.report);
    CHECK_THAT(report, mentions("Moor.map:5: warning: passable tiles that cannot be reached from the start are kept: "
                                "2 in all, the first at (0, 0)"));
    CHECK_THAT(report, mentions("Moor.map:5: warning: swamp"));
    CHECK_THAT(report, mentions("Moor.map:6: warning: water"));
}

TEST_CASE("Any file name gives a world that loads") {
    const auto [name, id] = GENERATE(table<std::string, std::string>(
        {{"My \"Café\" #1.map", "my \"café\" #1"}, {"010.map", "010"}, {"null.map", "null"}, {"a\nb\xff.map", "map"}}));
    const auto catalog = loaded_cleanly(content::load_world(Bench{}.imported(name).files));
    CHECK(catalog->rules.start.space.text() == id);
}

TEST_CASE("A large map is split over several segments with no seam") {
    std::string text = "height 70\nwidth 16000\nmap\n";
    for (std::size_t row = 0; row < 70; ++row) {
        text += std::string(row, '.') + std::string(16'000 - row, '@') + "\n";
    }
    Bench bench;
    const importers::Import imported = bench.imported("wide.map", text);
    CHECK(imported.files.contains("segments/ground_2.yaml"));
    const auto catalog = loaded_cleanly(content::load_world(imported.files));
    CHECK(matches(*catalog->spaces.find("wide")->grid, *bench.map(text)));
}

TEST_CASE("A map with nowhere to stand is not imported") {
    const importers::Import imported = Bench{}.imported("rock.map", "height 1\nwidth 2\nmap\n@W\n");
    CHECK(imported.files.empty());
    CHECK_THAT(described(imported.report), mentions("rock.map:4: error: the map has no passable tile"));
}

TEST_CASE("A world is written only where it harms nothing") {
    const Bench bench;
    const content::SourceFiles files = bench.imported().files;
    const fs::path out = bench.scratch.path() / "new/world";

    SECTION("a missing folder is made") {
        CHECK(write_refusal(files, out, false) == "written");
        CHECK(read_bytes(out / "segments/ground.yaml") == files.at("segments/ground.yaml"));
    }
    SECTION("a folder in use needs force, which keeps its other files") {
        bench.scratch.write("new/world/world.toml", "mine");
        bench.scratch.write("new/world/.notes", "mine too");
        CHECK_THAT(write_refusal(files, out, false), mentions("is not empty"));
        CHECK(read_bytes(out / "world.toml") == "mine");
        CHECK(write_refusal(files, out, true) == "written");
        CHECK(write_refusal(bench.imported("other.map").files, out, true) == "written");
        CHECK(read_bytes(out / ".notes") == "mine too");
    }
    SECTION("older files that break the world are named") {
        bench.scratch.write("new/world/segments/old.yaml", "id: [");
        CHECK_THAT(write_refusal(files, out, true), mentions("segments/old.yaml"));
    }
    SECTION("nothing is replaced unless everything can be") {
        bench.scratch.write("new/world/terrain.toml", "mine");
        fs::create_directory(out / "world.toml");
        CHECK_THAT(write_refusal(files, out, true), mentions("cannot replace"));
        CHECK(read_bytes(out / "terrain.toml") == "mine");
        CHECK(fs::is_empty(out / "segments"));
    }
    SECTION("a file is not a folder") {
        CHECK_THAT(write_refusal(files, bench.scratch.path() / "Moor.map", true), mentions("is not a folder"));
    }
    SECTION("a world that would not load is not written") {
        CHECK_THAT(write_refusal({{"world.toml", "="}}, out, false), mentions("nothing was written"));
        CHECK_FALSE(fs::exists(out));
    }
}

TEST_CASE("The benchmark's problems all get their optimal length", "[external]") {
#ifdef __SANITIZE_ADDRESS__
    constexpr int stride = 40;
#else
    constexpr int stride = 1;
#endif
    const auto [name, count] = GENERATE(table<std::string, std::size_t>({{"dao/arena", 160},
                                                                         {"dao/den520d", 888},
                                                                         {"mazes/maze512-8-0", 6090},
                                                                         {"rooms/16room_000", 1860},
                                                                         {"random/random512-25-0", 1840},
                                                                         {"cities/Berlin_0_1024", 3850}}));
    CAPTURE(name);
    document::Diagnostics diagnostics;
    const document::Report report{name, diagnostics};
    const auto map = movingai::read_map(external_path("data/movingai/maps/" + name + ".map"), report).value();
    auto problems =
        movingai::read_problems(external_path("data/movingai/scenarios/" + name + ".map.scen"), map, report).value();
    REQUIRE(problems.size() == count);
    std::erase_if(problems, [](const movingai::Problem& problem) { return problem.line % stride != 0; });

    const auto grid = movingai::load_grid(map, report);
    REQUIRE(grid);
    const auto lengths = movingai::solve(*grid, problems, report);
    for (std::size_t index = 0; index < problems.size(); ++index) {
        CAPTURE(problems[index].line);
        REQUIRE(lengths[index].value_or(-1) == Approx(problems[index].optimal_length).margin(0.01));
    }
}

TEST_CASE("den520d imports as a world that loads from its folder", "[external]") {
    const fs::path source = external_path("data/movingai/maps/dao/den520d.map");
    Bench bench;
    REQUIRE(write_refusal(movingai::import_map(source).files, bench.scratch.path(), false) == "written");
    const auto catalog = loaded_cleanly(content::load_world(bench.scratch.path()));
    const Grid& grid = *catalog->spaces.find("den520d")->grid;
    CHECK(matches(grid, *bench.map(read_bytes(source))));
    CHECK(can_stand({.grid = &grid}, {}, catalog->rules.start.cell()));
}

} // namespace wildkeep::test

#include "content/worlds.hpp"
#include "support/test.hpp"

#include <nlohmann/json.hpp>

namespace wildkeep::content::sprite_sheet_tests {
namespace {

using Json = nlohmann::json;
using namespace std::string_literals;

/// Four frames of 10 x 20 across, and six down.
constexpr const char* picture = "<?xml version='1.0'?><svg stroke-width='2'\n width = '40px' height=\"120\"/>";
constexpr const char* frame_size = "frame_width = 10\nframe_height = 20\n";

Json sheet_of(const std::string& keys) {
    const auto catalog =
        test::load_sound({{"sprites/player.svg", picture}, {"sprites/player.toml", frame_size + keys}});
    return Json::parse(catalog->sprites.at("player/sheet").bytes);
}

std::string frames_of(const Json& sheet, const char* animation, const char* direction) {
    const Json& strip = sheet.at("animations").at(animation).at("directions").at(direction);
    return strip.at("frames").dump() + (strip.at("mirrored") == true ? " mirrored" : "");
}

} // namespace

TEST_CASE("A sheet has a row for each direction, and the side that it lacks is mirrored") {
    const Json sheet = sheet_of("directions = ['south', 'west', 'north']\nwalk.frames = [1, '3-2']\n"
                                "attack = { row = 3, frames = '0-1', fps = 12 }");

    CHECK(frames_of(sheet, "walk", "south") == "[[10,0],[30,0],[20,0]]");
    CHECK(frames_of(sheet, "walk", "east") == "[[10,20],[30,20],[20,20]] mirrored");
    CHECK(frames_of(sheet, "stand", "north") == "[[10,40]]");
    CHECK(frames_of(sheet, "attack", "west") == "[[0,80],[10,80]]");
    CHECK(sheet["animations"]["walk"]["directions"].size() == 4);
    CHECK(sheet["animations"]["walk"]["fps"] == 8);
    CHECK(sheet["animations"]["attack"]["fps"] == 12);
    CHECK(sheet["feet"] == Json{{"x", 5}, {"y", 20}});
}

TEST_CASE("A sheet may have a column for each direction, lists of its own, or gaps between its frames") {
    const Json columns = sheet_of("directions = ['south', 'northeast']\nwalk = { stride = 1, frames = [0, 4] }");
    CHECK(frames_of(columns, "walk", "northwest") == "[[10,0],[10,20]] mirrored");

    const Json listed = sheet_of("[stand]\nframes = 0\nwest = [23]\nsouth = '3-4'");
    CHECK(frames_of(listed, "stand", "east") == "[[0,0]]");
    CHECK(frames_of(listed, "stand", "west") == "[[30,100]]");
    CHECK(frames_of(listed, "stand", "south") == "[[30,0],[0,20]]");

    CHECK(frames_of(sheet_of("margin = 1\nspacing = 2\nstand.frames = [2, 3]"), "stand", "east") == "[[25,1],[1,23]]");
}

TEST_CASE("A mistake in a sheet's description has its line") {
    const std::string start = frame_size;
    test::check_mistakes("sprites/player.toml",
                         {{start + "directions = ['south', 'east']\n[walk]\nrow = 5\nframes = 0", 6,
                           "facing east is outside the picture"},
                          {start + "walk.north = [24]", 3, "rows 0 to 5, of 4 frames each"},
                          {start + "walk.frames = '1-'", 3, "a range such as"},
                          {start + "walk.frames = []", 3, "from 1 to 256 frames"},
                          {start + "walk.frames = '0-9000'", 3, "from 1 to 256 frames"},
                          {start + "walk.row = 1", 3, "needs \"frames\""},
                          {start + "wlak.frames = 0", 3, "did you mean \"walk\"?"},
                          {start + "attack.frames = 0", 1, R"(needs "stand" or "walk")"},
                          {start + "walk.frames = 0\nfeet.y = 21", 4, "outside the frame"},
                          {start + "walk.frames = 0\ndirections = ['east', 'east']", 4, "given twice"},
                          {"frame_width = 10\nframe_height = 121\nwalk.frames = 0", 2, "which is 40 x 120"}},
                         {{"sprites/player.svg", picture}});
}

TEST_CASE("A description needs one picture, whose size is known") {
    const std::string sound = frame_size + "walk.frames = 3"s;
    const std::string png = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x09\0\0\x01\x02"s;
    test::check_mistakes("sprites/player.toml", {{sound, 1, "there is no player.png or player.svg"}});
    test::check_mistakes("sprites/player.toml", {{sound, 1, "which is 9 x 258"}}, {{"sprites/player.png", png}});
    test::check_mistakes("sprites/player.toml", {{sound, 1, "a width and a height in pixels"}},
                         {{"sprites/player.svg", "<svg width='100%' height='4cm'/>"}});
    test::check_mistakes("sprites/player.yaml", {{"{frame_width: 1, frame_height: 1, walk: {frames: 0}}", 1, "too"}},
                         {{"sprites/player.svg", picture}, {"sprites/player.toml", sound}});
}

TEST_CASE("Another program's data beside a sprite is only warned of") {
    const LoadResult loaded = load_world(test::small_world({{"sprites/player.json", R"({"frames": [], "meta": {}})"}}));
    CHECK(loaded.catalog);
    test::check_only(loaded.diagnostics, "sprites/player.json:1: warning", "not loaded");
}

} // namespace wildkeep::content::sprite_sheet_tests

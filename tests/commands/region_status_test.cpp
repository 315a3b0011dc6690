// What `.spawns` says of a region that does not spawn.
#include "support/game.hpp"

namespace wildkeep::test {

namespace {

constexpr Rect dry_land{40, 40, 49, 49};
constexpr Rect open_water{10, 1, 13, 3};

std::string den_status(std::string_view keys, Rect area) {
    Game game{{den(keys, area)}};
    game->run(10s);
    const std::string line = game->console(".spawns").text;
    return line.substr(line.find(", ") + 2);
}

} // namespace

TEST_CASE("a region that is off says what rules its cells out") {
    CHECK(den_status("mobile_ids = ['eel']", dry_land) == "off: an eel needs water, not grass");
    CHECK(den_status("mobile_ids = ['mole']", open_water) == "off: a mole needs land, not water");
    CHECK(den_status("item_ids = ['bone']", open_water) == "off: an item needs land, not water");
    CHECK(den_status("mobile_ids = ['mole']\nz = -5", dry_land) == "off: its ground is above its z");
    CHECK(den_status("mobile_ids = ['mole']\nexclude = [{ x1 = 30, y1 = 30, x2 = 60, y2 = 60 }]", dry_land) ==
          "off: its excludes cover it");
}

TEST_CASE("a region whose spots are rare says what it lacks") {
    CHECK(den_status("mobile_ids = ['eel']", {13, 3, 250, 250}) ==
          "no spot found, retrying: an eel needs water, not grass");
}

TEST_CASE("a region that waits names the parts of its condition that do not hold") {
    const auto waiting = [](std::string_view when) {
        return den_status(fmt::format("mobile_ids = ['mole']\nwhen = {{ {} }}", when), dry_land);
    };
    CHECK(waiting("season = 'winter'") == "waits for winter");
    CHECK(waiting("season = 'spring', time = ['night', 'midnight']") == "waits for night or midnight");
    CHECK(waiting("season = 'winter', time = 'dusk'") == "waits for winter, and dusk");
    CHECK(waiting("season = 'spring'") == "next spawn in 1 min");
}

} // namespace wildkeep::test

#include "sim/loot/armoury.hpp"

#include <cmath>

namespace wildkeep::test {
namespace {

SourceFiles with_drop_rules(std::string_view keys) {
    return {{"world.toml", replaced(yard_world().at("world.toml"), "[drops]", fmt::format("[drops]\n{}", keys))},
            {"mobiles/pinata.toml", "drop_table.drops = ['bone, 100', 'gold, 100', 'lamp, 100', 'key, 100']"}};
}

std::vector<Place> loose_drops(Game& game) {
    std::vector<Place> places;
    for (const GroundDrop* drop : game.world().entities.all<GroundDrop>()) {
        if (!drop->spawn) {
            places.push_back(drop->place);
        }
    }
    return places;
}

TEST_CASE("loot lands within the radius and keeps its spacing, and spills past the radius only for room") {
    const auto [keys, spacing, nearest_limit, furthest] = GENERATE(table<std::string, double, double, double>({
        {"", 0.5, 1, 1},
        {"loot_spawn_radius = 6\nitem_spacing = 2", 2, 6, 6},
        {"loot_spawn_radius = 0\nitem_spacing = 0", 0, 0, 0},
        {"loot_spawn_radius = 0.1\nitem_spacing = 1", 1, 0.1, 3},
    }));
    Game game{with_drop_rules(keys)};
    Client& admin = game.join("admin");
    game.teleport(admin, 50.5, 50.5);
    const EntityId victim = game.spawn(admin, "pinata");
    game.command(admin, fmt::format(".kill {}", std::to_underlying(victim)));
    const Vec origin = game.character(admin).place.position;
    const std::vector<Place> places = loose_drops(game);
    REQUIRE(places.size() == 4);
    CHECK(within(origin, places.front().position, from_metres(nearest_limit)));
    for (std::size_t one = 0; one < places.size(); ++one) {
        CHECK(within(origin, places[one].position, from_metres(furthest)));
        for (std::size_t other = 0; other < one; ++other) {
            CHECK(distance_squared(places[one].position, places[other].position) >= squared(from_metres(spacing)));
        }
    }
}

TEST_CASE("what a player drops lands in the fan before them") {
    Game game{with_drop_rules("drop_spawn_angle_min = 60\ndrop_spawn_angle_max = 90\n"
                              "drop_spawn_distance_min = 1\ndrop_spawn_distance_max = 1.5")};
    Client& admin = game.join("admin");
    game.teleport(admin, 50.5, 50.5);
    game.walk(admin, 50.5, 53.5); // Facing south, so the fan runs from south-west by west to west.
    game.command(admin, ".give pear 12");
    for (int pear = 0; pear < 12; ++pear) {
        game.command(admin, "drop 1 pear");
    }
    REQUIRE(loose_drops(game).size() == 12);
    for (const Place& place : loose_drops(game)) {
        const Vec offset = place.position - game.character(admin).place.position;
        CHECK(std::hypot(to_metres(offset.x), to_metres(offset.y)) == Approx(1.25).margin(0.252));
        CHECK(std::atan2(-offset.x, offset.y) * 180 / 3.14159265 == Approx(75).margin(15.2));
    }
}

TEST_CASE("nothing is dropped through a wall") {
    Game game{with_drop_rules("drop_spawn_angle_min = 0\ndrop_spawn_angle_max = 0\n"
                              "drop_spawn_distance_min = 1\ndrop_spawn_distance_max = 2")};
    Client& admin = game.join("admin");
    game.teleport(admin, 6.5, 7.5);
    game.walk(admin, 7.5, 7.5);
    game.command(admin, ".give pear");
    game.command(admin, "drop pear");
    CHECK(loose_drops(game) == std::vector{game.character(admin).place});
}

TEST_CASE("loot stays on its own level, and off ground above the elevation") {
    Game game{with_drop_rules("loot_spawn_radius = 3\nrelative_spawn_elevation = 0.4")};
    Client& admin = game.join("admin");
    const auto [place, level] = GENERATE(table<std::string, int>({{"13.5 11.5 field 1", 1}, {"15.5 5.5", 0}}));
    game.command(admin, ".tp " + place);
    for (int kill = 0; kill < 20; ++kill) {
        slay(game, admin, "pinata");
    }
    REQUIRE(loose_drops(game).size() == 80);
    for (const Place& drop : loose_drops(game)) {
        CHECK(drop.level == level);
        CHECK(can_stand(game.world().ground(drop.space), {}, drop.cell()));
        CHECK(drop.cell() != CellPos{15, 4, 0});
    }
}

} // namespace
} // namespace wildkeep::test

// How players share the searching for paths.
#include "support/game.hpp"
#include "wildkeep/sim/step.hpp"

using namespace wildkeep;
using namespace wildkeep::test;

namespace {

/// Open land whose cost changes every few metres, as far as a map goes. A dyke at x = 40 runs from y = -100 to 100, and
/// an island at 200, 200 is too large for a search to find out soon that there is no way on to it.
SourceFiles wide_world() {
    const auto wall = [](std::string_view id, int x, int y, int width, int height) {
        return SourceFiles::value_type{
            fmt::format("segments/{}.yaml", id),
            fmt::format("{{ id: {}, map: field, origin: {{ x: {}, y: {} }}, width: {}, height: {}, fill: wall }}", id,
                        x, y, width, height)};
    };
    return {{"world.toml",
             "start = { map = 'field', x = 5.5, y = 5.5 }\nplayer = { speed = 20 }\n"
             "[[map]]\nid = 'cellar'\nwidth = 8\nheight = 8\n[[map]]\nid = 'field'\n[map.wilderness]\nrelief = 0"},
            {"biomes/heath.toml", "[[biome]]\nid = 'heath'\nterrain = 'grass'"},
            wall("dyke", 40, -100, 1, 200),
            wall("north", 200, 200, 900, 1),
            wall("south", 200, 1100, 901, 1),
            wall("west", 200, 201, 1, 899),
            wall("east", 1100, 200, 1, 900)};
}

std::string move_to(double x, double y) {
    return fmt::format(R"({{"op": "move", "x": {}, "y": {}}})", x, y);
}

bool is_under_way(Game& game, const Client& client) {
    return game.character(client).velocity != Vec{};
}

} // namespace

TEST_CASE("a far walk sets off at once, and goes on from leg to leg without a pause") {
    Game game{wide_world()};
    Client& ada = game.join("ada");
    game.teleport(ada, -50.5, -50.5);
    game.ok(ada, move_to(-100'000.5, -20'000.5));
    CHECK(is_under_way(game, ada));

    game.ok(ada, move_to(-1500.5, -700.5));
    const auto has_arrived = [&] { return game.character(ada).place.position == point(-1500.5, -700.5); };
    CHECK(game->run_until([&] { return has_arrived() || !is_under_way(game, ada); }, 3min));
    CHECK(has_arrived());
}

TEST_CASE("a walk starts within 0.3 s, whatever other players ask for") {
    const bool asks_again = GENERATE(false, true);
    const auto [far_x, far_y] = GENERATE(std::pair{-100'000.5, 5.5}, std::pair{230.5, 230.5});
    Game game{wide_world()};
    std::vector<Client*> greedy;
    greedy.reserve(30);
    for (int i = 0; i < 30; ++i) {
        greedy.push_back(&game.join(fmt::format("greedy{}", i), Role::player));
    }
    Client& honest = game.join("honest", Role::player);
    const auto ask = [&] {
        for (Client* client : greedy) {
            game->send(*client, move_to(far_x, far_y + static_cast<double>(game->now() % 50)));
        }
    };
    ask();
    game->after_tick = [&] {
        REQUIRE(game.world().activity.routing.spent <= path_nodes_per_tick);
        if (asks_again) {
            ask();
        }
    };
    const int head_start = GENERATE(3, 10, 70);
    CAPTURE(asks_again, far_x, head_start);
    game->run(Ticks{head_start});

    game->send(honest, move_to(86.5, 5.5));
    CHECK(game->run_until([&] { return is_under_way(game, honest); }, Ticks{9}));
}

// What a client that predicts relies on: steering at a tick, and being told its own motion.
#include "views/watching.hpp"
#include "wildkeep/grid/steering.hpp"

namespace prediction_test {

using namespace wildkeep;
using namespace wildkeep::test;

namespace {

constexpr Length usual_speed = 200;

std::string steer_at(std::int64_t tick, int dx, int dy) {
    return Json{{"op", "steer"}, {"dx", dx}, {"dy", dy}, {"tick", tick}}.dump();
}

Client& join_predicting(Game& game, protocol::Encoding encoding = protocol::Encoding::json) {
    Client& client = game->connect({"127.0.0.1", true, encoding});
    client.records = true;
    game.ok(client, R"({"op": "register", "name": "ada", "password": "long enough", "motion": true})");
    return client;
}

/// Ticks until the request is answered, and returns that tick.
std::int64_t answered_at(Game& game, const Client& client, std::int64_t request) {
    REQUIRE(game->run_until([&] { return client.replies.contains(request); }, 2s));
    return game->now();
}

/// The last `motion` that a client was sent, moved on to the present.
Json motion_now(Game& game, const Client& client) {
    Json motion;
    std::int64_t age = 0;
    for (const Json& frame : received(client, "frame")) {
        if (frame.contains("motion")) {
            motion = frame["motion"];
            age = game->now() - frame["tick"].get<std::int64_t>();
        }
    }
    motion["x"] = motion["x"].get<std::int64_t>() + motion["vx"].get<std::int64_t>() * age;
    motion["y"] = motion["y"].get<std::int64_t>() + motion["vy"].get<std::int64_t>() * age;
    return motion;
}

} // namespace

TEST_CASE("a steer waits for its tick, but for no more than 15, and one for a past tick is applied at once") {
    const auto [asked, applied] =
        GENERATE(table<std::int64_t, std::int64_t>({{-20, 1}, {1, 1}, {2, 2}, {16, 16}, {17, 16}, {1'000'000, 16}}));
    Game game;
    Client& player = game.join("player");
    game.teleport(player, 50.5, 50.5);
    game->run(1s);
    const std::int64_t start = game->now();
    CHECK(answered_at(game, player, game->send(player, steer_at(start + asked, 1, 0))) == start + applied);
    CHECK(game.character(player).place.position == point(50.5, 50.5) + Vec{usual_speed, 0});
}

TEST_CASE("later requests wait behind an early steer, except for pings") {
    Game game;
    Client& player = game.join("player");
    const std::int64_t start = game->now();
    game->send(player, steer_at(start + 10, 1, 0));
    const std::int64_t stop = game->send(player, R"({"op": "stop"})");
    CHECK(answered_at(game, player, game->send(player, R"({"op": "ping"})")) == start + 1);
    CHECK(answered_at(game, player, stop) == start + 10);
    CHECK(game.character(player).velocity == Vec{});
}

TEST_CASE("whatever ticks a cheat names, each tick moves it by just one step of the rule of steering") {
    Random random{GENERATE(range<std::uint64_t>(1, 9))};
    Game game{{}, {.limits = {.requests_per_second = 1000}}};
    Client& cheat = game.join("cheat");
    game.teleport(cheat, 4.5, 8.5); // Between mud, walls and a door.
    int steps = 0;
    for (int tick = 0; tick < 400; ++tick) {
        for (int count = random.below(8) == 0 ? random.between(1, 6) : 0; count > 0; --count) {
            const std::int64_t named = std::max<std::int64_t>(0, game->now() + random.between(-60, 30));
            game->send(cheat, steer_at(named, random.between(-900, 900), random.between(-900, 900)));
        }
        const Place before = game.character(cheat).place;
        game->tick();
        const Character& after = game.character(cheat);
        if (after.place.space == before.space) {
            const Motion* motion = game.world().activity.motions.find(cheat.self);
            const SteeredStep lawful = steer(game.world().ground(before.space), {}, before.position, before.level,
                                             motion != nullptr ? motion->steering : Vec{}, usual_speed);
            REQUIRE(after.place.position == lawful.position);
            REQUIRE(within(before.position, after.place.position, usual_speed + 1));
            steps += after.place.position != before.position ? 1 : 0;
        }
    }
    CHECK(steps > 100);
}

TEST_CASE("a client that asks for its motion always knows exactly where it is, and is told only of changes") {
    Game game;
    Client& player = join_predicting(game, GENERATE(protocol::Encoding::json, protocol::Encoding::binary));
    Random random{7};
    constexpr int ticks = 300;
    for (int tick = 0; tick < ticks; ++tick) {
        if (tick % 20 == 0) {
            game->send(player, tick % 100 == 80 ? R"({"op": "move", "x": 7.3, "y": 9.1})"
                                                : steer_at(0, random.between(-9, 9), random.between(-9, 9)));
        }
        game->tick();
        const Json motion = motion_now(game, player);
        const Motion* under_way = game.world().activity.motions.find(player.self);
        REQUIRE(Vec{motion["x"], motion["y"]} == game.character(player).place.position);
        REQUIRE(Vec{motion["dx"], motion["dy"]} == (under_way != nullptr ? under_way->steering : Vec{}));
        REQUIRE(motion.value("on_route", false) == (under_way != nullptr && !under_way->route.empty()));
    }
    CHECK(received(player, "frame").size() < ticks / 4);
}

TEST_CASE("the speed in a client's motion follows effects, and is 0 while it is rooted or frozen") {
    Game game{{{"effects/all.toml", "effect = [{ id = 'chill', duration = 30, multiply = { speed = 0.5 } }, "
                                    "{ id = 'snare', duration = 30, root = true }]"}}};
    Client& staff = game.join("staff");
    const Client& player = join_predicting(game);
    CHECK(motion_now(game, player)["speed"] == usual_speed);
    for (const auto& [effect, speed] : {std::pair{"chill", usual_speed / 2}, {"snare", 0}}) {
        game.command(staff, fmt::format(".effect {} {}", std::to_underlying(player.self), effect));
        CHECK(motion_now(game, player)["speed"] == speed);
        game->run(2s);
        CHECK(motion_now(game, player)["speed"] == usual_speed);
    }
    game.command(staff, ".freeze ada");
    CHECK(motion_now(game, player)["speed"] == 0);
}

} // namespace prediction_test

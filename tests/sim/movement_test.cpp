#include "support/game.hpp"
#include "wildkeep/sim/step.hpp"

using namespace wildkeep;
using namespace wildkeep::test;

namespace {

std::string steer(int dx, int dy) {
    return fmt::format(R"({{"op": "steer", "dx": {}, "dy": {}}})", dx, dy);
}

DoorState vault_door(Game& game) {
    return game.world().ground(ContentId{"field"}).doors.front();
}

/// A bare world, for tests that must set up what no input can.
struct BareWorld {
    World world;

    explicit BareWorld(const SourceFiles& changes = {}) {
        begin_world(world, content::load_world(yard_world(changes)).catalog, {Globals::seeded(1)});
    }

    EntityId execute(Order order) {
        world.finish_tick();
        const Input input = std::move(order);
        return step(world, {&input, 1}).front().value().entity;
    }

    void tick() {
        world.finish_tick();
        step(world, {});
    }
};

} // namespace

TEST_CASE("a player walks at 4 m/s, and at a third of that through mud") {
    Game game;
    Client& player = game.join("player");
    game.teleport(player, 20.5, 20.5);
    CHECK(game.walk(player, 32.5, 20.5) == 90);
    CHECK(game.character(player).place.position == point(32.5, 20.5));

    game.teleport(player, 2.1, 7.5);
    game.ok(player, steer(1, 0));
    game->run(Ticks{29});
    CHECK(to_metres(game.character(player).place.position.x) == Approx(2.1 + 4.0 / 3).margin(0.02));
}

TEST_CASE("ten times the inputs, a longer vector or a diagonal make a player no faster") {
    Game game{{}, {.limits = {.requests_per_second = 1000}}};
    Client& player = game.join("player");
    game.teleport(player, 50.5, 50.5);
    const std::string request = GENERATE(steer(1000, 1000), steer(1, 0), R"({"op": "move", "x": 90.5, "y": 61.5})");
    for (int tick = 0; tick < 60; ++tick) {
        for (int i = 0; i < 10; ++i) {
            game->send(player, request);
        }
        game->tick();
    }
    CHECK(within(point(50.5, 50.5), game.character(player).place.position, from_metres(8.05)));
    CHECK_FALSE(within(point(50.5, 50.5), game.character(player).place.position, from_metres(7)));
}

TEST_CASE("steering stops at walls, water, ledges and the map's edge, and slides along them") {
    Game game;
    Client& player = game.join("player");
    const auto steer_from = [&](double x, double y, int dx, int dy) {
        game.teleport(player, x, y);
        game.ok(player, steer(dx, dy));
        game->run(1s);
        return game.character(player).place.cell();
    };
    CHECK(steer_from(6.5, 7.5, 1, 0) == CellPos{7, 7});
    CHECK(steer_from(8.5, 2.5, 1, 0) == CellPos{9, 2});
    CHECK(steer_from(13.5, 0.5, 1, 0) == CellPos{14, 0});
    CHECK(steer_from(0.5, 0.5, -1, -1) == CellPos{0, 0});
    CHECK(steer_from(7.5, 6, 1, 1) == CellPos{7, 8});
    CHECK(player.seen.at(player.self).vx == 0);

    game.walk(player, 15.5, 4.5);
    CHECK(game.character(player).z == metre / 2);
}

TEST_CASE("a player swims only where the rules allow it") {
    Game game;
    Client& player = game.join("player");
    CHECK(game.code(player, R"({"op": "move", "x": 11.5, "y": 2.5})") == "unreachable");
    game.reload({{"world.toml", replaced(game->files().at("world.toml"), "swimming = false", "swimming = true")}});
    game.walk(player, 11.5, 2.5);
    CHECK(game.character(player).place.position == point(11.5, 2.5));
}

TEST_CASE("a walk to a sealed pocket, a wall or beyond the map is refused") {
    Game game;
    Client& player = game.join("player");
    CHECK(game.code(player, R"({"op": "move", "x": 2.5, "y": 2.5})") == "unreachable");
    CHECK(game.code(player, R"({"op": "move", "x": 8.5, "y": 7.5})") == "unreachable");
    CHECK(game.code(player, R"({"op": "move", "x": -3, "y": 1000000})") == "unreachable");
    CHECK(game.code(player, R"({"op": "move", "x": 5, "y": 5, "level": 7})") == "unreachable");
}

TEST_CASE("every walk ends exactly at its goal, and never touches a cell that cannot be stood on") {
    Game game;
    Client& player = game.join("player");
    const Ground ground = game.world().ground(ContentId{"field"});
    game->after_tick = [&] { REQUIRE(can_stand(ground, {}, game.character(player).place.cell())); };
    Random random{11};
    for (int walks = 0; walks < 150;) {
        const Place goal{ContentId{"field"}, point(random.between(0, 170) / 10.0, random.between(0, 150) / 10.0),
                         random.between(0, 1)};
        const CellPos cell = goal.cell();
        if (can_stand(ground, {}, cell) && cell != CellPos{2, 2} && cell != CellPos{10, 7} && cell != CellPos{15, 0}) {
            game.walk(player, to_metres(goal.position.x), to_metres(goal.position.y), goal.level);
            REQUIRE(game.character(player).place == goal);
            ++walks;
        }
    }
}

TEST_CASE("a long walk round an obstacle is searched over several ticks and then made") {
    Game game{{{"segments/dyke.yaml",
                "{ id: dyke, map: field, origin: { x: 150, y: 0 }, width: 1, height: 295, fill: wall }"}}};
    Client& player = game.join("player");
    game.ok(player, R"({"op": "move", "x": 160.5, "y": 5.5})");
    CHECK(game.world().activity.routing.requests.contains(player.self));
    Client& porter = game.join("porter");
    game.teleport(porter, 3.5, 9.5);
    for (int tick = 0; tick < 100; ++tick) {
        game->send(porter, fmt::format(R"({{"op": "door", "action": "{}"}})", tick % 2 == 0 ? "open" : "close"));
        game->tick();
    }
    game->run(3min);
    CHECK(game.character(player).place.position == point(160.5, 5.5));

    game.reload({{"segments/dyke.yaml", replaced(game->files().at("segments/dyke.yaml"), "295", "300")}});
    game.ok(player, R"({"op": "move", "x": 20.5, "y": 5.5})");
    CHECK(game->run_until([&] { return has_heard(player, "no way"); }, 10s));
}

TEST_CASE("stairs are taken by a walk or by climbing") {
    Game game;
    Client& player = game.join("player");
    CHECK(game.code(player, R"({"op": "climb"})") == "too_far");
    game.walk(player, 14.5, 11.5, 1);
    CHECK(game.character(player).z == 2 * metre);
    CHECK(player.seen.at(player.self).level == 1);
    game.walk(player, 13.5, 10.5, 1);
    CHECK(game.code(player, R"({"op": "climb", "direction": "up"})") == "too_far");
    game.ok(player, R"({"op": "climb"})");
    CHECK(game.character(player).place.cell() == CellPos{12, 10, 0});
}

TEST_CASE("buildings and exits lead to other spaces, and only from within reach") {
    Game game;
    Client& player = game.join("player");
    CHECK(game.code(player, R"({"op": "exit"})") == "not_found");
    CHECK(game.code(player, R"({"op": "go", "name": "ladder"})") == "too_far");
    game.ok(player, R"({"op": "enter"})");
    game.walk(player, 6.5, 1.5);
    CHECK(game.code(player, R"({"op": "exit"})") == "too_far");
    game.walk(player, 2.5, 1.5);
    game.ok(player, R"({"op": "exit"})");
    CHECK(game.character(player).place == Place{ContentId{"field"}, point(6.5, 4.5)});

    game.walk(player, 11.5, 7.5);
    CHECK(player.space == "field");
    CHECK(game.code(player, R"({"op": "enter"})") == "too_far");
    game.walk(player, 10.5, 7.5);
    CHECK(game.character(player).place == Place{ContentId{"cellar"}, point(5.5, 5.5)});

    game.command(player, ".tp 1.5 5.5 field");
    game.ok(player, R"({"op": "go", "name": "Ladder"})");
    game.restart(Headless::Stop::crash);
    CHECK(game.join("player").space == "cellar");
}

TEST_CASE("a door opens to a push, locks with its key, and stays as it was left") {
    Game game;
    Client& player = game.join("player");
    game.walk(player, 3.5, 10.5);
    CHECK(vault_door(game) == DoorState::open);
    CHECK(game.code(player, R"({"op": "door", "action": "close"})") == "forbidden");
    game.walk(player, 3.5, 9.5);
    CHECK(game.code(player, R"({"op": "door", "action": "lock"})") == "forbidden");
    game.command(player, ".give key");
    game.ok(player, R"({"op": "door", "action": "lock", "door": "vault"})");
    game.ok(player, Game::drop(player, "key"));
    game.reload();
    game.restart(Headless::Stop::crash);

    Client& back = game.join("player");
    CHECK(game.code(back, R"({"op": "move", "x": 3.5, "y": 11.5})") == "unreachable");
    CHECK(game.code(back, R"({"op": "door", "action": "open"})") == "locked");
    game.ok(back, game.pickup(back, "key"));
    game.ok(back, R"({"op": "door", "action": "unlock"})");
    game.walk(back, 3.5, 11.5);

    game.reload(
        {{"segments/yard.yaml", replaced(game->files().at("segments/yard.yaml"), "key: key", "state: locked")}});
    CHECK(vault_door(game) == DoorState::locked);
}

TEST_CASE("leaving the world in a doorway is no way into a locked room") {
    Game game;
    Client& lurker = game.join("lurker");
    Client& keeper = game.join("keeper");
    game.walk(lurker, 3.5, 10.9);
    game->disconnect(lurker);
    game.teleport(keeper, 3.5, 9.5);
    game.command(keeper, ".door lock");
    CHECK(game.character(game.join("lurker")).place == game.world().catalog->rules.start);
}

TEST_CASE("an NPC never crosses a door that locks while it is on its way") {
    const bool locks = GENERATE(true, false);
    BareWorld bare;
    World& world = bare.world;
    const ContentId field{"field"};
    const EntityId player = bare.execute(order::Join{AccountId{1}, "player"});
    bare.execute(order::Teleport{player, {field, point(4.5, 11.5)}});
    const EntityId mole = bare.execute(order::Spawn{ContentId{"mole"}, {field, point(3.5, 5.5)}});
    world.activity.fights[mole] = {player};
    bare.tick();
    REQUIRE_FALSE(world.activity.motions.find(mole)->route.empty());
    world.activity.fights[mole].chases_at = world.now() + 1h; // It keeps to the route that it has.

    if (locks) {
        const Input lock = Intent{player, action::UseDoor{.verb = action::UseDoor::Verb::lock, .master_key = true}};
        REQUIRE(step(world, {&lock, 1}).front());
    }
    bool crossed = false;
    for (int tick = 0; tick < 600; ++tick) {
        bare.tick();
        crossed = crossed || world.entities.find(mole)->place.cell() == CellPos{3, 10};
    }
    CHECK(crossed == !locks);
}

TEST_CASE("two hundred NPCs that chase a sealed-in target keep to the tick's node budget") {
    // The two halves of the map are too large for a search to learn quickly that they are not joined.
    BareWorld bare{{{"segments/dyke.yaml",
                     "{ id: dyke, map: field, origin: { x: 150, y: 0 }, width: 1, height: 300, fill: wall }"}}};
    World& world = bare.world;
    const ContentId field{"field"};
    const EntityId player = bare.execute(order::Join{AccountId{1}, "player"});
    const EntityId walker = bare.execute(order::Join{AccountId{2}, "walker"});
    bare.execute(order::Teleport{player, {field, point(151.5, 100.5)}});
    std::vector<EntityId> pack(200);
    for (std::size_t i = 0; i < pack.size(); ++i) {
        const CellPos cell{145 + static_cast<int>(i % 5), 96 + static_cast<int>(i / 5 % 9)};
        pack[i] = bare.execute(order::Spawn{ContentId{"mole"}, {field, centre_of(cell)}});
    }
    for (const EntityId mole : pack) {
        world.activity.fights[mole] = {player};
    }

    std::int64_t most = 0;
    for (int tick = 0; tick < 150; ++tick) {
        world.finish_tick();
        const Input stroll = Intent{walker, action::Move{point(7.5, 5.5)}};
        step(world, std::span{&stroll, tick == 30 ? 1U : 0U});
        most = std::max(most, world.activity.routing.spent);
    }
    CHECK(most <= path_nodes_per_tick);
    CHECK(most > path_nodes_per_tick / 2);
    CHECK(world.entities.find(walker)->place.position == point(7.5, 5.5));
}

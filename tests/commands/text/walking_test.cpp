#include "commands/text/typing.hpp"
#include "support/files.hpp"
#include "wildkeep/grid/queries.hpp"
#include "wildkeep/views/ways.hpp"

using namespace wildkeep;
using namespace wildkeep::test;

namespace {

/// At 100, 100: a hall, with two rooms to its north and one to its east, and a boulder outside.
const SourceFiles house{{"segments/house.yaml", R"(
id: house
map: field
origin: { x: 100, y: 100 }
legend: { ".": grass, "#": wall, "_": floor }
tiles:
  - "###############"
  - "#___#___#######"
  - "#___#___#######"
  - "##_###_########"
  - "#_______#_____#"
  - "#_______#_____#"
  - "#_____________#"
  - "#_#############"
  - "..............."
  - "..............."
  - ".......###....."
  - ".......###....."
doors:
  - { id: red, name: red door, x: 2, y: 3 }
  - { id: iron, name: iron door, x: 6, y: 3, state: locked, key: key }
rooms:
  - { id: study, name: Study, x1: 1, y1: 1, x2: 3, y2: 2 }
  - { id: safe, name: Safe Room, x1: 5, y1: 1, x2: 7, y2: 2 }
  - { id: hall, name: Great Hall, x1: 1, y1: 4, x2: 7, y2: 6 }
  - { id: pantry, name: Pantry, x1: 9, y1: 4, x2: 13, y2: 6 }
waypoints: [{ id: old-stump, x: 3.5, y: 9.5 }]
)"}};

} // namespace

TEST_CASE("in the open each direction goes a few metres, and tells of the arrival once") {
    Game game;
    Client& admin = game.join("admin");
    int arrivals = 0;
    game->after_tick = [&] {
        for (const Event& event : game.world().events) {
            arrivals += std::holds_alternative<event::Arrived>(event) ? 1 : 0;
        }
    };
    for (const auto& [typed, x, y] : {std::tuple{"n", 0, -8},
                                      {"ne", 6, -6},
                                      {"EAST", 8, 0},
                                      {"se", 6, 6},
                                      {"go south", 0, 8},
                                      {"sw", -6, 6},
                                      {"walk w", -8, 0},
                                      {"northwest", -6, -6}}) {
        game.teleport(admin, 50.5, 50.5);
        CHECK(walk_by(game, admin, typed) == CellPos{50 + x, 50 + y});
    }
    CHECK(arrivals == 8);
}

TEST_CASE("a direction goes round a small obstacle, and is refused at a wall or the edge") {
    Game game{house};
    Client& admin = game.join("admin");
    game.teleport(admin, 104.5, 110.5);
    CHECK(walk_by(game, admin, "e") == CellPos{112, 110});
    game.teleport(admin, 111.5, 104.5);
    CHECK(game->command(admin, "n").text == "You cannot go north from here.");
    game.teleport(admin, 299.5, 50.5);
    CHECK(game->command(admin, "e").code == "unreachable");
}

TEST_CASE("from anywhere in a room a direction finds the opening on that side") {
    Game game{house};
    Client& admin = game.join("admin");
    for (const auto& [x, y] : {std::pair{101.5, 104.5}, {107.5, 104.5}, {104.5, 105.5}, {107.5, 106.5}}) {
        CAPTURE(x, y);
        game.teleport(admin, x, y);
        walk_by(game, admin, "e");
        CHECK(room_of(game, admin) == "pantry");
        walk_by(game, admin, "w");
        CHECK(room_of(game, admin) == "hall");
        game.teleport(admin, x, y);
        CHECK(walk_by(game, admin, "s").y >= 108);
    }
}

TEST_CASE("a direction opens a closed door, and a locked one only with its key") {
    Game game{house};
    Client& admin = game.join("admin");
    game.teleport(admin, 102.5, 106.5);
    CHECK_THAT(game.command(admin, "look"),
               mentions("Ways: north (red door, closed), northeast (iron door, locked), east, south."));
    CHECK(game->command(admin, "ne").text == "The iron door is locked, and you have no key.");
    walk_by(game, admin, "n");
    CHECK(room_of(game, admin) == "study");
    walk_by(game, admin, "s");
    game.command(admin, ".give key");
    walk_by(game, admin, "ne");
    CHECK(room_of(game, admin) == "safe");
    walk_by(game, admin, "s");
    CHECK(game.command(admin, "close red") == "The red door is closed.");
    CHECK(game.command(admin, "lock iron door") == "The iron door is locked.");
}

TEST_CASE("stairs, buildings and named exits are walked to and taken") {
    Game game;
    Client& player = game.join("player", Role::player);
    const auto space = [&] { return game.character(player).place.space.text(); };
    CHECK(game.command(player, "enter stable") == "You enter stable.");
    walk_by(game, player, "e");
    CHECK(game.command(player, "out") == "You leave stable.");
    walk_by(game, player, "walk 9.5 12.5");
    CHECK(game.command(player, "u") == "You go up the stairs.");
    CHECK(game.command(player, "d") == "You go down the stairs.");
    walk_by(game, player, "walk to barn");
    CHECK(space() == "barn");
    walk_by(game, player, "walk strongroom");
    CHECK(room_of(game, player) == "strongroom");
    walk_by(game, player, "n");
    CHECK(game.command(player, "ladder") == "You take the ladder.");
    CHECK(space() == "cellar");
}

TEST_CASE("a named place is walked to from far off") {
    Game game{house};
    Client& player = game.join("player", Role::player);
    CHECK_THAT(game.command(player, "places stump"), mentions("old-stump (143 m southeast)"));
    CHECK(walk_by(game, player, "walk old stump") == CellPos{103, 109});
    walk_by(game, player, "go pan");
    CHECK(room_of(game, player) == "pantry");
    CHECK(game.command(player, "walk pantry") == "You are there already.");
    CHECK(game->command(player, "walk safe room").code == "unreachable");
    CHECK(game->command(player, "walk attic").code == "not_found");
}

TEST_CASE("a walk to a spot that is taken ends beside it") {
    Game game{house};
    Client& admin = game.join("admin");
    game.teleport(admin, 108.5, 120.5);
    CHECK(walk_by(game, admin, "walk 108.5 111.5") == CellPos{108, 112});
}

TEST_CASE("between rooms a look names the nearest, and a map explains its ground") {
    Game game{house};
    Client& admin = game.join("admin");
    game.teleport(admin, 101.5, 110.5);
    CHECK_THAT(game.command(admin, "look"),
               mentions("Not far off: Great Hall (4 m north), Study (8 m north), Pantry (9 m northeast)."));
    CHECK_THAT(game.command(admin, "map"), mentions("# wall; . grass"));
    game.teleport(admin, 102.5, 105.5);
    CHECK_THAT(game.command(admin, "look"), !mentions("Not far off"));
}

TEST_CASE("a pillar hides nothing in a small room, but does outside") {
    const bool has_room = GENERATE(true, false);
    Game game{{{"segments/crypt.yaml", fmt::format(R"(
id: crypt
map: field
origin: {{ x: 100, y: 100 }}
legend: {{ "#": wall, "_": floor }}
tiles: ["_____", "__#__", "_____"]
rooms: [{{ id: crypt, name: Crypt, x1: 0, y1: 0, x2: {}, y2: 2 }}]
)",
                                                   has_room ? 4 : 1)}}};
    Client& admin = game.join("admin");
    game.teleport(admin, 104.5, 101.5);
    game.command(admin, ".give lamp");
    game.command(admin, "drop lamp");
    game.teleport(admin, 100.5, 101.5);
    CHECK(game.command(admin, "look").contains("Lamp") == has_room);
}

TEST_CASE("commands typed ahead take effect in turn, and a ping does not wait for them") {
    Game game;
    Client& admin = game.join("admin");
    game.teleport(admin, 50.5, 50.5);
    for (const char* text : {"n", "n", "e"}) {
        type_ahead(game, admin, text);
    }
    const std::int64_t look = type_ahead(game, admin, "look");
    game.ok(admin, R"({"op": "ping"})");
    CHECK(game.character(admin).place.cell() == CellPos{50, 50});
    REQUIRE(game->run_until([&] { return admin.replies.contains(look); }, 10s));
    CHECK_THAT(admin.replies.at(look).text, mentions("(58.5, 34.5 in field)"));
}

TEST_CASE("stopping or steering ends a walk, and refuses all that was typed ahead") {
    const std::string interruption =
        GENERATE(R"({"op": "command", "text": "stop"})", R"({"op": "steer", "dx": 0, "dy": 0})");
    Game game;
    Client& admin = game.join("admin");
    game.teleport(admin, 5.5, 0.5);
    const std::int64_t first = type_ahead(game, admin, GENERATE("get pear", "s"));
    const std::int64_t second = type_ahead(game, admin, "e");
    game->run(Ticks{5});
    game.ok(admin, interruption);
    game->run(5s);
    CHECK(admin.replies.contains(first));
    CHECK(admin.replies.at(second).text == "You think better of it.");
    CHECK(game.character(admin).place.cell().y <= 1);
    CHECK(admin.carries("pear") == 0);
}

TEST_CASE("on a long journey one can look and talk, while an action waits for its end") {
    Game game{house};
    Client& player = game.join("player", Role::player);
    game.command(player, "walk hall");
    game.command(player, "'on my way");
    CHECK(has_heard(player, "on my way"));
    CHECK(room_of(game, player).empty());
    const std::int64_t east = type_ahead(game, player, "e");
    REQUIRE(game->run_until([&] { return player.replies.contains(east); }, 60s));
    finish_walking(game, player);
    CHECK(room_of(game, player) == "pantry");
}

TEST_CASE("a walk that is cut short by a teleport, a logout or a shutdown leaves nothing behind") {
    Game game;
    Client& admin = game.join("admin");
    game.teleport(admin, 5.5, 0.5);
    const std::int64_t get = type_ahead(game, admin, "get pear");
    game->run(Ticks{3});
    SECTION("teleport") {
        game->console(".move admin 50 50");
        game->run(1s);
        CHECK(admin.replies.at(get).code == "too_far");
    }
    SECTION("hang-up") {
        game->disconnect(admin);
        game->run(3s);
    }
    SECTION("shutdown") {
        game.restart(Headless::Stop::clean);
        CHECK(admin.replies.at(get).code == "unavailable");
    }
    CHECK(game.world().auto_walks->walks.empty());
    CHECK(game.on_ground("pear") == 5);
}

TEST_CASE("every way that is offered anywhere in the yard or the house ends where it says") {
    Game game{house};
    Client& admin = game.join("admin");
    Random random{7};
    std::vector<CellPos> cells = cells_in_rect(game.world().ground(ContentId{"field"}), {}, {0, 0, 15, 13}, 0);
    std::ranges::copy(cells_in_rect(game.world().ground(ContentId{"field"}), {}, {100, 104, 114, 111}, 0),
                      std::back_inserter(cells));
    for (int i = 0; i < 60; ++i) {
        const CellPos from = cells[random.below(cells.size())];
        game.command(admin, fmt::format(".tp {} {} field 0", from.x + 0.5, from.y + 0.5));
        const std::vector<Way> ways = ways_from(game.world(), game.character(admin).place);
        const Way* way = ways.empty() ? nullptr : &ways[random.below(ways.size())];
        if (way != nullptr && (way->door == nullptr || way->door->id.text() != "iron")) {
            CAPTURE(from.x, from.y, way->command());
            CHECK(walk_by(game, admin, way->command()) == way->leads_to.cell());
            CHECK(game.character(admin).place.space == way->leads_to.space);
        }
    }
}

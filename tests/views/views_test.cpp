#include "views/watching.hpp"

using namespace wildkeep;
using namespace wildkeep::test;

TEST_CASE("a client that applies its frames holds exactly what it may see, on every tick") {
    Random random{GENERATE(range<std::uint64_t>(1, 4))};
    Game game{{den("mobile_ids = ['mole', 'newt']\nmax = 60\ncall = 20", {0, 0, 120, 60})}};
    std::vector<Client*> players(5);
    for (std::size_t i = 0; i < players.size(); ++i) {
        players[i] = &game.join(fmt::format("player{}", i));
    }
    game->after_tick = [&] {
        for (const Client* player : players) {
            if (const std::string fault = player->closed ? "" : audit_view(game.world(), *player); !fault.empty()) {
                FAIL("at tick " << game->now() << " a client " << fault);
            }
        }
    };
    const std::string mobiles = game->files().at("mobiles/mobiles.toml");
    for (int tick = 0; tick < 1200; ++tick) {
        const std::size_t turn = random.below(players.size());
        const std::uint64_t chance = random.below(300);
        if (chance == 0) {
            game.reload({{"mobiles/mobiles.toml", replaced(mobiles, "a mole", fmt::format("mole {}", tick))}});
        } else if (chance == 1) {
            game->disconnect(*players[turn]);
            players[turn] = &game.join(fmt::format("player{}", turn));
        } else if (chance < 20) {
            const int x = random.between(20, 130);
            game->command(*players[turn], fmt::format(".tp {} {} field", x, random.between(0, 70)));
        } else if (chance < 150) {
            game->send(*players[turn], random_request(random, *players[turn]));
        }
        game->tick();
    }
    CHECK(players.front()->replies.size() > 20);
}

TEST_CASE("a player who paces across the edge of a view enters it once") {
    // The watcher is tried at offsets from the sectors' edges, and either of the two may be the one who paces.
    const int offset = GENERATE(range(0, 16, 2));
    const bool watcher_paces = GENERATE(false, true);
    Game game;
    Client& watcher = game.join("watcher");
    Client& other = game.join("other");
    Client& pacer = watcher_paces ? watcher : other;
    const double still_x = 100.2 + offset;
    game.teleport(watcher_paces ? other : watcher, still_x, 100.5);
    game.teleport(pacer, still_x + 80, 100.5);
    watcher.records = true;
    for (int lap = 0; lap < 4; ++lap) {
        game.walk(pacer, still_x + 31, 100.5);
        game.walk(pacer, still_x + 33.5, 100.5);
    }
    CHECK(ticks_naming(watcher, "enter", other.self).size() == 1);
    CHECK(ticks_naming(watcher, "leave", other.self).empty());
}

TEST_CASE("both ends of a teleport see it in the same tick") {
    Game game;
    Client& here = game.join("here");
    Client& there = game.join("there");
    Client& traveller = game.join("traveller");
    game.teleport(there, 250.5, 250.5);
    here.records = there.records = traveller.records = true;
    const std::vector<std::int64_t> that_tick{game->now() + 1};
    game.teleport(traveller, 251.5, 250.5);
    CHECK(ticks_naming(here, "leave", traveller.self) == that_tick);
    CHECK(ticks_naming(there, "enter", traveller.self) == that_tick);
    CHECK(ticks_naming(traveller, "enter", there.self) == that_tick);
    CHECK(ticks_naming(traveller, "leave", here.self) == that_tick);
    CHECK(ticks_naming(traveller, "update", traveller.self) == that_tick);
}

TEST_CASE("a straight walk is two updates, and a quiet world sends nothing") {
    Game game;
    Client& watcher = game.join("watcher");
    Client& walker = game.join("walker");
    game.teleport(walker, 10.5, 20.5);
    watcher.records = true;
    game.walk(walker, 22.5, 20.5);
    game->run(1min);
    CHECK(watcher.traffic.size() == 2);
}

TEST_CASE("a frame acknowledges the last request applied, before its reply") {
    Game game;
    Client& player = game.join("player");
    player.records = true;
    game->send(player, R"({"op": "steer", "dx": 1, "dy": 0})");
    const std::int64_t last = game->send(player, R"({"op": "steer", "dx": 0, "dy": 0})");
    game->tick();
    REQUIRE(player.traffic.size() == 3);
    CHECK(Json::parse(player.traffic.front())["ack"] == last);
}

TEST_CASE("terrain comes with the view, and again after a reload, with doors as they are") {
    Game game;
    Client& player = game.join("player");
    game.teleport(player, 3.5, 9.5);
    player.records = true;
    game.ok(player, R"({"op": "door", "action": "open"})");
    CHECK(received(player, "door") == std::vector{Json{{"type", "door"}, {"id", "vault"}, {"state", "open"}}});

    game.reload();
    const Json space = received(player, "space").at(0);
    const Json chunk = received(player, "terrain").at(0)["chunks"][0];
    REQUIRE((chunk["x"] == 0 && chunk["y"] == 0));
    std::string cells;
    const Json runs = chunk["levels"][0]["terrain"];
    for (std::size_t i = 0; i < runs.size(); i += 2) {
        const std::string terrain = space["terrains"][runs[i].get<std::size_t>()]["id"];
        cells.append(runs[i + 1].get<std::size_t>(), terrain.at(2));
    }
    CHECK(cells.size() == 256);
    CHECK(cells.substr(32, 16) == "alalaaaaaattttaa"); // gr-a-ss, wa-l-l, wa-t-er
    CHECK(chunk["doors"][0]["state"] == "open");
    CHECK(chunk["stairs"] == Json::parse(R"([{"x": 12, "y": 10, "level": 0}])"));
    CHECK(chunk["buildings"].size() == 2);
    CHECK(chunk["exits"].size() == 2);
}

TEST_CASE("speech carries 32 m within a space, as plain text") {
    Game game;
    Client& speaker = game.join("speaker");
    Client& near = game.join("near");
    Client& far = game.join("far");
    Client& indoors = game.join("indoors");
    game.teleport(near, 37, 5.5);
    game.teleport(far, 38, 5.5);
    game.ok(indoors, R"({"op": "enter"})");
    game.ok(speaker, R"({"op": "say", "text": "h\u00e9\u001b[2J\n<b>"})");
    CHECK(near.heard == std::vector<std::string>{"speaker says: hé [2J <b>"});
    CHECK(speaker.heard == near.heard);
    CHECK(far.heard.empty());
    CHECK(indoors.heard.empty());
    CHECK(game.code(speaker, fmt::format(R"({{"op": "say", "text": "{}"}})", std::string(501, 'a'))) == "bad_request");
}

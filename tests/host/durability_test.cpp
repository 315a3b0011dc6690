#include "support/game.hpp"

using namespace wildkeep;
using namespace wildkeep::test;

TEST_CASE("frames show a pickup at once, but no reply reports it before its commit") {
    Game game;
    Client& player = game.join("player");
    game->executor().stall(JobQueue::storage, true);
    const std::int64_t pickup = game->send(player, game.pickup(player, "sword"));
    const std::int64_t listing = game->send(player, R"({"op": "inventory"})");
    const std::int64_t typed = game->send(player, R"({"op": "command", "text": "inventory"})");
    game.ok(player, R"({"op": "steer", "dx": 0, "dy": 0})");
    game->run(2s);
    CHECK(player.carries("sword") == 1);
    for (const std::int64_t request : {pickup, listing, typed}) {
        CHECK_FALSE(player.replies.contains(request));
    }
    game->executor().stall(JobQueue::storage, false);
    game->run(Ticks{2});
    for (const std::int64_t request : {pickup, listing, typed}) {
        CHECK_THAT(player.replies.at(request).json, mentions("Sword"));
    }
}

TEST_CASE("while the disk stalls, ticks and walking go on, items wait, and saving then resumes by itself") {
    Game game{{den("mobile_ids = ['mole']\nmax = 3", {40, 40, 49, 49})}};
    Client& player = game.join("player");
    const EntityId mole = game.spawn(player, "mole");
    game.command(player, ".give bone");
    game.ok(player, Game::drop(player, "bone"));
    game->executor().stall(JobQueue::storage, true);
    game->run(5s);
    CHECK(game->host().saving_paused());
    CHECK(has_heard(player, "Saving is paused"));
    CHECK(game.code(player, R"({"op": "pickup"})") == "unavailable");
    CHECK(game.code(player, targeted("attack", mole)) == "unavailable");
    CHECK(game->command(player, ".give pear").code == "unavailable");
    CHECK(game->command(player, ".reload").code == "unavailable");
    game.walk(player, 20.5, 20.5);
    game->run(3min);
    CHECK(game.on_ground("bone") == 1);
    CHECK(game.npcs().size() == 1);

    game->executor().stall(JobQueue::storage, false);
    game->run(10s);
    CHECK(game.on_ground("bone") == 0);
    CHECK(game.npcs().size() == 4);
    game.command(player, ".give pear");
}

TEST_CASE("a player who comes back before the last save has landed finds the pack as it was left") {
    Game game;
    Client& player = game.join("player");
    game->run(Ticks{2});
    // The new connection's read of the character is queued ahead of the commit that holds the pickup.
    Client& back = game->connect();
    game->executor().stall(JobQueue::storage, true);
    game->send(back, fmt::format(R"({{"op": "resume", "token": "{}"}})", player.token));
    game->tick();
    game->send(player, game.pickup(player, "sword"));
    game->disconnect(player);
    game->run(Ticks{3});
    REQUIRE(game.world().players.empty());
    game->executor().stall(JobQueue::storage, false);
    game->run(1s);
    CHECK(back.carries("sword") == 1);
    game.restart(Headless::Stop::crash);
    CHECK(game.join("player").carries("sword") == 1);
}

TEST_CASE("a position is on disk within five seconds, and at once after .save") {
    const bool saves = GENERATE(false, true);
    Game game;
    Client& player = game.join("player");
    game.walk(player, 7.5, 5.5);
    saves ? static_cast<void>(game.command(player, ".save")) : game->run(5s);
    game.restart(Headless::Stop::crash);
    CHECK(game.character(game.join("player")).place.cell() == CellPos{7, 5});
}

TEST_CASE("an id that a client saw before a crash is never used again") {
    Game game;
    Client& player = game.join("player");
    game->executor().stall(JobQueue::storage, true);
    game->send(player, R"({"op": "command", "text": ".spawn mole"})");
    game->tick();
    const EntityId lost = game.npcs().at(0)->id;
    game.restart(Headless::Stop::crash);
    REQUIRE(game.npcs().empty());
    CHECK(game.spawn(game.join("player"), "mole") > lost);
}

TEST_CASE("a reload with an error changes nothing, and says where the error is") {
    Game game;
    Client& player = game.join("player");
    const std::shared_ptr<const Catalog> before = game->host().catalog();
    game->files()["items/good.toml"] = "[[item]]\nid = 'plum'";
    game->files()["items/bad.toml"] = "[[item]]\nid = 'fig'\nbase_id = 'paer'";
    CHECK_THAT(game->command(player, ".reload").text, mentions("items/bad.toml:3: error"));
    CHECK(game->host().catalog() == before);
    game->files().erase("items/bad.toml");
    game.command(player, ".reload");
    game.command(player, ".give plum");
}

TEST_CASE("a kill that is asked for as a reload takes the mobile away finds nothing to kill") {
    Game game{{{"mobiles/imp.toml", "hits = 1"}, {"scripts/rules/any.lua", "return { on_kill = function() end }"}}};
    const EntityId imp = game.spawn(game.join("player"), "imp");
    game->files().erase("mobiles/imp.toml");
    game->host().reload();
    CHECK(game->console(fmt::format("kill {}", std::to_underlying(imp))).code == "not_found");
}

TEST_CASE("a player who hangs up as they pick up does not escape the hook") {
    Game game{{{"scripts/rules/curse.lua", "return { on_pickup = function(player) player:set_level(9) end }"}}};
    Client& player = game.join("player");
    game->send(player, game.pickup(player, "sword"));
    game->disconnect(player);
    CHECK(game.character(game.join("player")).level == 9);
}

TEST_CASE("a player whose building has gone arrives at the start") {
    Game game;
    Client& online = game.join("online");
    Client& offline = game.join("offline");
    game.ok(online, R"({"op": "enter"})");
    game.ok(offline, R"({"op": "enter"})");
    game->disconnect(offline);
    game.reload({{"segments/yard.yaml", replaced(game->files().at("segments/yard.yaml"), "id: barn", "id: byre")}});
    CHECK(online.space == "field");
    CHECK(game.join("offline").space == "field");
}

TEST_CASE("a timed shutdown warns, can be called off, and answers and saves everything before it closes") {
    Game game;
    Client& admin = game.join("admin");
    game.command(admin, ".shutdown 5");
    game.command(admin, ".shutdown cancel");
    game->run(10s);
    CHECK_FALSE(game->host().stopping());

    game.command(admin, ".shutdown 15 new paint");
    game->run(Ticks{15s} - Ticks{2});
    const std::int64_t pickup = game->send(admin, game.pickup(admin, "sword"));
    REQUIRE(game->run_until([&] { return game->host().stopped().has_value(); }, 1s));
    CHECK(game->host().stopped()->has_value());
    CHECK(has_heard(admin, "The server shuts down in 10 s: new paint"));
    CHECK(admin.replies.at(pickup).ok);
    CHECK(admin.closed == "shutdown");
    game.restart(Headless::Stop::crash);
    CHECK(game.join("admin").carries("sword") == 1);
}

TEST_CASE("a stop that cannot save says so") {
    Game game;
    game->executor().stall(JobQueue::storage, true);
    CHECK_FALSE(game->restart(Headless::Stop::clean));
}

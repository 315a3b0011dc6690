// audit, backup and restore as an operator runs them.
#include "support/player.hpp"
#include "support/process.hpp"
#include "support/test.hpp"
#include "support/waiting.hpp"

#include <sqlite3.h>

#include <atomic>
#include <csignal>
#include <future>

using namespace wildkeep::test;

namespace {

/// Picks up a pile, and drops some or all of it, over and over until the server goes.
void juggle(std::uint16_t port, std::atomic<int>& moves) {
    try {
        Player player{port};
        while (true) {
            const bool drops = !player.pack.empty();
            const Json request = drops ? Json{{"op", "drop"},
                                              {"item", player.pack[0].at("id")},
                                              {"quantity", (player.pack[0].at("quantity").get<int>() + 1) / 2}}
                                       : Json{{"op", "pickup"}};
            moves += player.attempt(request).at("ok") == true ? 1 : 0;
        }
    } catch (const Disconnected&) {
        return;
    }
}

} // namespace

TEST_CASE("a backup taken in item traffic restores and passes the audit, which fails once an item is gone") {
    const GameFolder game;
    game.place_items({"{ id: gold, item_template: gold, quantity: 500, x: 11, y: 11 }",
                      "{ id: apples, item_template: apple, quantity: 40, x: 11, y: 11 }"});
    const auto wildkeep = [&](const Words& words) { return run(game.command(words)); };
    std::atomic<int> moves = 0;
    std::vector<std::future<void>> jugglers(6);
    {
        Daemon daemon{game.serve()};
        for (std::future<void>& juggler : jugglers) {
            juggler = std::async(std::launch::async, juggle, daemon.port(), std::ref(moves));
        }
        for (const char* file : {"first.db", "second.db", "third.db"}) {
            const int enough = moves + 30;
            REQUIRE(eventually([&] { return moves >= enough; }));
            CHECK_THAT(wildkeep({"backup", "--data", "data", file}).out, mentions("Wrote and verified"));
            CHECK(wildkeep({"audit", "--data", "data"}).status == 0);
        }
        const Outcome refused = wildkeep({"restore", "first.db", "--data", "data"});
        CHECK(refused.status == 1);
        CHECK_THAT(refused.err, mentions("Stop the server first"));
        daemon.signal(SIGKILL);
        daemon.wait();
    }

    std::int64_t entries = 0;
    for (const char* file : {"first.db", "second.db", "third.db"}) {
        CHECK_THAT(wildkeep({"restore", file, "--data", "data"}).out, mentions("is kept in"));
        const Json audit = Json::parse(wildkeep({"audit", "--data", "data", "--json"}).out);
        CHECK(audit.at("ok") == true);
        CHECK(audit.at("templates").at(1) == Json{{"id", "gold"}, {"made", 500}, {"ended", 0}, {"existing", 500}});
        const std::int64_t before = std::exchange(entries, audit.at("entries").get<std::int64_t>());
        CHECK(entries > before + 20);
    }
    CHECK(Daemon{game.serve()}.stop().status == 0);

    const Json story = Json::parse(wildkeep({"audit", "--item", "1", "--json"}).out);
    CHECK(story.at("entries").at(0).at("cause") == "spawn");
    const std::string item = story.at("entries").at(0).at("template_id");
    const std::string taker = story.at("entries").at(1).at("actor");
    CHECK_THAT(wildkeep({"audit", "--character", taker, "--template", item}).out, mentions("picked up by " + taker));

    sqlite3* database = nullptr;
    sqlite3_open((game.path() / "data/world.db").c_str(), &database);
    CHECK(sqlite3_exec(database, "DELETE FROM drops; DELETE FROM characters", nullptr, nullptr, nullptr) == SQLITE_OK);
    sqlite3_close(database);
    const Outcome failed = wildkeep({"audit"});
    CHECK(failed.status == 1);
    CHECK_THAT(failed.out, mentions("gold: 500 made less 0 ended is 500, but 0 exist: 500 too few."));
}

TEST_CASE("a player whose record is damaged is not told of the server's files, and the log is") {
    const GameFolder game;
    Json resume;
    {
        Daemon daemon{game.serve()};
        resume = Player{daemon.port()}.resume_request();
        REQUIRE(daemon.stop().status == 0);
    }
    sqlite3* database = nullptr;
    sqlite3_open((game.path() / "data/world.db").c_str(), &database);
    CHECK(sqlite3_exec(database, "UPDATE characters SET record = '{'", nullptr, nullptr, nullptr) == SQLITE_OK);
    sqlite3_close(database);

    Daemon daemon{game.serve()};
    CHECK_THROWS_WITH((Player{daemon.port(), resume}), mentions("Its log has the cause") && !mentions("world.db"));
    CHECK_THAT(daemon.stop().err, mentions("world.db is damaged"));
}

TEST_CASE("after a restore, a new guest gets no name or id that was handed out since the backup") {
    const GameFolder game;
    const auto visit = [](const Daemon& daemon) {
        Player player{daemon.port()};
        player.act({{"op", "pickup"}});
        return std::pair{player.welcome, player.pack.at(0).at("id")};
    };
    game.place_items({"{ id: own, item_template: apple, x: 10.5, y: 11, once_per_character: true }"});
    Daemon first{game.serve()};
    REQUIRE(run(game.command({"backup", "early.db"})).status == 0);
    REQUIRE(first.stop().status == 0);
    Daemon second{game.serve()};
    const auto [before, old_item] = visit(second);
    REQUIRE(second.stop().status == 0);

    const std::string data = GENERATE("data", "on-another-machine");
    REQUIRE(run(game.command({"restore", "early.db", "--data", data})).status == 0);
    const auto [after, new_item] = visit(Daemon{game.serve({"--data", data})});
    CHECK(after.at("name") != before.at("name"));
    CHECK(after.at("entity") > before.at("entity"));
    CHECK(new_item > old_item);
}

TEST_CASE("audit and backup make nothing where there is no world, and wrong flags are wrong usage") {
    const GameFolder game;
    for (const Words& words : {Words{"audit"}, {"audit", "--json"}, {"backup", "copy.db"}}) {
        const Outcome outcome = run(game.command(words));
        CHECK(outcome.status == 1);
        CHECK_THAT(outcome.err, mentions("There is no saved world in data"));
    }
    CHECK_FALSE(exists(game.path() / "data"));
    for (const Words& words : {Words{"audit", "--item", "sword"},
                               {"audit", "--item", "1", "--character", "ada"},
                               {"audit", "--template", "sword"},
                               {"backup"},
                               {"restore"}}) {
        CHECK(run(game.command(words)).status == 2);
    }
}

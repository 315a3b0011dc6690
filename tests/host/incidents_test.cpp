// What staff do to a named character.
#include "support/game.hpp"

using namespace wildkeep;
using namespace wildkeep::test;

namespace {

void go_offline(Game& game, Client& client) {
    game->disconnect(client);
    game->run(Ticks{5});
}

std::string at_console(Game& game, const std::string& text) {
    const Reply reply = game->console(text);
    if (!reply.ok) {
        FAIL(text << " gave " << describe(reply));
    }
    return reply.text;
}

/// Starts a console command, and counts it in `successes` if it comes to one.
void begin_command(Game& game, const std::string& text, int& successes) {
    game->host().run_console_command("console", text,
                                     [&successes](const Result<std::string>& result) { successes += result ? 1 : 0; });
}

} // namespace

TEST_CASE("staff change a character alike whether it is online or not, and a crash loses nothing that was answered") {
    Game game;
    Client& ada = game.join("ada", Role::player);
    const bool online = GENERATE(true, false);
    if (!online) {
        go_offline(game, ada);
    }
    bool entered = false;
    game->after_tick = [&] {
        for (const Event& event : game.world().events) {
            entered = entered || std::holds_alternative<event::LoggedIn>(event);
        }
    };
    at_console(game, "give pear 5 ADA");
    at_console(game, "give sword 2 ada");
    CHECK(at_console(game, "take pear 2 ada") == "Took 2 x Pear from ada.");
    CHECK(describe(game->console("take pear 4 ada")) == "not_found: ada carries 3 of that, so nothing was taken.");
    at_console(game, "take sword all ada");
    CHECK(game->console("give lamp 4 ada").code == "pack_full");
    CHECK(game->console("move ada 1.5 1.5").code == "unreachable");
    at_console(game, "move ada 2.5 3.5 cellar");
    at_console(game, "move ada 4.5 3.5");
    at_console(game, "mute ada");
    at_console(game, "freeze ada");
    CHECK_THAT(at_console(game, "inspect ada"), mentions(online ? "online, muted" : "offline, muted"));
    CHECK_FALSE(entered);
    game->after_tick = {};

    game.restart(Headless::Stop::crash);
    const std::string seen = at_console(game, "inspect ada");
    CHECK_THAT(seen, mentions("at 4.5, 3.5 in cellar") && mentions("offline, muted, frozen\n  3 x pear #"));
    const Client& back = game.join("ada", Role::player);
    CHECK((back.pack.size() == 1 && back.carries("pear") == 3));
    CHECK((has_heard(back, "muted you") && has_heard(back, "frozen you")));
    at_console(game, fmt::format("take #{} 1 ada", std::to_underlying(back.pack.front().id)));
    CHECK((back.carries("pear") == 2 && has_heard(back, "Staff have taken Pear")));
}

TEST_CASE("gifts to someone who comes and goes, on a disk that stalls, all arrive once") {
    Random random = Random::for_purpose(GENERATE(range(1, 9)), "comings and goings");
    Game game;
    Client* ada = &game.join("ada", Role::player);
    const std::string resume = fmt::format(R"({{"op": "resume", "token": "{}"}})", ada->token);
    int asked = 0;
    int given = 0;
    for (int tick = 0; tick < 200; ++tick) {
        for (; random.below(2) == 0; ++asked) {
            begin_command(game, "give pear 1 ada", given);
        }
        if (random.below(3) == 0 && !ada->closed) {
            game->disconnect(*ada);
        } else if (random.below(4) == 0) {
            ada = &game->connect();
            game->send(*ada, resume);
        }
        for (; random.below(3) == 0; ++asked) {
            begin_command(game, "give pear 1 ada", given);
        }
        game->executor().stall(JobQueue::storage, tick < 199 && random.below(3) == 0);
        game->tick();
    }
    game->run(1s);
    CHECK(given == asked);
    game.restart(Headless::Stop::crash);
    CHECK(game.join("ada", Role::player).carries("pear") == given);
}

TEST_CASE("a game master changes only those of a lower role, and cannot lift a restraint of their own") {
    Game game;
    go_offline(game, game.join("away", Role::gm));
    game.join("admin");
    Client& gm = game.join("gm", Role::gm);
    for (const char* text : {".give pear 1 away", ".take pear 1 admin", ".move away", ".mute admin", ".freeze away"}) {
        CAPTURE(text);
        CHECK(game->command(gm, text).code == "forbidden");
    }
    game.command(gm, ".inspect away");
    game.command(gm, ".give pear 1 GM");
    game->host().add_account("unseen", "long enough", Role::player, [](const Result<std::string>&) {});
    game->run(1s);
    CHECK_THAT(game->command(gm, ".mute unseen").text, mentions("never entered"));

    at_console(game, "mute gm");
    CHECK(game->command(gm, ".unmute gm").code == "forbidden");
    CHECK(game->command(gm, ".say hello").code == "forbidden");
    at_console(game, "freeze gm");
    CHECK_THAT(game->command(gm, ".tp 9.5 9.5").text, mentions("frozen"));
}

TEST_CASE("nothing that a frozen player asks changes where they are or what they have") {
    Game game;
    Client& ada = game.join("ada", Role::gm);
    game.command(ada, ".give gold 9");
    game.ok(ada, targeted("hire", game.spawn(ada, "porter")));
    game.ok(ada, R"({"op": "steer", "dx": 0, "dy": 1})");
    at_console(game, "freeze ada");
    const std::string before = at_console(game, "inspect ada");
    at_console(game, "reset pears"); // For the worker to fetch.
    Random random = Random::for_purpose(1, "frozen");
    for (int turn = 0; turn < 300; ++turn) {
        game->send(ada, random_request(random, ada));
        game->tick();
    }
    CHECK(at_console(game, "inspect ada") == before);
    game.command(ada, "say let me go");
    at_console(game, "unfreeze ada");
    game.walk(ada, 5.5, 9.5);
}

TEST_CASE("a muted player is heard by no route") {
    Game game{{{"scripts/rules/shout.lua", R"(return { commands = { shout = {
        usage = "[TEXT...]", help = "Shouts.", run = function(player, text) player:say(text .. "!") end } } })"}}};
    Client& ada = game.join("ada", Role::player);
    game.command(ada, "shout hello");
    at_console(game, "mute ada");
    CHECK(game.code(ada, R"({"op": "say", "text": "hello"})") == "forbidden");
    CHECK(game->command(ada, "say hello").code == "forbidden");
    CHECK(game->command(ada, "shout hello").code == "forbidden");
    at_console(game, "unmute ada");
    game.command(ada, "say hello");
}

TEST_CASE("a lost item is reissued once, with its particulars, wherever a crash falls") {
    Game game{{{"segments/yard.yaml", replaced(yard_world().at("segments/yard.yaml"), "yaw: 1.5",
                                               "item_name: Bitter, item_props: { edge: 3 }")}}};
    Client& ada = game.join("ada", Role::player);
    game.ok(ada, game.pickup(ada, "sword"));
    const std::string reissue = fmt::format("reissue {} ada", std::to_underlying(ada.pack.front().id));
    CHECK_FALSE(game->console(reissue).ok);
    at_console(game, "take sword 1 ada");
    if (GENERATE(false, true)) {
        go_offline(game, ada);
    }
    CHECK(game->console(replaced(reissue, "ada", "nobody")).code == "not_found");

    int successes = 0;
    begin_command(game, reissue, successes);
    begin_command(game, reissue, successes);
    game->run(Ticks{GENERATE(range(0, 8))});
    game.restart(Headless::Stop::crash);
    begin_command(game, reissue, successes);
    begin_command(game, reissue, successes);
    game->run(1s);
    CHECK(successes <= 1);
    CHECK_FALSE(game->console(reissue).ok);
    CHECK(game.join("ada", Role::player).carries("sword") == 1);
    CHECK_THAT(at_console(game, "inspect ada"), mentions(R"({"name":"Bitter","props":{"edge":3}})"));
}

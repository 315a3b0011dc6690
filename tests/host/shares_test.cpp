// Each connection's share of the work on requests.
#include "support/game.hpp"
#include "wildkeep/commands/table.hpp"

using namespace wildkeep;
using namespace wildkeep::test;

namespace {

/// So many moles by the start that a look there takes most of a connection's share.
SourceFiles crowded_yard() {
    return {den("mobile_ids = ['mole']\nmax = 600", {0, 14, 31, 45})};
}

void fill_regions(Game& game) {
    REQUIRE(game->console(".initial_spawn").ok);
    game->run(11s);
    REQUIRE(game.npcs().size() > 500);
}

std::string typed(std::string_view text) {
    return fmt::format(R"({{"op": "command", "text": "{}"}})", text);
}

std::int64_t ticks_to_answer(Game& game, Client& client, const std::string& request) {
    const std::int64_t before = game->now();
    game.ok(client, request);
    return game->now() - before;
}

} // namespace

TEST_CASE("those who ask for much take turns within the tick's work, and keep nobody else waiting") {
    Game game{crowded_yard()};
    fill_regions(game);
    std::vector<Client*> greedy;
    for (int i = 0; i < 40; ++i) {
        greedy.push_back(&game.join(fmt::format("greedy{}", i), Role::player));
        REQUIRE(game->console(fmt::format(".move greedy{} 15.5 30.5", i)).ok);
    }
    Client& honest = game.join("honest", Role::player); // The newest connection, which would otherwise be served last.
    game->run(15s);
    for (Client* client : greedy) {
        client->replies.clear();
        for (int i = 0; i < 100; ++i) {
            game->send(*client, typed("look"));
        }
    }
    const std::int64_t began = game->now();
    CHECK(ticks_to_answer(game, honest, R"({"op": "move", "x": 9.5, "y": 5.5})") == 1);
    CHECK(ticks_to_answer(game, honest, typed("who")) <= 2);
    for (int turn = 0; turn < 4; ++turn) {
        game->run(Ticks{15});
        CHECK(ticks_to_answer(game, honest, typed("look")) <= 2);
    }
    const auto answered = [](const Client* client) { return std::ssize(client->replies); };
    const auto [least, most] = std::ranges::minmax(greedy, {}, answered);
    CHECK(answered(least) > 0);
    CHECK(answered(most) - answered(least) <= 2);
    CHECK(answered(most) < (game->now() - began) / 3); // Alone, each would get one in every tick.

    // Nothing was refused or lost for waiting.
    REQUIRE(game->run_until(
        [&] { return std::ranges::all_of(greedy, [&](const Client* one) { return answered(one) == 100; }); }, 60s));
    CHECK(std::ranges::all_of(least->replies, [](const auto& reply) { return reply.second.ok; }));
}

TEST_CASE("one connection's burst of dear requests is spread over ticks, in order") {
    Game game{crowded_yard()};
    fill_regions(game);
    Client& client = game.join("ada");
    game.teleport(client, 15.5, 30.5);
    game->run(5s);
    client.replies.clear();
    for (int i = 0; i < 20; ++i) {
        game->send(client, fmt::format(R"({{"op": "say", "text": "line {}"}})", i));
    }
    game->tick();
    CHECK((!client.replies.empty() && client.replies.size() < 5));
    game->run(1s);
    CHECK(client.replies.size() == 20);
    CHECK_THAT(client.heard.back(), mentions("line 19"));
}

TEST_CASE("a long name finds what a short one does, and adds no work for each candidate") {
    Game game{crowded_yard()};
    fill_regions(game);
    Client& client = game.join("ada");
    std::string long_name;
    while (long_name.size() < 980) {
        long_name += "mo ";
    }
    const commands::Table table;
    const auto extra_work = [&] {
        commands::Answer unused;
        std::array<commands::Work, 2> work{};
        for (std::size_t i = 0; i < work.size(); ++i) {
            std::ignore = table.run(game.world(), {.name = "ada", .character = client.self},
                                    "walk " + (i == 0 ? "mo" : long_name), unused, &work.at(i));
        }
        return work[1] - work[0];
    };
    game.teleport(client, 200.5, 200.5);
    const commands::Work with_none_near = extra_work();
    game.teleport(client, 15.5, 30.5);
    CHECK(extra_work() == with_none_near);
    CHECK(game.command(client, "look " + long_name).starts_with("A mole\n"));

    const Client& other = game.join("bob", Role::player);
    const auto invite = [](const std::string& name) {
        return fmt::format(R"({{"op": "party", "action": "invite", "name": "{}"}})", name);
    };
    CHECK(game.code(client, invite("bob" + std::string(40, ' ') + long_name)) == "not_found");
    game.ok(client, invite(std::string(40, ' ') + "BOB"));
    CHECK(has_heard(other, "ada"));
}

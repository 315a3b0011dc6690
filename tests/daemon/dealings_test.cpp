// The real process killed in the middle of trades, purchases, crafts and rewards.
#include "support/player.hpp"
#include "support/process.hpp"
#include "support/test.hpp"
#include "support/waiting.hpp"
#include "wildkeep/core/random.hpp"

#include <atomic>
#include <csignal>
#include <deque>
#include <future>

namespace wildkeep::test {
namespace {

/// Every deal keeps the worth of all that the players have, and the quest adds one crown for each player.
void write_fair(const GameFolder& game) {
    game.write("content/world.toml", R"(start = { map = "field", x = 10.5, y = 10.5 }
map = [{ id = "field", width = 32, height = 32, fill = "grass" }]
player.starting_items = [{ item = "gold", quantity = 100 }])");
    game.write("content/items/pie.toml", "stackable = true");
    game.write("content/mobiles/clerk.toml", "banker = true\nscript_id = 'still'");
    game.write("content/scripts/still.lua", "return { on_think = function() end }");
    game.write("content/shops/a.toml", "shop = [{ id = 's', npcs = 'clerk', sells = [{ item = 'apple', price = 2 }], "
                                       "buys = [{ item = 'pie', price = 4 }] }]");
    game.write("content/recipes/a.toml",
               "recipe = [{ id = 'pie', ingredients = [{ item = 'apple', quantity = 2 }], makes = ['pie'] }]");
    game.write("content/quests/a.toml",
               R"(quest = [{ id = "bake", giver = "clerk", auto_finish = true, reward.give = ["crown"], stages = [
        { id = "s", objectives = [{ craft = "pie", count = 3 }] }] }])");
    game.write("content/scripts/rules/a.lua", R"(return {
      on_login = function(player) player:start_quest("bake") end,
      calls = { worth = function(player)
        local function count(item) return player:count(item) + player:storage("bank"):count(item) end
        return { gold = count("gold") + 2 * count("apple") + 4 * count("pie"), crowns = count("crown"),
                 finished = player:quest("bake").times } end } })");
}

void deal_until_cut_off(Player& player, const std::string& partner, Random random, std::atomic<int>& trades) {
    const std::array<std::string, 12> lines{"buy 2 apple",  "craft pie",      "craft pie",    "sell pie",
                                            "buyback",      "deposit 3 gold", "withdraw all", "trade " + partner,
                                            "offer 2 gold", "offer crown",    "accept",       "accept"};
    try {
        while (true) {
            const Json reply = player.attempt({{"op", "command"}, {"text", lines.at(random.below(lines.size()))}});
            trades += reply.value("text", "").contains("The trade is done") ? 1 : 0;
        }
    } catch (const Disconnected&) {
        return;
    }
}

TEST_CASE("SIGKILL among trades, purchases, crafts and rewards loses nothing, and gives no reward twice") {
    constexpr int kills = 12;
    const GameFolder game;
    write_fair(game);
    REQUIRE(run(game.command({"account", "add", "keeper", "--role", "gm"}, "correct horse")).status == 0);

    Random random{3};
    std::vector<Json> entries{
        login_request("keeper", "correct horse"), {{"op", "guest"}}, {{"op", "guest"}}, {{"op", "guest"}}};
    std::atomic<int> trades = 0;
    std::int64_t finished = 0;
    // It goes on past `kills` only if a slow machine has yet to see a trade and a reward.
    for (int killed = 0; killed <= kills || trades == 0 || finished == 0; ++killed) {
        CAPTURE(killed);
        REQUIRE(killed < 20 * kills);
        Daemon daemon{game.serve()};
        std::deque<Player> players;
        Holdings totals;
        for (Json& entry : entries) {
            Player& player = players.emplace_back(daemon.port(), entry);
            entry = player.resume_request();
            const Json worth = player.act({{"op", "call"}, {"name", "worth"}}).at("data");
            for (const char* figure : {"gold", "crowns", "finished"}) {
                totals[figure] += worth.at(figure).get<std::int64_t>();
            }
        }
        REQUIRE(totals["gold"] == 400);
        REQUIRE(totals["crowns"] == totals["finished"]);
        REQUIRE(totals["finished"] >= std::exchange(finished, totals["finished"]));
        if (killed == 0) {
            players.front().act({{"op", "command"}, {"text", ".spawn clerk"}});
        }

        std::vector<std::future<void>> dealing;
        dealing.reserve(players.size());
        for (std::size_t i = 0; i < players.size(); ++i) {
            dealing.push_back(std::async(std::launch::async, deal_until_cut_off, std::ref(players[i]),
                                         players[i ^ 1U].welcome.at("name").get<std::string>(), Random{random.next()},
                                         std::ref(trades)));
        }
        std::this_thread::sleep_for(std::chrono::microseconds{random.between(500'000, 1'500'000)});
        daemon.signal(SIGKILL);
        std::ranges::for_each(dealing, &std::future<void>::get);
        daemon.wait();
    }
    CHECK(run(game.command({"audit"})).status == 0);
}

} // namespace
} // namespace wildkeep::test

// The real process under a crash, a deaf client and a jumping clock.
#include "support/player.hpp"
#include "support/process.hpp"
#include "support/test.hpp"
#include "support/waiting.hpp"
#include "wildkeep/core/random.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <ctime>
#include <future>
#include <set>

namespace wildkeep::test {
namespace {

using namespace std::chrono_literals;

void add(Holdings& holdings, const std::string& template_id, std::int64_t quantity) {
    holdings[template_id] += quantity;
    std::erase_if(holdings, [](const auto& entry) { return entry.second == 0; });
}

std::vector<Json> drops_seen_by(const Player& player) {
    std::vector<Json> drops;
    for (const auto& [id, entity] : player.seen) {
        if (entity.at("kind") == "drop") {
            drops.push_back(entity);
        }
    }
    return drops;
}

/// A player who keeps one item move in flight at all times, and a ledger of those that were acknowledged.
struct Trader {
    struct Move {
        Json request;
        std::string template_id;
        std::int64_t gain = 0;
    };

    Random random;
    Json entry = {{"op", "guest"}};
    std::optional<Player> player;
    Holdings acknowledged;
    std::optional<Move> in_flight;

    std::optional<Move> choose_move() {
        const std::vector<Json> drops = drops_seen_by(*player);
        if (!drops.empty() && (player->pack.empty() || random.below(2) == 0)) {
            const Json& drop = drops[random.below(drops.size())];
            return Move{{{"op", "pickup"}, {"target", drop.at("id")}}, drop.at("template_id"), drop.at("quantity")};
        }
        if (player->pack.empty()) {
            return std::nullopt;
        }
        const Json& stack = player->pack[random.below(player->pack.size())];
        const std::int64_t whole = stack.at("quantity");
        const std::int64_t part = random.below(3) == 0 ? whole : random.between(std::int64_t{1}, whole);
        return Move{{{"op", "drop"}, {"item", stack.at("id")}, {"quantity", part}}, stack.at("template_id"), -part};
    }

    void trade_until_cut_off(std::atomic<int>& moves) {
        try {
            while (true) {
                in_flight = choose_move();
                const Json reply = player->attempt(in_flight ? in_flight->request : Json{{"op", "ping"}});
                if (in_flight && reply.at("ok") == true) {
                    add(acknowledged, in_flight->template_id, in_flight->gain);
                    ++moves;
                }
            }
        } catch (const Disconnected&) {
            player.reset();
        }
    }

    /// The move that was in flight may have happened or not. Nothing else may differ from the ledger.
    void come_back(std::uint16_t port) {
        player.emplace(port, entry);
        entry = player->resume_request();
        if (in_flight && player->holdings() != acknowledged) {
            add(acknowledged, in_flight->template_id, in_flight->gain);
        }
        in_flight.reset();
    }
};

void check_nothing_doubled_or_lost(const std::vector<Trader>& traders, const Holdings& all_there_is) {
    Holdings found;
    std::set<std::int64_t> ids;
    const auto count = [&](const Json& thing) {
        add(found, thing.at("template_id"), thing.at("quantity"));
        REQUIRE(ids.insert(thing.at("id").get<std::int64_t>()).second);
    };
    for (const Trader& trader : traders) {
        REQUIRE(trader.player->holdings() == trader.acknowledged);
        std::ranges::for_each(trader.player->pack, count);
    }
    std::ranges::for_each(drops_seen_by(*traders.back().player), count);
    REQUIRE(found == all_there_is);
}

TEST_CASE("SIGKILL in busy item traffic loses no acknowledged move and doubles no item") {
    constexpr int kills = 50;
    const GameFolder game;
    const Holdings all_there_is{{"sword", 1}, {"crown", 1}, {"lamp", 1}, {"gold", 500}, {"apple", 40}};
    Words spawns;
    for (const auto& [item, quantity] : all_there_is) {
        spawns.push_back(fmt::format("{{ id: {0}, item_template: {0}, quantity: {1}, x: 11, y: 11 }}", item, quantity));
    }
    game.place_items(spawns);

    Random random{1};
    std::vector<Trader> traders(6);
    for (Trader& trader : traders) {
        trader.random = {random.next()};
    }
    const auto all_at_once = [&](const auto& work) {
        std::vector<std::future<void>> running(traders.size());
        std::ranges::transform(traders, running.begin(),
                               [&](Trader& trader) { return std::async(std::launch::async, work, std::ref(trader)); });
        return running;
    };

    std::atomic<int> moves = 0;
    for (int killed = 0; killed <= kills; ++killed) {
        CAPTURE(killed);
        Daemon daemon{game.serve()};
        for (std::future<void>& entered : all_at_once([&](Trader& trader) { trader.come_back(daemon.port()); })) {
            entered.get();
        }
        check_nothing_doubled_or_lost(traders, all_there_is);

        const int before = moves;
        auto trading = all_at_once([&](Trader& trader) { trader.trade_until_cut_off(moves); });
        CHECK(eventually([&] { return moves > before; }));
        std::this_thread::sleep_for(std::chrono::microseconds{random.below(500'000)});
        daemon.signal(SIGKILL);
        for (std::future<void>& ended : trading) {
            ended.get();
        }
        REQUIRE(daemon.wait().status == 128 + SIGKILL);
    }
}

TEST_CASE("SIGKILL while a worker fetches and a chest is filled and emptied loses and doubles nothing") {
    const GameFolder game;
    game.write("content/items/crate.toml", "container = true");
    game.write("content/mobiles/porter.toml", "hire_cost = 0");
    Words spawns{"{ id: crate, item_template: crate, x: 11, y: 11 }"};
    constexpr int piles = 30;
    for (int pile = 0; pile < piles; ++pile) {
        spawns.push_back(fmt::format("{{ id: {}, item_template: gold, quantity: 7, x: {}, y: {} }}", pile, 8 + pile % 6,
                                     8 + pile / 6));
    }
    game.place_items(spawns);
    REQUIRE(run(game.command({"account", "add", "keeper", "--role", "gm"}, "correct horse")).status == 0);

    Random random{2};
    Json entry = login_request("keeper", "correct horse");
    for (int killed = 0; killed < 12; ++killed) {
        Daemon daemon{game.serve()};
        Player player{daemon.port(), entry};
        entry = player.resume_request();
        if (killed == 0) {
            player.act({{"op", "command"}, {"text", ".spawn porter"}});
            player.act({{"op", "command"}, {"text", "hire porter"}});
        }
        // One frame shows the pack and the ground as of one tick, and only this player touches the crate.
        std::vector<Json> everything = player.act({{"op", "open"}}).at("items");
        std::ranges::copy(drops_seen_by(player), std::back_inserter(everything));
        everything.insert(everything.end(), player.pack.begin(), player.pack.end());
        Holdings found;
        for (const Json& thing : everything) {
            add(found, thing.at("template_id"), thing.at("quantity"));
        }
        REQUIRE(found == Holdings{{"crate", 1}, {"gold", piles * 7}});
        REQUIRE((killed < 11 || drops_seen_by(player).size() < piles));

        auto shuffling = std::async(std::launch::async, [&] {
            try {
                for (int turn = 0;; ++turn) {
                    player.attempt({{"op", "command"}, {"text", turn % 3 == 2 ? "loot 1 gold" : "put 2 gold"}});
                }
            } catch (const Disconnected&) {
                return;
            }
        });
        std::this_thread::sleep_for(std::chrono::microseconds{random.between(100'000, 700'000)});
        daemon.signal(SIGKILL);
        shuffling.get();
        daemon.wait();
    }
}

TEST_CASE("a player who never reads is cut off, and the others play on") {
    const GameFolder game;
    game.write("game.toml", "[limits]\noutput_queue_bytes = 100000\nsend_buffer_bytes = 4096\n");
    Daemon daemon{game.serve({"--config", "game.toml"})};
    Player deaf{daemon.port()};
    Player other{daemon.port()};
    const std::int64_t deaf_entity = deaf.welcome.at("entity");
    REQUIRE(other.seen.contains(deaf_entity));

    for (int round = 0; other.seen.contains(deaf_entity); ++round) {
        REQUIRE(round < 500);
        for (int i = 0; i < 300; ++i) {
            deaf.socket.send(R"({"id": 1, "op": "inventory"})");
        }
        other.act({{"op", "ping"}});
    }
    CHECK(daemon.logs("100000 bytes unread"));
    CHECK(other.act({{"op", "pickup"}}).at("quantity") == 5);
    CHECK(Player{daemon.port(), deaf.resume_request()}.welcome.at("entity") == deaf_entity);
}

/// How far ahead of the true time the last line of `log` is stamped.
std::chrono::hours skew_of_last_line(const std::string& log) {
    std::tm stamp{};
    const std::string line = log.substr(log.rfind('\n', log.size() - 2) + 1);
    REQUIRE(strptime(line.c_str(), "%Y-%m-%dT%H:%M:%S", &stamp) != nullptr);
    return std::chrono::round<std::chrono::hours>(std::chrono::seconds{timegm(&stamp) - std::time(nullptr)});
}

TEST_CASE("when the wall clock jumps an hour, a timer still fires once and on its tick") {
    const std::chrono::hours jump{GENERATE(1, -1)};
    const GameFolder game;
    Launch launch = game.serve();
    launch.environment = {fmt::format("LD_PRELOAD={}", WILDKEEP_FAKETIME),
                          "FAKETIME_TIMESTAMP_FILE=" + game.write("clock", "+0").string(),
                          "FAKETIME_NO_CACHE=1",
                          "FAKETIME_DONT_FAKE_MONOTONIC=1",
                          "ASAN_OPTIONS=verify_asan_link_order=0",
                          "TZ=UTC"};
    const Daemon daemon{launch};
    Player player{daemon.port()};
    player.act({{"op", "pickup"}});
    const std::int64_t taken = player.tick;

    std::filesystem::rename(game.write("next", fmt::format("{:+}h", jump.count())), game.path() / "clock");
    player.read_until([&] { return player.drop_of("apple") != nullptr; });
    CHECK(player.drop_of("apple")->at("since") == taken + 45);

    CHECK(run(game.command({"console", ".save"})).status == 0);
    CHECK(skew_of_last_line(daemon.err()) == jump);
    CHECK(player.act({{"op", "ping"}}).at("tick") < taken + 108'000 / 2);
    CHECK(drops_seen_by(player).size() == 2);
}

} // namespace
} // namespace wildkeep::test

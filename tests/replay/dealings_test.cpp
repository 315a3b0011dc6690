// Recordings that begin in the middle of dialogues, quests and trades.
#include "replay/recording.hpp"
#include "support/dealings.hpp"
#include "wildkeep/world/snapshot.hpp"

using namespace wildkeep;
using namespace wildkeep::test;

TEST_CASE("dialogues, quests, shops, trades and chat replay exactly from any start") {
    constexpr auto names = std::to_array<std::string_view>({"ada", "bob"});
    Recording game{yard_world(with_dealings({})), {.start_interval = Ticks{11}}};
    std::map<Tick, std::uint64_t> played;
    game->after_tick = [&] { played[game.world().now()] = state_hash(game.world()); };
    const std::array players{&game.join("ada"), &game.join("bob")};
    Random random{5};
    int talking = 0;
    int trading = 0;
    for (int tick = 0; tick < 1500; ++tick) {
        Client& player = *players.at(random.below(players.size()));
        if (tick % 50 == 0) {
            game->send(player, R"({"op": "command", "text": ".give gold 2"})");
            game->send(player, R"({"op": "chat", "channel": "world", "text": "Pears!"})");
        } else if (tick % 2 == 0) {
            game->send(player, choose_dealing(random, player, names));
        }
        game->tick();
        talking += player.choices.empty() ? 0 : 1;
        trading += player.trade_offer == 0 ? 0 : 1;
    }
    CHECK(talking > 50);
    CHECK(trading > 50);

    std::int64_t reached = 0;
    for (const replay::Segment& segment : game.finish()) {
        const Result<std::int64_t> last = replay_segment(segment.file, [&](const World& world) {
            REQUIRE((world.now() == Tick{} || state_hash(world) == played.at(world.now())));
        });
        INFO((last ? "" : last.error().message));
        REQUIRE(last);
        reached = *last;
    }
    CHECK(reached == game->now());
}

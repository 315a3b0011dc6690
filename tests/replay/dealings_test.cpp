// Recordings that begin in the middle of dialogues, quests and trades.
#include "replay/recording.hpp"
#include "support/dealings.hpp"

using namespace wildkeep;
using namespace wildkeep::test;

TEST_CASE("dialogues, quests, shops, trades and chat replay exactly from any start") {
    constexpr auto names = std::to_array<std::string_view>({"ada", "bob"});
    Recording game{yard_world(with_dealings({})), {.start_interval = Ticks{11}}};
    game.note_hashes();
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
    game.check_replays();
}

// Trades between players.
#include "sim/play/market.hpp"

using namespace wildkeep;
using namespace wildkeep::test;

namespace {

/// ada offers her ring and bo 5 of his 9 gold.
struct Bargain : Market {
    Bargain() : bo(&game.join("bo", Role::player)) {
        type(".give ring");
        type(".give gold 9 bo");
        type("trade bo");
        game.command(*bo, "trade ada");
        type("offer ring");
        game.command(*bo, "offer 5 gold");
    }

    static std::string acceptance(const Client& client) {
        return fmt::format(R"({{"op": "accept", "offer": {}}})", client.trade_offer);
    }

    Client* bo;
};

} // namespace

TEST_CASE("a trade swaps both offers in one commit, even between full packs") {
    Bargain bargain;
    const ItemId ring = bargain.ada->pack.front().id;
    bargain.type(".give lamp 3");
    bargain.type(".give lamp 3 bo");
    bargain.game.command(*bargain.bo, "offer 4 gold");
    bargain.type("accept");
    CHECK(bargain.game.command(*bargain.bo, "accept") == "The trade is done: you give 9 x Gold, and get Ring.");
    bargain.crash();
    CHECK(bargain.ada->carries("gold") == 9);
    CHECK(bargain.game.join("bo", Role::player).pack.back().id == ring);
}

TEST_CASE("an offer does not show what a locked bag holds") {
    const std::string purse = "name = 'Purse'\ngold = 6\nmovable = true\n";
    Market market{{{"items/purse.toml", purse}}};
    market.type(".give purse");
    market.type("open purse");
    const bool is_locked = GENERATE(false, true);
    market.game.reload({{"items/purse.toml", purse + (is_locked ? "key = 'key'" : "")}});
    Client& bo = market.game.join("bo", Role::player);
    market.type("trade bo");
    market.game.command(bo, "trade ada");
    bo.records = true;
    CHECK(market.type("offer purse").contains("Gold") != is_locked);
    CHECK(std::ranges::any_of(bo.traffic, [](const std::string& message) { return message.contains("Gold"); }) !=
          is_locked);
}

TEST_CASE("any change withdraws both acceptances, and an acceptance of the old offer is refused") {
    Bargain bargain;
    bargain.type("accept");
    const std::string old = Bargain::acceptance(*bargain.ada);
    bargain.game.command(*bargain.bo, GENERATE("retract 1 gold", "offer 1 gold", "drop 6 gold"));
    bargain.game.command(*bargain.bo, "accept");
    CHECK(bargain.game.code(*bargain.ada, old) == "forbidden");
    CHECK(bargain.ada->carries("ring") == 1);
    bargain.game.ok(*bargain.ada, Bargain::acceptance(*bargain.ada));
    CHECK(bargain.bo->carries("ring") == 1);
}

TEST_CASE("a typed accept is refused just after the other has taken something back") {
    Bargain bargain;
    bargain.game.command(*bargain.bo, "retract 4 gold");
    bargain.game.command(*bargain.bo, "accept");
    CHECK_THAT(bargain.refusal("accept"), mentions("has changed"));
    bargain.game->run(3s);
    CHECK_THAT(bargain.type("accept"), mentions("and get Gold"));
}

TEST_CASE("a bag that is emptied in the tick of the last acceptance is not traded") {
    Bargain bargain;
    bargain.type(".give bag");
    bargain.type(".give pear 3");
    bargain.type("put pear in bag");
    CHECK_THAT(bargain.type("offer bag"), mentions("Bag (holding 3 x Pear)"));
    bargain.game.command(*bargain.bo, "accept");
    const ItemId pears = std::ranges::find(bargain.self().pack, ContentId{"bag"}, &Stack::item)->contents.front().id;
    bargain.game->send(*bargain.ada, fmt::format(R"({{"op": "unstow", "item": {}}})", std::to_underlying(pears)));
    CHECK(bargain.game.code(*bargain.ada, Bargain::acceptance(*bargain.ada)) == "forbidden");
    CHECK(bargain.bo->carries("gold") == 9);
}

TEST_CASE("a hang-up, a death, a walk away or a cancel ends a trade with nothing moved") {
    Bargain bargain;
    bargain.game.command(*bargain.bo, "accept");
    const std::string acceptance = Bargain::acceptance(*bargain.ada);
    SECTION("hang-up") {
        bargain.game->disconnect(*bargain.bo);
    }
    SECTION("a login from elsewhere") {
        bargain.game.join("bo", Role::player);
    }
    SECTION("death") {
        bargain.type(fmt::format(".kill {}", std::to_underlying(bargain.bo->self)));
    }
    SECTION("walk") {
        bargain.game.walk(*bargain.bo, 20.5, 5.5);
    }
    SECTION("cancel") {
        bargain.game.command(*bargain.bo, "cancel");
    }
    bargain.game->run(1s);
    CHECK(has_heard(*bargain.ada, "The trade is cancelled."));
    CHECK(bargain.game.code(*bargain.ada, acceptance) == "not_found");
    CHECK(bargain.ada->carries("ring") == 1);
}

TEST_CASE("a trade that does not fit moves nothing, and stays open") {
    Bargain bargain;
    bargain.type(".give lamp 3 bo");
    bargain.type("accept");
    CHECK_THAT(describe(bargain.game->command(*bargain.bo, "accept")), mentions("bo has no room"));
    CHECK(bargain.ada->carries("gold") == 0);
    bargain.game.command(*bargain.bo, "offer lamp");
    bargain.game.command(*bargain.bo, "accept");
    bargain.type("accept");
    CHECK(bargain.ada->carries("gold") == 5);
}

TEST_CASE("a request is agreed to with no name") {
    Market market;
    Client& bo = market.game.join("bo", Role::player);
    CHECK_THAT(market.refusal("accept"), mentions("no trade"));
    market.game.command(bo, "trade ada");
    CHECK_THAT(market.type(GENERATE("accept", "trade")), mentions("You are trading with bo"));
}

TEST_CASE("nobody can pester with requests to trade") {
    Market market;
    Client& bo = market.game.join("bo", Role::player);
    market.type("trade bo");
    CHECK_THAT(market.refusal("trade bo"), mentions("rate_limited"));
    CHECK(std::ranges::count_if(bo.heard, [](const std::string& line) { return line.contains("wants to trade"); }) ==
          1);
    market.game.command(bo, "cancel");
    CHECK_THAT(market.refusal("trade bo"), mentions("rate_limited"));
    market.game.command(bo, "ignore ada");
    CHECK_THAT(market.refusal("trade bo"), mentions("wants nothing from you"));
}

TEST_CASE("however two players offer, bag, bank and accept, they keep between them all that they had") {
    Random random{GENERATE(range<std::uint64_t>(1, 5))};
    Bargain bargain;
    bargain.type(".give bag");
    bargain.type(".give gold 4");
    constexpr std::array lines{"trade ada",      "trade bo",    "offer 2 gold",      "offer ring",
                               "offer bag",      "retract all", "put 1 gold in bag", "get all from bag",
                               "deposit 1 gold", "deposit bag", "withdraw all",      "offer all"};
    for (int turn = 0; turn < 600; ++turn) {
        Client& client = random.below(2) == 0 ? *bargain.ada : *bargain.bo;
        bargain.game->send(client, random.below(2) == 0 ? Bargain::acceptance(client)
                                                        : fmt::format(R"({{"op": "command", "text": "{}"}})",
                                                                      lines.at(random.below(lines.size()))));
        bargain.game->run(Ticks{random.below(3)});
    }
    std::map<std::string_view, std::int64_t> totals;
    for (const Client* client : {bargain.ada, bargain.bo}) {
        for_each_inventory(bargain.game.character(*client), [&](const std::vector<Stack>& stacks, const Holder&) {
            for (const Stack& stack : stacks) {
                totals[stack.item.text()] += stack.quantity;
                std::ranges::for_each(stack.contents,
                                      [&](const Stack& held) { totals[held.item.text()] += held.quantity; });
            }
        });
    }
    CHECK(totals == decltype(totals){{"bag", 1}, {"gold", 13}, {"ring", 1}});
    CHECK((has_heard(*bargain.ada, "trade is done") || has_heard(*bargain.bo, "trade is done")));
}

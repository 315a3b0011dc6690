// Shops, recipes, the bank and bags.
#include "sim/play/market.hpp"

using namespace wildkeep;
using namespace wildkeep::test;

TEST_CASE("a shop's stock is shared, is saved, and comes back one at a time") {
    Market market;
    market.type(".give gold 100");
    CHECK(market.type("buy 4 pears") == "You buy 4 x Pear for 12 Gold.");
    market.crash();
    CHECK_THAT(market.refusal("buy pear 2"), mentions("only 1"));
    market.game->run(61s);
    CHECK_THAT(market.type("wares"), mentions("Pear 3, 2 left") && mentions("Bag 9"));
    market.type("buy pear 2");
    market.game->run(50s);
    CHECK_THAT(market.type("list"), mentions("0 left"));
    market.game->run(10s);
    CHECK_THAT(market.type("list"), mentions("1 left"));
    CHECK(market.ada->carries("gold") == 82);
}

TEST_CASE("a purchase that cannot be paid, carried or agreed to changes nothing") {
    Market market{
        {{"scripts/rules/a.lua",
          "return { on_buy = function(player, item, n) if n == 3 then return false, 'Not three.' end end }"}}};
    market.type(".give gold 20");
    CHECK_THAT(market.refusal("buy 3 pear"), mentions("Not three."));
    CHECK_THAT(market.refusal("buy 3 bag"), mentions("costs 27 Gold, and you have 20"));
    CHECK(market.game.code(*market.ada, R"({"op": "buy", "template_id": "pear", "price": 2})") == "forbidden");
    CHECK(market.game.code(*market.ada, R"({"op": "buy", "template_id": "sword"})") == "not_found");
    market.type(".give lamp 3");
    CHECK_THAT(market.refusal("buy pear"), mentions("pack_full"));
    CHECK_THAT(market.type("wares"), mentions("5 left") && mentions("You have 20 Gold"));
}

TEST_CASE("what is bought back is the very item, at the price that was paid") {
    Market market;
    market.type(".give ring");
    const ItemId ring = market.ada->pack.front().id;
    market.type("sell ring");
    market.reload({{"shops/a.toml", replaced(std::string{market_shop}, "price = 7", "price = 1")}});
    market.crash();
    CHECK(market.type("buyback ring") == "You buy Ring for 7 Gold.");
    CHECK(market.ada->pack.size() == 1);
    CHECK(market.ada->pack.front().id == ring);
    CHECK_THAT(market.refusal("buyback"), mentions("not_found"));
}

TEST_CASE("only the last twelve sales are kept, and a shop takes no full bag and nothing that it does not want") {
    Market market;
    market.type(".give bone 20");
    for (int sale = 0; sale < 14; ++sale) {
        market.type("sell bone");
    }
    CHECK(market.stored(sold_lately, "bone") == 12);
    market.type(".give bag");
    market.type(".give lamp");
    market.type("put 1 bone in bag");
    CHECK_THAT(market.refusal("sell bag"), mentions("not empty"));
    CHECK_THAT(market.refusal("sell lamp"), mentions("does not buy"));
    market.type("get all from bag");
    market.type("sell all");
    CHECK(market.ada->carries("gold") == 44);
    CHECK(market.ada->carries("lamp") == 1);
}

TEST_CASE("a recipe needs its ingredients, its station and its tool, and counts for a quest") {
    SourceFiles files = yard_world(
        {{"recipes/a.toml", R"(recipe = [{ id = "carve", station = "bench", requires.items = ["sword"], ingredients = [
        { item = "bone", quantity = 2 }], makes = ["pear"] }])"},
         {"quests/a.toml", R"(quest = [{ id = "a", giver = "clerk", stages = [
        { id = "s", objectives = [{ craft = "carve", count = 2 }] }] }])"}});
    files["segments/yard.yaml"] += "objects: [{ id: b1, name: bench, x: 14.5, y: 5.5, props: { station: bench } }]\n";
    Market market{files};
    market.take_quest(*market.ada, "Quest: a");
    market.type(".give bone 5");
    CHECK_THAT(market.refusal("craft pear"), mentions("no recipe"));
    market.type(".give sword");
    CHECK(market.game.code(*market.ada, R"({"op": "craft", "recipe": "carve"})") == "too_far");
    CHECK_THAT(market.refusal("craft 3 pears"), mentions("you need 6 x Bone"));
    CHECK_THAT(market.type("use bench"), mentions("Pear: 2 x Bone, at bench"));
    CHECK(market.type("craft 2 pears") == "You make 2 x Pear.");
    market.crash();
    CHECK(market.ada->carries("bone") == 1);
    CHECK(market.ada->carries("sword") == 1);
    CHECK(market.status("a") == "ready");
}

TEST_CASE("the bank keeps stacks up to its size, beside a banker only") {
    SourceFiles files = yard_world();
    files["world.toml"] = replaced(files["world.toml"], "pack_size", "bank_size = 2\npack_size");
    Market market{files};
    market.type(".give gold 10");
    market.type(".give lamp 2");
    market.type("deposit 4 gold");
    market.type("deposit lamp");
    CHECK_THAT(market.refusal("deposit lamp"), mentions("pack_full"));
    market.type("deposit gold");
    market.crash();
    CHECK_THAT(market.type("bank"), mentions("2 of 2") && mentions("10 x Gold"));
    market.type("withdraw 3 gold");
    market.game.teleport(*market.ada, 60.5, 5.5);
    CHECK_THAT(market.refusal("withdraw gold"), mentions("no banker"));
    CHECK(market.stored(bank_storage, "gold") == 7);
}

TEST_CASE("a bag opens in the pack, rolls its loot once, and needs its key") {
    Market market{{{"items/purse.toml", "name = 'Purse'\ngold = 6\nmovable = true\nkey = 'key'\nmax_items = 2"}}};
    market.type(".give purse");
    CHECK_THAT(market.refusal("open purse"), mentions("locked"));
    market.type(".give key");
    CHECK(market.type("open purse") == "Purse holds: 6 x Gold.");
    market.type("put key in purse");
    market.type(".give bag");
    market.type(".give lamp");
    CHECK_THAT(market.refusal("put bag in purse"), mentions("cannot go inside"));
    CHECK_THAT(market.refusal("put purse in purse"), mentions("cannot go inside"));
    CHECK_THAT(market.refusal("put lamp in purse"), mentions("no room"));
    market.type("take 2 gold from purse");
    market.crash();
    CHECK(market.type("open purse") == "Purse holds: 4 x Gold, Key.");
    CHECK(market.ada->carries("gold") == 2);
}

TEST_CASE("a number says which sale is bought back") {
    Market market;
    market.type(".give bone 4");
    market.type("sell 3 bones to clerk");
    market.type("sell bone");
    CHECK_THAT(market.refusal("buyback 2 bones"), mentions("not_found"));
    CHECK_THAT(market.type("buyback 3 bones"), mentions("for 6 Gold"));
}

TEST_CASE("a rule's words replace the reply, whichever rules are asked after it") {
    Market market{{{"scripts/rules/a.lua", "return { on_buy = function() return 'Sold!' end }"},
                   {"scripts/rules/z.lua", "return { on_buy = function() end }"}}};
    market.type(".give gold 3");
    CHECK(market.type("buy pear from clerk") == "Sold!");
}

TEST_CASE("a spare leaves the pack before the one that is worn, unless the player says which") {
    Market market{{{"items/cap.toml", "slot = 'head'"}}};
    market.type(".give cap 3");
    market.type("wear cap");
    market.type("deposit cap");
    CHECK(market.self().pack.front().worn);
    market.type("deposit 1.cap");
    CHECK_FALSE(market.self().pack.front().worn);
}

TEST_CASE("a player sees what a bag in the pack holds") {
    Market market;
    market.type(".give bag");
    market.type(".give gold 7");
    market.type("put gold in bag");
    CHECK_THAT(market.type("inventory"), mentions("Bag (holding 7 x Gold)"));
    CHECK_THAT(market.type("look in bag"), mentions("7 x Gold"));
}

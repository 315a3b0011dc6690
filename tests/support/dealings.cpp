#include "support/dealings.hpp"

#include <fmt/format.h>

namespace wildkeep::test {

namespace {

constexpr std::string_view quests_toml = R"(quest = [
  { id = "oath", giver = "factor", reward.give = ["medal", { item = "gold", quantity = 3 }] },
  { id = "tithe", giver = "factor", auto_finish = true, repeat_minutes = 0, reward.give = ["bone"], stages = [
    { id = "pay", objectives = [{ collect = "pear" }] }] },
])";

constexpr std::string_view dialogue_toml = R"(dialogue = [{ id = "factor", npcs = "factor", nodes = [
  { id = "hello", text = "Well?", choices = [
    { text = "Swear", next = "hello", actions = { start_quest = "oath" } },
    { text = "Sworn", next = "hello", actions = { finish_quest = "oath" } },
    { text = "Tithe", next = "hello", actions = { start_quest = "tithe" } },
    { text = "Alms", actions = { give = ["gold"] } },
    { text = "Wares", actions = { open = "shop" } },
    { text = "Bank", actions = { open = "bank" } }] }] }])";

constexpr std::string_view shop_toml = R"([[shop]]
id = "factory"
npcs = "factor"
sells = [{ item = "pear", price = 1, stock = 3, restock_minutes = 0.02 }, { item = "pouch", price = 1 }]
buys = [{ item = "bone", price = 0 }, { item = "pear", price = 1 }, { item = "lamp", price = 2 }])";

/// It often refuses or fails once the purchase is made.
constexpr std::string_view haggle_lua = R"(return { on_buy = function(player)
  assert(math.random(8) > 1)
  if math.random(8) == 1 then return false, "No." end
end })";

std::string typed_line(std::string_view text) {
    return fmt::format(R"({{"op": "command", "text": "{}"}})", text);
}

} // namespace

content::SourceFiles with_dealings(content::SourceFiles files) {
    files["mobiles/factor.toml"] = "friendly = true\nbanker = true\nspeed = 0.1";
    files["items/medal.toml"] = "decays = false";
    files["items/pouch.toml"] = "max_items = 2";
    files["quests/a.toml"] = quests_toml;
    files["dialogues/a.toml"] = dialogue_toml;
    files["shops/a.toml"] = shop_toml;
    files["recipes/a.toml"] = "recipe = [{ id = 'boil', ingredients = ['pear'], makes = ['bone'] }]";
    files["scripts/rules/haggle.lua"] = haggle_lua;
    return files;
}

std::string choose_dealing(Random& random, const scenario::Client& client, std::span<const std::string_view> players) {
    const auto one_of = [&](const auto& all) { return all[random.below(all.size())]; };
    if (client.trade_offer != 0) {
        return random.below(2) == 0
                   ? fmt::format(R"({{"op": "accept", "offer": {}}})", client.trade_offer)
                   : typed_line(one_of(std::array{"accept", "offer 1 gold", "offer all", "retract gold"}));
    }
    if (client.sees("factor", client.frame_tick).empty()) {
        return typed_line(".spawn factor");
    }
    if (!client.choices.empty() && random.below(2) == 0) {
        return fmt::format(R"({{"op": "choose", "choice": {}, "offer": {}}})", 1 + random.below(2),
                           client.dialogue_offer);
    }
    if (random.below(4) == 0) {
        return typed_line(fmt::format("trade {}", one_of(players)));
    }
    return random.below(5) == 0
               ? R"({"op": "talk"})"
               : typed_line(one_of(std::array{"buy pear", "buy pear", "buy pouch", "sell all", "buyback", "craft boil",
                                              "deposit 1 gold", "deposit medal", "withdraw all", "put 1 gold in pouch",
                                              "get all from pouch"}));
}

} // namespace wildkeep::test

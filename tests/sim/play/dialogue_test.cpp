// Dialogues, and the questions of scripts.
#include "sim/play/market.hpp"

using namespace wildkeep;
using namespace wildkeep::test;

namespace {

constexpr std::string_view clerk_dialogue = R"(
dialogue:
  - id: clerk
    npcs: clerk
    script_id: clerk
    start: [again, hello]
    nodes:
      - id: hello
        text: Hello, {player}.
        choices:
          - { text: Swap, next: thanks, actions: { take: [{ item: gold, quantity: 2 }], give: [ring], props: { met: true } } }
          - { text: At night, when: { time: night } }
          - { text: Without a key, unless: { items: [key] } }
          - { text: Wish, id: wish, actions: { take: [gold] } }
      - { id: thanks, text: Thanks., end: true }
      - { id: again, text: You again., when: { props: { met: true } } }
)";

SourceFiles talking(std::string_view on_choice = "") {
    return {
        {"dialogues/a.yaml", std::string{clerk_dialogue}},
        {"scripts/clerk.lua", fmt::format("return {{ on_choice = function(player, choice, npc) {} end }}", on_choice)}};
}

} // namespace

TEST_CASE("a dialogue offers what its conditions allow, after the NPC's quests and services") {
    Market market{talking()};
    CHECK_THAT(market.type("talk to clerk"), mentions("Clerk says: Hello, ada.") && mentions("4. Swap"));
    CHECK(market.ada->choices == std::vector<std::string>{"Quest: Moles", "Show me your wares.", "Show me my bank.",
                                                          "Swap", "Without a key", "Wish"});
    CHECK_THAT(market.refusal("4"), mentions("You carry no"));
    market.type(".give gold 2");
    CHECK_THAT(market.type("4"), mentions("Thanks."));
    market.crash();
    CHECK(market.ada->carries("ring") == 1);
    CHECK_THAT(market.type("talk"), mentions("You again."));
}

TEST_CASE("a choice is valid only while it is on offer") {
    Market market{talking()};
    market.type(".give gold 9");
    market.type("talk clerk");
    std::string request = Market::choice(*market.ada, "Swap");
    SECTION("it has been taken") {
        market.game.ok(*market.ada, request);
        market.type("drop ring");
    }
    SECTION("the talk has begun again") {
        market.type("talk clerk");
    }
    SECTION("the player has walked away") {
        market.game.teleport(*market.ada, 25.5, 5.5);
        CHECK(market.ada->dialogue_offer == 0);
        market.game.teleport(*market.ada, 5.5, 5.5);
    }
    SECTION("the server has restarted") {
        market.crash();
    }
    SECTION("a reload has changed it") {
        market.reload({{"dialogues/a.yaml", replaced(std::string{clerk_dialogue}, "Swap", "Donate")}});
    }
    SECTION("its condition no longer holds") {
        request = Market::choice(*market.ada, "Without a key");
        market.type(".give key");
    }
    CHECK(market.game.code(*market.ada, request) == "not_found");
    CHECK(market.ada->carries("ring") == 0);
}

TEST_CASE("a dialogue goes on through a reload that leaves it alone") {
    Market market{talking()};
    market.type(".give gold 2");
    market.type("talk clerk");
    market.reload({{"items/plum.toml", "stackable = true"}});
    market.choose("Swap");
    CHECK(market.ada->carries("ring") == 1);
}

TEST_CASE("a choice whose script refuses or fails does nothing, and stays on offer") {
    const std::string_view ending = GENERATE("return false, 'No.'", "error('oops')");
    Market market{talking(fmt::format("player:exchange {{ give = {{ lamp = 1 }} }} {}", ending))};
    market.type(".give gold 1");
    market.type("talk clerk");
    for (int tries = 0; tries < 2; ++tries) {
        CHECK(market.game.code(*market.ada, Market::choice(*market.ada, "Wish")) ==
              (ending.contains("oops") ? "unavailable" : "forbidden"));
    }
    CHECK(market.ada->carries("gold") == 1);
    CHECK(market.ada->carries("lamp") == 0);
    CHECK(has_heard(*market.ada, "oops") == ending.contains("oops"));
}

TEST_CASE("a script asks a question, but does not interrupt another player's") {
    SourceFiles files =
        talking(R"(if choice == "wish" then player:ask("Which?", { "ring", { id = "lamp", text = "Light" } }, npc)
                                   else player:exchange { give = { [choice] = 1 } } end)");
    files["scripts/rules/a.lua"] = R"(return { commands = { pester = { help = "-", run = function()
        return world.player("ada"):ask("Well?", { "yes" }) end } } })";
    Market market{files};
    Client& bo = market.game.join("bo");
    market.type(".give gold 1");
    market.type("talk clerk");
    market.choose("Wish");
    CHECK_THAT(describe(market.game->command(bo, "pester")), mentions("in the middle of a talk"));
    market.choose("Light");
    CHECK(market.ada->carries("lamp") == 1);
    market.game.command(bo, "pester");
    CHECK(market.ada->dialogue == "Well?");
}

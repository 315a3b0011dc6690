// Quests: their stages, rewards, repeats and marks, and what a reload does to them.
#include "sim/play/market.hpp"

using namespace wildkeep;
using namespace wildkeep::test;

namespace {

SourceFiles quests(std::string_view list) {
    return {{"quests/a.toml", fmt::format("quest = [{}]", list)}};
}

} // namespace

TEST_CASE("a quest goes through its stages in order, across crashes, and takes what was collected") {
    Market market;
    market.type(".give pear 5");
    market.take_quest(*market.ada, "Moles");
    market.kill_mole(*market.ada);
    market.type(".save");
    market.crash();
    CHECK_THAT(market.type("quests"), mentions("Kill a mole 1/2") && !mentions("Pear"));
    market.kill_mole(*market.ada);
    CHECK_THAT(market.type("quests"), mentions("Collect Pear 3/3") && mentions("Go to Strongroom 0/1"));
    market.game.teleport(*market.ada, 3.5, 11.5);
    CHECK(market.status("moles") == "ready");

    market.type("drop 3 pear");
    CHECK(market.status("moles") == "active");
    market.type("get pear");
    market.game.teleport(*market.ada, 5.5, 5.5);
    market.type("talk clerk");
    const std::string hand_in = Market::choice(*market.ada, "Hand in");
    const std::int64_t second = (market.game->send(*market.ada, hand_in), market.game->send(*market.ada, hand_in));
    market.game->run(1s);
    CHECK(market.ada->replies.at(second).code == "not_found");
    market.crash();
    CHECK(market.status("moles") == "done");
    CHECK(market.ada->carries("sword") == 1);
    CHECK(market.ada->carries("pear") == 2);
}

TEST_CASE("a reward that does not fit waits in the lost and found") {
    Market market{quests(R"({ id = "a", giver = "clerk", reward.give = ["ring", { item = "gold", quantity = 5 }] })")};
    market.type(".give lamp 3");
    market.type(".give gold 1");
    market.take_quest(*market.ada, "Quest: a");
    market.type("talk clerk");
    market.choose("Hand in");
    market.crash();
    CHECK(market.ada->carries("gold") == 6);
    CHECK(market.stored(lost_and_found, "ring") == 1);
    CHECK(market.status("a") == "done");
}

TEST_CASE("a kill counts for the party near by, unless the quest says otherwise") {
    const bool shares = GENERATE(true, false);
    Market market{{{"quests/a.toml",
                    replaced(std::string{market_quests}, "giver", fmt::format("party_credit = {}\ngiver", shares))}}};
    Client& bo = market.game.join("bo", Role::player);
    Client& stranger = market.game.join("cy", Role::player);
    market.type("invite bo");
    market.game.command(bo, "join");
    market.take_quest(bo, "Moles");
    market.take_quest(stranger, "Moles");
    market.kill_mole(*market.ada);
    CHECK_THAT(market.game.command(bo, "quests"), mentions(shares ? "1/2" : "0/2"));
    CHECK_THAT(market.game.command(stranger, "quests"), mentions("0/2"));
}

TEST_CASE("a quest opens with its prerequisites and again after its pause, and its marks follow") {
    Market market{quests(R"({ id = "a", giver = "clerk", requires.level = 2, repeat_minutes = 5, stages = [
        { id = "s", objectives = [{ collect = "bone" }] }] })")};
    const auto mark = [&] {
        market.game->run(2s);
        return market.ada->marks.empty() ? "none" : market.ada->marks.begin()->second;
    };
    CHECK(mark() == "none");
    market.type(".level ada 2");
    CHECK(mark() == "offer");
    CHECK_THAT(market.type("look"), mentions("Clerk [!]"));
    market.take_quest(*market.ada, "Quest: a");
    CHECK(mark() == "waiting");
    market.type(".give bone");
    CHECK(mark() == "ready");
    market.type("talk clerk");
    market.choose("Hand in");
    CHECK(mark() == "none");
    market.game->set_real_time(market.game->real_time() + 300);
    CHECK(mark() == "offer");
}

TEST_CASE("a quest with no taker finishes by itself, begins the next, and tells scripts") {
    SourceFiles files = quests(R"(
        { id = "a", reward = { start_quest = "b" }, stages = [{ id = "s", objectives = [{ custom = "pray", count = 3 }] }] },
        { id = "b", reward.give = ["ring"] })");
    files["scripts/rules/q.lua"] = R"(return {
        on_login = function(player) player:start_quest("a") end,
        on_quest_stage = function(player, quest, stage) player:tell("passed " .. stage) end,
        on_quest_finish = function(player, quest) player:tell(quest .. " " .. player:quest(quest).times) end,
        commands = { pray = { help = "-", run = function(player) return player:advance("pray", 2), "no" end } } })";
    Market market{files};
    market.type("pray");
    CHECK(market.status("a") == "active");
    market.type("pray");
    CHECK(has_heard(*market.ada, "passed s"));
    CHECK(has_heard(*market.ada, "b 1"));
    market.crash();
    CHECK_THAT(market.refusal("pray"), mentions("forbidden"));
    CHECK(market.ada->carries("ring") == 1);
}

TEST_CASE("a placed reward is seen only by who has earned it, and is taken once") {
    SourceFiles files = yard_world(quests(R"({ id = "a", giver = "clerk", reward.reveal = ["ring"] })"));
    files["segments/yard.yaml"] = replaced(files["segments/yard.yaml"], "once_per_character", "reward_only");
    Market market{files};
    Client& bo = market.game.join("bo");
    CHECK(market.game.seen(*market.ada, "ring") == 0);
    market.take_quest(*market.ada, "Quest: a");
    market.type("talk clerk");
    market.choose("Hand in");
    const std::string pickup = market.game.pickup(*market.ada, "ring");
    CHECK(market.game.seen(bo, "ring") == 0);
    CHECK(market.game.code(bo, pickup) == "not_found");
    market.crash();
    market.game.ok(*market.ada, pickup);
    market.type(".reset ring");
    CHECK(market.game.seen(*market.ada, "ring") == 0);
    CHECK(market.ada->carries("ring") == 1);
    CHECK(market.ada->violations.empty());
}

TEST_CASE("a reload keeps the progress that still makes sense") {
    Market market;
    market.take_quest(*market.ada, "Moles");
    market.kill_mole(*market.ada);
    const auto edited = [&](std::string_view from, std::string_view to) {
        market.reload({{"quests/a.toml", replaced(std::string{market_quests}, from, to)}});
        return market.type("quests");
    };
    CHECK_THAT(edited("count = 2", "count = 5"), mentions("mole 1/5"));
    CHECK_THAT(edited("\"hunt\"", "\"cull\""), mentions("mole 1/2"));
    CHECK_THAT(edited("kill = \"mole\"", "kill = \"ogre\""), mentions("ogre 0/2"));
    CHECK_THAT(edited("id = \"moles\"", "id = \"other\""), mentions("no quest"));
    CHECK_THAT(edited("id = \"moles\"", "id = \"pests\"\nrenamed_from = \"moles\""), mentions("mole 1/2"));
    CHECK(market.status("pests") == "active");
}

TEST_CASE("a reload that lowers a count passes the stage, and a renamed quest gives no second reward") {
    Market market;
    market.take_quest(*market.ada, "Moles");
    market.kill_mole(*market.ada);
    market.reload(
        quests(R"({ id = "moles", giver = "clerk", stages = [{ id = "hunt", objectives = [{ kill = "mole" }] }] })"));
    market.type("talk clerk");
    market.choose("Hand in");
    market.game->disconnect(*market.ada);
    market.game->run(11s);
    market.reload(quests(R"({ id = "pests", renamed_from = "moles", giver = "clerk" })"));
    market.ada = &market.game.join("ada");
    CHECK(market.status("pests") == "done");
}

TEST_CASE("an abandoned quest begins afresh") {
    Market market;
    market.take_quest(*market.ada, "Moles");
    market.kill_mole(*market.ada);
    market.type("abandon moles");
    market.take_quest(*market.ada, "Moles");
    CHECK_THAT(market.type("quest moles"), mentions("0/2") && mentions("Reward: Sword"));
}

TEST_CASE("quests that begin each other and are met at once pay once a second") {
    SourceFiles files = quests(R"(
        { id = "a", repeat_minutes = 0, reward = { give = ["gold"], start_quest = "b" }, stages = [
          { id = "s", objectives = [{ reach = "field", text = "Stay, {player}" }, { reach = "cellar" }] }] },
        { id = "b", repeat_minutes = 0, reward = { give = ["gold"], start_quest = "c" }, stages = [
          { id = "s", objectives = [{ collect = "gold" }] }] },
        { id = "c", repeat_minutes = 0, reward = { give = ["gold"], start_quest = "b" }, stages = [
          { id = "s", objectives = [{ collect = "gold" }] }] })");
    files["scripts/rules/q.lua"] = R"(return { on_login = function(player) player:start_quest("a") end })";
    Market market{files};
    CHECK_THAT(market.type("quests"), mentions("Stay, ada 1/1"));
    market.type(".tp 1.5 1.5 cellar");
    market.game->run(10s);
    const std::int64_t times = finished_quest(market.self(), ContentId{"b"})->times;
    CHECK((times >= 10 && times <= 12));
}

TEST_CASE("a mark that ended while its NPC was out of view is gone when the NPC is back") {
    Market market{quests(R"({ id = "a", giver = "clerk", unless.level = 2 }, { id = "b", taker = "porter" })")};
    const auto has_mark = [&] { return !market.ada->marks.empty(); };
    REQUIRE(market.game->run_until(has_mark, 2s));
    market.type(".tp 70 20");
    market.game.spawn(*market.ada, "porter");
    market.game->run(3s);
    market.type(".level ada 2");
    market.type(".tp 5.5 5.5");
    market.game->run(Ticks{2});
    CHECK(market.game.seen(*market.ada, "clerk") == 1);
    CHECK_FALSE(has_mark());
}

// Stores, claims, real time and schedules.
#include "script/stage.hpp"
#include "wildkeep/script/scripted_content.hpp"
#include "wildkeep/world/stores.hpp"

using namespace wildkeep;
using namespace wildkeep::test;

namespace {

SourceFiles with_schedule(std::string_view cron, std::string_view body = "") {
    return {{"scripts/rules/clock.lua", fmt::format("return {{ schedules = {{ chime = {{ cron = '{}', run = function() "
                                                    "{} world.store('runs'):add('n', 1) end }} }} }}",
                                                    cron, body)}};
}

std::string runs_of(Stage& stage) {
    stage.game->run(Ticks{2});
    const std::string* runs = stored_value(stage.game.world(), {ContentId{"runs"}, "n"});
    return runs != nullptr ? *runs : "0";
}

constexpr std::int64_t hour = 3600;
constexpr std::int64_t noon = Headless::usual_real_time;

} // namespace

TEST_CASE("a store gives back what it was given, also after a crash") {
    Stage stage;
    stage.run(R"(local s = world.store("s")
        s:set("t", { list = { 1, 2.5, "x" }, [7] = true, ["7"] = false, ["[7]"] = "a\nb", empty = {} })
        s:set(12, math.maxinteger) s:set("gone", 1) s:set("gone", nil) s:add("sum", 0.5) s:add("sum", 1.5))");
    stage.restart(Headless::Stop::crash);
    CHECK(
        stage.show(
            R"(t.list[2], #t.list, t[7], t["7"], t["[7]"] == "a\nb", next(t.empty), s:get("12"), s:get("gone", "none"), s:get("sum"), s:count())",
            R"(local s = world.store("s") local t = s:get("t"))") ==
        "2.5 3 true false true nil 9223372036854775807 none 2 3");
}

TEST_CASE("a store refuses what it cannot keep, and says why") {
    Stage stage;
    for (const auto& [call, cause] :
         {std::pair{"s:set('k', me)", "use its id or its name"},
          {"s:set(me, 1)", "not an entity"},
          {"s:set(1.5, 1)", "a whole number, not 1.5"},
          {"s:set('k', 0/0)", "finite"},
          {"s:set('k', '\\xff')", "UTF-8"},
          {"local t = {} t[1] = t s:set('k', t)", "holds itself"},
          {"s:set('k', 'x') s:add('k', 1)", "not a number"},
          {"s:set('k', math.maxinteger) s:add('k', 1)", "out of range"},
          {"assert(s:set(('k'):rep(129), 1))", "1 to 128 bytes"},
          {"assert(s:set('a\\nb', 1))", "plain text"},
          {"assert(s:set('k', { ('x'):rep(9000), ('y'):rep(9000) }))", "at most 16384 bytes"},
          {"s:tpo(3)", "a store has no \"tpo\""}}) {
        CHECK_THAT(stage.run(fmt::format("local s = world.store('s') {}", call)), mentions(cause));
    }
    CHECK(stage.game.world().tables.stores.empty());
}

TEST_CASE("a ranking is always the sorted numbers of its store, whichever calls have failed") {
    Stage stage;
    stage.game.reload({trial(R"(
        local s = world.store("s")
        if text == "check" then
          local sorted = {}
          for _, key in ipairs(s:keys()) do
            if type(s:get(key)) == "number" then sorted[#sorted + 1] = key end
          end
          table.sort(sorted, function(a, b) return s:get(a) > s:get(b) end)
          local top, bottom = s:top(100), s:bottom(100)
          assert(#top == #sorted and s:count() == #s:keys())
          for i, row in ipairs(top) do assert(row.key == sorted[i] and row.value == s:get(row.key) and bottom[#top + 1 - i].key == row.key) end
          return #top .. " rows"
        end
        local random = tonumber(text)
        for i = 1, 8 do
          random = random * 48271 % 2147483647
          local key, kind = "k" .. random % 20, random // 20 % 5
          if kind == 0 then s:remove(key) elseif kind == 1 then s:set(key, "word") elseif kind == 2 then s:set(key, random % 3 - 0.5)
          elseif s:get(key) ~= "word" then s:add(key, random % 7 - 3) end
        end
        assert(random % 3 > 0))")});
    Random random{5};
    std::set<std::string> answers;
    for (int round = 0; round < 60; ++round) {
        stage.game->command(stage.player(), fmt::format("try {}", 1 + random.below(1'000'000)));
        answers.insert(stage.game.command(stage.player(), "try check"));
    }
    CHECK(answers.size() > 3);
    CHECK(stage.failures.size() > 5);
}

TEST_CASE("a ranking tells apart large numbers, and long keys that start alike") {
    Stage stage;
    CHECK(stage.show("rows[1].key, rows[2].key:sub(-1), rows[3].key:sub(-1), rows[3].value",
                     R"(local s, long = world.store("s"), ("k"):rep(20)
        s:set(long .. 2, 1 << 60) s:set(long .. 1, 1 << 60) s:set("z", (1 << 60) + 1) local rows = s:top(3))") ==
          "z 1 2 1152921504606846976");
}

TEST_CASE("keys come in pages, and a write saves only its own") {
    Stage stage;
    stage.run("for i = 10, 29 do world.store('s'):set('k' .. i, i) end world.store('t'):set('a', 1)");
    CHECK(stage.run("return table.concat(world.store('s'):keys { prefix = 'k2', after = 'k21', limit = 3 }, ' ')") ==
          "k22 k23 k24");
    CHECK(stage.show("#world.store('s'):keys(), #world.store('none'):keys()") == "20 0");
    stage.game.reload({trial("world.store('s'):add('k10', 1)")});
    stage.game->executor().stall(JobQueue::storage, true);
    stage.game->send(stage.player(), R"({"op": "command", "text": "drop nothing"})");
    stage.game->run(2s); // A commit is now stuck, so the next change stays marked.
    stage.game->send(stage.player(), R"({"op": "command", "text": "try"})");
    stage.game->run(Ticks{2});
    CHECK(stage.game.world().tables.stores.unsaved().size() == 1);
}

TEST_CASE("a claim has one winner, whose answer comes even if the hook fails at first") {
    const auto script = [](std::string_view first) {
        return SourceFiles{{"scripts/rules/claims.lua", fmt::format(R"(return {{
            commands = {{ grab = {{ help = "-", run = function(me) world.store("firsts"):claim("prize", {{ name = me.name }}) end }} }},
            on_claim = function(store, key, won, value) {} world.store("told"):add(value.name .. (won and " won" or " lost"), 1) end }})",
                                                                    first)}};
    };
    Stage stage{script("error('broken')")};
    stage.game.command(stage.player(), "grab");
    stage.game.command(stage.game.join("bo"), "grab");
    stage.restart(Headless::Stop::crash);
    stage.game.reload(script(""));
    stage.game->run(5s);
    CHECK(stage.game.command(stage.player(), ".store told") == "ada won = 1\nbo lost = 1");
    CHECK(stage.game.world().tables.pending_calls.empty());
}

TEST_CASE("staff list, set and remove a store's keys") {
    Stage stage;
    const auto type = [&](std::string_view text) { return describe(stage.game->command(stage.player(), text)); };
    type(R"(.store_set guilds "red hand" {"members": ["ada"], "gold": 3})");
    CHECK(stage.run("return world.store('guilds'):get('red hand').members[1]") == "ada");
    CHECK_THAT(type(".stores"), mentions("guilds: 1 key"));
    CHECK_THAT(type(".store guilds red"), mentions(R"(red hand = {"gold":3,"members":["ada"]})"));
    CHECK_THAT(type(".store_set guilds x {oops"), mentions("not JSON"));
    CHECK_THAT(type(".store_remove guilds blue"), mentions("not_found"));
    type(R"(.store_remove guilds "red hand")");
    CHECK_THAT(type(".store guilds"), mentions("There is no store"));
}

TEST_CASE("scripts read the real time, in the world's zone") {
    Stage stage;
    stage.game.reload({{"world.toml", "time_zone = 'Pacific/Auckland'\n" + stage.game->files().at("world.toml")}});
    stage.game->set_real_time(noon);
    CHECK(stage.show("world.now(), d.text, d.hour, d.weekday", "local d = world.real_date()") ==
          fmt::format("{} 2025-01-02 1 4", noon));
    CHECK(stage.show("world.real_date().day_number") == "20090");
}

TEST_CASE("a schedule runs on time, once for all that it missed, and never twice for a clock that goes back") {
    Stage stage{with_schedule("0 */2 * * *")};
    const auto jump_to = [&](std::int64_t time) {
        stage.game->set_real_time(time);
        return runs_of(stage);
    };
    CHECK(jump_to(noon + 2 * hour - 1) == "0");
    stage.game->run(1s);
    CHECK(runs_of(stage) == "1");
    CHECK(jump_to(noon + 2 * hour - 1) == "1");
    stage.game->run(2s);
    stage.game.reload();
    REQUIRE(stage.game->restart(Headless::Stop::crash, 9h));
    CHECK(runs_of(stage) == "2");
    CHECK(jump_to(noon + 6 * hour) == "2");
    CHECK(jump_to(0) == "2");
    CHECK(jump_to(noon + 11 * hour) == "2");
    CHECK(jump_to(noon + 12 * hour) == "3");

    // A clock that was years ahead must not silence it for years.
    CHECK(jump_to(noon + 90'000 * hour) == "4");
    CHECK(jump_to(noon + 13 * hour) == "4");
    CHECK(jump_to(noon + 14 * hour) == "5");
}

TEST_CASE("a schedule that fails is tried again, and a new cron counts from when it is loaded") {
    Stage stage{with_schedule("@daily", "error('broken')")};
    stage.game->set_real_time(noon + 13 * hour);
    CHECK(runs_of(stage) == "0");
    CHECK_THAT(stage.game.command(stage.player(), ".schedules"),
               mentions("chime (@daily): next at 2025-01-03 00:00; its last run failed"));
    stage.game.reload(with_schedule("@daily"));
    CHECK(runs_of(stage) == "1");
    stage.game->set_real_time(noon + 20 * hour + 60);
    stage.game.reload(with_schedule("@hourly"));
    CHECK(runs_of(stage) == "1");
    stage.game.command(stage.player(), ".schedule chime");
    CHECK(runs_of(stage) == "2");
}

TEST_CASE("a wrong or doubled schedule or call is an error, and a script's own key of that name is not") {
    const auto problems = [](const SourceFiles& files) {
        return document::describe_all(with_scripts(content::load_world(yard_world(files))).diagnostics);
    };
    CHECK_THAT(problems(with_schedule("0 25 * * *")),
               mentions("clock.lua:1: error: the cron \"0 25 * * *\" of chime is wrong: the hour"));
    const std::string one_call = "return { calls = { hello = function() end } }";
    CHECK_THAT(problems({{"scripts/rules/a.lua", one_call}, {"scripts/rules/b.lua", one_call}}),
               mentions("b.lua:1: error: scripts/rules/a.lua already has a call hello"));
    CHECK_THAT(problems({{"scripts/loose.lua", one_call}}), mentions("warning: nothing has this script_id"));
    CHECK_THAT(problems({{"scripts/rules/a.lua", "return { calls = 0, schedules = { dawn = { 1, 2 } } }"}}),
               !mentions("error"));
}

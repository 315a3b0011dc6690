// What a script cannot do, and what becomes of one that tries.
#include "script/stage.hpp"

using namespace wildkeep;
using namespace wildkeep::test;

TEST_CASE("a script has nothing that reaches outside the world") {
    Stage stage;
    for (const char* name : {"io", "os", "debug", "package", "coroutine", "load", "loadfile", "dofile",
                             "collectgarbage", "xpcall", "rawset", "_G", "string.dump", "('').dump", "('').pack",
                             "math.randomseed", "math.sin", "getmetatable('').__index.dump"}) {
        CAPTURE(name);
        CHECK(stage.show(name) == "nil");
    }
    CHECK_THAT(stage.run("require('imp')"), mentions("only while a script loads"));
    CHECK_THAT(stage.run("setmetatable({}, { __gc = type })"), mentions("__gc is not allowed"));
    CHECK_THAT(stage.run("setmetatable({}, { __mode = 'k' })"), mentions("__mode is not allowed"));
}

TEST_CASE("a script sees no address") {
    Stage stage;
    CHECK(stage.show("{}, type, ('%s %5s'):format({}, run)") == "table function table function");
    CHECK(stage.show(
              "setmetatable({}, { __name = 'x' }), setmetatable({}, { __tostring = function() return 'y' end })") ==
          "table y");
    CHECK(stage.show("me") == fmt::format("entity {}", std::to_underlying(stage.player().self)));
    CHECK(stage.show("('100%%p'):format()") == "100%p");
    CHECK_THAT(stage.run("return ('%-20p'):format('x')"), mentions("%p is not allowed"));
    CHECK(stage.run("error({})") == "scripts/rules/trial.lua:2: raised a table as an error");
}

TEST_CASE("tables are gone through and sorted in one order") {
    Stage stage;
    const std::string table = "local t, out = { z = 1, a = 1, [10] = 1, [2.5] = 1, [-1] = 1, [true] = 1, m = 1 }, '' ";
    CHECK(stage.show("out", table + "for k in pairs(t) do out = out .. tostring(k) .. ',' t.m = nil end") ==
          "true,-1,2.5,10,a,z,");
    CHECK(stage.show("out, next(t)", table + "for k in next, t do out = out .. tostring(k) .. ',' t[k] = nil end") ==
          "true,-1,2.5,10,a,m,z, nil");
    CHECK_THAT(stage.run("for _ in pairs({ [{}] = 1 }) do end"), mentions("has no order"));

    CHECK(stage.show("table.concat(t)", "local t = { 5, 3, 4, 1, 2 } table.sort(t)") == "12345");
    CHECK(stage.show("table.concat(t, ',')",
                     "local t = { 'bb', 'z', 'aa', 'y', 'cc' } table.sort(t, function(a, b) return #a < #b end)") ==
          "z,y,bb,aa,cc");
    CHECK(stage.show("#t", "local t = {} for i = 1, 99 do t[i] = i end table.sort(t, function() return true end)") ==
          "99");
}

TEST_CASE("nothing but the world lasts from one call to the next") {
    Stage stage{{{"scripts/rules/count.lua", R"(
        local calls, seen = 0, {}
        function helper() return 'ok' end
        local function run()
          calls, seen[#seen + 1], math.calls = calls + 1, true, (math.calls or 0) + 1
          return ('%d %d %d %s'):format(calls, #seen, math.calls, helper())
        end
        return { commands = { count = { help = 'Counts.', run = run } } })"}}};
    CHECK(stage.game.command(stage.player(), "count") == "1 1 1 ok");
    CHECK(stage.game.command(stage.player(), "count") == "1 1 1 ok");
    CHECK(stage.show("helper") == "nil");
    CHECK_THAT(stage.run("total = 1"), mentions("trial.lua:2: the global \"total\" cannot be set"));
    CHECK_THAT(stage.run("me.health = 1"), mentions("read-only"));
}

TEST_CASE("no way of spinning outlasts the budget or can be caught") {
    Stage stage;
    for (const char* spin : {
             "while true do end",
             "while true do pcall(function() while true do end end) end",
             "while true do pcall(error) end",
             "local function f() return f() end f()",
             "local _ <close> = setmetatable({}, { __close = function() while true do end end }) while true do end",
             "(''):rep(1 << 60)",
             "table.move({}, 1, 1 << 60, 2)",
             "table.concat(setmetatable({}, { __index = rawlen }), '', 1, 1 << 60)",
             "table.unpack({}, 1, 900000)",
             "table.sort(setmetatable({}, { __len = function() return 1 << 30 end }))",
             "local t = {} while true do table.insert(t, 1, 0) end",
             "('a'):rep(200):find(('a*'):rep(20) .. 'b')",
             "('a'):rep(30):match(('a?'):rep(30) .. ('a'):rep(30) .. 'b')",
             "('a'):rep(9000):gsub('[%a-z].-b', '')",
             "('a'):rep(9000):gmatch('(a+)%1b')",
             "('('):rep(9000):find('%b()')",
             "('a'):rep(9000):gsub('()', ('%0'):rep(4000))",
             "local s = ('a'):rep(9000) while true do s:find(s:sub(5000) .. 'b', 1, true) end",
             "local t = {} for i = 1, 5000 do t[i] = i end for _ in next, t do end",
             "while true do me:set_prop('n', 1) end",
         }) {
        CAPTURE(spin);
        CHECK(stage.run(fmt::format("pcall(function() {} end) return 'caught'", spin)) ==
              "scripts/rules/trial.lua:2: ran past its budget of 500000 instructions");
    }
    CHECK_THAT(stage.run("table.insert(setmetatable({}, { __len = type }), 1, 1)"), mentions("__len"));
    CHECK_THAT(stage.run("table.unpack({}, 1, 1001)"), mentions("at most 1000 values"));
    CHECK(stage.show("pcall(error, 'mine')") == "false mine");
}

TEST_CASE("memory is counted as all that a call allocates, whatever went before") {
    Stage stage;
    CHECK(stage.run("local s = 'x'\npcall(function() while true do s = s .. s end end)") ==
          "scripts/rules/trial.lua:3: made a string of more than 16384 bytes");
    for (const char* hoard : {"local t = {} while true do t = { t, t, t, t, t, t, t, t, {}, {} } end",
                              "local function f() return 1 + f() end f()"}) {
        CHECK(stage.run(fmt::format("pcall(function() {} end)", hoard)) ==
              "scripts/rules/trial.lua:2: ran past its budget of 4 MiB of memory");
    }
    stage.game.reload({trial("local s = ('x'):rep(1000) for i = 1, 3000 do local _ = s .. i end return 'fits'")});
    for (int i = 0; i < 5; ++i) {
        CHECK(stage.game.command(stage.player(), "try") == "fits");
    }
}

TEST_CASE("patterns of ordinary size work as in Lua") {
    Stage stage;
    CHECK(stage.show("('  buy 3 pears '):match('^%s*(%a+) (%d+) (.-)%s*$')") == "buy 3 pears");
    CHECK(stage.show("('a(b(c))d'):find('%b()')") == "2 7");
    CHECK(stage.show("('THE (quick) fox'):gsub('%f[%a]%a+', '<%0>')") == "<THE> (<quick>) <fox> 3");
    CHECK(stage.show("#('ab '):rep(300):match('(.*) (.*)')") == "899");
    CHECK_THAT(stage.run("('a'):find('[a')"), mentions("malformed pattern"));
    CHECK(stage.show("n", R"(
        local n, parts = 0, { 'a', 'b', '.', '%', '[', ']', '^', '$', '(', ')', '*', '+', '-', '?', '%b', '%f', '%1', '%a' }
        for _ = 1, 400 do
          local pattern = ''
          for _ = 1, math.random(6) do pattern = pattern .. parts[math.random(#parts)] end
          pcall(string.gsub, 'ab(a]b)', pattern, '') n = n + 1
        end)") == "400");
}

TEST_CASE("the NPCs of a script that is set aside wander natively, until a reload") {
    Stage stage{{{"scripts/imp.lua", "return { on_think = function(self)\n  while true do end\nend }"},
                 den("mobile_ids = ['imp']\nmax = 3\ncall = 3", {20, 0, 30, 10})}};
    REQUIRE(stage.game->run_until([&] { return stage.game.npcs().size() == 3; }, 20s));
    const Place start = stage.game.npcs().front()->place;
    CHECK(stage.game->run_until([&] { return stage.game.npcs().front()->place != start; }, 25s));
    REQUIRE(stage.failures.size() == 5);
    CHECK_THAT(stage.failures.front(), mentions("scripts/imp.lua:2: ran past its budget"));

    stage.game.reload({{"scripts/imp.lua", "return { on_think = function(self) self:set_prop('mended', true) end }"}});
    CHECK(stage.game->run_until([&] { return stage.game.npcs().front()->traits->props.contains("mended"); }, 7s));
}

TEST_CASE("a busy tick leaves out thinking, has timers wait, and sets aside a script whose other hooks take too much") {
    Stage stage{{{"scripts/imp.lua", R"(return {
        on_think = function(self)
          self:set_prop('thought', world.time())
          for _ = 1, 400000 do end
        end })"}}};
    stage.run("for i = 1, 16 do world.spawn('imp', me) end");
    for (int i = 0; i < 3; ++i) {
        stage.game.command(stage.player(), "try");
    }
    stage.game->run(1s);
    const auto thinkers =
        std::ranges::count_if(stage.game.npcs(), [](const Npc* npc) { return npc->traits->props.contains("thought"); });
    CHECK(thinkers > 0);
    CHECK(thinkers < 64);
    CHECK(stage.failures.empty());

    stage.game.reload({{"scripts/imp.lua", "return {}"}, {"scripts/rules/slow.lua", R"(return {
        on_timer = function(imp) for _ = 1, 400000 do end imp:set_tag('rung') end,
        commands = { slow = { help = 'Slows.', run = function(me)
          for _, imp in ipairs(me:look(20)) do imp:set_timer('now', 0) end
        end } } })"}});
    stage.game.command(stage.player(), "slow");
    const auto has_rung = [](const Npc* npc) { return !npc->traits->tags.empty(); };
    CHECK_FALSE(std::ranges::all_of(stage.game.npcs(), has_rung));
    stage.game->run(Ticks{10});
    CHECK(std::ranges::all_of(stage.game.npcs(), has_rung));
    CHECK(stage.failures.empty());

    stage.game.reload({{"scripts/imp.lua", "return { on_death = function() for _ = 1, 400000 do end end }"}});
    stage.run("for _, imp in ipairs(me:look(20, 'npc')) do imp:kill() end");
    CHECK(stage.failures ==
          std::vector<std::string>{"scripts/imp.lua:1: ran past its budget of 10000000 instructions in one tick"});
}

TEST_CASE("what a call can make is bounded") {
    Stage stage;
    for (const char* value : {"0/0", "math.huge", "{}"}) {
        CHECK_THAT(stage.run(fmt::format("me:set_prop('p1', {})", value)), mentions("a prop must be"));
    }
    CHECK_THAT(stage.run("me:set_prop('a\\nb', 1)"), mentions("plain text"));
    CHECK_THAT(stage.run("me:set_prop('spawn.x1', 1)"), mentions("the server's"));
    CHECK_THAT(stage.run("me:teleport { x = 0/0, y = 1 }"), mentions("x must be a number"));
    CHECK_THAT(stage.run("me:look(33)"), mentions("from 0 to 32"));
    CHECK_THAT(stage.show("me:set_timer('last', 9)", "for i = 1, 16 do me:set_timer('t' .. i, 9) end"),
               mentions("false A script has at most 16 timers"));

    stage.run("for i = 1, 100 do world.spawn('mole', me) end");
    CHECK(stage.game.npcs().size() == 16);
    stage.game.reload({{"scripts/imp.lua",
                        "return { on_spawn = function(self) world.spawn('imp', self) world.spawn('imp', self) end }"}});
    stage.game.spawn(stage.player(), "imp");
    stage.game->run(1s);
    CHECK(stage.game.npcs().size() == 64);
}

// What a script's error, a limit or a muted player does to a call, and to everything else.
#include "script/stage.hpp"
#include "wildkeep/world/queries.hpp"

using namespace wildkeep;
using namespace wildkeep::test;

namespace {

SourceFiles::value_type rule_file(std::string_view name, std::string_view lua) {
    return {fmt::format("scripts/rules/{}.lua", name), std::string{lua}};
}

std::int64_t errors_of(Game& game, std::string_view script) {
    const auto record = game.world().script_records.find(ContentId{script});
    return record != game.world().script_records.end() ? record->second.errors : 0;
}

} // namespace

TEST_CASE("a typo undoes its call, reaches staff with a traceback, and stops nothing else") {
    Stage stage{{trial("local function hand_over(item)\n  me:exchange { give = { [item] = 1 } }\nend\n"
                       "me:exchange { take = { gold = 10 } } me:tell('Paid.')\nhand_over(text)")}};
    Game& game = stage.game;
    Client& bob = game.join("bob", Role::player);
    game.command(stage.player(), ".give gold 50 bob");

    CHECK(game->command(bob, "try swrod").code == "unavailable");
    CHECK(bob.carries("gold") == 50);
    CHECK_FALSE(has_heard(bob, "Paid."));
    CHECK_FALSE(has_heard(bob, "swrod"));
    CHECK(has_heard(stage.player(), "scripts/rules/trial.lua:3: there is no item \"swrod\""));
    CHECK_THAT(game.command(stage.player(), ".scripts"), mentions("rules/trial: 1 error") &&
                                                             mentions("trial.lua:3: in hand_over") &&
                                                             mentions("trial.lua:6: in the function at line 1"));

    game.command(bob, "try sword");
    CHECK(bob.carries("gold") == 40);
    CHECK(bob.carries("sword") == 1);
}

TEST_CASE("pcall catches a bad id or field") {
    Stage stage;
    CHECK_THAT(stage.show("pcall(me.exchange, me, { give = { swrod = 1 } })"),
               mentions("false") && mentions("did you mean \"sword\""));
    CHECK_THAT(stage.show("pcall(function() return me.helth end)"), mentions("false") && mentions("health"));
}

TEST_CASE("a timer and a first login that fail are tried less and less often, and again after a reload") {
    const auto gifts = [](std::string_view item) {
        return rule_file("gifts", fmt::format(R"(return {{
          on_login = function(player, first) if first then player:exchange {{ give = {{ {0} = 1 }} }} end end,
          on_timer = function(player) player:exchange {{ give = {{ {0} = 10 }} }} end,
          commands = {{ wait = {{ help = "Waits.", run = function(player) player:set_timer("gift", 1) end }} }} }})",
                                              item));
    };
    Stage stage{{gifts("baer")}};
    Game& game = stage.game;
    game.command(stage.player(), "wait");
    game->run(20s);
    const std::int64_t early = errors_of(game, "rules/gifts");
    game->run(20s);
    CHECK(early >= 8);
    CHECK(errors_of(game, "rules/gifts") == early + 2);

    SECTION("also after a crash and a start without the file") {
        game->files().erase("scripts/rules/gifts.lua");
        stage.restart(Headless::Stop::crash);
        game->run(3s);
        CHECK(game->console(".dormant").text ==
              "Dormant: first logins of script rules/gifts (1), timers of script rules/gifts (1).");
    }
    SECTION("in the same run") {}
    game.reload({gifts("pear")});
    game->run(Ticks{3});
    CHECK(stage.player().carries("pear") == 11);
    game->run(2min);
    stage.restart(Headless::Stop::clean);
    CHECK(stage.player().carries("pear") == 11);
}

TEST_CASE("a script whose hooks keep spending their budget is set aside for a while, and its timers wait") {
    Stage stage{{{"scripts/imp.lua", R"(return {
      on_spawn = function(self) self:set_timer("ring", 10) end,
      on_think = function(self) while not self:prop("rang") do end end,
      on_timer = function(self) self:set_prop("rang", true) end })"}}};
    Game& game = stage.game;
    const EntityId imp = game.spawn(stage.player(), "imp");
    const auto has_rung = [&] { return game.world().entities.find<Npc>(imp)->traits->props.contains("rang"); };
    game->run(20s);
    CHECK(is_set_aside(game.world(), ContentId{"imp"}));
    CHECK(errors_of(game, "imp") == 5);
    CHECK_FALSE(has_rung());
    CHECK_THAT(game.command(stage.player(), ".scripts"), mentions("set aside for"));
    CHECK(game->run_until(has_rung, 3min));
}

TEST_CASE("players who spend a command's whole budget take nothing from others") {
    Stage stage{{trial("while text == 'hard' do end return 'done'")}};
    Game& game = stage.game;
    std::vector<Client*> greedy;
    greedy.reserve(12);
    for (int i = 0; i < 12; ++i) {
        greedy.push_back(&game.join(fmt::format("greedy{}", i), Role::player));
    }
    Client& honest = game.join("honest", Role::player);
    for (int round = 0; round < 10; ++round) {
        for (Client* client : greedy) {
            game->send(*client, R"({"op": "command", "text": "try hard"})");
        }
        REQUIRE(game.command(honest, "try") == "done");
    }
    // One of them has a whole budget in each tick.
    CHECK(stage.failures.size() <= 20);
    CHECK_FALSE(is_set_aside(game.world(), ContentId{"rules/trial"}));
}

TEST_CASE("a command is served if it fits in what is left of the tick's share") {
    Stage stage{{trial("for _ = 1, tonumber(text) do end return 'done'")}};
    Game& game = stage.game;
    Client& second = game.join("second", Role::player);
    const int steps = GENERATE(100'000, 400'000);
    game->send(stage.player(), R"({"op": "command", "text": "try 400000"})");
    CHECK(game->command(second, fmt::format("try {}", steps)).code == (steps < 200'000 ? "" : "rate_limited"));
    CHECK(game.command(second, fmt::format("try {}", steps)) == "done");
}

TEST_CASE("a hook that runs past its budget for one player alone is not set aside") {
    Stage stage{{rule_file("greed", "return { on_pickup = function() while true do end end }")}};
    for (int round = 0; round < 8; ++round) {
        stage.game.command(stage.player(), "get pear");
        stage.game.command(stage.player(), "drop pear");
    }
    CHECK(stage.failures.size() == 8);
    CHECK_FALSE(is_set_aside(stage.game.world(), ContentId{"rules/greed"}));
}

TEST_CASE("a limit that growth can reach refuses that one operation, as a value") {
    Stage stage;
    CHECK(stage.show("told, last", "local told, last = 0 for _ = 1, 70 do local ok, _, code = me:tell('x') "
                                   "told = told + (ok and 1 or 0) last = code end") == "64 rate_limited");
    CHECK(stage.show("me:set_prop('p257', 1)", "for i = 1, 256 do assert(me:set_prop('p' .. i, i)) end") ==
          "false An actor has at most 256 props. bad_request");
    CHECK(stage.show("me:set_prop('p1', ('x'):rep(1001))") ==
          "false A prop's text is at most 1000 bytes long. bad_request");
    CHECK(stage.show("(me:set_tag('t65'))", "for i = 1, 64 do assert(me:set_tag('t' .. i)) end") == "false");

    for (int i = 0; i < 70; ++i) {
        stage.game.join(fmt::format("guest{}", i), Role::player);
    }
    CHECK(stage.show("told", "local told = 0 for _, other in ipairs(me:look(32, 'player')) do "
                             "told = told + (other:tell('Hail') and 1 or 0) end") == "70");
}

TEST_CASE("an exchange spares what a container holds, and takes a spare before what is worn") {
    Stage stage{{{"items/blade.toml", "slot = 'weapon'"}, {"items/bag.toml", "max_items = 3\nmovable = true"}}};
    Game& game = stage.game;
    Client& ada = stage.player();
    for (const char* line :
         {".give bag", ".give gold 5", "drop bag", "put gold in bag", "get bag", ".give blade 2", "equip blade"}) {
        game.command(ada, line);
    }
    CHECK(stage.show("me:exchange { spend = { [me:pack()[1].id] = 1 } }") == "false Bag is not empty. forbidden");
    CHECK(game.character(ada).pack.front().contents.size() == 1);

    CHECK(stage.show("me:exchange { take = { blade = 1 } }") == "true");
    CHECK(game.character(ada).pack.back().worn);
}

TEST_CASE("a muted player's command is refused only if it passes their words on") {
    Stage stage{{trial(R"lua(local verb, rest = text:match("(%a+) (.*)")
      if verb == "buy" then me:exchange { give = { pear = 1 } } me:look(9, "npc")[1]:say("Here: " .. rest) end
      if verb == "shout" then me:exchange { give = { pear = 1 } } me:look(9, "player")[1]:tell(rest:upper()) end
      if verb == "puppet" then me:look(9, "npc")[1]:say(rest) end
      if verb == "carve" then me:exchange { give = { { template = "sword", name = rest } } } end
      if verb == "note" then me:set_prop("note", rest) me:tell(rest) end
      if verb == "roll" then me:look(9, "player")[1]:tell("He throws a die.") end
      if verb == "read" then me:look(9, "player")[1]:tell(me:prop("note"):upper()) end)lua")}};
    Game& game = stage.game;
    Client& bob = game.join("bob", Role::player);
    game.spawn(stage.player(), "imp");
    game.command(stage.player(), ".mute bob");

    game.command(bob, "try buy 2 pears");
    game.command(bob, "try note rude");
    game.command(bob, "try roll a d6");
    game.command(bob, "try read it");
    for (const char* line : {"try shout rude", "try shout 555 1234", "try puppet rude", "try carve rude"}) {
        CHECK(game->command(bob, line).code == "forbidden");
    }
    CHECK(bob.pack.size() == 1);
    CHECK(bob.carries("pear") == 1);
    CHECK_FALSE(has_heard(stage.player(), "RUDE"));
    CHECK(stage.failures.empty());

    game.command(stage.player(), ".unmute bob");
    game.command(stage.player(), "ignore bob");
    game.command(bob, "try shout rude");
    game.command(bob, "try puppet RUDE");
    CHECK_FALSE(has_heard(stage.player(), "RUDE"));
    CHECK(has_heard(bob, "RUDE"));
}

TEST_CASE("what a script logs outlasts its failure, within a limit") {
    Stage stage{{trial("for i = 1, tonumber(text) do log.warn('n', i, {}) end print(me.name) assert(text ~= '1')")}};
    std::vector<std::string> lines;
    stage.game->after_tick = [&] {
        for (const Event& event : stage.game.world().events) {
            if (const auto* logged = std::get_if<event::ScriptLogged>(&event)) {
                lines.push_back(logged->line);
            }
        }
    };
    CHECK_FALSE(stage.game->command(stage.player(), "try 1").ok);
    CHECK(lines == std::vector<std::string>{"scripts/rules/trial.lua:2: n 1 table", "scripts/rules/trial.lua:2: ada"});
    for (int i = 0; i < 30; ++i) {
        stage.game.command(stage.player(), "try 100");
    }
    CHECK(lines.size() == 601);
    CHECK_THAT(lines.back(), mentions("logs too much"));
}

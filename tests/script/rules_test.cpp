// Damage, effects, objects, transfers, rich text and custom messages, from Lua.
#include "script/stage.hpp"

using namespace wildkeep;
using namespace wildkeep::test;

namespace {

SourceFiles rule(std::string_view members) {
    return {{"scripts/rules/a.lua", fmt::format("return {{ {} }}", members)}};
}

} // namespace

TEST_CASE("on_damage changes every kind of damage, at once, and is not asked about its own") {
    Stage stage{
        rule("on_damage = function(victim, source, amount) if source then source:damage(1) end return amount / 2 end")};
    CHECK(stage.show("me:damage(10), me.health") == "5 45");
    stage.game.spawn(stage.player(), "ogre");
    stage.game.command(stage.player(), "attack ogre");
    stage.game->run(Ticks{20});
    CHECK(stage.game.npcs().front()->health == 1000 - 2 - 1);
    CHECK(stage.game.character(stage.player()).health == 45 - 1 - 15);
}

TEST_CASE("a failed on_damage leaves the damage as it was, and a failed call undoes what on_damage did") {
    Stage stage{rule(
        "on_damage = function(victim, _, amount) victim:set_prop('hit', amount) assert(amount < 10) return 0 end")};
    CHECK_THAT(stage.run("me:damage(5) error('no')"), mentions("no"));
    stage.run("me:damage(20)");
    CHECK(stage.show("me.health, me:prop('hit')") == "30 nil");
}

TEST_CASE("on_damage may take the victim or the attacker out of the world in the middle of a fight") {
    Stage stage{rule(fmt::format("on_damage = function(victim, source) {}:kill() end", GENERATE("victim", "source")))};
    stage.game.spawn(stage.player(), "ogre");
    stage.game.command(stage.player(), "attack ogre");
    stage.game->run(3s);
    CHECK(stage.game.npcs().empty() != has_heard(stage.player(), "You fall"));
    CHECK(stage.failures.empty());
}

TEST_CASE("scripts hear of casts, effects, steps, objects, levels and logouts") {
    const std::string note =
        "local function note(name) return function(actor, what) world.store('heard'):add(name .. ' ' .. "
        "(type(what) == 'table' and what.id .. what.props.mark or what or actor.name), 1) end end\n";
    Stage stage{{
        {"abilities/a.toml", "ability = [{ id = 'wish', target = 'self', script_id = 'own' }]"},
        {"effects/a.toml", "effect = [{ id = 'glow', duration = 20, every = 10, script_id = 'own' }]"},
        {"segments/a.yaml", "{ id: a, map: field, origin: { x: 20, y: 20 }, width: 4, height: 4, fill: grass, "
                            "objects: [{ id: gong, x: 1, y: 1, script_id: own, props: { mark: 1 } }], triggers: [{ id: "
                            "plate, x: 0, y: 0, script_id: own, props: { mark: 2 } }] }"},
        {"scripts/own.lua", note + "return { on_cast = note 'cast', on_effect_start = note 'start', on_effect_tick = "
                                   "note 'tick', on_effect_end = note 'end', "
                                   "on_interact = note 'use', on_step = note 'on', on_step_off = note 'off' }"},
        {"scripts/rules/a.lua",
         note + "return { on_cast = note 'cast', on_logout = note 'logout', on_level_up = note 'level' }"},
    }};
    stage.game.reload({{"world.toml", "levels.experience = [1, 2]\n" + stage.game->files().at("world.toml")}});
    stage.run("me:grant('wish') me:add_effect('glow') me:add_experience(5) me:teleport { x = 20.5, y = 20.5 }");
    stage.game.command(stage.player(), "cast wish");
    stage.game.command(stage.player(), "use gong");
    stage.game.teleport(stage.player(), 5.5, 5.5);
    stage.game->run(1s);
    stage.restart(Headless::Stop::clean);
    CHECK(stage.game.command(stage.player(), ".store heard") ==
          "cast wish = 2\nend glow = 1\nlevel 2 = 1\nlevel 3 = 1\nlogout ada = 1\noff plate2 = 1\non plate2 = 1\nstart "
          "glow = 1\ntick glow = 2\nuse gong1 = 1");
    CHECK(stage.show("#me:abilities(), me:revoke('wish'), #me:abilities(), me.experience") == "2 true 1 5");
}

TEST_CASE("what on_logout does to a character is saved with it") {
    Stage stage{
        rule("on_logout = function(me) me:exchange { give = { gold = 1 } } me:set_prop('seen', #world.players()) end")};
    stage.game->disconnect(stage.player());
    stage.game->run(2s);
    stage.restart(Headless::Stop::crash);
    CHECK(stage.show("me:count('gold'), me:prop('seen'), world.player('ADA') == me, world.player('bo')") ==
          "1 1 true nil");
}

TEST_CASE("a transfer swaps between two full packs, and items keep their ids") {
    Stage stage;
    const Client& bo = stage.game.join("bo");
    stage.run("me:exchange { give = { sword = 4 } } world.player('bo'):exchange { give = { lamp = 3, gold = 30 } }");
    const ItemId sword = stage.game.character(stage.player()).pack.front().id;
    const std::string swap = "local bo = world.player('bo') return select(3, world.transfer {{ {{ from = me, to = bo, "
                             "item = me:pack()[1].id }}, "
                             "{{ from = bo, to = me, template = 'gold', quantity = {} }} }}) or 'done'";
    CHECK(stage.run(fmt::format(fmt::runtime(swap), 31)) == "not_found");
    CHECK(stage.run(fmt::format(fmt::runtime(swap), 29)) == "pack_full");
    CHECK(stage.run(fmt::format(fmt::runtime(swap), 30)) == "done");
    CHECK(stage.game.character(bo).pack.back().id == sword);
    CHECK(stage.player().carries("gold") == 30);
    CHECK_THAT(stage.game.command(stage.player(), fmt::format(".trace {}", std::to_underlying(sword))),
               mentions("rules/trial") && mentions("bo"));
}

TEST_CASE("items go through storages and containers, and what a player put in a container comes back when it ends") {
    Stage stage;
    CHECK(stage.show("bank:count('gold'), #bank:pack(), chest:count('gold'), me:count('gold')", R"(
        me:exchange { give = { gold = 10 } }
        local bank, chest = me:storage("bank"), world.drop("chest", me)
        assert(world.transfer { { from = me, to = bank, template = "gold", quantity = 3 }, { from = me, to = bank, template = "gold", quantity = 4 },
                                { from = bank, to = chest, template = "gold", quantity = 2 } }))") == "5 1 2 3");
    stage.restart(Headless::Stop::crash);
    stage.game->run(3min);
    CHECK(stage.show("me:storage('bank'):count('gold'), me:storage('lost_and_found'):count('gold')") == "5 2");
    CHECK_THAT(stage.run("world.transfer { from = me, to = me }"), mentions("a list of moves"));
    CHECK_THAT(stage.run("for i = 1, 17 do me:exchange { give = { gold = 1 } } assert(world.transfer { { from = me, to "
                         "= me:storage('s' .. i), template = 'gold' } }) end"),
               mentions("at most 16 storages"));
}

TEST_CASE("scripts work doors, drop items and see what is worn") {
    Stage stage{{{"items/hat.toml", "item = [{ id = 'hat', slot = 'head' }]"}}};
    CHECK(stage.show("door.state, door:lock(), door.state, door:open(), door.state",
                     "local door = world.door('vault')") == "closed true locked true open");
    CHECK_THAT(stage.run("world.door('vault'):close() world.door('valt')"), mentions("there is no door \"valt\""));
    CHECK(stage.show("world.door('vault').state") == "open");
    CHECK(stage.show("drop.item.name, drop.item.quantity, drop.x",
                     "local drop = world.drop({ template = 'pear', name = 'Prize' }, { x = 30.5, y = 30.5 }, 3)") ==
          "Prize 3 30.5");
    CHECK(stage.show("me:pack()[1].worn, me:equip(me:pack()[1]), me:pack()[1].worn, me:pack()[1].slot",
                     "me:exchange { give = { hat = 1 } }") == "false true true head");
}

TEST_CASE("only the functions of rich make lines and styles, whatever a player sends") {
    Stage stage{rule("calls = { echo = function(me, data) me:tell(data) end, title = function(me, data) "
                     "me:tell(rich.style('title', data) .. '!') end }")};
    stage.game.reload({trial("return rich.lines { rich.link('look', 'a') .. 1, rich.color('#AABBCC', text) }")});
    const Reply reply = stage.game->command(stage.player(), "try b");
    CHECK(reply.text == "a1\nb");
    CHECK_THAT(reply.json, mentions(R"({"text":"a","style":"plain","command":"look"})") ||
                               mentions(R"({"text":"a","command":"look"})"));
    CHECK_THAT(reply.json, mentions(R"("color":"#aabbcc")"));

    stage.game.ok(stage.player(), R"({"op": "call", "name": "title", "data": "a\nb\u0000title\u001b"})");
    CHECK(stage.player().heard.back() == "a b title !");
    CHECK(stage.game.code(stage.player(),
                          R"({"op": "call", "name": "echo", "data": [{"text": "x", "style": "title"}]})") ==
          "unavailable");
}

TEST_CASE("calls and custom messages carry JSON both ways, within their limits") {
    Stage stage{rule(
        "calls = { echo = function(me, data) me:send('echo', data) return data end, no = function() return false, "
        "'Not you.' end, "
        "flood = function(me) local n, s = 0, ('x'):rep(16000) while me:send('x', s) do n = n + 1 end return n end }")};
    const auto call = [&](std::string_view name, std::string_view data) {
        return stage.game->ask(stage.player(),
                               fmt::format(R"({{"op": "call", "name": "{}", "data": {}}})", name, data));
    };
    const std::string data = R"({"a":[1,2.5,{"b":"é\n"}],"c":false})";
    CHECK_THAT(call("echo", data).json, mentions("\"data\":" + data));
    CHECK(stage.player().received.find("echo")->second == data);
    CHECK(stage.game.command(stage.player(), "call echo [1, 2]") == "[1,2]");
    CHECK(describe(call("no", "1")) == "forbidden: Not you.");
    CHECK(call("missing", "1").code == "not_found");
    CHECK(call("echo", std::string(16, '[') + "1" + std::string(16, ']')).ok);
    CHECK_THAT(call("echo", std::string(17, '[') + "1" + std::string(17, ']')).text, mentions("nested more than 16"));
    CHECK_THAT(call("echo", std::string(5000, '[') + std::string(5000, ']')).text, mentions("nested more than 16"));
    CHECK_THAT(call("flood", "0").json, mentions("\"data\":32"));

    for (int i = 0; i < 1300; ++i) {
        stage.game->send(stage.player(), R"({"op": "call", "name": "no"})");
        stage.game->tick();
    }
    CHECK_THAT(call("no", "1").text, mentions("1200 a minute"));
}

TEST_CASE("a muted player's words reach nobody through a call, an announcement or a store") {
    Stage stage{rule(fmt::format("calls = {{ shout = function(me, data) {} end }}",
                                 GENERATE("world.announce(data.text)", "world.player('ada'):send('chat', data)",
                                          "world.store('board'):set('last', data)",
                                          "world.player('ada'):tell(rich.link(data.text, 'click'))")))};
    Client& bo = stage.game.join("bo", Role::player);
    const std::string_view shout = R"({"op": "call", "name": "shout", "data": {"text": "rude words"}})";
    CHECK(stage.game.code(bo, shout).empty());
    stage.game.command(stage.player(), ".mute bo");
    CHECK(stage.game.code(bo, shout) == "forbidden");
}

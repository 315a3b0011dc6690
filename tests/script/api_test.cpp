// Each hook, and each thing that a script can ask for.
#include "script/stage.hpp"

using namespace wildkeep;
using namespace wildkeep::test;

namespace {

std::string use(const Client& client, std::string_view item) {
    const auto held = std::ranges::find(client.pack, item, &scenario::Carried::template_id);
    REQUIRE(held != client.pack.end());
    return fmt::format(R"({{"op": "use", "item": {}}})", std::to_underlying(held->id));
}

bool comes_to_hear(Stage& stage, std::string_view text) {
    return stage.game->run_until([&] { return has_heard(stage.player(), text); }, 20s);
}

} // namespace

TEST_CASE("a mobile's script hears of its spawning, turns, timers, wounds and death") {
    Stage stage{{{"scripts/imp.lua", R"(return {
        on_spawn = function(self) self:say('born ' .. self:prop('mood')) self:set_timer('nap', 2) end,
        on_think = function(self) self:set_prop('turns', self:prop('turns', 0) + 1) end,
        on_timer = function(self, name) self:say(name .. ' after ' .. self:prop('turns')) end,
        on_hit = function(self, attacker, damage) self:say(attacker.name .. ' did ' .. damage) end,
        on_death = function(self, killer)
          killer:tell(('%s, %s, exists: %s'):format(self.name, self:prop('mood'), self.exists))
          world.spawn('mole', self)
        end })"}}};
    const EntityId imp = stage.game.spawn(stage.player(), "imp");
    CHECK(comes_to_hear(stage, "born sly"));
    CHECK(comes_to_hear(stage, "nap after "));
    CHECK(std::get<std::int64_t>(stage.game.npcs().front()->traits->props.at("turns")) >= 3);
    stage.game.ok(stage.player(), targeted("attack", imp));
    CHECK(comes_to_hear(stage, "ada did 4"));
    CHECK(comes_to_hear(stage, "an imp, sly, exists: false"));
    CHECK(stage.game.npcs().at(0)->mobile.text() == "mole");
}

TEST_CASE("NPCs hear players near by, and not each other") {
    Stage stage{{{"scripts/imp.lua",
                  "return { on_speech = function(self, who, text) self:say(who.name .. ' said ' .. text) end }"}}};
    stage.run("world.spawn('imp', me) world.spawn('imp', me) world.spawn('imp', { x = 14.5, y = 5.5 })");
    stage.game.command(stage.player(), "say boo");
    stage.game->run(1s);
    CHECK(std::ranges::count_if(stage.player().heard, [](const std::string& line) { return line.contains("said"); }) ==
          2);
    CHECK(has_heard(stage.player(), "ada said boo"));
}

TEST_CASE("rules hear of every player, and an item's script of those who carry it") {
    const std::string hooks = R"(
        local function note(player, what, item) player:tell(who .. ' ' .. what .. (item and ' ' .. item.name or '')) end
        return {
          on_login = function(player, first, item) note(player, 'login ' .. tostring(first), item) end,
          on_pickup = function(player, item) note(player, 'pickup', item) end,
          on_kill = function(player, victim, item) note(player, 'kill ' .. victim.template, item) end,
          on_player_death = function(player, killer, item) note(player, 'death ' .. killer.name, item) end,
          on_enter_room = function(player, room, item) note(player, 'room ' .. room.name, item) end })";
    Stage stage{
        {{"scripts/rules/all.lua", "local who = 'rule'" + hooks}, {"scripts/charm.lua", "local who = 'item'" + hooks}}};
    Game& game = stage.game;
    CHECK(comes_to_hear(stage, "rule login true"));
    game.ok(stage.player(), game.pickup(stage.player(), "sword"));
    CHECK(comes_to_hear(stage, "rule pickup Sword"));
    CHECK_FALSE(has_heard(stage.player(), "item "));

    game.command(stage.player(), ".give charm");
    game.ok(stage.player(), Game::drop(stage.player(), "charm"));
    game.ok(stage.player(), game.pickup(stage.player(), "charm"));
    game.ok(stage.player(), targeted("attack", game.spawn(stage.player(), "mole")));
    CHECK(comes_to_hear(stage, "rule kill mole"));
    game.teleport(stage.player(), 3.5, 11.5);
    stage.run("world.spawn('ogre', me):attack(me)");
    for (const char* line : {"item pickup Charm", "item kill mole Charm", "rule room Strongroom",
                             "item room Strongroom Charm", "rule death an ogre", "item death an ogre Charm"}) {
        CAPTURE(line);
        CHECK(comes_to_hear(stage, line));
    }
    stage.restart(Headless::Stop::clean);
    CHECK(comes_to_hear(stage, "item login false Charm"));
}

TEST_CASE("a rule may answer or refuse a use before the item's own script") {
    Stage stage{{{"scripts/charm.lua", "return { on_use = function(_, item) return 'power ' .. item.props.power end }"},
                 {"scripts/rules/use.lua", R"(return { on_use = function(player, item)
                    if player:has_tag('cursed') then return false, 'Cursed!' end
                    if item.template == 'pear' then return 'Juicy.' end
                  end })"}}};
    stage.run("me:exchange { give = { charm = 1, pear = 1, bone = 1 } }");
    CHECK(stage.game.command(stage.player(), "use charm") == "power 3");
    CHECK(stage.game.command(stage.player(), "use pear") == "Juicy.");
    CHECK(stage.game->ask(stage.player(), use(stage.player(), "bone")).text == "You find no use for Bone.");
    stage.run("me:set_tag('cursed')");
    CHECK(describe(stage.game->ask(stage.player(), use(stage.player(), "charm"))) == "forbidden: Cursed!");
}

TEST_CASE("a script's commands are listed, checked and suggested like the built-in ones") {
    Stage stage{{{"scripts/charm.lua", R"(return { commands = { wish = { usage = 'THING...', help = 'Wishes.',
                    run = function(_, text, item) return item.name .. ' grants ' .. text end } } })"}}};
    Client& player = stage.game.join("bob", Role::player);
    const auto typed = [&](std::string_view text) { return describe(stage.game->command(player, text)); };
    CHECK_THAT(typed("help"), mentions("wish THING..."));
    CHECK_THAT(typed("help wish"), mentions("Wishes."));
    CHECK_THAT(typed("wish"), mentions("Usage: wish THING..."));
    CHECK_THAT(typed("wsh a"), mentions("did you mean \"wish\""));
    CHECK_THAT(typed("wish a pony"), mentions("You carry nothing"));
    CHECK_THAT(stage.game->console("wish a pony").text, mentions("needs a character"));
    stage.run("me:look(5, 'player')[1]:exchange { give = { charm = 1 } }");
    CHECK(typed("WISH a pony") == "ok: Charm grants a pony");
    stage.game.reload({{"scripts/charm.lua", "return {}"}});
    CHECK_THAT(typed("wish a pony"), mentions("not_found"));
}

TEST_CASE("an entity is read through a handle that goes stale safely") {
    Stage stage;
    CHECK(stage.show("me.kind, me.name, me.template, me.x, me.y, me.floor, me.space, me.level, me.health, "
                     "me.max_health, me.room") == "player ada nil 5.5 5.5 0 field 1 50 50 nil");
    CHECK(stage.show("world.find(me.id) == me, world.find(1 << 50), world.item_name('pear'), world.time() > 0") ==
          "true nil Pear true");
    CHECK(stage.show("drop.kind, drop.item.name, drop.health, drop:say('x'), drop:prop('a', 7)",
                     "me:teleport { x = 4.4, y = 5.5 } local drop = me:look(0.5)[1]") == "drop Sword nil false 7");
    CHECK(stage.show("imp.exists, imp.x, imp:step('east'), imp:heal(1), #imp:look(5), me:distance(imp), "
                     "(me:teleport(imp)), (imp:set_level(2))",
                     "local imp = world.spawn('imp', me) imp:remove()") == "false nil false 0 0 inf false false");
    CHECK_THAT(stage.run("return me.helth"), mentions("did you mean \"health\""));
    CHECK_THAT(stage.run("world.spawn('mol', me)"), mentions("there is no mobile \"mol\"; did you mean \"mole\""));
}

TEST_CASE("an NPC looks, steps, finds its way, fights and stops as its script says") {
    Stage stage{{{"scripts/imp.lua", "return { on_think = function() end }"}}};
    const auto settles_at = [&](CellPos cell) {
        stage.game->run(15s);
        return stage.game.npcs().front()->place.cell() == cell;
    };
    CHECK(stage.show("imp:step('east'), imp:step('north'), imp.moving, imp:step('north')",
                     "local imp = world.spawn('imp', { x = 7.5, y = 7.5 }) me:set_prop('imp', imp.id)") ==
          "false true true false");
    CHECK(settles_at({7, 6}));
    const std::string imp = "local imp = world.find(me:prop('imp'))";
    CHECK(stage.show("#imp:look(3, 'player'), #imp:look(2, 'player'), imp:distance { x = 7.5, y = 9.5 }", imp) ==
          "1 0 3.0");
    CHECK(stage.show("imp:can_rest { x = 8, y = 7 }, imp:can_rest { x = 10, y = 7 }, imp:can_rest(me)", imp) ==
          "false false true");
    CHECK(stage.show("imp:path_to { x = 8.5, y = 7.5 }, imp:path_to { x = 9.5, y = 8.5 }", imp) == "false true");
    CHECK(settles_at({9, 8}));
    CHECK(stage.show("#imp:look(9, 'player'), imp:attack(me), imp.target == me", imp) == "0 true true");
    REQUIRE(stage.game->run_until([&] { return stage.game.character(stage.player()).health < 48; }, 30s));
    CHECK(stage.show("imp:stop(), imp.target, me:heal(1), imp:kill(), imp.exists", imp) == "true nil 1 true false");
}

TEST_CASE("a script moves a player and sets a level, tags and props") {
    Stage stage{{den("mobile_ids = ['imp']\nmax = 1", {20, 1, 22, 3})}};
    CHECK(stage.show("me:teleport { x = 2.5, y = 3.5, space = 'cellar' }, me.space, me.y") == "true cellar 3.5");
    CHECK(stage.show("me:teleport { x = 13.5, y = 10.5, space = 'field', floor = 1 }, me.floor") == "true 1");
    CHECK(stage.show("(me:teleport { x = -50, y = 3 })") == "false");
    CHECK_THAT(stage.run("me:teleport { x = 1, y = 1, map = 'cellar' }"), mentions("not \"map\""));
    CHECK(stage.show("me.level, me:has_tag('a'), me:has_tag('b')",
                     "me:set_level(7) me:set_tag('a') me:set_tag('b') me:set_tag('b', false)") == "7 true false");
    CHECK(stage.show("me:props().a, me:prop('b')",
                     "me:set_prop('a', false) me:set_prop('b', 1) me:set_prop('b', nil)") == "false nil");

    REQUIRE(stage.game->run_until([&] { return !stage.game.npcs().empty(); }, 20s));
    CHECK(stage.show("imp:prop('spawn.region'), imp:prop('spawn.x1'), imp:props()['spawn.y2'], imp.home.x2, "
                     "imp:props().mood, imp.employer",
                     fmt::format("local imp = world.find({})", std::to_underlying(stage.game.npc_ids().front()))) ==
          "den 20 3 22 sly nil");
}

TEST_CASE("random numbers cover their range and no more") {
    Stage stage;
    CHECK(stage.show("table.concat(out, ',')", R"(
        local seen, out = {}, {}
        for _ = 1, 200 do
          seen[math.random(2)], seen[math.random(-5, -4)], seen[world.roll('1d2+10')] = 1, 1, 1
          seen[math.floor(math.random() * 2) + 20] = 1
        end
        for value in pairs(seen) do out[#out + 1] = value end)") == "-5,-4,1,2,11,12,20,21");
    CHECK(stage.show("math.type(math.random(math.mininteger, math.maxinteger))") == "integer");
    CHECK_THAT(stage.run("math.random(0)"), mentions("interval is empty"));
    CHECK_THAT(stage.run("world.roll('2x')"), mentions("is not dice"));
}

TEST_CASE("an exchange does all that it says or nothing") {
    Stage stage;
    const std::string counts = ", me:count('pear'), me:count('gold'), #me:pack()";
    const auto outcome = [&](std::string_view terms) {
        return stage.show("code" + counts, fmt::format("local _, _, code = me:exchange {{ {} }}", terms));
    };
    CHECK(outcome("give = { pear = 5, gold = 10, bone = 0 }") == "nil 5 10 2");
    CHECK(outcome("take = { pear = 2, gold = 11 }, give = { sword = 1 }") == "not_found 5 10 2");
    CHECK(outcome("take = { pear = 2 }, give = { sword = 3 }") == "pack_full 5 10 2");
    CHECK(outcome("take = { pear = 5 }, give = { sword = 3 }") == "nil 0 10 4");
    CHECK(outcome("take = { sword = 3 }, spend = { [me:pack()[1].id] = 4 }") == "nil 0 6 1");
    CHECK(outcome("give = { { template = 'pear', name = 'Eve', props = { ripe = true } } }") == "nil 0 6 2");
    CHECK(outcome("take = { pear = 1 }") == "not_found 0 6 2");
    CHECK_THAT(outcome("take = { gold = -1 }"), mentions("a quantity must be"));
    CHECK_THAT(outcome("tkae = { gold = 1 }, give = { ring = 1 }"), mentions("not \"tkae\""));
    stage.restart(Headless::Stop::crash);
    CHECK(stage.show("item.name, item.template, item.quantity, item.props.ripe, #me:pack()",
                     "local item = me:pack()[2]") == "Eve pear 1 true 2");
}

TEST_CASE("props and timers outlast a reload and a crash") {
    Stage stage{{{"scripts/rules/egg.lua", R"(return {
        on_timer = function(me, name) me:tell(('%s: %s %s %s'):format(name, me:prop('a'), me:prop('b'), me:prop('c'))) end,
        commands = { boil = { help = 'Boils.', run = function(me)
          me:set_prop('a', 0.1) me:set_prop('b', 4 / 2) me:set_prop('c', 'x\255')
          me:set_timer('soft', 1) me:set_timer('hard', 1) me:set_timer('hard', 5) me:cancel_timer('soft')
        end } } })"}}};
    stage.game.command(stage.player(), "boil");
    stage.game.reload();
    stage.game->run(2s);
    CHECK_FALSE(has_heard(stage.player(), "0.1"));
    stage.restart(Headless::Stop::crash);
    CHECK(comes_to_hear(stage, "hard: 0.1 2 x\uFFFD"));
    CHECK_FALSE(has_heard(stage.player(), "soft"));
}

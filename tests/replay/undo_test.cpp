// A call that fails leaves no trace, whatever it had done. This is beside the replay's tests for its hash of the whole
// world.
#include "support/crypt.hpp"
#include "support/game.hpp"
#include "wildkeep/replay/state.hpp"
#include "wildkeep/sim/scripts.hpp"
#include "wildkeep/world/snapshot.hpp"
#include "wildkeep/world/stores.hpp"

using namespace wildkeep;
using namespace wildkeep::test;

namespace {

/// `chaos SEED COUNT ENDING` does that many random things, and then ends in that way.
constexpr std::string_view chaos_lua = R"lua(
local deeds = {
  function(me) me:exchange { take = { gold = 1 }, give = { bone = 2, sword = 1 } } end,
  function(me) me:exchange { take = { bone = 1, sword = 1 }, give = { gold = 3 } } end,
  function(me, it) it:set_prop("p" .. math.random(3), math.random()) end,
  function(me, it) it:set_tag("marked", math.random(2) == 1) end,
  function(me, it) it:set_level(math.random(9)) end,
  function(me, it) it:set_timer("t" .. math.random(2), math.random(20)) end,
  function(me, it) it:cancel_timer("t1") end,
  function(me, it) it:heal(3) end,
  function(me, it) it:kill() end,
  function(me, it) it:remove() end,
  function(me, it) it:say("boo") it:tell("boo") end,
  function(me, it) it:step("east") end,
  function(me, it) it:path_to(me) end,
  function(me, it) it:stop() end,
  function(me, it) it:attack(me) end,
  function(me, it) it:cast("stamp", me) end,
  function(me, it) it:cast("attack", me) end,
  function(me, it) it:teleport { x = 5.5, y = 5.5, space = "field" } end,
  function(me, it) it:teleport { x = 100.5 + math.random(40), y = 5.5, space = "field" } end,
  function(me) world.spawn(({ "mole", "ghoul", "porter" })[math.random(3)], me) end,
  function(me) world.spawn("ghoul", me) end,
  function(me) world.enter_dungeon(me, "crypt") end,
  function(me) world.trigger("keeper") end,
}
for _, deed in ipairs(require("more_deeds")) do deeds[#deeds + 1] = deed end
local endings = {
  well = function() end,
  typo = function(me) me:exchange { give = { swrod = 1 } } end,
  loop = function() while true do end end,
  memory = function() local t = {} for i = 1, math.huge do t[i] = ("x"):rep(9000) .. i end end,
}
return { on_timer = function() end, on_claim = function() end, on_choice = function() end,
  commands = { chaos = { usage = "TEXT...", help = "Chaos.", run = function(me, text)
  local skip, count, ending = text:match("(%d+) (%d+) (%a+)")
  for _ = 1, tonumber(skip) do math.random() end
  for _ = 1, tonumber(count) do
    local near = me:look(12)
    deeds[math.random(#deeds)](me, near[math.random(#near + 1)] or me)
  end
  endings[ending](me)
end } } })lua";

/// Each says whether it did anything, and the store "deeds" counts those that did.
constexpr std::string_view rule_deeds_lua = R"lua(
local function any(...) return (select(math.random(select("#", ...)), ...)) end
local function store() return world.store(any("red", "blue")) end
local function effect() return any("poison", "ward", "frailty", "daze", "tonic") end
local function door() return world.door(any("hatch", "vault")) end
local function mail(me)
  for _, item in ipairs(me:pack()) do
    if item.template == "mail" then return item end
  end
end
local named = {
  damage = function(me, it) return it:damage(any(1, 3, 100), { source = any(me, nil), armour = any(true, false) }) end,
  heal = function(me) me:damage(2) return me:heal(3, { source = me }) > 0 end,
  knock_back = function(me, it) return it:knock_back({ x = 5, y = 5 }, 2) end,
  add_effect = function(me, it) return it:add_effect(effect(), { source = me }), me:add_effect(effect()) end,
  remove_effect = function(me) return me:remove_effect("poison") or me:remove_effect("ward") or me:remove_effect("frailty") end,
  dispel = function(me, it) return it:dispel("Bane") or me:dispel("Bane") end,
  add_resource = function(me, it) return it:add_resource("mana", math.random(-20, 10)) ~= 0 end,
  set_class = function(me) return me:set_class(any("monk", "brute", nil)) end,
  add_experience = function(me) return me:add_experience(math.random(-5, 20)) end,
  grant = function(me) return me:grant(any("bolt", "pot")) end,
  revoke = function(me) return me:revoke(any("bolt", "pot")) end,
  equip = function(me)
    if not mail(me) then me:exchange { give = { mail = 1 } } end
    return mail(me) and me:equip(mail(me))
  end,
  unequip = function(me) return mail(me) and mail(me).worn and me:unequip(mail(me)) end,
  set = function(me) return store():set(any("a", "b"), any(7, 2.5, "text", { me.name }, nil)) end,
  add = function() return store():add(math.random(2), math.random(-3, 3)) end,
  remove = function() return store():remove(any("a", "b", 1, 2)) end,
  claim = function() return store():claim(any("a", "b", 1), 4) end,
  bank = function(me)
    local item = me:pack()[math.random(4)]
    return item and world.transfer { { from = me, to = me:storage(any("bank", "attic")), item = item } }
  end,
  hand_over = function(me)
    local item = me:storage("bank"):pack()[1]
    return item and world.transfer { { from = me:storage("bank"), to = any(table.unpack(world.players())), item = item } }
  end,
  stash = function(me)
    me:exchange { give = { gold = 2 } }
    local chest = world.drop("chest", me)
    return chest and world.transfer {
      { from = me, to = chest, template = "gold", quantity = 2 },
      { from = chest, to = any(me, me:storage("bank")), template = "gold", quantity = any(1, 2, 99) },
    }
  end,
  drop = function(me) return world.drop(any("pear", { template = "sword", name = "Edge" }), me) end,
  open = function() return door():open() end,
  close = function() return door():close() end,
  lock = function() return door():lock() end,
  unlock = function() return door():unlock() end,
  send = function(me) return me:send("news", { 1, 2 }) end,
  announce = function() return world.announce("Hear ye.") end,
  onto_trigger = function(me) return me:teleport { x = 6.5, y = 8.5, space = "field" } end,
  ask = function(me) return me:ask("Well?", { "yes", "no" }) end,
  start_quest = function(me) return me:start_quest(any("tithe", "vigil")) end,
  advance = function(me) me:start_quest("vigil") return me:advance("prayer") end,
  finish_quest = function(me) me:start_quest("tithe") return me:finish_quest("tithe") end,
  abandon_quest = function(me) me:start_quest("vigil") return me:abandon_quest("vigil") end,
  join_channel = function(me) return me:join_channel("clan", any("red", "blue")) end,
  leave_channel = function(me) me:join_channel("clan", "red") return me:leave_channel("clan") end,
  post = function() return world.post("clan", "red", "Hear ye.") end,
}
local deeds = {}
for name, deed in pairs(named) do
  deeds[#deeds + 1] = function(me, it)
    world.store("deeds"):add(name, deed(me, it) and 1 or 0)
  end
end
return deeds)lua";

constexpr std::string_view chaos_effects_toml = R"(
effect = [
  { id = "poison", duration = 200, every = 20, damage = "1d2", stacking = "stack", tags = ["Bane"], script_id = "marks" },
  { id = "ward", duration = 300, absorb = 4, stacking = "per_source" },
  { id = "frailty", duration = 200, stacking = "extend", tags = ["Bane"], multiply = { max_health = 0.5, max_mana = 0.5, speed = 0.5 } },
  { id = "daze", duration = 4, stun = true },
  { id = "tonic", heal = "1d6", damage = "1d2", restore = { mana = 5 }, dispel = "Bane" },
]
)";

constexpr std::string_view chaos_quests_toml = R"(
quest = [
  { id = "tithe", taker = "porter", repeat_minutes = 0, reward = { give = ["bone"], experience = 2, effect = "ward" } },
  { id = "vigil", repeat_minutes = 0, reward.give = ["pear"], stages = [{ id = "a", objectives = [{ custom = "prayer", count = 2 }] }] },
]
)";

constexpr std::string_view marks_lua = R"(
local function mark(name) return function() world.store("deeds"):add(name, 1) end end
return { on_step = mark("on_step"), on_step_off = mark("on_step_off"), on_effect_start = mark("on_effect_start"),
         on_effect_end = mark("on_effect_end") })";

/// It runs inside the call that deals the damage.
constexpr std::string_view damage_rule_lua = R"(
return { on_damage = function(victim, source, amount)
  world.store("deeds"):add("on_damage", 1)
  victim:set_prop("last_blow", amount)
  victim:add_resource("mana", -1)
  return amount + math.random(0, 2)
end })";

SourceFiles chaos_world() {
    return at_war(with_crypt("linger_minutes = 0.05", {den("mobile_ids = ['mole']\nmax = 6\ncall = 6", {4, 4, 7, 6}),
                                                       {"scripts/more_deeds.lua", "return {}"},
                                                       {"scripts/rules/chaos.lua", std::string{chaos_lua}}}),
                  8);
}

SourceFiles chaos_world_with_rules() {
    SourceFiles files = chaos_world();
    files["world.toml"] = replaced(files["world.toml"], "pack_size = 4", "pack_size = 8") +
                          "[levels]\nexperience = [20, 60, 200]\n[[resource]]\nid = 'mana'\nmax = 30\nper_second = 2\n";
    std::string& yard = files["segments/yard.yaml"];
    yard = replaced(yard, "doors: [", "doors: [{ id: hatch, x: 8, y: 5 }, ");
    yard += "triggers: [{ id: darts, x: 6, y: 8, text: Ow., damage: 1d4, effect: poison, doors: [hatch], script_id: "
            "marks }]\n";
    files["classes/classes.toml"] = "class = [{ id = 'monk', per_level = { max_health = 3, max_mana = 2 } },\n"
                                    "{ id = 'brute', stats = { max_health = 20, max_mana = 5 } }]";
    files["items/mail.toml"] =
        "slot = 'body'\narmour = 20\nadd = { max_health = 10, max_mana = 5 }\nrequires = { class = 'monk' }";
    files["effects/chaos.toml"] = chaos_effects_toml;
    files["quests/chaos.toml"] = chaos_quests_toml;
    files["scripts/marks.lua"] = marks_lua;
    files["scripts/more_deeds.lua"] = rule_deeds_lua;
    return files;
}

/// What the hashes leave out of the stores' index.
std::string describe_store_index(const World& world) {
    std::string text = std::to_string(store_totals(world).bytes);
    for (const auto& [name, size] : store_totals(world).sizes) {
        text += fmt::format("; {} has {}:", name, size);
        for (const StoreEntry* row : ranked_entries(world, name, RankingEnd::top, size + 1)) {
            text += fmt::format(" {} {}", row->id.key, row->value);
        }
    }
    return text;
}

/// Returns in how many rounds the call made something when it did not fail.
int fail_calls_at_random(Game& game, int rounds) {
    const std::array players{&game.join("ada"), &game.join("bob"), &game.join("cy")};
    form_party(game, *players[0], *players[1]);
    Random random{game.world().random.scripts.state};
    auto& world = const_cast<World&>(game.world());
    int changed = 0;

    for (int round = 0; round < rounds; ++round) {
        Client& player = *players.at(random.below(players.size()));
        game->send(player, random_request(random, player));
        game->send(player,
                   fmt::format(R"({{"op": "command", "text": "{}"}})", round % 2 == 0 ? ".give gold 5" : "put 1 gold"));
        game->run(Ticks{random.between(1, 6)});

        const std::string script_api = fmt::format("{} {}", random.below(50), random.between(1, 12));
        const auto hashes = [&] {
            // These two are meant to remember a failure.
            world.script_records.clear();
            world.activity.script_usage.clear();
            return std::tuple{state_hash(world), replay::world_hash(world), world.entities.changes().size(),
                              describe_store_index(world)};
        };
        const auto before = hashes();
        const std::size_t events = world.events.size();
        const std::string ending = std::array{"typo", "typo", "typo", "loop", "memory"}.at(random.below(5));
        INFO("round " << round << ": " << script_api << " " << ending);
        REQUIRE_FALSE(
            world.scripts->run_command(world, player.self, {"chaos", fmt::format("{} {}", script_api, ending)}));
        REQUIRE(hashes() == before);
        REQUIRE(world.events.size() == events + 1);
        REQUIRE(std::holds_alternative<event::ScriptFailed>(world.events.back()));

        // The same deeds do change things when the call ends well, and lead on to other worlds.
        const std::uint64_t next_id = world.ids.next;
        game.command(player, fmt::format("chaos {} well", script_api));
        changed += world.ids.next != next_id ? 1 : 0;
        REQUIRE(player.violations.empty());
    }
    return changed;
}

} // namespace

TEST_CASE("a call that fails at any point leaves the world exactly as it was") {
    Game game{chaos_world(), {.seed = GENERATE(1U, 2U, 3U)}};
    CHECK(fail_calls_at_random(game, 250) > 100);
}

TEST_CASE("a call that fails leaves no trace in effects, classes, stores, storages, doors, quests or messages") {
    const bool has_damage_rule = GENERATE(false, true);
    CAPTURE(has_damage_rule);
    SourceFiles files = chaos_world_with_rules();
    if (has_damage_rule) {
        files["scripts/rules/damage.lua"] = damage_rule_lua;
    }
    Game game{files, {.seed = GENERATE(1U, 2U)}};
    fail_calls_at_random(game, 400);

    constexpr int deeds_and_hooks = 40;
    const ContentId deeds{"deeds"};
    CHECK(store_totals(game.world()).size_of(deeds) == deeds_and_hooks + (has_damage_rule ? 1 : 0));
    for (const StoreEntry& deed : entries_of(game.world(), deeds)) {
        CAPTURE(deed.id.key);
        CHECK(deed.value != "0");
    }
}

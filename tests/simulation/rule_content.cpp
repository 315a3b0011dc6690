#include "simulation/rule_content.hpp"

#include "support/game.hpp"

namespace wildkeep::test {

namespace {

constexpr std::string_view mana_and_levels_toml = R"(
[[resource]]
id = "mana"
max = 20
per_second = 1.5

[levels]
experience = [10, 30, 60]
)";

constexpr std::string_view classes_toml = R"(
class = [
  { id = "monk", per_level = { max_health = 1, max_mana = 2 }, abilities = ["sting", "shelter"] },
  { id = "brute", stats = { max_health = 15, max_mana = 6 }, abilities = ["sting"] },
]
)";

constexpr std::string_view spells_toml = R"(
ability = [
  { id = "sting", cooldown = 10, range = 12, cost = { mana = 3 }, effect = "poison", knockback = 1 },
  { id = "shelter", cooldown = 10, target = "self", cost = { mana = 5 }, effect = "ward" },
]
)";

/// Nothing removes the first two, so they must outlast all that happens.
constexpr std::string_view effects_toml = R"(
effect = [
  { id = "merit", stacking = "stack", max_stacks = 100, survives_death = true, add = { poise = 1 } },
  { id = "vow", duration = 100000, stacking = "ignore", survives_death = true, add = { armour = 1 } },
  { id = "poison", duration = 40, every = 10, damage = "1d2", stacking = "stack", max_stacks = 2, tags = ["Bane"] },
  { id = "ward", duration = 60, absorb = 3, stacking = "per_source" },
  { id = "daze", duration = 5, stun = true, tags = ["Bane"] },
  { id = "tonic", heal = "2d4", restore = { mana = 30 }, dispel = "Bane" },
]
)";

constexpr std::string_view frailty_toml = R"(
[[effect]]
id = "frailty"
duration = 30
stacking = "extend"
multiply = { max_health = 0.5, speed = 0.5 }
tags = ["Bane"]
)";

/// Tokens are made and moved only here. Many calls are refused at their last move, or fail when all is done.
constexpr std::string_view bank_lua = R"(
local totals, banked = world.store("totals"), world.store("banked")

local function holder_near(player)
  local holders = {}
  for _, near in ipairs(player:look(10)) do
    if near.kind == "player" or (near.kind == "drop" and near.template == "chest") then holders[#holders + 1] = near end
  end
  return holders[math.random(#holders + 1)] or player
end

local function shift(player)
  if player:exchange { give = { token = 2 } } then totals:add("made", 2) end
  local bank, other = player:storage("vault"), holder_near(player)
  local routes = {
    { player, bank }, { player, bank, other }, { player, other }, { bank, player }, { bank, other, player },
    { other, bank }, { player, other, bank },
  }
  local route = routes[math.random(#routes)]
  local moves, moved, gain = {}, 0, 0
  for i = 2, #route do
    local from, to, quantity = route[i - 1], route[i], math.random(2)
    moves[#moves + 1] = { from = from, to = to, template = "token", quantity = quantity }
    moved = moved + quantity
    gain = gain + (to == bank and quantity or 0) - (from == bank and quantity or 0)
  end
  if not world.transfer(moves) then return false, "No." end
  totals:add("moved", moved)
  banked:add(player.name, gain)
  assert(math.random(5) > 1)
end

local function ring_bell()
  totals:add("bells", 1)
  if world.drop("token", { x = 6.5, y = 6.5, space = "field" }) then totals:add("made", 1) end
  assert(math.random(5) > 1)
end

return {
  commands = { shift = { help = "Moves tokens.", run = shift } },
  schedules = { bell = { cron = "*/2 * * * *", run = ring_bell } },
})";

constexpr std::string_view prizes_lua = R"(
local function contend()
  local key = "prize" .. math.random(6)
  assert(world.store("prizes"):claim(key, world.store("claims"):add(key, 1)))
  assert(math.random(5) > 1)
end
return {
  commands = { contend = { help = "Claims a prize.", run = contend } },
  on_claim = function(store, key, won, number)
    world.store(won and "wins" or "losses"):add(key, 1)
    if won then world.store("winners"):set(key, number) end
    assert(math.random(3) > 1)
  end,
})";

constexpr std::string_view prayers_lua = R"(
local function pray(player)
  if not player:add_effect("merit") then return false, "No." end
  world.store("merits"):add(player.name, 1)
  player:add_effect("vow")
  player:add_resource("mana", math.random(-25, 10))
  player:add_experience(math.random(8))
  if math.random(4) == 1 then player:set_class(math.random(2) == 1 and "monk" or "brute") end
  local near = player:look(8)
  local other = near[math.random(#near + 1)] or player
  other:add_effect(({ "poison", "ward", "daze" })[math.random(3)], { source = player })
  pcall(other.add_effect, other, "frailty") -- One edition lacks it.
  assert(math.random(5) > 1)
end
return {
  commands = { pray = { help = "Gives effects.", run = pray } },
  on_damage = function(victim, source, amount)
    world.store("totals"):add("blows", 1)
    return amount
  end,
})";

} // namespace

SourceFiles with_own_rules(SourceFiles files) {
    std::string& world = files.at("world.toml");
    world = replaced(world, "[player]", "[player]\nclass = 'monk'") + std::string{mana_and_levels_toml};
    files["classes/classes.toml"] = classes_toml;
    files["abilities/spells.toml"] = spells_toml;
    files["effects/effects.toml"] = effects_toml;
    files["effects/frailty.toml"] = frailty_toml;
    files["items/token.toml"] = "stackable = true";
    files["items/tonic.toml"] = "stackable = true\neffect = 'tonic'";
    files["scripts/rules/bank.lua"] = bank_lua;
    files["scripts/rules/prizes.lua"] = prizes_lua;
    files["scripts/rules/prayers.lua"] = prayers_lua;
    return files;
}

} // namespace wildkeep::test

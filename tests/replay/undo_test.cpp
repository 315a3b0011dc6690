// A call that fails leaves no trace, whatever it had done. This is beside the replay's tests for its hash of the whole
// world.
#include "support/crypt.hpp"
#include "support/game.hpp"
#include "wildkeep/replay/state.hpp"
#include "wildkeep/sim/scripts.hpp"
#include "wildkeep/world/snapshot.hpp"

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
local endings = {
  well = function() end,
  typo = function(me) me:exchange { give = { swrod = 1 } } end,
  loop = function() while true do end end,
  memory = function() local t = {} for i = 1, math.huge do t[i] = ("x"):rep(9000) .. i end end,
}
return { on_timer = function() end, commands = { chaos = { usage = "TEXT...", help = "Chaos.", run = function(me, text)
  local skip, count, ending = text:match("(%d+) (%d+) (%a+)")
  for _ = 1, tonumber(skip) do math.random() end
  for _ = 1, tonumber(count) do
    local near = me:look(12)
    deeds[math.random(#deeds)](me, near[math.random(#near + 1)] or me)
  end
  endings[ending](me)
end } } })lua";

} // namespace

TEST_CASE("a call that fails at any point leaves the world exactly as it was") {
    SourceFiles files =
        at_war(with_crypt("linger_minutes = 0.05", {den("mobile_ids = ['mole']\nmax = 6\ncall = 6", {4, 4, 7, 6}),
                                                    {"scripts/rules/chaos.lua", std::string{chaos_lua}}}),
               8);
    Game game{files, {.seed = GENERATE(1U, 2U, 3U)}};
    const std::array players{&game.join("ada"), &game.join("bob"), &game.join("cy")};
    form_party(game, *players[0], *players[1]);
    Random random{game.world().random.scripts.state};
    auto& world = const_cast<World&>(game.world());
    int changed = 0;

    for (int round = 0; round < 250; ++round) {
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
            return std::tuple{state_hash(world), replay::world_hash(world), world.entities.changes().size()};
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
    CHECK(changed > 100);
}

// Recordings of a world with its own rules, whose real clock jumps.
#include "replay/recording.hpp"
#include "wildkeep/replay/state.hpp"
#include "wildkeep/world/conditions.hpp"
#include "wildkeep/world/snapshot.hpp"
#include "wildkeep/world/storages.hpp"
#include "wildkeep/world/stores.hpp"

using namespace wildkeep;
using namespace wildkeep::test;

namespace {

constexpr std::string_view fair_effects_toml = R"(
effect = [
  { id = "poison", duration = 90, every = 10, damage = "1d3", stacking = "stack", script_id = "rules/fair" },
  { id = "ward", duration = 120, absorb = 9, stacking = "per_source" },
  { id = "chill", duration = 40, stacking = "extend", multiply = { speed = 0.5, max_health = 0.8 } },
]
)";

/// All that it reads of the clock and of the rankings ends up in a store, where the hash sees it.
constexpr std::string_view fair_lua = R"(
local seen, scores = world.store("seen"), world.store("scores")

local function curse(player)
  local near = player:look(12)
  local other = near[math.random(#near + 1)] or player
  other:add_effect(({ "poison", "ward", "chill" })[math.random(3)], { source = player })
  other:knock_back(player, 1)
  player:add_resource("mana", -math.random(9))
  player:add_experience(3)
end

local function save(player)
  player:exchange { give = { gold = 2 } }
  local other = player:look(12, "player")[1] or player
  if world.transfer { { from = player, to = other:storage("bank"), template = "gold", quantity = math.random(3) } } then
    scores:add(other.name, 1)
    seen:set("transfer", scores:top(2))
  end
  assert(math.random(6) > 1)
end

local function contend(player)
  world.store("prizes"):claim(math.random(8), { by = player.name, at = world.now() })
end

return {
  commands = {
    curse = { help = "Curses.", run = curse },
    bank = { help = "Banks.", run = save },
    contend = { help = "Claims.", run = contend },
  },
  schedules = { bell = { cron = "*/5 * * * *", run = function()
    assert(math.random(3) > 1)
    seen:set("scheduled run", { world.now(), world.real_date() })
    world.announce("Dong.")
  end } },
  on_claim = function(store, key, won, value)
    assert(math.random(3) > 1)
    seen:set(won and "won claim" or "lost claim", { key, value, world.now() })
  end,
  on_effect_tick = function() seen:add("effect tick", 1) end,
  on_damage = function(victim, source, amount)
    seen:add("changed damage", 1)
    return amount + world.now() % 2
  end,
})";

SourceFiles fair_world() {
    SourceFiles files = yard_world({den("mobile_ids = ['mole']\nmax = 5\ncall = 5", {4, 4, 7, 6}),
                                    {"effects/fair.toml", std::string{fair_effects_toml}},
                                    {"classes/monk.toml", "[[class]]\nid = 'monk'\nper_level = { max_mana = 5 }"},
                                    {"scripts/rules/fair.lua", std::string{fair_lua}}});
    files["world.toml"] = "time_zone = 'Europe/Berlin'\n" +
                          replaced(files["world.toml"], "[player]", "[player]\nclass = 'monk'") +
                          "[levels]\nexperience = [10, 30]\n[[resource]]\nid = 'mana'\nmax = 30\nper_second = 0.7\n";
    return files;
}

void play_at_the_fair(Recording& game, Random& random) {
    constexpr std::int64_t half_a_year = std::int64_t{182} * 24 * 60 * 60; // So that the zone's offset changes.
    constexpr std::array commands{"curse", "curse", "bank", "contend"};
    std::array<Client*, 3> players{};
    for (int tick = 1; tick <= 800; ++tick) {
        for (std::size_t i = 0; i < players.size(); ++i) {
            Client*& player = players.at(i);
            if (player == nullptr || player->closed) {
                player = &game.join(fmt::format("player{}", i));
            } else if (random.below(200) == 0) {
                game->disconnect(*player);
            } else if (random.below(10) == 0) {
                game->send(*player, fmt::format(R"({{"op": "command", "text": "{}"}})",
                                                commands.at(random.below(commands.size()))));
            } else if (random.below(20) == 0) {
                game->send(*player, random_request(random, *player));
            }
        }
        if (tick == 300 || tick == 500) {
            game->set_real_time(game->real_time() + (tick == 300 ? half_a_year : -half_a_year));
        } else if (tick == 400) {
            game->files()["effects/fair.toml"] =
                replaced(game->files()["effects/fair.toml"], "every = 10", "every = 7");
            game.reload();
        } else if (random.below(20) == 0) {
            game->set_real_time(game->real_time() + random.between(-300, 600));
        }
        game->tick();
    }
}

std::set<std::string> rules_at_work_in(const World& world) {
    std::set<std::string> found;
    const auto note = [&](bool holds, const char* what) {
        if (holds) {
            found.insert(what);
        }
    };
    world.entities.for_each<Npc>([&](const Npc& npc) { note(!npc.condition->effects.empty(), "an NPC's effect"); });
    world.entities.for_each<Character>([&](const Character& character) {
        note(!character.condition->effects.empty(), "a player's effect");
        note(resource_of(world, character, *world.catalog->game->resources.find("mana")) < 30, "spent mana");
        note(!stored_in(character, "bank").empty(), "a storage");
    });
    for (const auto& [id, call] : world.tables.pending_calls) {
        found.insert(call.schedule ? "an owed run" : "an owed answer");
    }
    for (const auto& [id, schedule] : world.tables.schedules) {
        note(schedule.done_until > world.clock.real.at(world.now()), "a clock that has gone back");
    }
    note(world.clock.real.utc_offset == 7200, "summer time");
    for (const StoreEntry& entry : entries_of(world, ContentId{"seen"})) {
        found.insert(entry.id.key);
    }
    return found;
}

} // namespace

TEST_CASE("effects, stores, transfers, claims, schedules and jumps of the clock replay exactly from any start") {
    const Ticks start_interval = GENERATE(Ticks{11}, Ticks{1h});
    Recording game{fair_world(), {.start_interval = start_interval}};
    const auto fingerprint = [](const World& world) {
        return std::pair{state_hash(world), world.clock.real.at(world.now())};
    };
    std::map<Tick, std::pair<std::uint64_t, std::int64_t>> played;
    game->after_tick = [&] { played[game.world().now()] = fingerprint(game.world()); };
    Random random{3};
    play_at_the_fair(game, random);

    // Each segment is replayed by itself, so all but the first begin with what a starting state holds.
    std::set<std::string> met_at_a_start;
    std::int64_t reached = 0;
    for (const replay::Segment& segment : game.finish()) {
        bool at_start = true;
        const Result<std::int64_t> last = replay_segment(segment.file, [&](const World& world) {
            REQUIRE((world.now() == Tick{} || fingerprint(world) == played.at(world.now())));
            if (std::exchange(at_start, false)) {
                REQUIRE(tick_number(world.now()) == reached);
                met_at_a_start.merge(rules_at_work_in(world));
            }
        });
        INFO((last ? "" : last.error().message));
        REQUIRE(last);
        reached = *last;
    }
    CHECK(reached == game->now());
    if (start_interval < 1h) {
        CHECK(met_at_a_start == std::set<std::string>{"an NPC's effect", "a player's effect", "spent mana", "a storage",
                                                      "an owed run", "an owed answer", "a clock that has gone back",
                                                      "summer time", "transfer", "scheduled run", "won claim",
                                                      "lost claim", "effect tick", "changed damage"});
    }
}

// Effects, and the abilities and items that give them.
#include "sim/rules/temple.hpp"
#include "wildkeep/world/stores.hpp"

using namespace wildkeep;
using namespace wildkeep::test;

TEST_CASE("a slow acts from the next tick, and for just as many ticks as it lasts") {
    Temple temple;
    temple.game.ok(*temple.ada, R"({"op": "steer", "dx": 1, "dy": 0})");
    temple.game->run(Ticks{3});
    std::map<Length, int> ticks_by_step;
    temple.game->after_tick = [&] { ++ticks_by_step[temple.self().velocity.x]; };
    temple.type(".effect ada chill");
    temple.game->run(3s);
    CHECK(ticks_by_step.size() == 2);
    CHECK(ticks_by_step[100] >= 60);
    CHECK(ticks_by_step[100] <= 61); // An input comes before its own tick's movement.
    CHECK(temple.self().velocity.x == 200);
}

TEST_CASE("a repeating effect first acts after its interval, and last at its end") {
    const auto [effect, expected] = GENERATE(std::pair{"poison", std::vector<std::int64_t>{30, 60, 90}},
                                             std::pair{"bleed", std::vector<std::int64_t>{30, 60, 90, 100}});
    Temple temple;
    Tick began;
    std::vector<std::int64_t> hits;
    temple.game->after_tick = [&] {
        for (const Event& event : temple.game.world().events) {
            if (const auto* change = std::get_if<event::EffectChanged>(&event); change != nullptr && change->is_new) {
                began = temple.game.world().now();
            } else if (std::holds_alternative<event::Hit>(event)) {
                hits.push_back((temple.game.world().now() - began).count());
            }
        }
    };
    temple.type(fmt::format(".effect ada {}", effect));
    temple.game->run(5s);
    CHECK(hits == expected);
    CHECK(temple.self().condition->effects.empty());
}

TEST_CASE("each rule of stacking does as it says") {
    Temple temple;
    for (int i = 0; i < 3; ++i) {
        temple.type(".effect ada poison");
        temple.type(".effect ada vigour");
    }
    CHECK_THAT(temple.type("effects"), mentions("poison x2 (3 s)") && mentions("vigour (3 s)"));
    CHECK(temple.self().max_health == 150);
    temple.type(".effect ada frailty");
    CHECK_THAT(temple.refusal(".effect ada frailty"), mentions("does not take effect"));
    temple.game->run(1s);
    CHECK(temple.self().health == 94);
}

TEST_CASE("a change of maximum health neither heals nor harms") {
    Temple temple;
    temple.hurt("ada", 30);
    temple.type(".effect ada vigour");
    CHECK(temple.self().health == 70);
    CHECK(temple.self().max_health == 150);
    CHECK(temple.mana() == 50);
    temple.type(".effect ada frailty");
    CHECK(temple.self().health == 38);
    temple.game->run(2s);
    CHECK(temple.self().health == 70);
    CHECK(temple.self().max_health == 100);

    const EntityId dummy = temple.game.spawn(*temple.ada, "dummy");
    temple.type(fmt::format(".effect #{} frailty", std::to_underlying(dummy)));
    CHECK(temple.actor(dummy).max_health == 2);
    temple.game.restart(Headless::Stop::clean);
    temple.game->run(2s);
    CHECK(temple.actor(dummy).health == 9);
    CHECK(temple.actor(dummy).max_health == 9);
}

TEST_CASE("what a lower maximum cuts off a resource comes back as it rises, even after a restart") {
    Temple temple;
    temple.type(".effect ada curse");
    const auto lower_by = [&](int amount) {
        const std::string change = fmt::format("max_mana = -{}", amount);
        temple.game.reload({{"effects/a.toml", replaced(std::string{temple_effects}, "wisdom = -15", change)}});
    };
    lower_by(50);
    CHECK(temple.mana() == 0);
    temple.game.restart(Headless::Stop::clean);
    temple.ada = &temple.game.join("ada");
    lower_by(20);
    CHECK(temple.mana() == 30);
    temple.type("cast mend");
    CHECK(temple.mana() == 10);
    temple.type(".dispel ada curse");
    CHECK(temple.mana() == 30);
    temple.type(".effect ada vigour");
    CHECK(temple.mana() == 30);
}

TEST_CASE("no run of effects that only change stats leaves an actor other than it was") {
    Temple temple;
    temple.hurt("ada", 30);
    Random random{GENERATE(1U, 2U, 3U)};
    constexpr std::array commands{".effect ada vigour", ".effect ada frailty", ".effect ada curse",
                                  ".dispel ada vigour", ".dispel ada frailty"};
    for (int i = 0; i < 40; ++i) {
        temple.game->command(*temple.ada, commands.at(random.below(commands.size())));
        REQUIRE(temple.self().health <= std::min(70, temple.self().max_health));
    }
    temple.game->command(*temple.ada, ".dispel ada");
    CHECK(temple.self().health == 70);
    CHECK(temple.stat("max_mana") == 50);
    CHECK(temple.stat("wisdom") == 10);
}

TEST_CASE("a shield takes damage in place of health until it is used up") {
    Temple temple;
    temple.type(".effect ada ward");
    temple.hurt("ada", 6);
    CHECK(temple.self().health == 100);
    CHECK_THAT(temple.type("effects"), mentions("absorbs 4"));
    temple.hurt("ada", 6);
    CHECK(temple.self().health == 98);
    CHECK_FALSE(temple.has("ward"));
}

TEST_CASE("stun, root and silence each stop what they should, and a held key steers again afterwards") {
    Temple temple;
    temple.game.teleport(*temple.ada, 6.5, 4.5);
    temple.type(".effect ada hush");
    CHECK_THAT(temple.refusal("cast mend"), mentions("silenced"));
    temple.type(".effect ada root");
    CHECK(temple.game.code(*temple.ada, R"({"op": "enter"})") == "forbidden");
    temple.type(".effect ada stun");
    CHECK_THAT(temple.refusal("get"), mentions("stunned"));
    temple.game.ok(*temple.ada, R"({"op": "steer", "dx": 1, "dy": 0})");
    temple.game->run(Ticks{10});
    CHECK(temple.self().place.position == point(6.5, 4.5));
    temple.game->run(1s);
    CHECK(temple.self().velocity.x == 200);
}

TEST_CASE("an ability that stuns its own caster ends its cast") {
    Temple temple;
    temple.hurt("ada", 30);
    temple.type("cast frenzy");
    temple.game->run(Ticks{10});
    CHECK(temple.has("stun"));
    CHECK(temple.self().health == 70);
}

TEST_CASE("a character's effects and resources stand still while it is away, and outlast a crash") {
    Temple temple;
    temple.type("cast mend");
    temple.type(".effect ada ward");
    temple.type(".effect ada curse");
    temple.game->run(2s);
    temple.game->disconnect(*temple.ada);
    temple.game->run(1min);
    temple.ada = &temple.game.join("ada");
    CHECK_THAT(temple.type("effects"), mentions("ward (8 s"));
    CHECK(temple.mana() == 34);

    temple.game->run(Ticks{135});
    temple.game.restart(Headless::Stop::crash);
    temple.ada = &temple.game.join("ada");
    CHECK(temple.has("ward"));
    temple.game->run(Ticks{8 * 30});
    CHECK_FALSE(temple.has("ward"));
    CHECK(temple.stat("wisdom") == -5);
}

TEST_CASE("an effect that staff have been told is given outlasts a crash in the same moment") {
    Temple temple;
    temple.type(".effect ada curse");
    temple.game.restart(Headless::Stop::crash);
    temple.ada = &temple.game.join("ada");
    CHECK(temple.has("curse"));
}

TEST_CASE("a death ends effects and starts resources afresh") {
    Temple temple;
    temple.type("cast mend");
    temple.type(".effect ada poison");
    temple.type(".effect ada curse");
    temple.type(".kill ada");
    CHECK_FALSE(temple.has("poison"));
    CHECK(temple.has("curse"));
    CHECK(temple.mana() == 50);
}

TEST_CASE("an effect follows a reload: changed, renamed, removed and put back") {
    Temple temple;
    temple.type(".effect ada curse");
    const auto reload = [&](std::string_view from, std::string_view to) {
        temple.game.reload({{"effects/a.toml", replaced(std::string{temple_effects}, from, to)}});
    };
    reload("wisdom = -15", "wisdom = -1, max_health = -60");
    CHECK(temple.stat("wisdom") == 9);
    CHECK(temple.self().max_health == 40);
    reload(R"("curse")", R"("other")");
    CHECK(temple.stat("wisdom") == 10);
    reload(R"("curse")", R"("hex", renamed_from = "curse")");
    CHECK(temple.has("hex"));
    CHECK(temple.stat("wisdom") == -5);
    CHECK(temple.self().health == 100);
}

TEST_CASE("an effect that is under way keeps within what a reload allows it") {
    Temple temple;
    for (const std::string_view effect : {"poison", "poison", "ward", "curse"}) {
        temple.type(fmt::format(".effect ada {}", effect));
    }
    std::string effects = replaced(std::string{temple_effects}, "max_stacks = 2", "max_stacks = 1");
    effects = replaced(replaced(effects, "absorb = 10", "absorb = 3"), "survives_death = true", "duration = 5");
    temple.game.reload({{"effects/a.toml", effects}});
    CHECK_THAT(temple.type("effects"), !mentions("x2") && mentions("absorbs 3"));
    temple.game->run(Ticks{6});
    CHECK_FALSE(temple.has("curse"));
}

namespace {

/// An ability that gives an effect, whose hooks count in a store.
SourceFiles counted_effect() {
    return {{"effects/z.toml", R"(effect = [{ id = "z", duration = 150, every = 30, heal = 1, script_id = "z" }])"},
            {"abilities/a.toml", replaced(std::string{temple_abilities}, "heal = 10", R"(effect = "z")")},
            {"scripts/z.lua", R"(local function count(key) return function() world.store("z"):add(key, 1) end end
                return { on_effect_start = count "start", on_effect_tick = count "tick", on_effect_end = count "end" })"}};
}

std::string count_of(Temple& temple, std::string key) {
    const std::string* count = stored_value(temple.game.world(), {ContentId{"z"}, std::move(key)});
    return count != nullptr ? *count : "0";
}

} // namespace

TEST_CASE("whenever a crash comes, an effect's hooks have run just once for what was paid") {
    Temple temple{counted_effect()};
    temple.type("cast mend");
    temple.game->run(Ticks{GENERATE(range(35, 200, 13))});
    temple.game.restart(Headless::Stop::crash);
    temple.ada = &temple.game.join("ada");
    CHECK(temple.mana() < 45);
    temple.game->run(6s);
    CHECK(count_of(temple, "start") == "1");
    CHECK(count_of(temple, "tick") == "5");
    CHECK(count_of(temple, "end") == "1");
}

TEST_CASE("an effect whose time runs out while its definition is gone ends when that comes back") {
    Temple temple{counted_effect()};
    temple.type("cast mend");
    temple.game.reload({{"effects/z.toml", ""}, {"abilities/a.toml", std::string{temple_abilities}}});
    temple.game->run(6s);
    CHECK(count_of(temple, "end") == "0");
    temple.game.reload(counted_effect());
    temple.game->run(Ticks{2});
    CHECK(count_of(temple, "end") == "1");
    CHECK_FALSE(temple.has("z"));
}

TEST_CASE("a root refuses a typed walk, and ends one that is under way") {
    Temple temple;
    temple.game->send(*temple.ada, R"({"op": "command", "text": "walk 45 25"})");
    temple.game->run(Ticks{10});
    CHECK(temple.self().velocity.x > 0);
    REQUIRE_THAT(describe(temple.game->console(".effect ada root")), mentions("Gave"));
    temple.game->run(Ticks{2});
    const Place held = temple.self().place;
    CHECK_THAT(temple.refusal("north"), mentions("cannot move"));
    temple.game->run(3s);
    CHECK(temple.self().place == held);
}

TEST_CASE("a script can ask what hinders an actor") {
    Temple temple{{{"scripts/rules/ask.lua", "return { commands = { ask = { help = '-', run = function(me) return "
                                             "('%s %s %s'):format(me.stunned, me.rooted, me.silenced) end } } }"}}};
    CHECK(temple.type("ask") == "false false false");
    temple.type(".effect ada hush");
    CHECK(temple.type("ask") == "false false true");
    temple.type(".effect ada stun");
    CHECK(temple.type("ask") == "true true true");
}

TEST_CASE("a kill by poison earns its giver the experience, shared with a party") {
    Temple temple;
    Client& bo = temple.game.join("bo");
    temple.type("invite bo");
    temple.game.command(bo, "join");
    temple.game.spawn(*temple.ada, "dummy");
    temple.hurt("ada", 10);
    temple.type("cast leech dummy");
    temple.game->run(4s);
    CHECK(temple.self().health == 97);
    CHECK(temple.self().progress->experience == 51);
    CHECK(temple.game.character(bo).progress->experience == 50);
}

TEST_CASE("an ability for allies costs mana, and reaches only allies") {
    Temple temple;
    Client& bo = temple.game.join("bo");
    const EntityId dummy = temple.game.spawn(*temple.ada, "dummy");
    temple.hurt("bo", 50);
    CHECK_THAT(temple.refusal("cast mend dummy"), mentions("no ally"));
    CHECK(temple.mana() == 50);
    temple.type("cast mend bo");
    temple.type("cast mend bo");
    CHECK(temple.game.character(bo).health == 80);
    CHECK_THAT(temple.refusal("cast mend bo"), mentions("mend needs 20 Mana, and you have 10"));
    temple.game->run(5s);
    CHECK(temple.mana() == 20);

    temple.type("cast bless_all");
    CHECK(temple.has("ward"));
    CHECK(has_effect(temple.game.character(bo), ContentId{"ward"}));
    CHECK(temple.actor(dummy).condition->empty());

    for (Client* player : {temple.ada, &bo}) {
        temple.game.command(*player, ".tp 2.5 2.5 cellar");
    }
    CHECK_THAT(temple.refusal("cast mend bo"), mentions("no ally"));
}

TEST_CASE("an enemy heals itself when it is hurt, as long as it can pay") {
    Temple temple;
    const EntityId shaman = temple.game.spawn(*temple.ada, "shaman");
    temple.type("attack shaman");
    int heals = 0;
    temple.game->after_tick = [&] {
        heals += static_cast<int>(std::ranges::count_if(temple.game.world().events, [](const Event& event) {
            return std::holds_alternative<event::Healed>(event);
        }));
    };
    temple.game->run(8s);
    CHECK(heals == 1);
    CHECK(temple.actor(shaman).health > 100 - 9 * 4);
}

TEST_CASE("knock-back stops short of walls, from wherever it comes") {
    Temple temple{{{"scripts/rules/push.lua", "return { commands = { push = { help = '-', run = function(me) "
                                              "me:knock_back({ x = me.x + math.random() - 0.5, y = me.y + "
                                              "math.random() - 0.5 }, 12 * math.random()) end } } }"}}};
    temple.game.teleport(*temple.ada, 6.5, 7.5);
    const EntityId dummy = temple.game.spawn(*temple.ada, "dummy");
    temple.game.teleport(*temple.ada, 5.5, 7.5);
    temple.type("cast shove dummy");
    CHECK(temple.actor(dummy).place.position == point(7.5, 7.5));

    temple.game.teleport(*temple.ada, 3.5, 11.5);
    std::set<Length> reached;
    for (int i = 0; i < 150; ++i) {
        temple.type("push");
        REQUIRE(Rect{2, 11, 4, 12}.contains(temple.self().place.cell().x, temple.self().place.cell().y));
        reached.insert(temple.self().place.position.x);
    }
    CHECK(reached.size() > 20);
}

TEST_CASE("an immune mobile takes neither the effect nor the push") {
    Temple temple;
    const EntityId golem = temple.game.spawn(*temple.ada, "golem");
    for (const std::string_view effect : {"poison", "stun"}) {
        CHECK_THAT(temple.refusal(fmt::format(".effect #{} {}", std::to_underlying(golem), effect)),
                   mentions("does not take effect"));
    }
    temple.type("cast shove golem");
    CHECK(within(temple.actor(golem).place.position, temple.self().place.position, metre));
}

TEST_CASE("a potion is drunk for its effect, and kept if it would do nothing") {
    Temple temple;
    temple.type(".give potion 2");
    CHECK_THAT(temple.refusal("drink potion"), mentions("would do nothing"));
    temple.hurt("ada", 30);
    temple.type(".effect ada poison");
    temple.type("drink potion");
    CHECK(temple.self().health == 90);
    CHECK_FALSE(temple.has("poison"));
    CHECK(temple.ada->carries("potion") == 1);
    CHECK_THAT(temple.type(fmt::format(".trace {}", std::to_underlying(temple.self().pack.front().id))),
               mentions("used up"));
}

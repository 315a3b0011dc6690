#include "sim/combat/arena.hpp"
#include "wildkeep/sim/script_api.hpp"
#include "wildkeep/world/known_abilities.hpp"
#include "wildkeep/world/snapshot.hpp"

namespace wildkeep::test {
namespace {

constexpr std::string_view jab = "[[ability]]\nid = 'test'\nrange = 10\ndamage = 1\npoise_damage = 10\ncooldown = 2\n";

constexpr std::string_view duel_abilities = R"(
[[ability]]
id = "slam"
range = 4
damage = 25
cooldown = 300
timeline = [{ tick = 40, area = { shape = "sphere", radius = 4 } }, { tick = 40, projectile = { lifetime = 1 } }]

[[ability]]
id = "spit"
range = 9
damage = "1d3"
cooldown = 30
timeline = [{ tick = 5, projectile = { behavior = "homing" } }]

[[ability]]
id = "last_gasp"
range = 9
damage = 7
below_health = 50
)";

constexpr std::string_view duel_mobiles = R"(
mobile = [
  { id = "wolf", script_id = "monster", hits = 1000, damage = 1, speed = 3 },
  { id = "deer", hits = 1000, damage = 1 },
  { id = "brute", base_id = "wolf", abilities = ["slam"], poise = 15 },
  { id = "toad", base_id = "wolf", abilities = ["last_gasp", "spit"], tags = ["Enemy.Role.Ranged"], notice_range = 15 },
  { id = "totem", base_id = "toad", role = "sentry", hits = 4 },
  { id = "baker", friendly = true },
  { id = "porter", hire_cost = 0, hits = 100 },
  { id = "tortoise", armour = 150, hits = 100 },
]
)";

SourceFiles duel_files(std::string_view of_players = jab) {
    return arena_files(fmt::format("{}{}", of_players, duel_abilities), duel_mobiles);
}

double metres_between(const Actor& one, const Actor& other) {
    return std::sqrt(distance_squared(one.place.position, other.place.position)) / metre;
}

TEST_CASE("a cast is refused with the reason") {
    Arena arena{
        arena_files("[[ability]]\nid = 'test'\nrange = 5\ncooldown = 60\ntimeline = [{ tick = 9, strike = true }]\n"
                    "[[ability]]\nid = 'secret'")};
    const EntityId caster = arena.join(50, 50);
    const EntityId target = arena.join(55.1, 50);
    CHECK(arena.act(caster, action::Cast{"secret", target}) == "not_found");
    CHECK(arena.cast(caster, EntityId{9999}) == "not_found");
    CHECK(arena.cast(caster, target) == "too_far");
    CHECK(arena.cast(caster, caster) == "forbidden");
    CHECK(arena.cast(caster, at(51, 50)) == "bad_request");
    arena.put(target, 51, 50);
    CHECK(arena.cast(caster, target).empty());
    CHECK(abilities_of(arena.world, arena.actor(caster)).at(1).ready_at == arena.world.now() + Ticks{60});
    CHECK(arena.act(caster, action::Cast{"attack", target}) == "rate_limited");
    arena.run(57);
    CHECK(arena.cast(caster, target) == "rate_limited");
    CHECK(arena.cast(caster, target).empty());
    arena.put(target, 56, 50); // Out of reach before it lands.
    arena.run(20);
    CHECK(arena.hits_on(target) == Damage{4});
}

TEST_CASE("a point at the far end of the world is taken as a direction") {
    Arena arena{arena_files(one_step("area = { shape = 'sphere', radius = 1, origin = 'target' }"))};
    arena.cast(arena.join(100, 100), at(-max_coordinate, 100));
    CHECK(arena.all<event::AreaPlaced>().at(0).origin.flat() == at(70, 100));
}

TEST_CASE("content can replace the plain attack") {
    Arena arena{arena_files(one_step("strike = true") +
                            "[[ability]]\nid = 'attack'\nrange = 12\ncooldown = 20\n"
                            "timeline = [{ tick = 19, projectile = { initial_speed = 300 } }]")};
    const EntityId archer = arena.join(50, 50);
    const EntityId target = arena.join(60, 50);
    CHECK(arena.act(archer, action::Attack{target}).empty());
    arena.run(65);
    CHECK(arena.hits_on(target) == Damage{4, 4, 4});
    CHECK(arena.cast(archer, target).empty()); // Its wind-up gives way.
    CHECK(arena.hits_on(target).back() == 10);
}

TEST_CASE("armour of 150 lets two fifths through, and at least 1") {
    Arena arena{duel_files(one_step("strike = true }, { strike = true, damage = 1"))};
    const EntityId tortoise = arena.spawn("tortoise", 52, 50);
    arena.cast(arena.join(50, 50), tortoise);
    CHECK(arena.hits_on(tortoise) == Damage{4, 1});
}

TEST_CASE("losing its poise staggers an enemy out of its wind-up, but not twice in a row") {
    Arena arena{duel_files()};
    const EntityId player = arena.join(50, 50);
    const EntityId brute = arena.spawn("brute", 53, 50);
    arena.run(21);
    REQUIRE(arena.all<event::AreaPlaced>().size() == 1);
    arena.cast(player, brute);
    CHECK(arena.all<event::Staggered>().empty());
    const bool follows_up = GENERATE(true, false);
    for (int i = 0; i < 20; ++i) {
        arena.run(2);
        follows_up ? void(arena.cast(player, brute)) : arena.run(1);
    }
    CHECK(arena.all<event::Staggered>().size() == (follows_up ? 1 : 0));
    CHECK(arena.all<event::CastInterrupted>().size() == (follows_up ? 1 : 0));
    CHECK(std::ranges::count(arena.hits_on(player), 25) == (follows_up ? 0 : 1));
    CHECK(arena.all<event::ProjectileFlew>().size() == (follows_up ? 0 : 1));
}

TEST_CASE("a player's blast spares the friendly, their own workers and their party, and all players off a pvp map") {
    Arena arena{duel_files(one_step("area = { shape = 'sphere', radius = 9 }"))};
    const EntityId caster = arena.join(50, 50);
    const EntityId comrade = arena.join(51, 50);
    const EntityId rival = arena.join(52, 50);
    const EntityId baker = arena.spawn("baker", 50, 51);
    const EntityId deer = arena.spawn("deer", 50, 49);
    const EntityId own = arena.spawn("porter", 49, 50);
    const EntityId theirs = arena.spawn("porter", 53, 50);
    const EntityId for_hire = arena.spawn("porter", 50, 52);
    CHECK(arena.act(caster, action::Hire{own}).empty());
    CHECK(arena.act(rival, action::Hire{theirs}).empty());
    using Verb = action::Party::Verb;
    CHECK(arena.act(caster, action::Party{Verb::invite, comrade}).empty());
    CHECK(arena.act(comrade, action::Party{Verb::join}).empty());
    arena.cast(caster, at(60, 50));
    for (const EntityId spared : {comrade, baker, own}) {
        CHECK(arena.hits_on(spared).empty());
        CHECK(arena.act(caster, action::Attack{spared}) == "forbidden");
    }
    CHECK(arena.hits_on(for_hire).empty());
    for (const EntityId hurt : {rival, deer, theirs}) {
        CHECK(arena.hits_on(hurt) == Damage{10});
    }
    const EntityId townsman = arena.join(5, 5, 0, "town");
    arena.cast(arena.join(6, 5, 0, "town"), at(5, 5));
    CHECK(arena.hits_on(townsman).empty());
}

TEST_CASE("an enemy's blast spares other NPCs, but for one that it is aimed at") {
    Arena arena{duel_files(one_step("area = { shape = 'sphere', radius = 9 }"))};
    const EntityId player = arena.join(50, 50);
    const EntityId caster = arena.spawn("deer", 52, 50);
    const EntityId mark = arena.spawn("tortoise", 53, 50);
    const EntityId other = arena.spawn("deer", 54, 50);
    CHECK(script_api::cast(arena.world, caster, {"test", mark}).has_value());
    arena.run(1);
    CHECK(arena.hits_on(player) == Damage{10});
    CHECK(arena.hits_on(mark) == Damage{4});
    CHECK(arena.hits_on(other).empty());
}

TEST_CASE("a slain player returns to the start whole") {
    Arena arena{arena_files(one_step("damage = 500, projectile = {}, pattern = { generator = 'line', "
                                     "num_projectiles = 3, spacing = 0 }"))};
    const EntityId victim = arena.join(53, 50);
    const EntityId killer = arena.join(50, 50);
    arena.cast(killer, victim);
    arena.run(20);
    REQUIRE(arena.all<event::PlayerDied>().size() == 1);
    CHECK(arena.all<event::PlayerDied>()[0].killer == killer);
    CHECK(arena.actor(victim).place.position == at(190.5, 190.5));
    CHECK(arena.actor(victim).health == 100);
}

TEST_CASE("what is in flight outlasts a reload that removes its ability, and a wind-up does not") {
    const std::string both = "projectile = { burst = { shape = 'sphere', radius = 2 } } }, { tick = 20, strike = true";
    Arena arena{arena_files(one_step(both))};
    const EntityId target = arena.join(60, 50);
    const EntityId beside = arena.join(60, 51);
    arena.cast(arena.join(50, 50), target);
    SourceFiles without = arena_files("[[ability]]\nid = 'other'");
    without["world.toml"] = replaced(without["world.toml"], "\"test\"", "");
    arena.reload(without);
    arena.run(40);
    CHECK(arena.all<event::CastInterrupted>().size() == 1);
    CHECK(arena.hits_on(target) == Damage{10});
    CHECK(arena.hits_on(beside) == Damage{10});
}

TEST_CASE("while saving is paused, nothing is cast and what is under way comes to nothing") {
    Arena arena{arena_files(one_step("projectile = {} }, { tick = 9, area = { shape = 'sphere', radius = 20 }"))};
    const EntityId caster = arena.join(50, 50);
    const EntityId target = arena.join(55, 50);
    arena.cast(caster, target);
    arena.order(order::PauseSaving{true});
    CHECK(arena.cast(caster, target) == "unavailable");
    arena.order(order::PauseSaving{false});
    arena.run(40);
    CHECK(arena.all<event::Hit>().empty());
    CHECK(arena.all<event::ProjectileEnded>().size() == 1);
}

TEST_CASE("a monster notices a player whom it can see, and other NPCs do not") {
    Arena arena{duel_files()};
    const EntityId player = arena.join(9.5, 2.5);
    arena.spawn("deer", 8.5, 2.5);
    arena.spawn("wolf", 11.5, 2.5);
    arena.spawn("wolf", 0.5, 8.5);
    arena.run(40);
    CHECK(arena.world.activity.fights.empty());
    const EntityId wolf = arena.spawn("wolf", 3.5, 2.5);
    arena.run(80);
    CHECK(arena.all<event::Hit>().at(0).source == wolf);
    CHECK(arena.all<event::Hit>().at(0).target == player);
}

TEST_CASE("a monster chases round a wall, gives up at its leash and goes home") {
    Arena arena{duel_files()};
    const EntityId player = arena.join(9.5, 0.5);
    const EntityId wolf = arena.spawn("wolf", 8.5, 4.5);
    arena.run(11);
    arena.put(player, 11.5, 3.5);
    arena.run(150);
    CHECK(!arena.hits_on(player).empty());
    for (double x = 14; x < 60 && arena.world.activity.fights.contains(wolf); x += 3) {
        arena.put(player, x, 3.5);
        arena.run(30);
    }
    CHECK(!arena.world.activity.fights.contains(wolf));
    CHECK(metres_between(arena.actor(wolf), arena.actor(player)) < 10);
    arena.run(300);
    CHECK(arena.actor(wolf).place.cell().x <= 11);
}

TEST_CASE("an NPC that is shot from afar comes for the shooter") {
    Arena arena{duel_files(one_step("projectile = { initial_speed = 100 }"))};
    const EntityId player = arena.join(50, 50);
    arena.cast(player, arena.spawn("deer", 64, 50));
    arena.run(300);
    CHECK(!arena.hits_on(player).empty());
}

TEST_CASE("a ranged enemy comes only as near as it needs, and backs away") {
    Arena arena{duel_files()};
    const EntityId player = arena.join(50.5, 50.5);
    const EntityId toad = arena.spawn("toad", 64.5, 50.5);
    arena.run(150);
    CHECK(metres_between(arena.actor(toad), arena.actor(player)) > 7);
    CHECK(!arena.hits_on(player).empty());
    arena.put(player, to_metres(arena.actor(toad).place.position.x) - 1, 50.5);
    arena.run(90);
    CHECK(metres_between(arena.actor(toad), arena.actor(player)) > 3);
}

TEST_CASE("a sentry holds its ground, and keeps an ability for when it is hurt") {
    Arena arena{duel_files()};
    const EntityId player = arena.join(50.5, 50.5);
    const EntityId totem = arena.spawn("totem", 58.5, 50.5);
    arena.run(100);
    CHECK(!arena.hits_on(player).empty());
    arena.cast(player, totem);
    arena.run(40);
    CHECK(std::ranges::count(arena.hits_on(player), 7) == 0);
    arena.cast(player, totem);
    arena.run(50);
    CHECK(std::ranges::count(arena.hits_on(player), 7) > 0);
    arena.put(player, 46.5, 50.5);
    arena.run(100);
    CHECK(arena.actor(totem).place.position == at(58.5, 50.5));
    CHECK(arena.world.activity.fights.empty()); // It has waited long enough.
    CHECK(arena.actor(totem).health == arena.actor(totem).max_health);
}

TEST_CASE("the same fight gives the same state hash, and another does not") {
    const auto fight = [](double x) {
        Arena arena{duel_files()};
        const std::array players{arena.join(x, 50), arena.join(55, 52)};
        std::vector<EntityId> enemies;
        for (const char* mobile : {"brute", "toad", "toad", "totem", "wolf"}) {
            enemies.push_back(arena.spawn(mobile, 49.5 + 2 * static_cast<double>(enemies.size()), 56.5));
        }
        for (std::size_t turn = 0; turn < 30; ++turn) {
            arena.cast(players.at(turn % 2), enemies[turn % enemies.size()]);
            arena.run(12);
        }
        CHECK(arena.all<event::ProjectileEnded>().size() > 10);
        return state_hash(arena.world);
    };
    const std::uint64_t first = fight(50);
    CHECK(fight(50) == first);
    CHECK(fight(47) != first);
}

} // namespace
} // namespace wildkeep::test

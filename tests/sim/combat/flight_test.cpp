#include "sim/combat/arena.hpp"

#include <cmath>

namespace wildkeep::test {
namespace {

TEST_CASE("no projectile at any speed passes through a wall or a target") {
    Random random = Globals::seeded(11).random.combat;
    const auto between = [&](double low, double high) {
        return low + (high - low) * random.between(0, 10'000) / 10'000;
    };
    for (int round = 0; round < 25; ++round) {
        const double speed = round == 0 ? 300 : between(10, 300);
        const std::string shot =
            fmt::format("projectile = {{ initial_speed = {}, radius = {} }}", speed, between(0, 2));
        INFO(shot);
        Arena arena{arena_files(
            one_step(shot + fmt::format(", pattern = {{ generator = 'circle', num_projectiles = 64, radius = {} }}",
                                        round % 5 == 4 ? 0.6 : 0)))};
        // From inside a cell that is walled all round, and from its very middle through its corners.
        const EntityId outsider = arena.join(14.9, 11.5);
        const EntityId caster =
            round < 2 ? arena.join(16.5, 11.5) : arena.join(between(16.01, 16.99), between(11.01, 11.99));
        arena.cast(caster, round < 2 ? at(20, 11.5) : at(between(0, 30), between(0, 30)));
        arena.run(8);
        CHECK(arena.world.battle->projectiles.empty());
        CHECK(std::ranges::all_of(arena.all<event::ProjectileEnded>(), [](const auto& end) {
            return cell_of(end.position.flat(), 0) == CellPos{16, 11, 0};
        }));
        CHECK(arena.all<event::ProjectileEnded>().size() == arena.all<event::ProjectileFlew>().size());
        CHECK(arena.hits_on(outsider).empty());

        // In the open, the nearer of two in line takes it.
        arena.reload(arena_files(one_step(shot)));
        const double angle = between(0, 6.28);
        const double distance = between(3, 20);
        arena.put(caster, 96, 96);
        arena.put(outsider, 96 + (distance + 0.3) * std::cos(angle), 96 + (distance + 0.3) * std::sin(angle));
        const EntityId nearer = arena.join(96 + distance * std::cos(angle), 96 + distance * std::sin(angle));
        arena.cast(caster, outsider);
        arena.run(62);
        CHECK(arena.hits_on(nearer) == Damage{10});
        CHECK(arena.hits_on(outsider).empty());
    }
}

TEST_CASE("a shot that grazes a target hits it wherever the target stands, also just past its sector's edge") {
    Random random = Globals::seeded(12).random.combat;
    Arena arena{arena_files(one_step("projectile = { initial_speed = 15, radius = 0.1, lifetime = 12 }"))};
    const EntityId caster = arena.join(100, 100);
    const EntityId target = arena.join(104, 100);
    for (int round = 0; round < 300; ++round) {
        const double x = 95 + random.between(0, 1800) / 100.0;
        const double y = 95 + random.between(0, 1800) / 100.0;
        const double angle = random.between(0, 628) / 100.0;
        const double aside = round % 2 == 0 ? 0.48 : 0.52; // The two radii make 0.5.
        const double passes_x = x - aside * std::sin(angle);
        const double passes_y = y + aside * std::cos(angle);
        CAPTURE(x, y, angle, aside);
        arena.put(target, 104, 104);
        arena.put(target, x, y);
        arena.put(caster, passes_x - 3 * std::cos(angle), passes_y - 3 * std::sin(angle));
        arena.world.entities.find<Actor>(target)->health = 100;
        arena.cast(caster, at(passes_x, passes_y));
        arena.run(15);
        REQUIRE(std::ssize(arena.hits_on(target)) == round / 2 + 1);
    }
}

TEST_CASE("a shut door stops a projectile, and an open one does not") {
    Arena arena{arena_files(one_step("projectile = { initial_speed = 300 }"))};
    const EntityId caster = arena.join(9.5, 5.5);
    const EntityId target = arena.join(11.1, 5.5);
    CHECK(arena.cast(caster, target) == "unreachable");
    arena.cast(caster, at(20, 5.5));
    arena.run(2);
    CHECK(arena.hits_on(target).empty());
    CHECK(arena.act(caster, action::UseDoor{}).empty());
    arena.cast(caster, at(20, 5.5));
    arena.run(2);
    CHECK(arena.hits_on(target) == Damage{10});
}

TEST_CASE("a ceiling, a floor and a cliff stop projectiles") {
    Arena arena{
        arena_files(one_step("projectile = { initial_speed = 200, radius = 2 }, pattern = { pattern_entries = "
                             "[{ rotation_offset = { pitch = 60 } }, { rotation_offset = { pitch = -60 } }] }"))};
    const EntityId below = arena.join(4.5, 11.5);
    const EntityId above = arena.join(4.5, 11.5, 1);
    arena.cast(below, at(9, 11.5));
    arena.cast(above, at(9, 11.5));
    arena.run(3);
    CHECK(arena.all<event::Hit>().empty());
    std::multiset<long> heights;
    for (const auto& end : arena.all<event::ProjectileEnded>()) {
        heights.insert(std::lround(to_metres(end.position.z) * 10));
    }
    CHECK(heights == std::multiset<long>{0, 20, 20});

    arena.reload(arena_files(one_step("projectile = { initial_speed = 200 }")));
    arena.put(below, 14.5, 1.5);
    arena.cast(below, at(18.5, 1.5));
    arena.run(2);
    CHECK(cell_of(arena.all<event::ProjectileEnded>().back().position.flat(), 0).x == 18);
}

TEST_CASE("a projectile that falls past the edge of an upper floor comes down on the level below") {
    Arena arena{arena_files(one_step("projectile = { initial_speed = 6, gravity_scale = 1 }"))};
    const EntityId below = arena.join(11.8, 11.5);
    arena.cast(arena.join(7.5, 11.5, 1), at(14, 11.5));
    arena.run(30);
    CHECK(arena.hits_on(below) == Damage{10});
}

TEST_CASE("delayed homing hovers, then follows a target that has moved") {
    Arena arena{arena_files(one_step("projectile = { behavior = 'delayed_homing', hover_duration = 20 }"))};
    const EntityId target = arena.join(60, 50);
    arena.cast(arena.join(50, 50), target);
    arena.put(target, 58, 62);
    arena.run(19);
    const auto courses = arena.all<event::ProjectileFlew>();
    REQUIRE(courses.size() == 2);
    CHECK(courses[0].velocity == Vec3{});
    CHECK(courses[1].position == courses[0].position);
    CHECK(courses[1].velocity.x == 12 * metre);
    arena.run(60);
    CHECK(arena.hits_on(target) == Damage{10});
}

TEST_CASE("a pattern shares one target, or shares out those in range") {
    const bool shared = GENERATE(true, false);
    Arena arena{arena_files(one_step(fmt::format(
        "projectile = {{ behavior = 'homing', max_homing_angle_per_second = 720 }}, pattern = {{ generator = "
        "'line', num_projectiles = 2, share_homing_target = {} }}",
        shared)))};
    const EntityId target = arena.join(60, 50);
    const EntityId other = arena.join(42, 50);
    arena.cast(arena.join(50, 50), target);
    arena.run(60);
    CHECK(arena.hits_on(target).size() == (shared ? 2 : 1));
    CHECK(arena.hits_on(other).size() == (shared ? 0 : 1));
}

TEST_CASE("launches past a tick's cap wait for the next, and none is lost") {
    const std::string ring = "projectile = {}, pattern = { generator = 'circle', num_projectiles = 128 }";
    Arena arena{arena_files(one_step(fmt::format("{0} }}, {{ {0} }}, {{ {0} }}, {{ {0} }}, {{ {0}", ring)))};
    arena.cast(arena.join(100, 100), at(101, 100));
    CHECK(arena.world.battle->projectiles.size() == 512);
    arena.run(1);
    CHECK(arena.world.battle->projectiles.size() == 640);
}

TEST_CASE("a blast hits one in the open, but not one behind a wall, one a level below, or its caster") {
    const std::string area =
        GENERATE("shape = 'sphere', radius = 9", "shape = 'cylinder', radius = 9, height = 9",
                 "shape = 'cone', range = 9, angle = 360", "shape = 'arc', range = 9, angle = 360");
    Arena arena{arena_files(one_step("area = { " + area + " }"))};
    const EntityId open = arena.join(7.5, 2.5);
    arena.join(11.5, 2.5);
    arena.cast(arena.join(9.5, 2.5), at(12, 2.5));
    CHECK(arena.hits_on(open) == Damage{10});
    CHECK(arena.all<event::Hit>().size() == 1);

    const EntityId upstairs = arena.join(6.5, 12.5, 1);
    arena.join(4.5, 12.5);
    arena.cast(arena.join(4.5, 12.5, 1), at(12, 12.5));
    CHECK(arena.hits_on(upstairs) == Damage{10});
    CHECK(arena.all<event::Hit>().size() == 2);
}

TEST_CASE("neither an aim, an offset nor a burst carries an area through a wall") {
    const std::string step = GENERATE("area = { shape = 'sphere', radius = 4, origin = 'target' }",
                                      "area = { shape = 'sphere', radius = 4, local_offset = { x = 3 } }",
                                      "projectile = { burst = { shape = 'sphere', radius = 4 } }");
    Arena arena{arena_files(one_step(step))};
    const EntityId before = arena.join(9.5, 4.5);
    const EntityId behind = arena.join(11.5, 2.5);
    arena.cast(arena.join(7.5, 2.5), at(10.9, 2.5));
    arena.run(10);
    CHECK(arena.hits_on(before) == Damage{10});
    CHECK(arena.hits_on(behind).empty());
}

TEST_CASE("an area lands where its warning was, and while it lasts hits each comer once") {
    Arena arena{arena_files(
        one_step("tick = 10, area = { shape = 'cylinder', radius = 2, origin = 'target', effect_duration = 20 }"))};
    const EntityId dodger = arena.join(60, 50);
    const EntityId stayer = arena.join(61, 50);
    const EntityId late = arena.join(70, 50);
    arena.cast(arena.join(50, 50), dodger);
    const auto warning = arena.all<event::AreaPlaced>().at(0);
    CHECK(warning.origin.flat() == at(60, 50));
    CHECK(tick_number(warning.lands_at) == arena.now() + 10);
    arena.put(dodger, 60, 53);
    arena.run(8);
    CHECK(arena.all<event::Hit>().empty());
    arena.run(1);
    CHECK(arena.hits_on(stayer) == Damage{10});
    arena.run(19);
    arena.put(late, 60, 50);
    arena.put(dodger, 60, 50);
    arena.run(5);
    CHECK(arena.hits_on(stayer) == Damage{10});
    CHECK(arena.hits_on(late) == Damage{10});
    CHECK(arena.hits_on(dodger).empty());
}

} // namespace
} // namespace wildkeep::test

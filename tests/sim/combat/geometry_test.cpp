#include "sim/combat/arena.hpp"
#include "wildkeep/core/trigonometry.hpp"

#include <cmath>
#include <numbers>

namespace wildkeep::test {
namespace {

bool is_about(Length length, double metres, double margin = 0.002) {
    return std::abs(to_metres(length) - metres) <= margin;
}

bool covers_point(const AreaShape& figure, double degrees, double x, double y, double z = 0) {
    return covers(figure, from_degrees(degrees), {from_metres(x), from_metres(y), from_metres(z)});
}

TEST_CASE("our sines, cosines and facings agree with the C library's") {
    double worst = 0;
    std::int32_t worst_facing = 0;
    for (std::int32_t yaw = -yaw_per_turn; yaw < 2 * yaw_per_turn; yaw += 7) {
        const double radians = 2 * std::numbers::pi * yaw / yaw_per_turn;
        worst = std::max({worst, std::abs(static_cast<double>(sine(Yaw{yaw})) / trig_unit - std::sin(radians)),
                          std::abs(static_cast<double>(cosine(Yaw{yaw})) / trig_unit - std::cos(radians))});
        const Yaw found = exact_yaw_of(at(1000 * std::cos(radians), 1000 * std::sin(radians)));
        const std::int32_t error = std::to_underlying(turned(found, Yaw{-yaw}));
        worst_facing = std::max(worst_facing, std::min(error, yaw_per_turn - error));
    }
    CHECK(worst < 1e-6);
    CHECK(worst_facing == 0);
    CHECK(heading(from_degrees(270), metre) == Vec{0, -metre});
}

TEST_CASE("a circle of six starts at the corners of a hexagon, and flies outwards") {
    const std::string ring = "generator = 'circle', num_projectiles = 6, radius = 2, height = 0.5";
    // Facing south, the first is due south; 2 sin 60 is 1.732.
    std::vector<std::pair<double, double>> corners{{0, 2}, {-1.732, 1}, {-1.732, -1}, {0, -2}, {1.732, -1}, {1.732, 1}};
    const bool in_world_space = GENERATE(false, true);
    if (in_world_space) {
        corners = {{2, 0}, {1, 1.732}, {-1, 1.732}, {-2, 0}, {-1, -1.732}, {1, -1.732}};
    }
    Arena arena{arena_files(one_step(fmt::format(
        "projectile = {{ initial_speed = 10 }}, pattern = {{ {}, relative_to_caster = {} }}", ring, !in_world_space)))};
    CHECK(arena.cast(arena.join(50, 50), at(50, 60)).empty());
    const auto shots = arena.all<event::ProjectileFlew>();
    REQUIRE(shots.size() == 6);
    for (std::size_t i = 0; i < 6; ++i) {
        const auto [x, y] = corners[i];
        CHECK(is_about(shots[i].position.x, 50 + x));
        CHECK(is_about(shots[i].position.y, 50 + y));
        CHECK(is_about(shots[i].position.z, 1.7));
        CHECK(is_about(shots[i].velocity.x, 5 * x));
        CHECK(is_about(shots[i].velocity.y, 5 * y));
    }
}

TEST_CASE("a line is centred on the caster, and a stagger launches it one by one") {
    Arena arena{arena_files(one_step("tick = 5, projectile = {}, pattern = { generator = 'line', num_projectiles = 4, "
                                     "spacing = 1, stagger_delay = 3 }"))};
    arena.cast(arena.join(50, 50), at(60, 50));
    const std::int64_t began = arena.now();
    arena.run(15);
    const auto shots = arena.all<event::ProjectileFlew>();
    REQUIRE(shots.size() == 4);
    for (int i = 0; i < 4; ++i) {
        CHECK(shots[i].position.flat() == at(50, 48.5 + i));
        CHECK(shots[i].tick - began == 5 + 3 * i);
    }
}

TEST_CASE("a fan of three over a right angle goes 45 degrees to either side") {
    Arena arena{arena_files(one_step("projectile = { initial_speed = 10 }, pattern = { generator = 'cone', "
                                     "num_projectiles = 3, cone_angle = 90 }"))};
    arena.cast(arena.join(50, 50), at(60, 50));
    const auto shots = arena.all<event::ProjectileFlew>();
    REQUIRE(shots.size() == 3);
    CHECK(is_about(shots[0].velocity.y, -7.071));
    CHECK(shots[1].velocity == Vec3{10 * metre, 0, 0});
    CHECK(is_about(shots[2].velocity.x, 7.071));
    CHECK(is_about(shots[2].velocity.y, 7.071));
}

TEST_CASE("a listed entry has its own place, direction and delay") {
    Arena arena{arena_files(
        one_step("projectile = { initial_speed = 10 }, pattern = { pattern_entries = [{ spawn_delay = 4, "
                 "position_offset = { x = 1, y = 2, z = 3 }, rotation_offset = { yaw = 90, pitch = 30 } }] }"))};
    arena.cast(arena.join(50, 50), at(50, 40));
    arena.run(4);
    const auto shot = arena.all<event::ProjectileFlew>().at(0);
    CHECK(shot.tick == arena.now());
    CHECK(shot.position.flat() == at(52, 49)); // Facing north, right is east.
    CHECK(is_about(shot.position.z, 4.2));
    CHECK(is_about(shot.velocity.x, 8.660));
    CHECK(is_about(shot.velocity.z, 5));
}

TEST_CASE("an arc lands where it was aimed, when and where its warning said") {
    Arena arena{arena_files(
        one_step("projectile = { behavior = 'arc', initial_speed = 10, burst = { shape = 'sphere', radius = 1 } }"))};
    const EntityId under = arena.join(50.6, 50.8);
    const EntityId target = arena.join(62, 66.9);
    arena.cast(arena.join(50, 50), at(62, 66));
    const std::int64_t began = arena.now();
    // 20 m at 10 m/s takes 2 s. To fall 1.2 m in that time it starts up at 9.81 - 0.6 m/s, and peaks at 5.523 m.
    CHECK(is_about(arena.all<event::ProjectileFlew>().at(0).velocity.z, 9.21));
    arena.run(28);
    CHECK(is_about(static_cast<Length>(arena.world.battle->projectiles.at(0).position.z / fine_per_length), 5.523));
    arena.run(40);
    const auto end = arena.all<event::ProjectileEnded>().at(0);
    CHECK(end.tick - began == 60);
    CHECK(is_about(end.position.x, 62, 0.005));
    CHECK(is_about(end.position.y, 66, 0.005));
    const auto warning = arena.all<event::AreaPlaced>().at(0);
    CHECK(warning.tick == began);
    CHECK(tick_number(warning.lands_at) == end.tick);
    CHECK(warning.origin == end.position);
    CHECK(arena.all<event::ProjectileFlew>().size() == 1);
    CHECK(arena.hits_on(target) == Damage{10});
    CHECK(arena.hits_on(under).empty());
}

TEST_CASE("a homing projectile turns as fast as its tighter limit allows") {
    // 90 degrees a second is 3 a tick. At 6 m/s, 3 m/s² sideways is half a radian a second, or 0.955 degrees a tick.
    const auto [limit, degrees] = GENERATE(std::pair{"100", 3.0}, std::pair{"3", 0.955});
    Arena arena{arena_files(one_step(
        fmt::format("projectile = {{ behavior = 'homing', initial_speed = 6, max_homing_angle_per_second = 90, "
                    "homing_acceleration_magnitude = {} }}, "
                    "pattern = {{ pattern_entries = [{{ rotation_offset = {{ yaw = 120 }} }}] }}",
                    limit)))};
    const EntityId target = arena.join(75, 50);
    arena.cast(arena.join(50, 50), target);
    for (int tick = 1; tick <= 30; ++tick) {
        arena.run(1);
        const FineVec velocity = arena.world.battle->projectiles.at(0).velocity;
        // Each angle is rounded to a ten-thousandth of a radian, so by 0.003 degrees at most.
        const double bearing = std::atan2(velocity.y, velocity.x) * 180 / std::numbers::pi;
        CHECK(std::abs(bearing - (120 - degrees * tick)) < 0.003 * (tick + 1));
        CHECK(std::abs(std::hypot(velocity.x, velocity.y) * 30 / 1024 / 1500 - 6) < 0.001);
    }
    const auto courses = arena.all<event::ProjectileFlew>();
    CHECK(courses.size() > 1);
    for (std::size_t i = 1; i < courses.size(); ++i) {
        CHECK(courses[i].tick - courses[i - 1].tick >= 6);
    }
}

TEST_CASE("a projectile gains speed up to its cap, and gravity brings a straight one down") {
    Arena arena{arena_files(one_step("projectile = { initial_speed = 3, acceleration = 6, max_speed = 12 }"))};
    const EntityId caster = arena.join(50, 50);
    arena.cast(caster, at(60, 50));
    const auto speed = [&] { return arena.world.battle->projectiles.at(0).velocity.x * 30 / fine_per_length; };
    arena.run(30);
    CHECK(is_about(static_cast<Length>(speed()), 9));
    arena.run(30);
    CHECK(is_about(static_cast<Length>(speed()), 12));

    // Falling 1.2 m at half of 9.81 m/s² takes 0.6995 s.
    arena.reload(arena_files(one_step("projectile = { initial_speed = 10, gravity_scale = 0.5 }")));
    arena.cast(caster, at(50, 60));
    arena.run(25);
    CHECK(is_about(arena.all<event::ProjectileEnded>().at(0).position.y, 56.995, 0.01));
}

TEST_CASE("each shape ends at its edge") {
    using Shape = AreaShape::Shape;
    // Facing south, so ahead is y. At 4 m ahead, 30 degrees is 2.309 m aside.
    AreaShape cone{Shape::cone, 5 * metre, from_degrees(60), 0, 2 * metre};
    CHECK(covers_point(cone, 90, 0, 5));
    CHECK(!covers_point(cone, 90, 0, 5.001));
    CHECK(covers_point(cone, 90, -2.30, 4));
    CHECK(!covers_point(cone, 90, -2.32, 4));
    CHECK(!covers_point(cone, 90, 2.32, 4));
    CHECK(!covers_point(cone, 90, 0, -0.1));
    cone.thickness = metre / 2; // That adds 0.5 / cos 30, or 0.577 m.
    CHECK(covers_point(cone, 90, 2.88, 4));
    CHECK(!covers_point(cone, 90, 2.90, 4));
    CHECK(!covers_point(cone, 90, 0, -0.51));
    cone.angle = Yaw{};
    CHECK(covers_point(cone, 90, 0.5, 4));
    CHECK(!covers_point(cone, 90, 0.51, 4));

    const AreaShape arc{Shape::arc, 5 * metre, from_degrees(270), 2 * metre, 2 * metre};
    CHECK(covers_point(arc, 0, 3, 4));
    CHECK(!covers_point(arc, 0, 3, 4.001));
    CHECK(covers_point(arc, 0, 3, 0));
    CHECK(!covers_point(arc, 0, 2.999, 0));
    CHECK(covers_point(arc, 0, -2.99, -3));
    CHECK(!covers_point(arc, 0, -3.01, -3));

    const AreaShape sphere{Shape::sphere, 7 * metre};
    CHECK(covers_point(sphere, 0, 2, 3, 6));
    CHECK(!covers_point(sphere, 0, 2, 3, 6.001));
    CHECK(covers_point(sphere, 0, 2, 3, -7.8)); // The head is 1.8 m above the feet.
    CHECK(!covers_point(sphere, 0, 2, 3, -7.801));

    const AreaShape cylinder{.shape = Shape::cylinder, .range = 13 * metre, .height = 3 * metre};
    CHECK(covers_point(cylinder, 0, -5, 12, 3));
    CHECK(!covers_point(cylinder, 0, -5, 12.001, 3));
    CHECK(!covers_point(cylinder, 0, -5, 12, 3.001));
    CHECK(!covers_point(cylinder, 0, 0, 0, -1.801));
}

} // namespace
} // namespace wildkeep::test

#include "sim/combat/projectiles.hpp"

#include "sim/combat/areas.hpp"
#include "sim/combat/damage.hpp"
#include "sim/combat/sweep.hpp"
#include "wildkeep/core/prefetch.hpp"
#include "wildkeep/core/trigonometry.hpp"

#include <cmath>
#include <cstdlib>

namespace wildkeep::sim {

namespace {

/// To a projectile, an actor is an upright cylinder of this radius.
constexpr Length target_radius = metre * 4 / 10;
/// No actor moves further than this in a tick.
constexpr Length longest_actor_step = metre * 3 / 4;
/// A tenth of a metre a second. One that slows keeps this much, and with it its direction.
constexpr double least_shot_speed = metre * fine_per_length / (10.0 * ticks_per_second);

constexpr Ticks least_time_between_courses{6};
constexpr Length tolerated_drift = metre / 4;
/// Clients hear of all within 32 m, so those whom it is about to reach have always been told.
constexpr Length longest_untold_flight = 24 * metre;

bool is_lob(const Projectile& shot) {
    return shot.flight.behavior == Ballistics::Behavior::arc;
}

Length gravity_for_clients(const Projectile& shot, Tick now) {
    const std::int64_t gravity = now < shot.flies_at ? 0 : shot.flight.gravity;
    return static_cast<Length>(gravity * ticks_per_second * ticks_per_second / fine_per_length);
}

void tell_course(World& world, Projectile& shot, bool launched) {
    shot.told_at = world.now();
    shot.told_position = to_whole(shot.position);
    shot.told_velocity = world.now() < shot.flies_at ? Vec3{} : to_whole(fine_scaled(shot.velocity, ticks_per_second));
    world.events.emplace_back(event::ProjectileFlew{.sector = sector_of(shot.space, shot.told_position.flat()),
                                                    .projectile = shot.id,
                                                    .look = shot.look,
                                                    .tick = world.now(),
                                                    .ends_at = std::max(shot.ends_at, world.now()),
                                                    .position = shot.told_position,
                                                    .velocity = shot.told_velocity,
                                                    .gravity = gravity_for_clients(shot, world.now()),
                                                    .radius = shot.flight.radius,
                                                    .level = shot.room.level,
                                                    .by_player = shot.blow.from.side == Allegiance::Side::players,
                                                    .launched = launched});
}

void tell_end(World& world, const Projectile& shot, Vec3 at) {
    world.events.emplace_back(event::ProjectileEnded{sector_of(shot.space, shot.told_position.flat()), shot.id, at});
}

bool misleads_clients(const Projectile& shot, Tick now) {
    const Vec3 at = to_whole(shot.position);
    if (!within(shot.told_position.flat(), at.flat(), longest_untold_flight)) {
        return true;
    }
    const std::int64_t ticks = (now - shot.told_at).count();
    if (ticks < least_time_between_courses.count()) {
        return false;
    }
    const auto drift = [&](Length told, Length speed, std::int64_t actual) {
        return std::abs(told + speed * ticks / ticks_per_second - actual);
    };
    const std::int64_t fallen = shot.flight.gravity * ticks * ticks / (2 * fine_per_length);
    return std::max({drift(shot.told_position.x, shot.told_velocity.x, at.x),
                     drift(shot.told_position.y, shot.told_velocity.y, at.y),
                     drift(shot.told_position.z, shot.told_velocity.z, at.z + fallen)}) > tolerated_drift;
}

/// Turns the velocity towards a point, as far as both limits allow, and leaves its size alone.
void home_in(Projectile& shot, FineVec goal) {
    const double speed = fine_length(shot.velocity);
    const double distance = fine_length(goal - shot.position);
    if (speed == 0 || distance == 0) {
        return;
    }
    const FineVec wanted = fine_scaled(goal - shot.position, speed / distance);
    double turn_sine = static_cast<double>(sine(shot.flight.max_turn)) / trig_unit;
    if (shot.flight.homing_acceleration > 0) {
        turn_sine = std::min(turn_sine, shot.flight.homing_acceleration / speed);
    }
    const double turn_cosine = std::sqrt(1 - turn_sine * turn_sine);
    const double needed_cosine = fine_dot(wanted, shot.velocity) / (speed * speed);
    if (needed_cosine >= turn_cosine) {
        shot.velocity = wanted;
        return;
    }
    FineVec sideways = wanted - fine_scaled(shot.velocity, needed_cosine);
    if (needed_cosine < 0 && fine_length(sideways) < speed / 1000) {
        // The goal is straight behind, so any side will do.
        const bool is_upright = shot.velocity.x == 0 && shot.velocity.y == 0;
        sideways = is_upright ? FineVec{1, 0, 0} : FineVec{-shot.velocity.y, shot.velocity.x, 0};
    }
    if (sideways != FineVec{}) {
        shot.velocity =
            fine_scaled(shot.velocity, turn_cosine) + fine_scaled(sideways, speed * turn_sine / fine_length(sideways));
    }
}

void guide(const World& world, Projectile& shot) {
    const Ballistics& flight = shot.flight;
    if (!is_lob(shot) && (flight.acceleration != 0 || flight.gravity != 0)) {
        const double speed = std::max(fine_length(shot.velocity), 1.0);
        const double wanted =
            std::min<double>(std::max(speed + flight.acceleration, least_shot_speed), flight.max_speed);
        shot.velocity = fine_scaled(shot.velocity, wanted / speed);
    }
    const Body* quarry = shot.quarry != EntityId::none ? world.entities.find(shot.quarry) : nullptr;
    if (quarry != nullptr && quarry->place.space == shot.space) {
        home_in(shot, to_fine({quarry->place.position.x, quarry->place.position.y, quarry->z + chest_height}));
    }
}

/// Under gravity these steps lie exactly on the parabola that a client draws.
FineVec next_step(Projectile& shot) {
    const FineVec step{shot.velocity.x, shot.velocity.y, shot.velocity.z - shot.flight.gravity / 2};
    shot.velocity.z -= shot.flight.gravity;
    return step;
}

/// A little short of the part of a step at which it met something, and so on the near side of it.
Vec3 point_before(FineVec from, FineVec step, double part) {
    const double hair = 4.0 * fine_per_length / std::max(fine_length(step), 1.0);
    return to_whole(from + fine_scaled(step, std::max(part - hair, 0.0)));
}

/// The first part of a step at which it touches an actor. The actor has moved in this tick too, and that counts.
std::optional<double> touches(const Projectile& shot, FineVec step, const Actor& actor) {
    const Vec began = actor.place.position - actor.velocity;
    FineVec from = shot.position - to_fine({began.x, began.y, actor.z});
    FineVec by = step - to_fine({actor.velocity.x, actor.velocity.y, 0});
    const auto height = static_cast<double>(std::exchange(from.z, 0));
    const auto climb = static_cast<double>(std::exchange(by.z, 0));
    const auto radius = static_cast<double>(shot.flight.radius * fine_per_length);
    const double gap = radius + target_radius * fine_per_length;

    double first = 0;
    double last = 1;
    const double outside = fine_dot(from, from) - gap * gap;
    if (const double pace = fine_dot(by, by); pace > 0) {
        const double closing = -fine_dot(from, by);
        const double square = closing * closing - pace * outside;
        if (square < 0) {
            return std::nullopt;
        }
        first = std::max(first, (closing - std::sqrt(square)) / pace);
        last = std::min(last, (closing + std::sqrt(square)) / pace);
    } else if (outside > 0) {
        return std::nullopt;
    }
    const double to_feet = -radius - height;
    const double to_head = body_height * fine_per_length + radius - height;
    if (climb != 0) {
        first = std::max(first, std::min(to_feet / climb, to_head / climb));
        last = std::min(last, std::max(to_feet / climb, to_head / climb));
    } else if (to_feet > 0 || to_head < 0) {
        return std::nullopt;
    }
    return first <= last ? std::optional{first} : std::nullopt;
}

struct ShotContact {
    Actor* actor = nullptr;
    double part = 1;
};

/// Who is touched first, within the part of the step that walls leave. It began the step on `old_level`.
ShotContact first_contact(World& world, const Ground& ground, const Projectile& shot, FineVec step, double free_part,
                          std::int32_t old_level, TargetIndex& targets) {
    const Vec3 half = to_whole({step.x / 2, step.y / 2, 0});
    const Place middle{shot.space, to_whole(shot.position).flat() + half.flat()};
    const Length half_side =
        std::max(std::abs(half.x), std::abs(half.y)) + shot.flight.radius + target_radius + longest_actor_step;
    ShotContact first{.part = free_part};
    for (const EntityId id : targets.around(middle, half_side, shot.blow.from)) {
        auto* actor = world.entities.find<Actor>(id);
        if (actor == nullptr || actor->place.space != shot.space ||
            (actor->place.level != shot.room.level && actor->place.level != old_level)) {
            continue;
        }
        const std::optional<double> part = touches(shot, step, *actor);
        const bool is_sooner = part && (first.actor == nullptr ? *part <= first.part : *part < first.part);
        // A thick one may touch someone through a wall or round a corner.
        if (is_sooner && may_hurt(world, shot.blow.from, *actor) &&
            line_of_sight(ground, actor->place.level, point_before(shot.position, step, *part).flat(),
                          actor->place.position)) {
            first = {actor, *part};
        }
    }
    return first;
}

/// Returns whether it flies on.
bool fly(World& world, const Ground& ground, Projectile& shot, TargetIndex& targets) {
    if (world.now() <= shot.flies_at) {
        if (world.now() == shot.flies_at) {
            tell_course(world, shot, false);
        }
        return true;
    }
    guide(world, shot);
    const FineVec step = next_step(shot);
    const std::int32_t old_level = shot.room.level;
    const std::optional<double> wall = sweep(ground, shot.position, step, shot.room);
    // A lob that bursts passes over everyone, so that it lands where its warning is.
    const ShotContact contact = is_lob(shot) && shot.burst
                                    ? ShotContact{.part = wall.value_or(1)}
                                    : first_contact(world, ground, shot, step, wall.value_or(1), old_level, targets);
    const bool is_stopped = wall || contact.actor != nullptr;
    if (!is_stopped && world.now() < shot.ends_at) {
        shot.position = shot.position + step;
        if (shot.room.level != old_level || misleads_clients(shot, world.now())) {
            tell_course(world, shot, false);
        }
        return true;
    }
    const Vec3 at = point_before(shot.position, step, contact.part);
    if (is_stopped) {
        tell_end(world, shot, at);
    }
    if (shot.burst) {
        shot.room.level = contact.actor != nullptr ? contact.actor->place.level : shot.room.level;
        AreaEffect burst = burst_of(world, shot, at, world.now());
        // Whoever it ran into is hit, also where the burst's shape would miss them.
        if (contact.actor != nullptr) {
            burst.hit.push_back(contact.actor->id);
        }
        add_area(world, std::move(burst));
    }
    if (contact.actor != nullptr) {
        land_blow(world, shot.blow, *contact.actor);
    }
    return false;
}

/// Flies a copy to its end, to show clients where the burst will be.
void warn_of_lob(World& world, Projectile shot) {
    const Ground ground = world.ground(shot.space);
    for (Tick tick = world.now() + Ticks{1}; tick <= shot.ends_at; tick += Ticks{1}) {
        const FineVec step = next_step(shot);
        if (const std::optional<double> wall = sweep(ground, shot.position, step, shot.room)) {
            AreaEffect warning = burst_of(world, shot, point_before(shot.position, step, *wall), tick);
            warning.ends_at = tick;
            announce_area(world, warning);
            return;
        }
        shot.position = shot.position + step;
    }
}

void launch(World& world, const Projectile& waiting) {
    Battle& battle = *world.battle;
    Projectile& shot = battle.projectiles.emplace_back(waiting);
    shot.id = battle.next_projectile++;
    shot.flies_at = world.now() + shot.flight.hover;
    shot.ends_at = shot.flies_at + shot.flight.lifetime;
    ++battle.launched;
    tell_course(world, shot, true);
    if (is_lob(shot) && shot.burst) {
        warn_of_lob(world, shot);
    }
}

} // namespace

void fly_projectiles(World& world, TargetIndex& targets) {
    std::vector<Projectile>& shots = world.battle->projectiles;
    ContentId space;
    std::optional<Ground> ground;
    for (std::size_t i = 0; i < shots.size();) {
        prefetch(&shots[std::min(i + prefetch_distance, shots.size() - 1)]);
        if (shots[i].space != space) {
            space = shots[i].space;
            ground = world.spaces.contains(space) ? std::optional{world.ground(space)} : std::nullopt;
        }
        if (ground && fly(world, *ground, shots[i], targets)) {
            ++i;
        } else {
            shots[i] = shots.back();
            shots.pop_back();
        }
    }
}

void launch_projectiles(World& world) {
    std::vector<PendingLaunch>& launches = world.battle->launches;
    std::size_t allowed = max_launches_per_tick;
    std::size_t kept = 0;
    for (const PendingLaunch& waiting : launches) {
        if (waiting.due > world.now() || allowed == 0) {
            launches[kept++] = waiting;
            continue;
        }
        const Body* caster = world.entities.find(waiting.projectile.blow.from.caster);
        if (caster != nullptr && caster->place.space == waiting.projectile.space) {
            launch(world, waiting.projectile);
            --allowed;
        }
    }
    launches.resize(kept);
}

void end_all_projectiles(World& world) {
    for (const Projectile& shot : world.battle->projectiles) {
        tell_end(world, shot, to_whole(shot.position));
    }
    world.battle->projectiles.clear();
    world.battle->launches.clear();
}

} // namespace wildkeep::sim

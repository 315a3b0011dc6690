// Turning one step of a cast into projectiles that wait to be launched: where each starts, which way, and at whom.
#include "sim/combat/projectiles.hpp"

#include "sim/combat/casting.hpp"
#include "sim/combat/damage.hpp"
#include "sim/combat/sweep.hpp"
#include "wildkeep/core/trigonometry.hpp"

#include <cmath>

namespace wildkeep::sim {

namespace {

constexpr Ticks longest_lob = std::chrono::seconds{10};
/// For a lob that finds no ground where it was aimed.
constexpr Ticks longest_overshoot = std::chrono::seconds{3};

/// Whom a volley's homing projectiles follow, each in turn.
std::vector<EntityId> choose_quarries(const World& world, const Actor& caster, const Casting& cast, Length range,
                                      bool shared) {
    const auto* target = world.entities.find<Actor>(cast.target);
    target = target != &caster ? target : nullptr;
    std::vector<EntityId> quarries;
    if (target != nullptr) {
        quarries.push_back(cast.target);
    }
    if (shared && target != nullptr) {
        return quarries;
    }
    for (const Body* body : world.entities.near(caster.place, range)) {
        const auto* actor = Entities::as<Actor>(*body);
        if (actor != nullptr && actor != target && may_hurt(world, cast.from, *actor) &&
            in_range(world, caster.place, actor->place, range)) {
            quarries.push_back(actor->id);
        }
        if (quarries.size() == (shared ? 1 : std::size_t{max_pattern_size})) {
            break;
        }
    }
    return quarries;
}

Length ground_height_or(const Ground& ground, CellPos position, Length otherwise) {
    const Cell cell = ground.grid->at(position);
    return cell.exists() ? cell.z() : otherwise;
}

FineVec velocity_towards(Yaw yaw, Yaw pitch, std::int64_t speed) {
    const std::int64_t flat = speed * cosine(pitch) / trig_unit;
    return {flat * cosine(yaw) / trig_unit, flat * sine(yaw) / trig_unit, speed * sine(pitch) / trig_unit};
}

/// Gives a projectile the velocity with which it comes down `distance` away after a whole number of ticks.
void aim_lob(const Ground& ground, Projectile& shot, Yaw yaw, Length distance) {
    const Vec3 start = to_whole(shot.position);
    const Vec across = heading(yaw, distance);
    const Length landing =
        ground_height_or(ground, cell_of(start.flat() + across, shot.room.level), start.z - chest_height);
    const std::int64_t speed = shot.flight.initial_speed;
    const std::int64_t ticks =
        std::clamp<std::int64_t>((distance * fine_per_length + speed / 2) / speed, 1, longest_lob.count());
    shot.velocity = fine_scaled(to_fine({across.x, across.y, landing - start.z}), 1 / static_cast<double>(ticks));
    // A hair too slow, so that rounding never leaves it just above the ground at the end.
    shot.velocity.z += shot.flight.gravity * ticks / 2 - 2;
    shot.flight.lifetime = Ticks{ticks} + longest_overshoot;
}

} // namespace

void fire_volley(World& world, const Actor& caster, const Casting& cast, const Ability& ability,
                 const AbilityStep& step) {
    Battle& battle = *world.battle;
    const ProjectileDefinition& definition = *step.projectile;
    const ShotPattern& pattern = step.pattern;
    const Ground ground = world.ground(caster.place.space);
    const FineVec chest = to_fine({caster.place.position.x, caster.place.position.y, caster.z + chest_height});
    const std::optional<Headroom> room = headroom_at(ground, caster.place.cell(), caster.z * fine_per_length);
    const std::vector<EntityId> quarries =
        definition.flight.homes() ? choose_quarries(world, caster, cast, ability.range, pattern.share_homing_target)
                                  : std::vector<EntityId>{};

    const Yaw base = pattern.relative_to_caster ? cast.yaw : Yaw{};
    const auto gap = static_cast<double>(distance_squared(caster.place.position, cast.aim.position));
    const Length distance = std::min(static_cast<Length>(std::lround(std::sqrt(gap))), ability.range);
    const Length rise = ground_height_or(ground, cast.aim.cell(), caster.z) - caster.z;
    const Yaw slope = pattern.relative_to_caster && rise != 0 ? exact_yaw_of({distance, rise}) : Yaw{};

    for (std::size_t i = 0; room && i < pattern.entries.size(); ++i) {
        if (battle.projectiles.size() + battle.launches.size() >= max_projectiles) {
            ++battle.over_limit;
            continue;
        }
        const PatternEntry& entry = pattern.entries[i];
        const Vec aside = rotated(entry.offset.flat(), base);
        const FineVec offset = to_fine({aside.x, aside.y, entry.offset.z});
        Projectile shot{.space = caster.place.space,
                        .position = chest + offset,
                        .room = *room,
                        .flight = definition.flight,
                        .quarry = quarries.empty() ? EntityId::none : quarries[i % quarries.size()],
                        .blow = roll_blow(world, caster, cast.from, ability.id, step),
                        .look = definition.id ? definition.id : ability.id,
                        .burst = definition.burst};
        if (sweep(ground, chest, offset, shot.room)) {
            continue; // Its place in the pattern is in a wall, or beyond one.
        }
        const Yaw yaw = turned(base, entry.yaw);
        if (definition.flight.behavior == Ballistics::Behavior::arc) {
            const Length ahead = rotated(aside, Yaw{-std::to_underlying(yaw)}).x;
            aim_lob(ground, shot, yaw, std::max(distance - ahead, 0));
        } else {
            shot.velocity = velocity_towards(yaw, turned(slope, entry.pitch), definition.flight.initial_speed);
        }
        battle.launches.push_back({world.now() + entry.delay, shot});
    }
}

} // namespace wildkeep::sim

#include "sim/movement/walking.hpp"

#include "sim/actors/actors.hpp"
#include "sim/doors/doors.hpp"
#include "sim/movement/routes.hpp"
#include "sim/movement/travel.hpp"
#include "wildkeep/core/assert.hpp"
#include "wildkeep/core/prefetch.hpp"
#include "wildkeep/grid/steering.hpp"
#include "wildkeep/world/stats.hpp"

#include <algorithm>
#include <cstdlib>

namespace wildkeep::sim {

namespace {

/// A coasting actor is marked for saving once in this many ticks.
constexpr std::int32_t coasts_per_mark = 16;

/// How many steps a point can take without leaving some cells that it is in.
std::int32_t steps_within(const Rect& cells, Vec position, Vec step) {
    const auto along = [](std::int32_t first, std::int32_t last, Length at, Length pace) {
        const Length room = pace > 0 ? (last + 1) * metre - 1 - at : at - first * metre;
        return pace == 0 ? INT32_MAX : std::max(room, 0) / std::abs(pace);
    };
    return std::min(along(cells.x1, cells.x2, position.x, step.x), along(cells.y1, cells.y2, position.y, step.y));
}

Rect cell_around(Vec position) {
    const CellPos cell = cell_of(position, 0);
    return {cell.x, cell.y, cell.x, cell.y};
}

/// One actor's move in one tick.
struct Stride {
    World& world;
    Actor& actor;
    Ground ground;
    Walker walker;

    void push_open(std::optional<std::size_t> door) const {
        if (door) {
            set_door(world, actor.place.space, *door, DoorState::open);
        }
    }

    /// Whether the actor may go from one cell to the other. A closed door there is pushed open.
    [[nodiscard]] bool pass(CellPos from, CellPos to) const {
        if (from == to) {
            return true;
        }
        if (!can_step(ground, walker, from, to)) {
            return false;
        }
        push_open(ground.grid->door_at(to));
        return true;
    }

    /// Where the route leads next, or nothing if the way has closed.
    [[nodiscard]] std::optional<Place> follow(std::vector<Waypoint>& route, Length pace) const {
        const Waypoint next = route.back();
        Place place{actor.place.space, next.position, next.level};
        const bool arrives = within(actor.place.position, next.position, pace);
        if (!arrives) {
            Vec step = scaled_to(next.position - actor.place.position, pace);
            // Rounding would otherwise change the velocity by a hair on most ticks, and each change is sent.
            const Vec difference = step - actor.velocity;
            if (actor.velocity != Vec{} && std::abs(difference.x) + std::abs(difference.y) <= pace / 64) {
                step = actor.velocity;
            }
            place.position = actor.place.position + step;
        }
        if (!pass(actor.place.cell(), place.cell())) {
            return std::nullopt;
        }
        if (arrives) {
            route.pop_back();
        }
        return place;
    }

    /// The cells in which the actor need not look where it is going: its own, or for an NPC on open ground all that
    /// are like that one and keep it in its sector. A player's every cell may begin a room.
    [[nodiscard]] Rect free_cells() const {
        const CellPos cell = actor.place.cell();
        if (actor.kind != EntityKind::npc || !can_stand(ground, walker, cell)) {
            return cell_around(actor.place.position);
        }
        static_assert(sector_slack == metre);
        const Rect plain = ground.grid->plain_around(cell);
        const Rect sector = actor.sector.cells();
        return overlap_of(plain, {sector.x1 - 1, sector.y1 - 1, sector.x2 + 1, sector.y2 + 1});
    }

    /// Views hear only of a step that differs from the one before, since clients carry on at the last velocity.
    void arrive(const Place& place) const {
        const Vec step = place.position - actor.place.position;
        const Length z = ground.grid->at(place.cell()).z();
        const bool was_moving = actor.velocity != Vec{};
        const bool stays_level = z == actor.z && place.level == actor.place.level;
        if (step != actor.velocity || !stays_level) {
            const bool is_turn =
                stays_level && Change::is_walking_pace(step) && Change::is_walking_pace(actor.velocity);
            world.entities.note(actor, is_turn ? Change::turn : Change::motion);
            actor.velocity = step;
            actor.z = z;
            actor.yaw = step != Vec{} ? yaw_of(step) : actor.yaw;
        }
        if (place != actor.place || was_moving) {
            world.entities.relocate(actor, place);
            world.save_soon(actor);
        }
    }
};

/// Takes a step with every check, and works out how many like it can follow with none.
void move_actor(World& world, Actor& actor, Motion& motion) {
    const Stride stride{world, actor, world.ground(actor.place.space), walker_of(world, actor)};
    if (!motion.speed) {
        motion.speed = speed_of(*world.catalog, actor);
    }
    if (motion.speed == 0) {
        stride.arrive(actor.place); // It keeps its steering or its route for when it is free again.
        return;
    }
    const CellPos from = actor.place.cell();
    const std::size_t waypoints = motion.route.size();
    const Vec& position = actor.place.position;
    if (waypoints == 0) {
        const auto [to, step, doors] =
            steer(stride.ground, stride.walker, position, from.level, motion.steering, *motion.speed);
        stride.push_open(doors[0]);
        stride.push_open(doors[1]);
        stride.arrive({actor.place.space, to, from.level});
        if (actor.velocity == step && step != Vec{} && actor.place.cell() == from) {
            const Vec ahead = position + feeler(step);
            const Rect free = stride.free_cells();
            const Rect felt = cell_around(ahead);
            motion.coasts = std::min(steps_within(free, position, step),
                                     steps_within(free.overlaps(felt) ? free : felt, ahead, step));
        }
    } else if (const Length pace = pace_at(*stride.ground.grid, from, *motion.speed);
               const std::optional<Place> place = stride.follow(motion.route, pace)) {
        stride.arrive(*place);
        if (motion.route.size() == waypoints && actor.velocity != Vec{} && actor.place.cell() == from) {
            const Vec left = motion.route.back().position - position;
            const std::int32_t steps_left = std::max(std::abs(left.x), std::abs(left.y)) / (pace + 1);
            motion.coasts = std::min(steps_within(stride.free_cells(), position, actor.velocity), steps_left);
        }
    } else {
        const Waypoint goal = motion.route.front();
        motion.route.clear();
        stride.arrive(actor.place);
        if (actor.kind == EntityKind::player) {
            // A far walk's route holds only its present leg.
            const auto request = world.activity.routing.requests.find(actor.id);
            const bool is_leg = request != world.activity.routing.requests.end();
            ask_for_route(world, actor,
                          is_leg ? request->second.to : Place{actor.place.space, goal.position, goal.level});
        }
    }
    if (actor.kind == EntityKind::player && actor.place.cell() != from) {
        take_warp(world, actor);
        note_room(world, actor);
    }
}

/// Moves those that need no checks, and returns the others.
std::vector<Motions::Entry*> coast(World& world, std::span<Motions::Entry> entries) {
    constexpr std::size_t ahead = 6 * prefetch_distance; // The turns of this loop are very short.
    std::vector<Motions::Entry*> checked;
    checked.reserve(entries.size());
    for (std::size_t i = 0; i < entries.size(); ++i) {
        __builtin_prefetch(&entries[std::min(i + ahead, entries.size() - 1)].actor->place.position);
        if (Motion& motion = entries[i].motion; motion.coasts > 0) {
            Vec& position = entries[i].actor->place.position;
            position = position + motion.step;
            if (--motion.coasts % coasts_per_mark == coasts_per_mark - 1) {
                world.save_soon(*entries[i].actor);
            }
        } else {
            checked.push_back(&entries[i]);
        }
    }
    return checked;
}

} // namespace

Outcome perform(World& world, Character& character, const action::Steer& steer) {
    steer_actor(world, character, steer.direction);
    return Done{};
}

Outcome perform(World& world, Character& character, const action::Stop& /*stop*/) {
    stand_down(world, character);
    return done(world, "stopped");
}

void steer_actor(World& world, Actor& actor, Vec direction) {
    world.activity.routing.requests.erase(actor.id);
    world.activity.motions.start(actor) = {.steering = direction};
}

void move_actors(World& world) {
    const std::span<Motions::Entry> entries = world.activity.motions.entries();
    const std::vector<Motions::Entry*> checked = coast(world, entries);
    std::vector<EntityId> at_rest;
    for (std::size_t i = 0; i < checked.size(); ++i) {
        const Motions::Entry& coming = *checked[std::min(i + prefetch_distance, checked.size() - 1)];
        prefetch(coming.actor);
        __builtin_prefetch(coming.actor + 1); // Where an NPC names its template.
        prefetch(coming.motion.route.empty() ? nullptr : &coming.motion.route.back());
        prefetch(checked[std::min(i + 2 * prefetch_distance, checked.size() - 1)]);

        auto& [id, actor, motion] = *checked[i];
        move_actor(world, *actor, motion);
        motion.step = actor->velocity;
        if (actor->velocity == Vec{} && motion.steering == Vec{} && motion.route.empty()) {
            at_rest.push_back(id);
        }
    }
    WILDKEEP_ASSERT(world.activity.motions.size() == entries.size());
    for (const EntityId id : at_rest) {
        world.activity.motions.erase(id);
    }
}

} // namespace wildkeep::sim

#include "sim/movement/walking.hpp"

#include "sim/doors/doors.hpp"
#include "sim/movement/routes.hpp"
#include "sim/movement/travel.hpp"
#include "sim/scripting/hooks.hpp"

#include <algorithm>
#include <cstdlib>

namespace wildkeep::sim {

namespace {

/// How far short of a wall a steering player stops.
constexpr Length body_radius = metre / 4;

/// Keeps a step and the radius before it within the neighbouring cell, so that nothing is ever jumped over.
constexpr Length longest_step = metre - body_radius - 1;

/// One actor's move in one tick.
struct Stride {
    World& world;
    Actor& actor;
    Ground ground;
    Walker walker;

    [[nodiscard]] Length speed() const {
        const auto* npc = Entities::as<Npc>(actor);
        const Catalog& catalog = *world.catalog;
        const Length own = npc != nullptr ? catalog.mobiles.find(npc->mobile)->speed : 0;
        const bool keeps_up_with_players = npc == nullptr || npc->employer != EntityId::none;
        const std::int64_t base = std::max(own, keeps_up_with_players ? catalog.rules.player.speed : 0);
        const Cell cell = ground.grid->at(actor.place.cell());
        const std::int64_t cost = cell.exists() ? ground.grid->terrain_of(cell).cost : unit_cost;
        return static_cast<Length>(std::clamp<std::int64_t>((base * unit_cost + cost / 2) / cost, 1, longest_step));
    }

    /// Whether the actor may go from one cell to the other. A closed door there is pushed open.
    [[nodiscard]] bool pass(CellPos from, CellPos to) const {
        if (from == to) {
            return true;
        }
        if (!can_step(ground, walker, from, to)) {
            return false;
        }
        if (const std::optional<std::size_t> door = ground.grid->door_at(to)) {
            set_door(world, actor.place.space, *door, DoorState::open);
        }
        return true;
    }

    /// One axis at a time, so that a wall stops only the part of the step that runs into it.
    [[nodiscard]] Place steer(Vec direction) const {
        const Vec step = scaled_to(direction, speed());
        Place place = actor.place;
        for (const Vec part : {Vec{step.x, 0}, Vec{0, step.y}}) {
            const Vec ahead = place.position + part + scaled_to(part, body_radius);
            if (pass(place.cell(), cell_of(ahead, place.level))) {
                place.position = place.position + part;
            }
        }
        return place;
    }

    /// Where the route leads next, or nothing if the way has closed.
    [[nodiscard]] std::optional<Place> follow(std::vector<Waypoint>& route) const {
        const Waypoint next = route.back();
        Place place{actor.place.space, next.position, next.level};
        const Length pace = speed();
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

    /// Views hear only of a step that differs from the one before, since clients carry on at the last velocity.
    void arrive(const Place& place) const {
        const Vec step = place.position - actor.place.position;
        const Length z = ground.grid->at(place.cell()).z();
        if (step != actor.velocity || z != actor.z || place.level != actor.place.level) {
            world.entities.note(actor, Change::motion);
            actor.velocity = step;
            actor.z = z;
            actor.yaw = step != Vec{} ? yaw_of(step) : actor.yaw;
        }
        if (place != actor.place) {
            world.entities.relocate(actor, place);
            world.save_soon(actor);
        }
    }
};

void move_actor(World& world, Actor& actor, Motion& motion) {
    const Stride stride{world, actor, world.ground(actor.place.space), walker_of(world, actor)};
    const CellPos from = actor.place.cell();
    if (motion.route.empty()) {
        stride.arrive(stride.steer(motion.steering));
    } else if (const std::optional<Place> place = stride.follow(motion.route)) {
        stride.arrive(*place);
    } else {
        const Waypoint goal = motion.route.front();
        motion.route.clear();
        stride.arrive(actor.place);
        if (actor.kind == EntityKind::player) {
            ask_for_route(world, actor, {actor.place.space, goal.position, goal.level});
        }
    }
    if (actor.kind == EntityKind::player && actor.place.cell() != from) {
        take_warp(world, actor);
        note_room(world, actor);
    }
}

} // namespace

Outcome perform(World& world, Character& character, const action::Steer& steer) {
    halt(world, character);
    world.activity.motions[character.id].steering = steer.direction;
    return Done{};
}

Outcome perform(World& world, Character& character, const action::Stop& /*stop*/) {
    stand_down(world, character);
    return done(world, "stopped");
}

void halt(World& world, const Actor& actor) {
    world.activity.routing.requests.erase(actor.id);
    // The motion stays for one more tick, in which the velocity falls to zero and views hear of it.
    if (const auto found = world.activity.motions.find(actor.id); found != world.activity.motions.end()) {
        found->second = {};
    }
}

void stand_down(World& world, const Actor& actor) {
    halt(world, actor);
    world.activity.fights.erase(actor.id);
    world.activity.harvests.erase(actor.id);
}

void forget_activity(World& world, EntityId actor) {
    world.activity.routing.requests.erase(actor);
    world.activity.motions.erase(actor);
    world.activity.fights.erase(actor);
    world.activity.harvests.erase(actor);
    world.activity.errands.erase(actor);
    world.activity.shunned.erase(actor);
    world.activity.wounded.erase(actor);
}

void move_actors(World& world) {
    auto& motions = world.activity.motions;
    for (auto entry = motions.begin(); entry != motions.end();) {
        Actor& actor = *world.entities.find<Actor>(entry->first);
        Motion& motion = entry->second;
        move_actor(world, actor, motion);
        const bool at_rest = actor.velocity == Vec{} && motion.steering == Vec{} && motion.route.empty();
        entry = at_rest ? motions.erase(entry) : std::next(entry);
    }
}

} // namespace wildkeep::sim

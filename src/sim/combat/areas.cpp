#include "sim/combat/areas.hpp"

#include "sim/combat/damage.hpp"
#include "sim/combat/enemies.hpp"
#include "sim/combat/sweep.hpp"
#include "wildkeep/core/to_vector.hpp"
#include "wildkeep/core/trigonometry.hpp"

namespace wildkeep::sim {

namespace {

/// One who waits to be hired is hit only by a player who means to.
bool is_bystander(const World& world, const Allegiance& from, const Actor& target) {
    const auto* npc = from.player != EntityId::none ? Entities::as<Npc>(target) : nullptr;
    if (npc == nullptr || npc->employer != EntityId::none || !world.catalog->mobiles.find(npc->mobile)->hire_cost) {
        return false;
    }
    return !is_hostile(world, *npc) && !world.activity.fights.contains(npc->id);
}

/// An offset never carries an origin through a wall.
Place offset_place(const World& world, Place place, Vec offset) {
    place.position = last_clear_point(world.ground(place.space), place.level, place.position, place.position + offset);
    return place;
}

void apply_area(World& world, AreaEffect& area, TargetIndex& targets) {
    const Place& origin = area.place;
    const Ground ground = world.ground(origin.space);
    area.blow.origin = origin.position;
    // The index lists only foes.
    const std::vector<EntityId> anyone = area.blow.aim == Aim::enemy
                                             ? std::vector<EntityId>{}
                                             : to_vector<EntityId>(world.entities.near(origin, area.figure.range),
                                                                   [](const Body* body) { return body->id; });
    for (const EntityId id :
         area.blow.aim == Aim::enemy ? targets.around(origin, area.figure.range, area.blow.from) : anyone) {
        auto* target = world.entities.find<Actor>(id);
        const auto slot = std::ranges::lower_bound(area.hit, id);
        if (target == nullptr || (slot != area.hit.end() && *slot == id) || target->place.space != origin.space ||
            target->place.level != origin.level ||
            !within(origin.position, target->place.position, area.figure.range)) {
            continue;
        }
        const Vec offset = target->place.position - origin.position;
        if (covers(area.figure, area.yaw, {offset.x, offset.y, target->z - area.z}) &&
            is_aimed_at(world, area.blow.from, area.blow.aim, *target) &&
            !is_bystander(world, area.blow.from, *target) &&
            line_of_sight(ground, origin.level, origin.position, target->place.position)) {
            area.hit.insert(slot, id);
            land_blow(world, area.blow, *target);
        }
    }
}

} // namespace

void place_area(World& world, const Actor& caster, const Casting& cast, const AbilityStep& step) {
    const AreaDefinition& area = *step.area;
    const Vec to_anchor = area.at_target ? cast.aim.position - caster.place.position : Vec{};
    const Place anchor =
        cast.target != EntityId::none && area.at_target ? cast.aim : offset_place(world, caster.place, to_anchor);
    add_area(world, {.place = offset_place(world, anchor, rotated(area.offset.flat(), cast.yaw)),
                     .z = surface_at(world, anchor) + area.offset.z,
                     .yaw = cast.yaw,
                     .figure = area.figure,
                     .lands_at = cast.began + step.at,
                     .ends_at = cast.began + step.at + area.duration,
                     .blow = roll_blow(world, caster, cast.from, cast.ability, step),
                     .in_wind_up = true});
}

AreaEffect burst_of(const World& world, const Projectile& projectile, Vec3 at, Tick when) {
    const AreaDefinition& burst = *projectile.burst;
    const Yaw yaw = exact_yaw_of(to_whole(fine_scaled(projectile.velocity, ticks_per_second)).flat());
    const Place place{projectile.space, at.flat(), projectile.room.level};
    return {.place = offset_place(world, place, rotated(burst.offset.flat(), yaw)),
            .z = at.z + burst.offset.z,
            .yaw = yaw,
            .figure = burst.figure,
            .lands_at = when,
            .ends_at = when + burst.duration,
            .blow = projectile.blow};
}

void announce_area(World& world, const AreaEffect& area) {
    const Place& place = area.place;
    world.events.emplace_back(event::AreaPlaced{.sector = sector_of(place.space, place.position),
                                                .caster = area.in_wind_up ? area.blow.from.caster : EntityId::none,
                                                .ability = area.blow.ability,
                                                .figure = area.figure,
                                                .origin = {place.position.x, place.position.y, area.z},
                                                .level = place.level,
                                                .yaw = area.yaw,
                                                .lands_at = area.lands_at,
                                                .ends_at = area.ends_at,
                                                .by_player = area.blow.from.side == Allegiance::Side::players});
}

void add_area(World& world, AreaEffect area) {
    if (world.battle->areas.size() >= max_area_effects) {
        ++world.battle->over_limit;
        return;
    }
    announce_area(world, area);
    world.undo.keep_size(world.battle->areas);
    world.battle->areas.push_back(std::move(area));
}

void apply_areas(World& world, TargetIndex& targets) {
    std::vector<AreaEffect>& areas = world.battle->areas;
    for (AreaEffect& area : areas) {
        area.called_off = area.called_off || !world.spaces.contains(area.place.space);
        if (!area.called_off && world.now() >= area.lands_at) {
            area.in_wind_up = false;
            apply_area(world, area, targets);
        }
    }
    std::erase_if(areas, [&](const AreaEffect& area) { return area.called_off || world.now() >= area.ends_at; });
}

} // namespace wildkeep::sim

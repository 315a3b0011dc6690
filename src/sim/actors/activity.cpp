// Stopping what an actor is doing, and setting its health.
#include "sim/actors/actors.hpp"

#include "wildkeep/world/battle.hpp"

namespace wildkeep::sim {

void halt(World& world, const Actor& actor) {
    world.activity.routing.requests.erase(actor.id);
    // The motion stays for one more tick, in which the velocity falls to zero and views hear of it.
    if (Motion* motion = world.activity.motions.find(actor.id)) {
        *motion = {};
    }
}

void interrupt_cast(World& world, EntityId actor) {
    if (!world.battle->casts.contains(actor)) {
        return;
    }
    const SectorKey sector = world.entities.find(actor)->sector;
    world.battle->casts.erase(actor);
    for (AreaEffect& area : world.battle->areas) {
        if (!area.called_off && area.in_wind_up && area.blow.from.caster == actor) {
            area.called_off = true;
            world.undo.on_undo([&areas = world.battle->areas, index = &area - world.battle->areas.data()] {
                areas[index].called_off = false;
            });
        }
    }
    world.events.emplace_back(event::CastInterrupted{sector, actor});
}

void stand_down(World& world, const Actor& actor) {
    halt(world, actor);
    world.activity.fights.erase(actor.id);
    world.activity.harvests.erase(actor.id);
    interrupt_cast(world, actor.id);
}

void forget_activity(World& world, EntityId actor) {
    interrupt_cast(world, actor);
    world.activity.motions.erase(actor);
    for_each_activity(world, [&](auto& by_actor) { by_actor.erase(actor); });
}

void set_health(World& world, Actor& actor, std::int32_t health) {
    actor.health = std::clamp(health, 0, actor.max_health);
    if (actor.health < actor.max_health) {
        world.activity.wounded.insert(actor.id);
    } else {
        world.activity.wounded.erase(actor.id);
    }
    world.entities.note(actor, Change::vitals);
    world.save_soon(actor);
}

} // namespace wildkeep::sim

#include "sim/actors/script_timers.hpp"

#include <algorithm>

namespace wildkeep::sim {

void schedule_script_timers(World& world, const Actor& actor) {
    if (!actor.traits->script_timers.empty()) {
        const Tick first = std::ranges::min(actor.traits->script_timers, {}, &ScriptTimer::due).due;
        world.timers.schedule(std::max(first, world.now() + Ticks{1}), {Timer::Kind::script_timer, actor.id});
    }
}

bool hasten_failed_script_timers(World& world, Actor& actor) {
    if (std::ranges::all_of(actor.traits->script_timers,
                            [](const ScriptTimer& script_timer) { return script_timer.failures == 0; })) {
        return false;
    }
    for (ScriptTimer& script_timer : actor.traits.edit().script_timers) {
        script_timer.due = script_timer.failures > 0 ? std::min(script_timer.due, world.now()) : script_timer.due;
    }
    world.save(actor);
    return true;
}

void fire_script_timers(World& world, EntityId id) {
    auto* actor = world.entities.find<Actor>(id);
    if (actor == nullptr) {
        return;
    }
    std::erase_if(actor->traits.edit().script_timers, [&](const ScriptTimer& script_timer) {
        if (script_timer.due <= world.now()) {
            world.events.emplace_back(event::ScriptTimerFired{id, script_timer});
            world.save(*actor);
        }
        return script_timer.due <= world.now();
    });
    schedule_script_timers(world, *actor);
}

} // namespace wildkeep::sim

// The timers that scripts set on actors.
#include "sim/actors/actors.hpp"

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
                            [](const ScriptTimer& timer) { return timer.failures == 0; })) {
        return false;
    }
    for (ScriptTimer& timer : actor.traits.edit().script_timers) {
        timer.due = timer.failures > 0 ? std::min(timer.due, world.now()) : timer.due;
    }
    world.save(actor);
    return true;
}

void fire_script_timers(World& world, EntityId id) {
    auto* actor = world.entities.find<Actor>(id);
    if (actor == nullptr) {
        return;
    }
    std::erase_if(actor->traits.edit().script_timers, [&](const ScriptTimer& timer) {
        if (timer.due <= world.now()) {
            world.events.emplace_back(event::ScriptTimerFired{id, timer});
            world.save(*actor);
        }
        return timer.due <= world.now();
    });
    schedule_script_timers(world, *actor);
}

} // namespace wildkeep::sim

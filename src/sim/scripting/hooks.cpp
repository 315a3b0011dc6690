#include "sim/scripting/hooks.hpp"

#include "sim/dungeons/dungeons.hpp"
#include "sim/items/pack.hpp"
#include "wildkeep/sim/scripts.hpp"

#include <algorithm>

namespace wildkeep::sim {

namespace {

/// Hooks cause events that run hooks, and this ends a chain that would not.
constexpr std::size_t most_caused_events = 10'000;

} // namespace

Outcome perform(World& world, Character& character, const action::Use& use) {
    const Result<Portion> portion = find_portion(world, character.pack, use.stack, std::nullopt);
    if (!portion) {
        return std::unexpected{portion.error()};
    }
    if (!world.scripts) {
        return refuse(*world.catalog, Code::forbidden, "no_use", item_name(*world.catalog, portion->sample));
    }
    return world.saving_paused ? cannot_save(world) : world.scripts->use(world, character.id, portion->sample);
}

Outcome perform(World& world, Character& character, const action::Custom& command) {
    if (!world.scripts) {
        return fail(Code::not_found, "There is no command \"{}\".", command.name);
    }
    return world.saving_paused ? cannot_save(world) : world.scripts->run_command(world, character.id, command);
}

void run_hooks(World& world) {
    std::size_t left = world.events.size() + most_caused_events;
    for (std::size_t i = 0; world.scripts && i < world.events.size() && left > 0; ++i) {
        const Event& found = world.events[i];
        if (std::holds_alternative<event::Notice>(found) || std::holds_alternative<LedgerEntry>(found)) {
            continue; // One call may make thousands, and no hook hears of them.
        }
        --left;
        world.scripts->react(world, Event{found}); // A copy, since hooks add to the list.
    }
}

void note_room(World& world, Actor& actor) {
    trip_spawners(world, actor);
    if (actor.kind != EntityKind::player || !world.scripts) {
        return;
    }
    auto& character = static_cast<Character&>(actor);
    const Room* room = room_at(world, character.place);
    const ContentId id = room != nullptr ? room->id : ContentId{};
    if (std::exchange(character.room, id) != id && room != nullptr) {
        world.events.emplace_back(event::EnteredRoom{character.id, *room});
    }
}

bool is_directed_by(const World& world, ContentId script) {
    return world.scripts && world.scripts->directs(script) && !is_set_aside(world, script);
}

void give_scripts_another_chance(World& world) {
    for (auto& [script, record] : world.script_records) {
        record.reports = record.log_lines = record.overruns = {};
        record.times_set_aside = 0;
        record.set_aside_until = {};
    }
    const auto try_again = [&](const Actor& found) {
        if (Actor* actor = found.traits->script_timers.empty() ? nullptr : world.entities.find<Actor>(found.id);
            actor != nullptr && hasten_failed_script_timers(world, *actor)) {
            schedule_script_timers(world, *actor);
        }
    };
    world.entities.for_each<Character>(try_again);
    world.entities.for_each<Npc>(try_again);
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

void schedule_script_timers(World& world, const Actor& actor) {
    if (!actor.traits->script_timers.empty()) {
        const Tick first = std::ranges::min(actor.traits->script_timers, {}, &ScriptTimer::due).due;
        world.timers.schedule(std::max(first, world.now() + Ticks{1}), {Timer::Kind::script_timer, actor.id});
    }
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

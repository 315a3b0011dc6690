#include "sim/scripting/hooks.hpp"

#include "sim/actors/actors.hpp"
#include "sim/items/pack.hpp"
#include "wildkeep/sim/scripts.hpp"

namespace wildkeep::sim {

namespace {

/// Hooks cause events that run hooks, and this ends a chain that would not.
constexpr std::size_t most_caused_events = 10'000;

} // namespace

Outcome perform(World& world, Character& character, const action::Use& use) {
    const Portion portion = TRY(find_portion(world, character.pack, use.stack, std::nullopt));
    if (!world.scripts) {
        return refuse(*world.catalog, Code::forbidden, "no_use", item_name(*world.catalog, portion.sample));
    }
    TRY(check_can_save(world));
    return world.scripts->use(world, character.id, portion.sample);
}

Outcome perform(World& world, Character& character, const action::Custom& command) {
    if (!world.scripts) {
        return fail(Code::not_found, "There is no command \"{}\".", command.name);
    }
    TRY(check_can_save(world));
    return world.scripts->run_command(world, character.id, command);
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

} // namespace wildkeep::sim

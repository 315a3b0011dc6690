// Passing events to the scripts.
#include "sim/actors/actors.hpp"
#include "wildkeep/sim/scripts.hpp"

namespace wildkeep::sim {

void run_hooks(World& world, std::size_t first) {
    // Hooks cause events that run hooks, and this ends a chain that would not.
    constexpr std::size_t most_caused_events = 10'000;
    std::size_t left = world.events.size() - first + most_caused_events;
    for (std::size_t i = first; world.scripts && i < world.events.size() && left > 0; ++i) {
        const auto is_any_of = [&]<typename... Kinds>() {
            return (std::holds_alternative<Kinds>(world.events[i]) || ...);
        };
        if (is_any_of.operator()<event::Notice, LedgerEntry, event::CustomSent, event::EffectChanged, event::Healed,
                                 event::StorageChanged>()) {
            continue; // One call may make thousands, and no hook hears of them.
        }
        --left;
        world.scripts->react(world, Event{world.events[i]}); // A copy, since hooks add to the list.
    }
}

} // namespace wildkeep::sim

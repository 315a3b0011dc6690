// Passing events to the scripts.
#include "sim/actors/actors.hpp"
#include "wildkeep/sim/scripts.hpp"
#include "wildkeep/sim/transaction.hpp"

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
                                 event::StorageChanged, event::PanelChanged, event::ChatLine, event::Emitted>()) {
            continue; // One call may make thousands, and no hook hears of them.
        }
        --left;
        world.scripts->react(world, Event{world.events[i]}); // A copy, since hooks add to the list.
    }
}

Outcome with_consent(World& world, const Proposal& proposal, const std::function<Result<>()>& change, Done usual) {
    TRY(check_can_save(world));
    // Undoing the rest must not hide a script's error, nor refund the work that it took.
    std::vector<Event> reports;
    std::optional<Usage> usage;
    Outcome answer;
    {
        Transaction transaction{world};
        TRY(change());
        answer = world.scripts ? world.scripts->consult(world, proposal) : Done{};
        if (answer) {
            transaction.save_together({&proposal.character, 1});
            transaction.commit();
            return answer->text.empty() ? std::move(usual) : std::move(*answer);
        }
        std::ranges::copy_if(world.events, std::back_inserter(reports), [](const Event& event) {
            return std::holds_alternative<event::ScriptFailed>(event) ||
                   std::holds_alternative<event::ScriptLogged>(event);
        });
        if (const auto used = world.activity.script_usage.find(proposal.character);
            used != world.activity.script_usage.end()) {
            usage = used->second;
        }
    }
    std::ranges::move(reports, std::back_inserter(world.events));
    if (usage) {
        world.activity.script_usage[proposal.character] = *usage;
    }
    return answer;
}

} // namespace wildkeep::sim

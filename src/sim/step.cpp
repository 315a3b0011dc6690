#include "wildkeep/sim/step.hpp"

#include "sim/actors/actors.hpp"
#include "sim/backend/backend.hpp"
#include "sim/calendar/calendar.hpp"
#include "sim/characters/characters.hpp"
#include "sim/chat/chat.hpp"
#include "sim/combat/combat.hpp"
#include "sim/combat/effects.hpp"
#include "sim/containers/containers.hpp"
#include "sim/dialogue/dialogue.hpp"
#include "sim/doors/doors.hpp"
#include "sim/dungeons/dungeons.hpp"
#include "sim/economy/economy.hpp"
#include "sim/item_actions/item_actions.hpp"
#include "sim/item_spawns/item_spawns.hpp"
#include "sim/items/belongings.hpp"
#include "sim/items/drops.hpp"
#include "sim/items/equipment.hpp"
#include "sim/movement/following.hpp"
#include "sim/movement/routes.hpp"
#include "sim/movement/travel.hpp"
#include "sim/movement/walking.hpp"
#include "sim/npcs/npcs.hpp"
#include "sim/npcs/regions.hpp"
#include "sim/npcs/wandering.hpp"
#include "sim/objects/objects.hpp"
#include "sim/parties/parties.hpp"
#include "sim/progress/progress.hpp"
#include "sim/quests/quests.hpp"
#include "sim/reload/reload.hpp"
#include "sim/resources/resources.hpp"
#include "sim/scripting/requests.hpp"
#include "sim/scripting/shared_state.hpp"
#include "sim/trade/trade.hpp"
#include "sim/wilds/wilds.hpp"
#include "sim/workers/workers.hpp"
#include "wildkeep/sim/script_api.hpp"

namespace wildkeep {

namespace {

Outcome apply_intent(World& world, const Intent& intent) {
    auto* character = world.entities.find<Character>(intent.character);
    if (character == nullptr) {
        return refuse(*world.catalog, Code::not_found, "not_in_world");
    }
    TRY(sim::check_restraint(world, *character, intent.action));
    sim::stop_following_for(world, character->id, intent.action);
    const auto perform_one = [&](const auto& action) {
        if constexpr (requires { sim::perform(world, *character, action, intent.by_staff); }) {
            return sim::perform(world, *character, action, intent.by_staff);
        } else {
            return sim::perform(world, *character, action);
        }
    };
    return std::visit(perform_one, intent.action);
}

bool is_departure(const Input& input) {
    const auto* order = std::get_if<Order>(&input);
    return std::get_if<order::Leave>(order) != nullptr || std::get_if<order::Erase>(order) != nullptr;
}

/// Last of all, so that hanging up escapes no hook for what was done in the same tick.
void apply_departures(World& world, std::span<const Input> inputs, std::span<Outcome> outcomes) {
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        if (is_departure(inputs[i])) {
            outcomes[i] = script_api::carry_out(world, std::get<Order>(inputs[i]));
        }
    }
    sim::end_lingering(world);
}

std::vector<Outcome> apply_inputs(World& world, std::span<const Input> inputs) {
    std::vector<Outcome> outcomes;
    outcomes.reserve(inputs.size());
    for (const Input& input : inputs) {
        const auto* intent = std::get_if<Intent>(&input);
        if (intent != nullptr) {
            outcomes.push_back(apply_intent(world, *intent));
        } else {
            outcomes.push_back(is_departure(input) ? Outcome{} : script_api::carry_out(world, std::get<Order>(input)));
        }
    }
    return outcomes;
}

void fire_timers(World& world) {
    for (const Timer& timer : world.timers.take_due(world.now())) {
        if (timer.kind == Timer::Kind::think) {
            sim::think(world, timer.entity);
        } else if (world.saving_paused) {
            world.timers.schedule(world.now() + std::chrono::seconds{1}, timer);
        } else if (timer.kind == Timer::Kind::respawn) {
            sim::respawn_item(world, timer.site);
        } else if (timer.kind == Timer::Kind::regrow) {
            sim::regrow_node(world, timer.site);
        } else if (timer.kind == Timer::Kind::script_timer) {
            sim::fire_script_timers(world, timer.entity);
        } else {
            sim::decay_drop(world, timer.entity);
        }
    }
}

} // namespace

Outcome script_api::carry_out(World& world, const Order& order) {
    return std::visit([&](const auto& one) { return sim::execute(world, one); }, order);
}

// The order of the phases is part of the game's rules.
std::vector<Outcome> step(World& world, std::span<const Input> inputs, PhaseTimer* phases) {
    world.clock.now += Ticks{1};
    sim::renew_path_budget(world);
    std::vector<Outcome> outcomes = apply_inputs(world, inputs);
    sim::keep_calendar(world);
    lap(phases, "inputs");
    fire_timers(world);
    lap(phases, "timers");
    sim::check_regions(world);
    sim::tend_wilds(world);
    sim::wake_npcs(world);
    lap(phases, "regions");
    sim::direct_workers(world);
    sim::chase_targets(world);
    sim::follow_leaders(world);
    sim::find_routes(world);
    lap(phases, "paths");
    sim::move_actors(world);
    sim::follow_auto_walks(world);
    lap(phases, "movement");
    sim::exchange_blows(world);
    sim::spring_triggers(world);
    sim::finish_harvests(world);
    sim::heal_wounded(world);
    lap(phases, "combat");
    sim::end_lapsed_parties(world);
    sim::run_dungeons(world);
    lap(phases, "dungeons");
    sim::run_hooks(world);
    sim::run_pending_calls(world);
    sim::advance_quests(world);
    apply_departures(world, inputs, outcomes);
    sim::tend_conversations(world);
    sim::tend_trades(world);
    sim::settle_wilds(world);
    lap(phases, "scripts");
    return outcomes;
}

} // namespace wildkeep

#include "sim/scripting/requests.hpp"

#include "sim/actors/actors.hpp"
#include "sim/combat/damage.hpp"
#include "sim/combat/effects.hpp"
#include "sim/items/pack.hpp"
#include "wildkeep/catalog/phrases/rules.hpp"
#include "wildkeep/sim/script_api.hpp"
#include "wildkeep/sim/scripts.hpp"

namespace wildkeep::sim {

namespace {

Outcome consume(World& world, EntityId id, const Stack& stack) {
    const Catalog& catalog = *world.catalog;
    Character& character = *world.entities.find<Character>(id);
    const std::string name{item_name(catalog, stack)};
    const EffectDefinition* effect = catalog.game->effects.find(catalog.items.find(stack.item)->effect);
    if (effect == nullptr) {
        return refuse(catalog, Code::forbidden, "no_use", name);
    }
    if (!would_take_effect(world, character, *effect)) {
        return refuse(catalog, Code::forbidden, {rules_phrases, "no_effect"}, sentence(name));
    }
    TRY(exchange_items(world, character, {.spend = {{stack.id, 1}}}, {Cause::consume, character.name}));
    add_effect(world, character, *effect, allegiance_of(world, character));
    return done(world, {rules_phrases, "consumed"}, name);
}

} // namespace

Outcome perform(World& world, Character& character, const action::Use& use) {
    const Portion portion = TRY(find_portion(world, character.pack, use.stack, std::nullopt));
    TRY(check_can_save(world));
    const EntityId id = character.id;
    std::optional<Outcome> answer = world.scripts ? world.scripts->use(world, id, portion.sample) : std::nullopt;
    return answer ? std::move(*answer) : consume(world, id, portion.sample);
}

Outcome perform(World& world, Character& character, const action::Custom& command) {
    if (!world.scripts) {
        return fail(Code::not_found, "There is no command \"{}\".", command.name);
    }
    TRY(check_can_save(world));
    return world.scripts->run_command(world, character.id, command);
}

Outcome perform(World& world, Character& character, const action::Call& call) {
    if (!world.scripts) {
        return fail(Code::not_found, "This world has no calls.");
    }
    TRY(check_can_save(world));
    return world.scripts->answer(world, character.id, call);
}

void give_scripts_another_chance(World& world) {
    for (auto& [id, call] : world.tables.pending_calls) {
        call.due = world.now();
        call.script = world.catalog->renames.scripts.follow(call.script);
        world.tables.pending_calls.save(id);
    }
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

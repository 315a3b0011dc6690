// The hooks about damage, abilities, effects, objects and levels, and the calls of a team's own client.
#include "script/script_set.hpp"
#include "wildkeep/catalog/abilities.hpp"
#include "wildkeep/catalog/rules.hpp"
#include "wildkeep/core/overloaded.hpp"
#include "wildkeep/core/text.hpp"

namespace wildkeep::script {

std::int32_t ScriptSet::change_damage(World& world, EntityId victim, EntityId source, std::int32_t amount,
                                      ContentId cause) {
    follow_the_clock(world);
    is_changing_damage_ = true;
    for (Script& rule : damage_rules_) {
        if (std::as_const(world).entities.find(victim) == nullptr) {
            break;
        }
        const Cue cue{
            Hook::damage, victim, {source, std::int64_t{amount}, cause ? Argument{cause.text()} : EntityId::none}};
        if (const std::optional<Outcome> answer = run(world, &rule, cue); answer && *answer) {
            amount = static_cast<std::int32_t>(*parse_integer((*answer)->data->text));
        }
    }
    is_changing_damage_ = false;
    return amount;
}

std::optional<Outcome> ScriptSet::interact(World& world, EntityId character, const WorldObject& object) {
    const Cue cue{.function = Hook::interact, .subject = character, .arguments = {&object}, .reply_to = character};
    return ask_rules_then(world, find(object.script), cue, /*has_default=*/true);
}

Outcome ScriptSet::answer(World& world, EntityId character, const action::Call& call) {
    follow_the_clock(world);
    const auto found = calls_.find(call.name);
    if (found == calls_.end()) {
        return fail(Code::not_found, "There is no call \"{}\".", plain_text(truncated(call.name, limits::name_bytes)));
    }
    const std::string json = call.data.value_or(JsonText{}).text;
    const std::string words = words_in(json);
    const Cue cue{.function = {EntryPoint::Table::calls, call.name},
                  .subject = character,
                  .arguments = {Data{json, NumberKeys::as_text}},
                  .reply_to = character,
                  .typed = words};
    return run(world, found->second, cue).value_or(Done{});
}

void ScriptSet::cue_rules_then(World& world, ContentId own, const Cue& cue) {
    const auto run_if_there = [&](Script* script) {
        if (std::as_const(world).entities.find(cue.subject) != nullptr) {
            run(world, script, cue);
        }
    };
    std::ranges::for_each(rules_, run_if_there);
    if (Script* script = find(own); script != nullptr && !script->is_rule) {
        run_if_there(script);
    }
}

void ScriptSet::react_to_rules(World& world, const Event& event) {
    const Catalog& catalog = *world.catalog;
    const auto handlers = Overloaded{
        [&](const event::LoggingOut& leaving) { cue_player(world, {Hook::logout, leaving.character}); },
        [&](const event::LevelGained& gain) {
            cue_player(world, {Hook::level_up, gain.character, {std::int64_t{gain.level}}});
        },
        [&](const event::CastLanded& cast) {
            cue_rules_then(world, catalog.abilities->all.find(cast.ability)->script,
                           {Hook::cast, cast.caster, {cast.ability.text(), cast.target, &cast.aim}});
        },
        [&](const Footfall& footfall) {
            const StepTrigger* trigger = catalog.triggers.find(footfall.trigger);
            cue_rules_then(world, trigger->script,
                           {footfall.leaves ? Hook::step_off : Hook::step, footfall.character, {trigger}});
        },
        [&](const event::EffectMoment& moment) {
            constexpr std::array hooks{Hook::effect_start, Hook::effect_tick, Hook::effect_end};
            const EffectDefinition* effect = catalog.game->effects.find(moment.effect);
            if (effect != nullptr && std::as_const(world).entities.find(moment.actor) != nullptr) {
                run(world, find(effect->script),
                    {hooks.at(std::to_underlying(moment.kind)), moment.actor, {moment.effect.text(), moment.source}});
            }
        },
        [](const auto& /*no hook*/) {}};
    std::visit(handlers, event);
}

} // namespace wildkeep::script

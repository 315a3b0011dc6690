// The files of effects/.
#include "content/decoders.hpp"
#include "content/rules/stats.hpp"
#include "content/values.hpp"
#include "wildkeep/catalog/rules.hpp"

namespace wildkeep::content {

namespace {

using Stacking = EffectDefinition::Stacking;

constexpr Ticks longest_effect = std::chrono::days{365};
constexpr Ticks longest_pause = std::chrono::days{1};

bool does_harm(const EffectDefinition& effect) {
    const auto any_below = [](const StatValues& values, std::int32_t neutral) {
        return std::ranges::any_of(values, [&](const StatValue& one) { return one.value < neutral; });
    };
    return effect.damage.max() > 0 || effect.stun || effect.root || effect.silence ||
           any_below(effect.changes.add, 0) || any_below(effect.changes.multiply, unit_scale) ||
           std::ranges::any_of(effect.restore, [](const ResourceAmount& one) { return one.amount < 0; });
}

void read_stacking(Fields& fields, EffectDefinition& effect) {
    constexpr std::int32_t usual_stacks = 5;
    const Value max_stacks = fields["max_stacks"];
    effect.stacking = static_cast<Stacking>(
        fields["stacking"].choice({"refresh", "extend", "stack", "per_source", "ignore"}).value_or(0));
    if (effect.stacking == Stacking::stack) {
        effect.max_stacks = max_stacks.int32(1, 100).value_or(usual_stacks);
    } else if (max_stacks) {
        max_stacks.error(R"("max_stacks" needs stacking = "stack")");
    }
}

EffectDefinition read_effect(Loading& loading, const Definition& definition, Renaming& renaming) {
    EffectDefinition effect{.id = definition.id};
    Fields fields{definition.table};
    fields.require("id");
    renaming.read(fields, effect.id);
    effect.name = fields["name"].text().value_or(std::string{effect.id.text()});
    effect.description = fields["description"].text().value_or("");
    effect.duration = fields["duration"].integer(1, longest_effect.count()).transform([](std::int64_t ticks) {
        return Ticks{ticks};
    });
    read_stat_changes(loading, fields, effect.changes);

    const Value every = fields["every"];
    effect.every = Ticks{every.integer(1, longest_pause.count()).value_or(0)};
    effect.damage = read_damage(fields["damage"]).value_or(Dice{});
    effect.heal = read_damage(fields["heal"]).value_or(Dice{});
    effect.restore = read_resource_amounts(loading, fields["restore"], -max_stat);
    effect.dispel = fields["dispel"].id().value_or("");
    effect.absorb = fields["absorb"].int32(0, max_quantity).value_or(0);
    effect.stun = fields["stun"].flag().value_or(false);
    effect.root = fields["root"].flag().value_or(false);
    effect.silence = fields["silence"].flag().value_or(false);

    read_stacking(fields, effect);
    effect.tags = read_words(fields["tags"]);
    effect.harmful = fields["harmful"].flag().value_or(does_harm(effect));
    effect.survives_death = fields["survives_death"].flag().value_or(false);
    effect.script = read_script_id(loading, fields["script_id"]);
    const bool says_what = fields["damage"] || fields["heal"] || fields["restore"] || effect.script;
    if (fields.finish() && every && !says_what) {
        every.error(R"("every" needs something to repeat: "damage", "heal", "restore" or a "script_id")");
    }
    return effect;
}

} // namespace

void read_effects(Loading& loading) {
    std::vector<Definition> definitions;
    for (const ParsedFile* file : loading.files_of(FileKind::effect)) {
        declare_list(*file, "effect", Severity::error, loading.effects, definitions);
    }
    Renaming renaming{/*in_buildings=*/false};
    for (const Definition& definition : definitions) {
        loading.catalog.game->effects.add(read_effect(loading, definition, renaming));
    }
    loading.catalog.renames.effects = renaming.settle({&loading.effects});
}

} // namespace wildkeep::content

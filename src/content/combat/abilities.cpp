// The files of abilities/, and the keys about fighting that other files have.
#include "content/combat/ability_parts.hpp"
#include "content/decoders.hpp"
#include "content/rules/stats.hpp"
#include "content/values.hpp"
#include "wildkeep/catalog/rules.hpp"

#include <algorithm>

namespace wildkeep::content {

namespace {

constexpr std::int32_t longest_cooldown = 24 * 3600 * ticks_per_second;
constexpr std::int32_t most_poise_damage = 1'000'000;
constexpr Length arms_length = 2 * metre;

std::optional<Aim> read_aim(const Value& value) {
    return value.choice({"enemy", "ally", "self"}).transform([](std::size_t index) { return static_cast<Aim>(index); });
}

/// The keys that an ability gives all its steps, unless they have their own.
void read_strength(Loading& loading, Fields& fields, AbilityStep& step) {
    constexpr double most_per_stat = 1000;
    if (std::optional<Dice> damage = read_damage(fields["damage"])) {
        step.damage = std::move(damage);
    }
    step.poise_damage = fields["poise_damage"].int32(0, most_poise_damage).value_or(step.poise_damage);
    if (const Value per_stat = fields["per_stat"]) {
        step.per_stat = read_stat_scales(loading, per_stat, -most_per_stat, most_per_stat);
    }
}

/// Returns whether the table has any of these keys.
bool read_consequences(Loading& loading, Fields& fields, AbilityStep& step) {
    step.heal = read_damage(fields["heal"]).value_or(Dice{});
    step.consequences = {.effect = loading.effects.resolve(fields["effect"]),
                         .dispel = ContentId{fields["dispel"].id().value_or("")},
                         .knockback = read_effect_metres(fields["knockback"], 0, 32).value_or(0)};
    return fields["heal"] || fields["effect"] || fields["dispel"] || fields["knockback"];
}

/// Whom a step reaches if it does not say. An area round the caster is for whoever it suits.
Aim usual_aim(const Loading& loading, const Ability& ability, const AbilityStep& step, bool has_own_damage) {
    if (step.projectile) {
        return Aim::enemy;
    }
    if (!step.area || ability.aim != Aim::self) {
        return ability.aim;
    }
    const EffectDefinition* effect = loading.catalog.game->effects.find(step.consequences.effect);
    const bool helps = step.heal.max() > 0 || step.consequences.dispel || (effect != nullptr && !effect->harmful);
    return helps && !has_own_damage ? Aim::ally : Aim::enemy;
}

AbilityStep read_ability_step(Loading& loading, const Value& table, const Ability& ability, AbilityStep step,
                              AbilityParts& parts) {
    Fields fields{table};
    step.at = read_short_ticks(fields["tick"]).value_or(Ticks{});
    read_strength(loading, fields, step);
    const bool has_damage = static_cast<bool>(fields["damage"]);
    const bool has_consequences = read_consequences(loading, fields, step);
    if (const Value projectile = fields["projectile"]) {
        step.projectile = parts.projectile(projectile);
    }
    const Value pattern = fields["pattern"];
    if (pattern) {
        step.pattern = parts.pattern(pattern);
    }
    if (const Value area = fields["area"]) {
        step.area = parts.area(area);
    }
    const bool strikes = fields["strike"].flag().value_or(false);
    const auto ways = std::ranges::count(std::array{strikes, step.projectile.has_value(), step.area.has_value()}, true);
    const Value target = fields["target"];
    step.aim = read_aim(target).value_or(usual_aim(loading, ability, step, has_damage));
    step.hurts = has_damage || (ways > 0 && step.aim == Aim::enemy);
    if (!fields.finish()) {
        return step;
    }
    if (pattern && !step.projectile) {
        pattern.error(R"(a pattern needs a "projectile" beside it, to say what it fires)");
    }
    if (ways > 1 || (ways == 0 && !pattern && !has_damage && !has_consequences && !ability.script)) {
        table.error(R"(a step needs exactly one of "projectile", "area" and "strike = true", or else a "damage", )"
                    R"("heal", "effect", "dispel" or "knockback" for its target)");
    }
    if (step.projectile && (step.aim != Aim::enemy || ability.aim == Aim::ally)) {
        table.error("a projectile hits only enemies");
    } else if (step.area ? step.aim == Aim::self : step.strikes() && step.aim != ability.aim && step.aim != Aim::self) {
        target.error("this step cannot reach {}; its \"target\" is {}", in_quotes(name_of(step.aim)),
                     step.area ? R"("enemy" or "ally")" : R"(the ability's own or "self")");
    }
    return step;
}

std::vector<AbilityStep> read_timeline(Loading& loading, Fields& fields, const Ability& ability, AbilityParts& parts) {
    AbilityStep shared{.aim = ability.aim};
    read_strength(loading, fields, shared);
    const Value list = fields["timeline"];
    if (!list) {
        const bool does_more = read_consequences(loading, fields, shared) || ability.script;
        shared.hurts = fields["damage"] || (!does_more && ability.aim == Aim::enemy);
        if (!shared.hurts && !does_more) {
            fields.table().error(
                R"(this ability does nothing; give it a "heal", an "effect", a "timeline" or a "script_id")");
        }
        return {shared};
    }
    for (const std::string_view key : {"heal", "effect", "dispel", "knockback"}) {
        if (const Value misplaced = fields[key]) {
            misplaced.error("with a timeline, {} goes in one of its steps", in_quotes(key));
        }
    }
    const std::vector<Value> tables = list.list();
    if (list.is(Node::Kind::list) && (tables.empty() || std::ssize(tables) > max_timeline_steps)) {
        list.error("a timeline has from 1 to {} steps, not {}", max_timeline_steps, tables.size());
    }
    std::vector<AbilityStep> timeline;
    for (const Value& table : tables) {
        AbilityStep step = read_ability_step(loading, table, ability, shared, parts);
        if (std::ssize(timeline) < max_timeline_steps && loading.allow_copies(step.pattern.entries.size(), table)) {
            const auto place = std::ranges::upper_bound(timeline, step.at, {}, &AbilityStep::at);
            timeline.insert(place, std::move(step));
        }
    }
    return timeline;
}

void read_ability(Loading& loading, const Value& table, AbilityParts& parts, Renaming& renaming) {
    Ability ability{.id = loading.abilities.declare(table)};
    Fields fields{table};
    fields.require("id");
    ability.name = fields["name"].text().value_or(std::string{ability.id.text()});
    ability.description = fields["description"].text().value_or("");
    ability.cooldown = Ticks{fields["cooldown"].int32(1, longest_cooldown).value_or(ticks_per_second)};
    ability.recovery = read_short_ticks(fields["recovery"]).value_or(Ticks{});
    const Value range = fields["range"];
    const std::optional<Length> farthest = read_effect_metres(range, 0.5, 32);
    ability.range = farthest.value_or(arms_length);
    const Value min_range = fields["min_range"];
    ability.min_range = read_effect_metres(min_range, 0, 32).value_or(0);
    if ((farthest || !range) && ability.min_range > ability.range) {
        min_range.error(R"("min_range" is beyond "range", which is {})", to_metres(ability.range));
    }
    ability.below_health = fields["below_health"].int32(1, 100).value_or(ability.below_health);
    renaming.read(fields, ability.id);
    ability.aim = read_aim(fields["target"]).value_or(Aim::enemy);
    ability.cost = read_resource_amounts(loading, fields["cost"], 0);
    if (ability.id == Abilities::plain_attack() && (ability.aim != Aim::enemy || !ability.cost.empty())) {
        table.error(R"(the plain attack is for enemies and is free, so it takes no "target" or "cost")");
    }
    ability.script = read_script_id(loading, fields["script_id"]);
    ability.timeline = read_timeline(loading, fields, ability, parts);
    fields.finish();
    if (ability.id) {
        loading.catalog.abilities->all.add(std::move(ability));
    }
}

std::vector<ContentId> read_ability_ids(Loading& loading, const Value& list) {
    std::vector<ContentId> ids;
    for (const Value& entry : list.list()) {
        const ContentId id = loading.abilities.resolve(entry);
        if (std::ranges::find(ids, id) != ids.end()) {
            entry.error("the ability {} is listed twice", in_quotes(id.text()));
        } else if (id) {
            ids.push_back(id);
        }
    }
    return ids;
}

} // namespace

void read_abilities(Loading& loading) {
    std::map<std::string_view, std::vector<Value>> tables;
    AbilityParts parts{loading.references};
    for (const ParsedFile* file : loading.files_of(FileKind::ability)) {
        Fields fields{file->value()};
        bool sound = true;
        for (const std::string_view key : {"ability", "projectile", "pattern", "area"}) {
            const Value list = fields[key];
            std::ranges::copy(list.list(), std::back_inserter(tables[key]));
            sound = sound && (!list || list.is(Node::Kind::list));
        }
        if (!fields.finish() || !sound) {
            doubt_ids_in(file->root, loading.abilities);
            parts.doubt_everything();
        }
    }
    // The text of a file that did not parse is among the doubts, and so is its folder's name.
    if (loading.abilities.in_doubt("abilities")) {
        parts.doubt_everything();
    }
    for (const Value& table : tables["area"]) {
        parts.define_area(table);
    }
    for (const Value& table : tables["projectile"]) {
        parts.define_projectile(table);
    }
    for (const Value& table : tables["pattern"]) {
        parts.define_pattern(table);
    }
    Renaming renaming{/*in_buildings=*/false};
    for (const Value& table : tables["ability"]) {
        read_ability(loading, table, parts, renaming);
    }
    loading.catalog.renames.abilities = renaming.settle({&loading.abilities});
    loading.abilities.declare_built_in(Abilities::plain_attack());
    loading.catalog.abilities->all.add({.id = Abilities::plain_attack(),
                                        .name = "Attack",
                                        .cooldown = std::chrono::seconds{1},
                                        .range = arms_length,
                                        .timeline = {AbilityStep{}}});
}

void read_player_abilities(Loading& loading, Fields& player) {
    loading.catalog.abilities->of_players = read_ability_ids(loading, player["abilities"]);
}

void read_pvp(Loading& loading, Fields& map, ContentId id) {
    if (map["pvp"].flag().value_or(false)) {
        loading.catalog.abilities->pvp_maps.insert(id);
    }
}

void read_tactics(Loading& loading, Fields& fields, const MobileTemplate& mobile, Tactics& tactics) {
    if (const Value abilities = fields["abilities"]) {
        tactics.abilities = read_ability_ids(loading, abilities);
    }
    if (const std::optional<std::size_t> role = fields["role"].choice({"melee", "ranged", "sentry"})) {
        tactics.role = static_cast<Tactics::Role>(*role);
    }
    if (const std::optional<bool> hostile = fields["hostile"].flag()) {
        tactics.hostile = hostile;
    }
    tactics.friendly = fields["friendly"].flag().value_or(tactics.friendly);
    tactics.notice_range = read_effect_metres(fields["notice_range"], 0, 32).value_or(tactics.notice_range);
    tactics.leash = read_effect_metres(fields["leash"], 1, 100).value_or(tactics.leash);
    if (tactics.friendly && tactics.hostile == true) {
        fields.table().error(R"(a mobile cannot be both "friendly" and "hostile")");
    }
    if (tactics.hostile.value_or(mobile.script == Abilities::monster())) {
        Length& longest = loading.catalog.abilities->longest_notice;
        longest = std::max(longest, tactics.notice_range);
    }
}

} // namespace wildkeep::content

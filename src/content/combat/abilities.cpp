// The files of abilities/, and the keys about fighting that other files have.
#include "content/combat/ability_parts.hpp"
#include "content/decoders.hpp"
#include "content/values.hpp"

#include <algorithm>

namespace wildkeep::content {

namespace {

constexpr std::int32_t longest_cooldown = 24 * 3600 * ticks_per_second;
constexpr std::int32_t most_poise_damage = 1'000'000;
constexpr Length arms_length = 2 * metre;

/// `shared` has what the ability gives all its steps.
AbilityStep read_ability_step(const Value& table, const AbilityStep& shared, AbilityParts& parts) {
    Fields fields{table};
    AbilityStep step = shared;
    step.at = read_short_ticks(fields["tick"]).value_or(Ticks{});
    if (std::optional<Dice> damage = read_damage(fields["damage"])) {
        step.damage = std::move(damage);
    }
    step.poise_damage = fields["poise_damage"].int32(0, most_poise_damage).value_or(step.poise_damage);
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
    if (!fields.finish()) {
        return step;
    }
    if (pattern && !step.projectile) {
        pattern.error(R"(a pattern needs a "projectile" beside it, to say what it fires)");
    } else if (std::ranges::count(std::array{strikes, step.projectile.has_value(), step.area.has_value()}, true) != 1) {
        table.error(R"(a step needs exactly one of "projectile", "area" and "strike = true")");
    }
    return step;
}

std::vector<AbilityStep> read_timeline(Loading& loading, Fields& fields, AbilityParts& parts) {
    const AbilityStep shared{.damage = read_damage(fields["damage"]),
                             .poise_damage = fields["poise_damage"].int32(0, most_poise_damage).value_or(0)};
    const Value list = fields["timeline"];
    if (!list) {
        return {shared};
    }
    const std::vector<Value> tables = list.list();
    if (list.is(Node::Kind::list) && (tables.empty() || std::ssize(tables) > max_timeline_steps)) {
        list.error("a timeline has from 1 to {} steps, not {}", max_timeline_steps, tables.size());
    }
    std::vector<AbilityStep> timeline;
    for (const Value& table : tables) {
        AbilityStep step = read_ability_step(table, shared, parts);
        if (std::ssize(timeline) < max_timeline_steps && loading.allow_copies(step.pattern.entries.size(), table)) {
            const auto place = std::ranges::upper_bound(timeline, step.at, {}, &AbilityStep::at);
            timeline.insert(place, std::move(step));
        }
    }
    return timeline;
}

void read_ability(Loading& loading, const Value& table, AbilityParts& parts) {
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
    ability.timeline = read_timeline(loading, fields, parts);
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
    AbilityParts parts;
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
    for (const Value& table : tables["ability"]) {
        read_ability(loading, table, parts);
    }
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

// Reading what makes an item equipment, and modifiers/.
#include "wildkeep/catalog/gear.hpp"
#include "content/decoders.hpp"
#include "content/loot/loot_settings.hpp"
#include "content/rules/stats.hpp"
#include "content/tag_queries.hpp"
#include "content/values.hpp"

#include <cmath>

namespace wildkeep::content {

namespace {

constexpr std::size_t max_granted_abilities = 8;
constexpr std::size_t max_modifiers = 10'000;
constexpr std::size_t max_modifier_words = 64;

std::optional<GearSlot> read_gear_slot(const Value& value) {
    const auto choose = [&](auto... names) { return value.choice({names...}); };
    const std::optional<std::size_t> slot = std::apply(choose, slot_names);
    return slot ? std::optional{static_cast<GearSlot>(*slot)} : std::nullopt;
}

std::vector<ContentId> read_granted_abilities(Loading& loading, const Value& list) {
    std::vector<ContentId> abilities = loading.abilities.resolve_all(list);
    if (abilities.size() > max_granted_abilities) {
        list.error("this grants more than the limit of {} abilities", max_granted_abilities);
        abilities.clear();
    }
    return abilities;
}

Requirements read_requirements(Loading& loading, const Value& table) {
    const Value classes = table.peek("class");
    Requirements requirements{.level = table.peek("level").int32(0, max_experience_level).value_or(0),
                              .stats = read_stat_values(loading, table, {"class", "level"})};
    if (classes) {
        requirements.classes = classes.is(Node::Kind::list) ? loading.classes.resolve_all(classes)
                                                            : std::vector{loading.classes.resolve(classes)};
    }
    return requirements;
}

void read_modifier_words(Fields& fields, Modifier& modifier) {
    const Value prefix = fields["prefix"];
    const Value suffix = fields["suffix"];
    modifier.is_suffix = static_cast<bool>(suffix);
    if (static_cast<bool>(prefix) == modifier.is_suffix) {
        fields.table().error(R"(a modifier needs a "prefix" or a "suffix" for the item's name, but not both)");
        return;
    }
    const Value& words = suffix ? suffix : prefix;
    if (const std::optional<std::string> text = words.text()) {
        modifier.words = trimmed(plain_text(*text));
        if (modifier.words.empty() || modifier.words.size() > max_modifier_words) {
            words.error("{} must be from 1 to {} bytes of text", in_quotes(words.key()), max_modifier_words);
        }
    }
}

Modifier read_modifier(Loading& loading, const Definition& definition) {
    Modifier modifier{.id = definition.id};
    Fields fields{definition.table};
    fields.require("id");
    read_modifier_words(fields, modifier);
    constexpr std::uint64_t one_percent = Modifier::certain / 100;
    const double percent = fields.require("chance").number(0, 100).value_or(0);
    modifier.chance = static_cast<std::uint64_t>(std::llround(percent * one_percent));
    for (const Value& slot : fields["slots"].list()) {
        modifier.slots.push_back(read_gear_slot(slot).value_or(0));
    }
    modifier.item_tags = read_tag_query(fields["item_tags"]);
    modifier.condition = read_loot_condition(fields);
    for (std::size_t kind = 0; kind < bonus_kinds.size(); ++kind) {
        const Value value = fields[bonus_kinds.at(kind).key];
        const Dice& dice = modifier.bonuses.at(kind) = read_dice(value).value_or(Dice{});
        if (dice.min() < -max_bonus || dice.max() > max_bonus) {
            value.error("{0} must stay between -{1} and {1}", in_quotes(value.key()), max_bonus);
        }
    }
    modifier.abilities = read_granted_abilities(loading, fields["abilities"]);
    fields.finish();
    return modifier;
}

} // namespace

void read_wearable(Loading& loading, Fields& fields, ContentId item) {
    auto& wearables = loading.catalog.gear->wearables;
    const auto inherited = wearables.find(parent_template(fields));
    Wearable wearable = inherited != wearables.end() ? inherited->second : Wearable{};
    if (const Value slot = fields["slot"]) {
        wearable.slot = read_gear_slot(slot);
    }
    for (const BonusKind& kind : bonus_kinds) {
        std::int32_t& bonus = wearable.bonuses.*kind.member;
        bonus = fields[kind.key].int32(-max_bonus, max_bonus).value_or(bonus);
    }
    if (const Value abilities = fields["abilities"]) {
        wearable.abilities = read_granted_abilities(loading, abilities);
    }
    read_stat_changes(loading, fields, wearable.changes);
    if (const Value requirements = fields["requires"]) {
        wearable.requirements = read_requirements(loading, requirements);
    }
    if (item && (wearable.slot || !wearable.changes.empty() || !wearable.requirements.empty() ||
                 wearable.bonuses != Bonuses{} || !wearable.abilities.empty())) {
        wearables.emplace(item, std::move(wearable));
    }
}

void read_modifiers(Loading& loading) {
    Names names{"modifier", loading.references};
    std::vector<Definition> definitions;
    for (const ParsedFile* file : loading.files_of(FileKind::modifier)) {
        declare_list(*file, "modifier", Severity::error, names, definitions);
    }
    if (definitions.size() > max_modifiers) {
        definitions[max_modifiers].table.error("there are more than the limit of {} modifiers", max_modifiers);
    }
    for (const Definition& definition : definitions) {
        loading.catalog.gear->modifiers.add(read_modifier(loading, definition));
    }
}

} // namespace wildkeep::content

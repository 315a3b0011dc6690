// The files of encounters/, and the world file's [dungeons].
#include "content/decoders.hpp"
#include "content/tag_queries.hpp"
#include "content/values.hpp"
#include "wildkeep/catalog/dungeons.hpp"

#include <algorithm>

namespace wildkeep::content {

namespace {

constexpr std::size_t most_encounter_entries = 1000;

EncounterEntry read_encounter_entry(Loading& loading, const Value& table) {
    constexpr std::int32_t heaviest = 1'000'000;
    constexpr std::int32_t widest_offset = 1000;
    Fields fields{table};
    EncounterEntry entry{.mobile = loading.mobiles.resolve(fields.require("mobile")),
                         .weight = fields["weight"].int32(1, heaviest).value_or(1),
                         .tier = loading.tiers.resolve(fields["tier"]),
                         .archetype = loading.archetypes.resolve(fields["archetype"]),
                         .level_offset = fields["level_offset"].int32(-widest_offset, widest_offset).value_or(0),
                         .tags = read_tag_list(fields["tags"])};
    const MobileTemplate* mobile = loading.catalog.mobiles.find(entry.mobile);
    if (mobile != nullptr && loading.allow_copies(mobile->tags.size(), table)) {
        std::ranges::copy(mobile->tags, std::back_inserter(entry.tags));
    }
    fields.finish();
    return entry;
}

void read_encounter(Loading& loading, const Definition& definition) {
    Fields fields{definition.table};
    fields.require("id");
    Encounter encounter{.id = definition.id};
    const Value enemies = fields.require("enemies");
    for (const Value& table : enemies.list()) {
        encounter.enemies.push_back(read_encounter_entry(loading, table));
    }
    const std::size_t count = enemies.is(Node::Kind::list) ? enemies.node()->children.size() : 1;
    if (count == 0 || count > most_encounter_entries) {
        enemies.error("an encounter has from 1 to {} enemies, not {}", most_encounter_entries, count);
    }
    fields.finish();
    if (encounter.id) {
        loading.catalog.dungeons->encounters.add(std::move(encounter));
    }
}

DungeonRules read_dungeon_rules(const Value& table) {
    DungeonRules rules;
    Fields fields{table};
    rules.max_instances = fields["max_instances"].int32(0, 100'000).value_or(rules.max_instances);
    rules.linger = read_minutes(fields["linger_minutes"]).value_or(rules.linger);
    rules.party_size = fields["party_size"].int32(2, 40).value_or(rules.party_size);
    rules.spawns_per_tick = fields["spawns_per_tick"].int32(1, 10'000).value_or(rules.spawns_per_tick);
    fields.finish();
    return rules;
}

} // namespace

void read_encounters(Loading& loading) {
    for (const ParsedFile* file : loading.files_of(FileKind::world)) {
        loading.catalog.dungeons->rules = read_dungeon_rules(file->value().peek("dungeons"));
    }
    std::vector<Definition> definitions;
    for (const ParsedFile* file : loading.files_of(FileKind::encounter)) {
        declare_list(*file, "encounter", Severity::error, loading.encounters, definitions);
    }
    for (const Definition& definition : definitions) {
        read_encounter(loading, definition);
    }
}

} // namespace wildkeep::content

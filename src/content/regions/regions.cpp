// NPC lists and spawn regions, in Moongate's format.
#include "content/decoders.hpp"
#include "content/dependencies.hpp"
#include "content/values.hpp"
#include "wildkeep/catalog/scenery.hpp"

#include <algorithm>

namespace wildkeep::content {

namespace {

constexpr std::int32_t max_list_weight = 1'000'000'000;
constexpr std::int32_t max_population = 100'000;
constexpr std::size_t max_pool_size = 10'000;
constexpr std::int32_t max_height = 32'000;

bool is_empty_list(const Value& value) {
    return value.is(Node::Kind::list) && value.node()->children.empty();
}

bool has_entries(const Value& value) {
    return value && !is_empty_list(value);
}

/// For a table that needs one of `keys`. If it has one that is misspelt, the error is about that instead.
void report_none_of(Fields& fields, std::initializer_list<std::string_view> keys, std::string_view message) {
    if (!fields.table().is(Node::Kind::table)) {
        return;
    }
    for (const Node& member : fields.table().node()->children) {
        const std::string advice = did_you_mean(member.key, keys);
        const auto* meant =
            std::ranges::find_if(keys, [&](std::string_view key) { return advice.contains(in_quotes(key)); });
        if (meant != keys.end() && !fields[*meant]) {
            fields.require(*meant);
            return;
        }
    }
    fields.table().error("{}", message);
}

NpcChoice read_choice(Loading& loading, const Value& table) {
    Fields fields{table, Severity::warning};
    const Value mobile = fields["mobile_id"];
    const Value list = fields["npc_list_id"];
    if (mobile && list) {
        table.error(R"(an entry has both "mobile_id" and "npc_list_id"; give one of them)");
    } else if (!mobile && !list) {
        report_none_of(fields, {"mobile_id", "npc_list_id"},
                       R"(an entry has neither "mobile_id" nor "npc_list_id"; give one of them)");
    }
    const NpcChoice choice{.mobile = loading.mobiles.resolve(mobile),
                           .list = loading.npc_lists.resolve(list),
                           .weight =
                               static_cast<std::uint32_t>(fields["weight"].int32(1, max_list_weight).value_or(1))};
    fields.finish();
    return choice;
}

/// The map that a file of regions is on: the folder below spawns/. Null after an error.
const Map* map_of(Loading& loading, const ParsedFile& file) {
    if (file.tiled_map) {
        return loading.map(file.tiled_map);
    }
    std::string_view folder = file.report.file();
    folder.remove_prefix(folder.find('/') + 1);
    if (!folder.contains('/')) {
        file.report.error(1, "regions belong in the folder of their map, as in spawns/<map>/{}", folder);
        return nullptr;
    }
    folder = folder.substr(0, folder.find('/'));
    if (folder != lower_case(folder)) {
        file.report.error(1, "the folder {} must be a map's id in lower case", in_quotes(folder));
    } else if (const ContentId id = ContentId::find(folder); loading.maps.contains(id)) {
        loading.references.refer("map", folder, file.value(), ReferenceForm::path);
        return loading.map(id);
    } else if (!loading.maps.in_doubt(folder)) {
        file.report.error(1, "the folder {} is not a map{}", in_quotes(folder), loading.maps.suggestion(folder));
    }
    return nullptr;
}

/// False if it names nothing at all.
bool read_pool(Loading& loading, Fields& fields, SpawnRegion& region) {
    const Value mobiles = fields["mobile_ids"];
    const Value lists = fields["npc_list_ids"];
    const Value items = fields["item_ids"];
    for (const ContentId mobile : loading.mobiles.resolve_all(mobiles)) {
        region.pool.push_back({.mobile = mobile});
    }
    for (const ContentId list : loading.npc_lists.resolve_all(lists)) {
        const std::vector<NpcChoice>& entries = loading.catalog.npc_lists.find(list)->entries;
        if (!loading.allow_copies(entries.size(), lists)) {
            break;
        }
        region.pool.insert(region.pool.end(), entries.begin(), entries.end());
        if (region.pool.size() > max_pool_size) {
            lists.error("the region picks from more than the limit of {} entries", max_pool_size);
            break;
        }
    }
    region.items = loading.items.resolve_all(items);

    const bool has_npcs = has_entries(mobiles) || has_entries(lists);
    if (has_npcs && has_entries(items)) {
        items.error(R"(the region has both NPCs and "item_ids"; make it two regions)");
    }
    return has_npcs || has_entries(items);
}

void read_waits(Fields& fields, SpawnRegion& region) {
    const Value min = fields["min_minutes"];
    const Value max = fields["max_minutes"];
    region.min_wait = read_minutes(min).value_or(Ticks{});
    region.max_wait = read_minutes(max).value_or(region.min_wait);
    if (region.min_wait > region.max_wait) {
        min.error(R"("min_minutes" ({}) is above "max_minutes" ({}))", min.node()->text, max.node()->text);
    }
}

std::vector<Rect> read_rects(const Value& list, const Map* map) {
    std::vector<Rect> rects;
    for (const Value& table : list.list()) {
        Fields fields{table, Severity::warning};
        const std::optional<Rect> rect = read_rect(fields);
        fields.finish();
        if (rect && map != nullptr && map->bounds && !rect->overlaps(*map->bounds)) {
            table.warning("nothing can spawn here: the area lies outside the map {}, which is {} x {}",
                          in_quotes(map->id.text()), map->bounds->width(), map->bounds->height());
        }
        if (rect) {
            rects.push_back(*rect);
        }
    }
    return rects;
}

SpawnRegion read_region(Loading& loading, const Definition& definition, const Map* map, Renaming& renaming) {
    SpawnRegion region{.id = definition.id, .map = map != nullptr ? map->id : ContentId{}};
    Fields fields{definition.table, definition.unknown_keys};
    fields.require("id");
    renaming.read(fields, region.id);
    region.name = fields["name"].text().value_or("");
    if (region.name.empty()) {
        region.name = region.id.text();
    }
    fields["map"]; // the folder decides
    if (!read_pool(loading, fields, region)) {
        report_none_of(fields, {"mobile_ids", "npc_list_ids", "item_ids"},
                       R"(the region has nothing to spawn; give it "mobile_ids", "npc_list_ids" or "item_ids")");
    }
    region.max = fields["max"].int32(1, max_population).value_or(region.max);
    region.call = fields["call"].int32(1, max_population).value_or(region.call);
    read_waits(fields, region);

    const Value areas = fields.require("areas");
    if (is_empty_list(areas)) {
        areas.error(R"(the region has no area; "areas" needs at least one rectangle)");
    }
    region.areas = read_rects(areas, map);
    region.exclude = read_rects(fields["exclude"], nullptr);
    region.only_outside = fields["only_outside"].flag().value_or(region.only_outside);
    region.pref_z = fields["pref_z"].int32(-max_height, max_height).value_or(region.pref_z);
    region.z = fields["z"].int32(-max_height, max_height);
    if (const Value when = fields["when"]) {
        Fields conditions{when};
        loading.catalog.scenery->region_conditions[region.id] = read_sky_condition(conditions);
        conditions.finish();
    }
    fields.finish();
    return region;
}

} // namespace

void read_npc_lists(Loading& loading) {
    std::vector<Definition> definitions;
    for (const ParsedFile* file : loading.files_of(FileKind::npc_list)) {
        declare_list(*file, "npc_list", Severity::warning, loading.npc_lists, definitions);
    }
    put_nameless_last(definitions);

    std::vector<std::vector<Dependency>> nested;
    for (const Definition& definition : definitions) {
        NpcList list{.id = definition.id};
        nested.emplace_back();
        Fields fields{definition.table, definition.unknown_keys};
        fields.require("id");
        const Value entries = fields.require("entries");
        if (is_empty_list(entries)) {
            entries.error("the NPC list has no entries");
        }
        for (const Value& table : entries.list()) {
            list.entries.push_back(read_choice(loading, table));
            if (const ContentId inner = list.entries.back().list) {
                nested.back().push_back({.target = loading.npc_lists.index_of(inner), .where = table});
            }
        }
        fields.finish();
        loading.catalog.npc_lists.add(std::move(list));
    }
    dependency_order(definitions, nested, "nested NPC lists");
}

void read_regions(Loading& loading) {
    Names names{"region", loading.references};
    Renaming renaming{/*in_buildings=*/false};
    Catalog& catalog = loading.catalog;
    for (const ParsedFile* file : loading.files_of(FileKind::spawn)) {
        const Map* map = map_of(loading, *file);
        std::vector<Definition> definitions;
        declare_list(*file, "spawn", Severity::warning, names, definitions);
        for (const Definition& definition : definitions) {
            SpawnRegion region = read_region(loading, definition, map, renaming);
            if (map != nullptr && !map->enabled) {
                ++catalog.skipped_regions;
            } else {
                Definitions<SpawnRegion>& regions = region.items.empty() ? catalog.npc_regions : catalog.item_regions;
                regions.add(std::move(region));
            }
        }
    }
    catalog.renames.regions = renaming.settle({&names});
}

} // namespace wildkeep::content

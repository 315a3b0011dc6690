#include "content/wilds/biomes.hpp"

#include "content/decoders.hpp"
#include "content/descriptions/descriptions.hpp"
#include "content/wilds/wilds.hpp"
#include "wildkeep/catalog/scenery.hpp"

#include <algorithm>
#include <cmath>

namespace wildkeep::content {

namespace {

constexpr std::int64_t longest_wild_wait = 1'000'000'000;
constexpr std::int64_t usual_wild_respawn = 18'000;
constexpr std::int32_t max_landmark_radius = 256;

std::uint32_t read_site_weight(Fields& fields) {
    return static_cast<std::uint32_t>(fields["weight"].int32(1, 1'000'000).value_or(1));
}

/// Never 0: what does not come back would have to be remembered for ever.
Ticks read_site_respawn(Fields& fields) {
    return Ticks{fields["respawn_ticks"].integer(1, longest_wild_wait).value_or(usual_wild_respawn)};
}

WildResource read_wild_resource(Loading& loading, ContentId biome, const Value& table) {
    constexpr std::int64_t usual_harvest = 60;
    Fields fields{table};
    WildResource resource{.node = {.id = biome, .item = loading.items.resolve(fields.require("item_template"))}};
    ResourceSite& node = resource.node;
    const ItemTemplate* item = loading.catalog.items.find(node.item);
    node.name = fields["label"].text().value_or(item != nullptr ? item->name : "");
    const ContentId loot = loading.loot_tables.resolve(fields["loot_table"]);
    node.loot.groups = {{.entries = {loot ? LootEntry{.table = loot} : LootEntry{.item = node.item}}}};
    node.harvest_time = Ticks{fields["harvest_ticks"].integer(0, longest_wild_wait).value_or(usual_harvest)};
    node.respawn = read_site_respawn(fields);
    resource.weight = read_site_weight(fields);
    fields.finish();
    return resource;
}

WildEncounter read_wild_encounter(Loading& loading, const Value& table) {
    Fields fields{table};
    const WildEncounter encounter{.mobile = loading.mobiles.resolve(fields.require("mobile_id")),
                                  .tier = loading.tiers.resolve(fields["tier"]),
                                  .archetype = loading.archetypes.resolve(fields["archetype"]),
                                  .respawn = read_site_respawn(fields),
                                  .weight = read_site_weight(fields)};
    fields.finish();
    return encounter;
}

void read_biome_tables(Loading& loading, Fields& fields, Biome& biome) {
    for (const Value& table : fields["resource_types"].list()) {
        biome.resources.push_back(read_wild_resource(loading, biome.id, table));
    }
    for (const Value& table : fields["encounter_types"].list()) {
        biome.encounters.push_back(read_wild_encounter(loading, table));
    }
    const std::uint32_t resource_chance = read_chance(fields["resource_chance"], 0.1);
    const std::uint32_t encounter_chance = read_chance(fields["encounter_chance"], 0.05);
    biome.resource_chance = biome.resources.empty() ? 0 : resource_chance;
    biome.encounter_chance = biome.encounters.empty() ? 0 : encounter_chance;
}

void check_name_template(const Value& where, std::string_view text) {
    for (std::size_t at = text.find('{'); at != std::string_view::npos; at = text.find('{', at + 1)) {
        const std::string_view rest = text.substr(at);
        if (!rest.starts_with("{x}") && !rest.starts_with("{y}") && !rest.starts_with("{biome}")) {
            where.error("{} can fill in only {{x}}, {{y}} and {{biome}}", in_quotes(text));
            return;
        }
    }
}

/// Each of `descriptions` takes a turn as the base of `description`, with the same variants and details.
std::vector<DescriptionId> read_biome_descriptions(Loading& loading, Fields& fields) {
    constexpr std::size_t most = 64;
    const DescriptionId shared = read_description(loading, fields["description"]);
    const Value list = fields["descriptions"];
    const std::vector<Value> texts = list.list();
    if (texts.size() > most) {
        list.error("there are {} descriptions, and the limit is {}", texts.size(), most);
        return {shared};
    }
    std::vector<Description>& all = loading.catalog.scenery->descriptions;
    std::vector<DescriptionId> ids;
    if (texts.empty() || !base_text(loading, shared).empty()) {
        ids.push_back(shared);
    }
    for (const Value& text : texts) {
        const DescriptionId id = text.text() ? read_description(loading, text) : DescriptionId::none;
        if (id != DescriptionId::none) {
            Description& own = all[std::to_underlying(id)];
            Prose base = std::move(own.base);
            own = all[std::to_underlying(shared)];
            own.base = std::move(base);
        }
        ids.push_back(id);
    }
    return ids;
}

Biome read_biome_words(Loading& loading, ContentId id, Fields& fields) {
    Biome biome{.id = id, .name = plain_text(fields["display_name"].text().value_or(std::string{id.text()}))};
    for (const Value& value : fields["name_templates"].list()) {
        check_name_template(value, biome.name_templates.emplace_back(plain_text(value.text().value_or(""))));
    }
    biome.descriptions = read_biome_descriptions(loading, fields);
    biome.sector_type = lower_case(fields["sector_type"].id().value_or("field"));
    for (const Value& flag : fields["flags"].list()) {
        biome.flags.push_back(lower_case(flag.id().value_or("")));
    }
    return biome;
}

/// A cell holds only a terrain, so one that a biome prices otherwise is a second terrain with the same id and look.
TerrainIndex priced_terrain(Loading& loading, TerrainIndex index, std::int32_t cost, const Value& where) {
    std::vector<Terrain>& terrains = loading.catalog.terrains;
    if (index == unknown_terrain || terrains[index].movement == Movement::none) {
        return index;
    }
    Terrain priced = terrains[index];
    priced.cost = cost;
    const auto found = static_cast<std::size_t>(std::ranges::find(terrains, priced) - terrains.begin());
    if (found == unknown_terrain) {
        where.error("this cost makes {} another kind of terrain, and there are more than the limit of {}",
                    in_quotes(priced.id.text()), unknown_terrain);
    } else if (found == terrains.size()) {
        terrains.push_back(std::move(priced));
    }
    return static_cast<TerrainIndex>(found);
}

LandKind read_land_kind(Loading& loading, Fields& fields) {
    LandKind kind{.where = read_climate_box(fields)};
    const Value terrain = fields.require("terrain");
    kind.cover = read_land_cover(loading, terrain, fields["features"]);
    const bool is_land = kind.cover.ground == unknown_terrain ||
                         overlaps(loading.catalog.terrains[kind.cover.ground].movement, Movement::land);
    kind.blends = fields["blends"].flag().value_or(is_land);
    const Value cost_value = fields["movement_cost"];
    if (const std::optional<double> number = cost_value.number(0.001, 1000)) {
        const auto cost = static_cast<std::int32_t>(std::lround(*number * unit_cost));
        kind.cover.ground = priced_terrain(loading, kind.cover.ground, cost, cost_value);
        for (ScatterRule& feature : kind.cover.features) {
            feature.terrain = priced_terrain(loading, feature.terrain, cost, cost_value);
        }
    }
    return kind;
}

/// A mobile that avoids a terrain avoids its copies, which come from `first_copy` on.
void avoid_priced_terrains(Catalog& catalog, std::size_t first_copy) {
    const std::vector<Terrain>& terrains = catalog.terrains;
    const auto avoids_any = [](const MobileTemplate& mobile) { return mobile.walker.avoids.any(); };
    if (first_copy == terrains.size() || std::ranges::none_of(catalog.mobiles, avoids_any)) {
        return;
    }
    for (MobileTemplate mobile : std::exchange(catalog.mobiles, {})) {
        for (std::size_t copy = first_copy; copy < terrains.size(); ++copy) {
            const auto original = std::ranges::find(terrains, terrains[copy].id, &Terrain::id);
            mobile.walker.avoids[copy] = mobile.walker.avoids[original - terrains.begin()];
        }
        catalog.mobiles.add(std::move(mobile));
    }
}

/// What `declare_biomes` found, which has reported any mistake in the lists or the ids.
std::vector<Definition> declared_biomes(const Loading& loading) {
    std::vector<Definition> definitions;
    for (const ParsedFile* file : loading.files_of(FileKind::biome)) {
        const Value list = file->value().peek("biome");
        for (const Node& node : list.is(Node::Kind::list) ? list.node()->children : std::span<const Node>{}) {
            const Node* name = node.find("id");
            const ContentId id = name != nullptr ? ContentId::find(name->text) : ContentId{};
            definitions.push_back({loading.biomes.contains(id) ? id : ContentId{}, Value{node, file->report}});
        }
    }
    return definitions;
}

std::optional<LandmarkLand> read_landmark(Loading& loading, const Definition& definition) {
    Fields fields{definition.table};
    fields.require("id");
    Landmark landmark{.id = definition.id,
                      .name = plain_text(fields["name"].text().value_or(std::string{definition.id.text()})),
                      .map = loading.maps.resolve(fields.require("map"))};
    const std::optional<std::int32_t> x = fields.require("x").int32(-max_coordinate, max_coordinate);
    const std::optional<std::int32_t> y = fields.require("y").int32(-max_coordinate, max_coordinate);
    landmark.centre = {x.value_or(0), y.value_or(0)};
    landmark.radius = fields["radius"].int32(0, max_landmark_radius).value_or(0);
    landmark.description = read_description(loading, fields["description"]);
    const Value terrain = fields["terrain"];
    Clearing clearing{landmark.centre, landmark.radius, read_land_cover(loading, terrain, fields["features"])};
    if (const Value centre = fields["centre"]) {
        clearing.centrepiece = read_terrain_id(loading, centre);
    }
    fields.finish();
    if (!landmark.id || !landmark.map || !x || !y) {
        return std::nullopt;
    }
    if (!terrain) {
        clearing.cover.ground = loading.map(landmark.map)->fill.terrain;
    }
    return LandmarkLand{std::move(landmark), std::move(clearing), definition.table};
}

} // namespace

void declare_biomes(Loading& loading) {
    std::vector<Definition> definitions;
    for (const ParsedFile* file : loading.files_of(FileKind::biome)) {
        declare_list(*file, "biome", Severity::error, loading.biomes, definitions);
    }
}

std::vector<BiomeLand> read_biomes(Loading& loading) {
    const std::size_t first_copy = loading.catalog.terrains.size();
    std::vector<BiomeLand> lands;
    for (const Definition& definition : declared_biomes(loading)) {
        Fields fields{definition.table};
        fields.require("id");
        Biome biome = read_biome_words(loading, definition.id, fields);
        BiomeLand land{definition.id, fields["priority"].int32(-1000, 1000).value_or(0),
                       read_land_kind(loading, fields)};
        read_biome_tables(loading, fields, biome);
        fields.finish();
        if (definition.id && loading.catalog.wilds->biomes.add(std::move(biome))) {
            lands.push_back(std::move(land));
        }
    }
    avoid_priced_terrains(loading.catalog, first_copy);
    return lands;
}

std::vector<LandmarkLand> read_landmarks(Loading& loading) {
    Names names{"landmark", loading.references};
    std::vector<Definition> definitions;
    for (const ParsedFile* file : loading.files_of(FileKind::landmark)) {
        declare_list(*file, "landmark", Severity::error, names, definitions);
    }
    std::vector<LandmarkLand> lands;
    for (const Definition& definition : definitions) {
        if (std::optional<LandmarkLand> land = read_landmark(loading, definition)) {
            lands.push_back(std::move(*land));
        }
    }
    return lands;
}

} // namespace wildkeep::content

// world.toml: the maps and the rules.
#include "content/decoders.hpp"
#include "content/loot/loot_settings.hpp"
#include "content/values.hpp"
#include "content/wilds/wilds.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>

namespace wildkeep::content {

namespace {

constexpr std::int32_t max_bank_size = 1000;
constexpr std::int32_t max_pack_size = 1000;
constexpr std::int32_t max_workers = 16;

/// A Tiled map's own table, and any `[[map]]` of the same id, which wins.
void read_tiled_map(Loading& loading, TiledMap& tiled, Fields& fields, Map& map) {
    const Value own{tiled.table, tiled.report};
    map.tiled = &tiled;
    map.bounds = tiled.land.area;
    for (const auto& [key, side] : {std::pair{"width", map.bounds->width()}, {"height", map.bounds->height()}}) {
        if (const Value given = fields[key]; given.int32(1, max_coordinate).value_or(side) != side) {
            given.error("\"{}\" is {} in {}; leave it out here", key, side, tiled.source.file);
        }
    }
    if (fields.table().node() != own.node()) {
        Fields own_fields{own};
        loading.former_spaces.read(own_fields, map.id);
        map.name = fields["name"] ? map.name : own_fields["name"].text().value_or("");
        map.enabled = fields["enabled"] ? map.enabled : own_fields["enabled"].flag().value_or(true);
        read_pvp(loading, fields["pvp"] ? fields : own_fields, map.id);
    }
    for (const Value& former : {own.peek("renamed_from"), fields["renamed_from"]}) {
        for (const Value& id : former.is(Node::Kind::list) ? former.list() : std::vector{former}) {
            if (id && std::ranges::count(tiled.former_ids, id.node()->text) == 0) {
                tiled.former_ids.push_back(id.node()->text);
            }
        }
    }
}

void read_map(Loading& loading, const Value& table) {
    Map map{.id = loading.maps.declare(table)};
    Fields fields{table};
    fields.require("id");
    loading.former_spaces.read(fields, map.id);
    map.name = fields["name"].text().value_or(std::string{map.id.text()});
    constexpr TerrainIndex grass = 0;
    const Value fill = fields["fill"];
    map.fill.terrain = fill ? read_terrain_id(loading, fill) : grass;
    if (!fill) {
        loading.references.refer_or_imply("terrain", loading.catalog.terrains[grass].id.text(), table, "fill");
    }
    read_pvp(loading, fields, map.id);
    map.enabled = fields["enabled"].flag().value_or(true);
    const std::string_view id = table.node() != nullptr ? text_of(*table.node(), "id") : "";
    if (const auto tiled = std::ranges::find(loading.tiled_maps, ContentId::find(id), &TiledMap::id);
        tiled != loading.tiled_maps.end()) {
        read_tiled_map(loading, *tiled, fields, map);
    } else if (fields["width"] || fields["height"] || fields["wilderness"] || !loading.maps.in_doubt(id)) {
        map.bounds = read_map_bounds(fields);
    }
    fields.finish();
    if (map.id) {
        loading.map_list.push_back(std::move(map));
    }
}

PlayerRules read_player(Loading& loading, const Value& table) {
    PlayerRules player;
    Fields fields{table};
    player.health = fields["health"].int32(1, max_quantity).value_or(player.health);
    player.damage = read_damage(fields["damage"]).value_or(*Dice::parse("1d4+2"));
    player.speed = read_speed(fields["speed"]).value_or(player.speed);
    player.swimming = fields["swimming"].flag().value_or(player.swimming);
    player.pack_size = fields["pack_size"].int32(0, max_pack_size).value_or(player.pack_size);
    player.bank_size = fields["bank_size"].int32(0, max_bank_size).value_or(player.bank_size);
    player.recall = fields["recall"].flag().value_or(player.recall);
    player.max_workers = fields["max_workers"].int32(0, max_workers).value_or(player.max_workers);
    player.start_spread = fields["start_spread"].int32(0, max_coordinate).value_or(player.start_spread);
    player.level = fields["level"].int32(0, max_experience_level).value_or(player.level);
    read_tags(fields["tags"], player.tags, player.props);
    read_props(fields["props"], player.props);
    read_player_abilities(loading, fields);
    read_player_build(loading, fields);
    read_player_rules(loading, fields);
    for (const Value& entry : fields["starting_items"].list()) {
        player.starting_items.push_back(read_item_amount(loading, entry));
    }
    fields.finish();
    return player;
}

DropRules read_drop_rules(Loading& loading, const Value& table) {
    constexpr double a_day = 86'400;
    DropRules drops;
    Fields fields{table};
    drops.decay = read_minutes(fields["decay_minutes"]).value_or(drops.decay);
    if (const std::optional<double> seconds = fields["reserved_seconds"].number(0, a_day)) {
        drops.reserved = Ticks{std::llround(*seconds * ticks_per_second)};
    }
    read_drop_placement(loading, fields);
    fields.finish();
    return drops;
}

/// At the top, or under [ultima.spawns], where Moongate has it.
bool read_initial_fill(Fields& world) {
    Fields ultima{world["ultima"]};
    Fields spawns{ultima["spawns"]};
    const std::optional<bool> theirs = spawns["initial_fill"].flag();
    spawns.finish();
    ultima.finish();

    const Value ours = world["initial_fill"];
    const bool initial_fill = ours.flag().value_or(theirs.value_or(true));
    if (theirs && *theirs != initial_fill) {
        ours.error("\"initial_fill\" disagrees with the one under [ultima.spawns]; keep one of them");
    }
    return initial_fill;
}

} // namespace

ItemAmount read_item_amount(Loading& loading, const Value& entry) {
    if (!entry.is(Node::Kind::table)) {
        return {.item = loading.items.resolve(entry)};
    }
    Fields fields{entry};
    const ItemAmount amount{.item = loading.items.resolve(fields.require("item")),
                            .quantity = fields["quantity"].int32(1, max_quantity).value_or(1)};
    fields.finish();
    return amount;
}

void read_world_file(Loading& loading) {
    const std::vector<const ParsedFile*> files = loading.files_of(FileKind::world);
    if (files.empty()) {
        return;
    }
    WorldRules& rules = loading.catalog.rules;
    Fields fields{files.front()->value()};
    rules.name = fields["name"].text().value_or("Wildkeep");
    using SeedLimits = std::numeric_limits<std::int64_t>;
    rules.seed = static_cast<std::uint64_t>(fields["seed"].integer(SeedLimits::min(), SeedLimits::max()).value_or(0));
    rules.initial_fill = read_initial_fill(fields);
    rules.currency = ContentId{fields["currency"].id().value_or("gold")};
    loading.references.refer_or_imply("item", rules.currency.text(), fields.table(), "currency");
    fields["calendar"]; // read last, with the moods
    fields["moods"];
    fields["language"]; // read with the messages
    for (const std::string_view key : {"stat", "resource", "levels", "time_zone"}) {
        fields[key]; // read first, with the stats
    }
    rules.player = read_player(loading, fields["player"]);
    rules.drops = read_drop_rules(loading, fields["drops"]);
    fields["dungeons"]; // read with the encounters
    loading.start = fields["start"];

    const bool has_tiled_maps = !loading.tiled_maps.empty() || loading.segments_lost;
    const Value maps = has_tiled_maps ? fields["map"] : fields.require("map");
    for (const Value& table : maps.list()) {
        read_map(loading, table);
    }
    for (const TiledMap& tiled : loading.tiled_maps) {
        if (!loading.maps.contains(tiled.id) || loading.map(tiled.id)->tiled != &tiled) {
            read_map(loading, Value{tiled.table, tiled.report});
        }
    }
    if (!maps.is(Node::Kind::list) && (maps || !has_tiled_maps)) {
        loading.maps.doubt_everything();
    } else if (!has_tiled_maps && maps.node()->children.empty()) {
        maps.error("a world needs at least one map");
    }
    fields.finish();
}

void check_starting_items(const Loading& loading) {
    const PlayerRules& player = loading.catalog.rules.player;
    std::set<ContentId> stacks;
    std::int64_t places = 0;
    for (const ItemAmount& amount : player.starting_items) {
        if (amount.item && !loading.catalog.items.find(amount.item)->stackable) {
            places += amount.quantity;
        } else if (amount.item && stacks.insert(amount.item).second) {
            ++places;
        }
    }
    if (places > player.pack_size) {
        const Value list = loading.files_of(FileKind::world).front()->value().peek("player").peek("starting_items");
        list.error(R"(the starting items need {} places, but "pack_size" is {}; each item that is not stackable )"
                   "takes a place of its own",
                   places, player.pack_size);
    }
}

} // namespace wildkeep::content

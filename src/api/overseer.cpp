// What the Overseer shows of the live world. All of it only reads.
#include "api/call.hpp"
#include "wildkeep/catalog/dungeons.hpp"
#include "wildkeep/commands/table.hpp"
#include "wildkeep/core/json_writer.hpp"
#include "wildkeep/core/text.hpp"
#include "wildkeep/sim/region_causes.hpp"
#include "wildkeep/world/dungeons.hpp"
#include "wildkeep/world/queries.hpp"

#include <algorithm>
#include <cmath>

namespace wildkeep::api {

namespace {

/// Of one kind in one answer. More than that are counted by squares instead.
constexpr std::size_t most_listed = 1500;
constexpr std::size_t most_players_found = 150;
constexpr std::int32_t squares_across = 96;

double hundredths(double value) {
    return std::round(value * 100) / 100;
}

void write_corners(JsonWriter& json, const Rect& area) {
    json.field("x1", area.x1).field("y1", area.y1).field("x2", area.x2).field("y2", area.y2);
}

void write_areas(JsonWriter& json, std::string_view key, const std::vector<Rect>& areas) {
    json.key(key).begin_array();
    for (const Rect& area : areas) {
        write_corners(json.begin_object(), area);
        json.end_object();
    }
    json.end_array();
}

void write_position(JsonWriter& json, const Place& place) {
    json.field("x", hundredths(to_metres(place.position.x))).field("y", hundredths(to_metres(place.position.y)));
    json.field("level", place.level);
}

void write_timing(JsonWriter& json, const TickProfile::Report& report) {
    const auto write_spread = [&](const TickProfile::Spread& spread) {
        json.begin_object().field("name", spread.name).field("mean", hundredths(spread.mean));
        json.field("p99", hundredths(spread.p99)).field("max", hundredths(spread.max)).end_object();
    };
    json.key("timing").begin_object().field("tick_hz", hundredths(report.tick_hz)).key("tick");
    write_spread(report.cpu);
    json.key("phases").begin_array();
    std::ranges::for_each(report.phases, write_spread);
    json.end_array().end_object();
}

void write_spaces(JsonWriter& json, const World& world) {
    std::map<ContentId, std::int32_t> players;
    for (const auto& [id, space] : world.spaces) {
        players[id] = 0;
    }
    world.entities.for_each<Character>([&](const Character& player) { ++players[player.place.space]; });
    json.key("spaces").begin_array();
    for (const auto& [id, count] : players) {
        const SpaceDefinition& space = world.definition(id);
        json.begin_object().field("id", id.text()).field("name", space.name).field("players", count);
        json.field("kind", space.blueprint ? "interior" : "map");
        write_corners(json, space.grid->bounds());
        json.list("levels", space.grid->levels()).end_object();
    }
    json.end_array();
}

void show_status(Call call) {
    const World& world = call.host.world();
    std::string text;
    JsonWriter json{text};
    json.begin_object().field("world", world.catalog->rules.name).field("tick", tick_number(world.now()));
    json.field("players", world.players.size()).field("npcs", world.entities.count<Npc>());
    json.field("drops", world.entities.count<GroundDrop>()).field("saving", !world.saving_paused);
    json.field("overloaded", call.host.shedding() != Shedding::none);
    json.key("start").begin_object().field("space", world.catalog->rules.start.space.text());
    write_position(json, world.catalog->rules.start);
    json.end_object();
    if (const TickProfile* profile = call.host.profile()) {
        write_timing(json, profile->report());
    }
    write_spaces(json, world);
    json.end_object();
    call.reply(std::move(text));
}

void write_listed(JsonWriter& json, const World& world, const Body& body) {
    json.begin_object().field("id", std::to_underlying(body.id)).field("name", display_name(world, body));
    write_position(json, body.place);
    if (const auto* actor = Entities::as<Actor>(body)) {
        json.field("health", actor->health).field("max_health", actor->max_health);
    }
    if (const auto* npc = Entities::as<Npc>(body)) {
        json.field("template_id", npc->mobile.text()).field("region", npc->region.text());
    } else if (const auto* drop = Entities::as<GroundDrop>(body)) {
        json.field("template_id", drop->stack.item.text()).field("quantity", drop->stack.quantity);
        json.field("item", std::to_underlying(drop->stack.id));
    }
    json.end_object();
}

/// Each square that holds any, as its corner and its count. They are aligned, so that they stay put while one pans.
void write_squares(JsonWriter& json, const std::vector<const Body*>& bodies, const Rect& area) {
    const auto longest = static_cast<std::uint32_t>(std::max(area.width(), area.height()));
    const auto size = static_cast<std::int32_t>(std::bit_ceil(longest / squares_across + 1));
    const std::int32_t left = floor_div(area.x1, size);
    const std::int32_t top = floor_div(area.y1, size);
    constexpr std::int32_t stride = squares_across + 2;
    std::vector<std::int32_t> counts(std::size_t{stride} * stride);
    for (const Body* body : bodies) {
        const CellPos cell = body->place.cell();
        ++counts.at((floor_div(cell.y, size) - top) * stride + floor_div(cell.x, size) - left);
    }
    json.field("square", size).key("squares").begin_array();
    for (std::int32_t i = 0; i < std::ssize(counts); ++i) {
        if (counts[i] > 0) {
            json.value((left + i % stride) * size).value((top + i / stride) * size).value(counts[i]);
        }
    }
    json.end_array();
}

template <typename Record>
void write_crowd(JsonWriter& json, const World& world, ContentId space, const Rect& area) {
    std::vector<const Body*> bodies;
    world.entities.for_each<Record>([&](const Body& body) {
        if (const CellPos cell = body.place.cell(); body.place.space == space && area.contains(cell.x, cell.y)) {
            bodies.push_back(&body);
        }
    });
    json.begin_object().field("count", bodies.size());
    if (bodies.size() > most_listed) {
        write_squares(json, bodies, area);
    } else {
        json.key("listed").begin_array();
        for (const Body* body : bodies) {
            write_listed(json, world, *body);
        }
        json.end_array();
    }
    json.end_object();
}

Result<std::string> describe_crowds(const Call& call) {
    const World& world = call.host.world();
    const std::string name = call.parameter("space");
    const ContentId space = ContentId::find(name);
    if (!world.spaces.contains(space)) {
        return fail(Code::not_found, "There is no map or building \"{}\".", name);
    }
    Rect area = world.definition(space).grid->bounds();
    for (const auto& [key, edge] : {std::pair{"x1", &area.x1}, {"y1", &area.y1}, {"x2", &area.x2}, {"y2", &area.y2}}) {
        const std::int32_t given = TRY(call.integer(key, -max_coordinate, max_coordinate, *edge));
        *edge = given;
    }
    std::string text;
    JsonWriter json{text};
    json.begin_object().field("tick", tick_number(world.now()));
    write_crowd<Character>(json.key("players"), world, space, area);
    write_crowd<Npc>(json.key("npcs"), world, space, area);
    write_crowd<GroundDrop>(json.key("drops"), world, space, area);
    json.end_object();
    return text;
}

/// Those whose names hold `name`, wherever they are. Names that start with it come first, so a whole name is never cut.
void show_players(Call call) {
    const World& world = call.host.world();
    const std::string wanted = lower_case(trimmed(call.parameter("name")));
    std::vector<std::tuple<bool, std::string, const Character*>> found;
    world.entities.for_each<Character>([&](const Character& player) {
        if (std::string name = lower_case(player.name); name.contains(wanted)) {
            const bool within = !name.starts_with(wanted);
            found.emplace_back(within, std::move(name), &player);
        }
    });
    const std::span listed = std::span{found}.first(std::min(found.size(), most_players_found));
    std::ranges::partial_sort(found, found.begin() + std::ssize(listed));
    std::string text;
    JsonWriter json{text};
    json.begin_object().field("count", found.size()).key("players").begin_array();
    for (const auto& [within, name, player] : listed) {
        json.begin_object().field("id", std::to_underlying(player->id)).field("name", player->name);
        write_position(json.field("space", player->place.space.text()), player->place);
        json.end_object();
    }
    json.end_array().end_object();
    call.reply(std::move(text));
}

void show_regions(Call call) {
    const World& world = call.host.world();
    std::string text;
    JsonWriter json{text};
    json.begin_object().key("regions").begin_array();
    for (const SpawnRegion& region : all_regions(*world.catalog)) {
        const RegionState& state = world.tables.regions.at(region.id);
        json.begin_object().field("id", region.id.text()).field("name", region.name).field("map", region.map.text());
        json.field("kind", region.items.empty() ? "npcs" : "items").field("live", state.live).field("max", region.max);
        json.field("off", state.off).field("retrying", state.retrying);
        json.field("waiting", sim::awaited_sky(world, region).has_value());
        json.field("status", commands::region_status(world, state));
        write_areas(json, "areas", region.areas);
        json.end_object();
    }
    json.end_array().end_object();
    call.reply(std::move(text));
}

void write_spawn_state(JsonWriter& json, const SpawnState& state) {
    constexpr std::array phases{"spawned", "respawning", "consumed"};
    json.field("state", phases.at(std::to_underlying(state.phase)));
    if (state.phase == SpawnState::Phase::respawning) {
        json.field("respawns_at", tick_number(state.respawns_at));
    }
}

void show_item_spawns(Call call) {
    const World& world = call.host.world();
    std::map<ContentId, std::vector<std::pair<ContentId, const SpawnState*>>> copies;
    for (const auto& [id, instance] : world.tables.instances) {
        for (const SpawnState& own : instance.spawns) {
            copies[own.id].emplace_back(id, &own);
        }
    }
    std::string text;
    JsonWriter json{text};
    json.begin_object().field("tick", tick_number(world.now())).key("item_spawns").begin_array();
    for (const ItemSpawn& spawn : world.catalog->item_spawns) {
        const SpawnState& state = world.tables.spawns.at(spawn.id);
        json.begin_object().field("id", spawn.id.text()).field("label", spawn.label);
        json.field("template_id", spawn.item.text());
        json.field("name", describe_amount(*world.catalog, {spawn.item, spawn.quantity}));
        write_position(json.field("space", spawn.place.space.text()), spawn.place);
        write_spawn_state(json, state);
        if (world.catalog->dungeons->instanced.find(spawn.place.space) != nullptr) {
            json.key("instances").begin_array();
            for (const auto& [space, own] : copies[spawn.id]) {
                write_spawn_state(json.begin_object().field("space", space.text()), *own);
                json.end_object();
            }
            json.end_array();
        }
        json.field("once_per_character", spawn.once_per_character).field("collectors", state.collectors).end_object();
    }
    json.end_array().end_object();
    call.reply(std::move(text));
}

} // namespace

void add_overseer_routes(std::vector<Route>& routes) {
    routes.push_back({"GET", "overseer/status", Role::builder, show_status});
    routes.push_back({"GET", "overseer/entities", Role::builder, [](Call call) { call.reply(describe_crowds(call)); }});
    routes.push_back({"GET", "overseer/players", Role::builder, show_players});
    routes.push_back({"GET", "overseer/regions", Role::builder, show_regions});
    routes.push_back({"GET", "overseer/item-spawns", Role::builder, show_item_spawns});
}

} // namespace wildkeep::api

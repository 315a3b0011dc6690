#include "views/describe.hpp"

#include "wildkeep/catalog/abilities.hpp"
#include "wildkeep/catalog/balance.hpp"
#include "wildkeep/protocol/encode.hpp"
#include "wildkeep/protocol/terrain.hpp"
#include "wildkeep/views/views.hpp"
#include "wildkeep/world/battle.hpp"
#include "wildkeep/world/conditions.hpp"
#include "wildkeep/world/dealings.hpp"
#include "wildkeep/world/queries.hpp"
#include "wildkeep/world/stats.hpp"

#include <array>

namespace wildkeep::views {

namespace {

using Stance = protocol::EntityExtras::Stance;

std::optional<Stance> stance_of(const MobileTemplate& mobile) {
    if (mobile.tactics.friendly) {
        return Stance::friendly;
    }
    return is_hostile(mobile) ? std::optional{Stance::hostile} : std::nullopt;
}

void describe_level(const Grid& grid, const Rect& area, std::int32_t level, protocol::Chunk& chunk) {
    std::array<Cell, std::size_t{sector_cells} * sector_cells> cells;
    for (std::size_t row = 0; row < sector_cells; ++row) {
        grid.read_row({area.x1, area.y1 + static_cast<std::int32_t>(row), level},
                      std::span{cells}.subspan(row * sector_cells, sector_cells));
    }
    if (std::ranges::none_of(cells, &Cell::exists)) {
        return;
    }
    const protocol::RunLengths blank{std::vector<std::int32_t>(cells.size())};
    protocol::Chunk::Level& described = chunk.levels.emplace_back(protocol::Chunk::Level{level, blank, blank, blank});
    const bool is_top = level == grid.levels().back();
    for (std::int32_t i = 0; i < std::ssize(cells); ++i) {
        const Cell cell = cells[i];
        const CellPos position{area.x1 + i % sector_cells, area.y1 + i / sector_cells, level};
        described.terrain.values[i] = cell.exists() ? cell.terrain : -1;
        described.heights.values[i] = cell.z();
        described.roofed.values[i] =
            cell.exists() && (is_top ? cell.has(Cell::roofed) : grid.is_roofed(position)) ? 1 : 0;
        if (cell.has(Cell::blocked)) {
            chunk.blocked.push_back(position);
        }
        if (cell.has(Cell::stairs_up)) {
            chunk.stairs.push_back(position);
        }
    }
}

void describe_features(const World& world, const SpaceState& state, const Rect& area, protocol::Chunk& chunk) {
    const SpaceDefinition& space = *state.definition;
    const auto holds = [&](CellPos cell) { return area.contains(cell.x, cell.y); };
    for (std::size_t i = 0; i < space.doors.size(); ++i) {
        if (const Door& door = space.doors[i]; holds(door.cell)) {
            chunk.doors.push_back({door.id, door.name, state.doors[i], door.cell, door.key});
        }
    }
    for (const Exit& exit : space.exits) {
        if (holds(exit.cell)) {
            chunk.exits.push_back({exit.name, exit.cell});
        }
    }
    for (const Doorway& doorway : space.doorways) {
        if (holds(doorway.place.cell())) {
            chunk.buildings.push_back({doorway.building,
                                       world.definition(doorway.building).name,
                                       {doorway.place.position, doorway.place.level}});
        }
    }
    for (const Room& room : space.rooms) {
        if (room.area.overlaps(area)) {
            chunk.rooms.push_back({room.id, room.name, room.area, room.level});
        }
    }
    for (const WorldObject& object : space.objects) {
        if (holds(cell_of(object.position, object.level))) {
            chunk.objects.push_back({object.id,
                                     object.name,
                                     object.sprite,
                                     {object.position, object.level},
                                     object.doors.empty() ? ContentId{} : object.doors.front()});
        }
    }
}

} // namespace

protocol::EntityEntry describe_entity(const World& world, const Body& body, Detail detail) {
    const Catalog& catalog = *world.catalog;
    protocol::EntityEntry entry{.state = describe_change(body, Change::vitals | Change::quantity),
                                .kind = body.kind,
                                .display_name = display_name(world, body)};
    protocol::EntityExtras& extras = entry.extras;
    if (const auto* actor = Entities::as<Actor>(body)) {
        extras.effects = effect_states(catalog, *actor);
    }
    if (const auto* npc = Entities::as<Npc>(body)) {
        entry.template_id = npc->mobile.text();
        extras.employer = npc->employer;
        extras.tier = rank_of(catalog, *npc).tier;
        if (npc->employer == EntityId::none) {
            const MobileTemplate& mobile = *catalog.mobiles.find(npc->mobile);
            extras.hire_cost = mobile.hire_cost;
            extras.stance = stance_of(mobile);
            extras.talks = talks(catalog, npc->mobile);
        }
        for (const ContentId id : *npc->outfit) {
            if (const ItemTemplate* worn = catalog.items.find(id)) {
                extras.equipment.push_back({id, worn->name});
            }
        }
    } else if (const auto* node = Entities::as<ResourceNode>(body)) {
        entry.template_id = node->item.text();
    } else if (const auto* drop = Entities::as<GroundDrop>(body)) {
        entry.template_id = drop->stack.item.text();
        if (drop->owner != EntityId::none && world.now() < drop->free_at) {
            extras = {.owner = drop->owner, .free_at = drop->free_at, .shared_with = drop->shared_with};
        }
        if (detail == Detail::with_props) {
            extras.props = drop->stack.properties.props;
        }
        if (container_rules(catalog, drop->stack) != nullptr) {
            extras.locked = is_locked(catalog, drop->stack);
        }
    }
    return entry;
}

protocol::EntityUpdate describe_change(const Body& body, std::uint8_t aspects) {
    protocol::EntityUpdate update{body.id, body.place.position, body.z, body.place.level, body.velocity, body.yaw};
    update.handle = body.handle;
    update.is_turn = (aspects & Change::motion) == 0 && (aspects & Change::turn) != 0;
    const auto* actor = Entities::as<Actor>(body);
    if (actor != nullptr && (aspects & Change::vitals) != 0) {
        update.vitals = {actor->health, actor->max_health, actor->level};
    }
    const auto* drop = Entities::as<GroundDrop>(body);
    if (drop != nullptr && (aspects & Change::quantity) != 0) {
        update.quantity = drop->stack.quantity;
    }
    if (const auto* node = Entities::as<ResourceNode>(body)) {
        update.quantity = node->spent ? 0 : 1;
    }
    return update;
}

std::string describe_space(const World& world, ContentId space) {
    const SpaceDefinition& definition = world.definition(space);
    const PlayerRules& player = world.catalog->rules.player;
    const Rect bounds = definition.grid->bounds();
    using Kind = protocol::SpaceMessage::Kind;
    protocol::SpaceMessage info{.id = space,
                                .name = definition.name,
                                .kind = definition.blueprint ? Kind::interior : Kind::map,
                                .width = bounds.width(),
                                .height = bounds.height(),
                                .x = bounds.x1,
                                .y = bounds.y1,
                                .pvp = allows_pvp(world, space),
                                .speed = player.speed,
                                .pack_size = player.pack_size,
                                .swimming = player.swimming,
                                .terrains = definition.grid->terrains()};
    if (definition.outside) {
        info.entrance = {definition.entrance.position, definition.entrance.level};
    }
    if (definition.art) {
        info.art = protocol::SpaceArt::of(*definition.art);
    }
    return protocol::encode(info);
}

std::string describe_sector(const World& world, const SectorKey& sector) {
    const SpaceState& state = world.spaces.at(sector.space);
    const Grid& grid = *state.definition->grid;
    const Rect area = sector.cells();
    if (!area.overlaps(grid.bounds())) {
        return {};
    }
    protocol::Chunk chunk{.x = area.x1, .y = area.y1};
    for (const std::int32_t level : grid.levels()) {
        describe_level(grid, area, level, chunk);
    }
    if (chunk.levels.empty()) {
        return {};
    }
    describe_features(world, state, area, chunk);
    if (const Art* art = state.definition->art.get()) {
        if (const auto found = art->chunks.find({sector.x, sector.y}); found != art->chunks.end()) {
            chunk.tiles = found->second.tiles;
            chunk.pictures = found->second.pictures;
        }
    }
    return protocol::json_of(chunk);
}

} // namespace wildkeep::views

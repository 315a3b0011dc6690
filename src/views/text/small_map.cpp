// The map that players see in text.
#include "wildkeep/views/surroundings.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

namespace wildkeep {

namespace {

struct MapMark {
    char glyph = ' ';
    std::string_view color;
};

constexpr std::string_view way_mark_color = "#ffd75f";

MapMark mark_of_cell(const Ground& ground, CellPos position) {
    const Cell cell = ground.grid->at(position);
    if (!cell.exists()) {
        return {};
    }
    if (const std::optional<std::size_t> door = cell.has(Cell::door) ? ground.grid->door_at(position) : std::nullopt) {
        return {ground.doors[*door] == DoorState::open ? '/' : '+', way_mark_color};
    }
    if (cell.has(Cell::stairs_up) || cell.has(Cell::stairs_down)) {
        return {cell.has(Cell::stairs_up) ? '<' : '>', way_mark_color};
    }
    if (cell.has(Cell::warp)) {
        return {'E', way_mark_color};
    }
    const Terrain& terrain = ground.grid->terrain_of(cell);
    return {terrain.glyph, terrain.color};
}

MapMark mark_of_body(const Body& body) {
    switch (body.kind) {
    case EntityKind::player:
        return {'P', "#5fd7ff"};
    case EntityKind::npc:
        return {'N', "#ff875f"};
    case EntityKind::drop:
        return {'*', "#ff87ff"};
    default:
        return {'R', "#d7ff87"};
    }
}

Rect drawn_area(CellPos centre, std::int32_t columns, std::int32_t rows) {
    return {centre.x - columns / 2, centre.y - rows / 2, centre.x + columns / 2, centre.y + rows / 2};
}

} // namespace

Prose draw_surroundings(const World& world, const Character& viewer, std::int32_t columns, std::int32_t rows) {
    const SpaceDefinition& space = world.definition(viewer.place.space);
    const Ground ground = world.ground(viewer.place.space);
    const CellPos centre = viewer.place.cell();
    const Rect area = drawn_area(centre, columns, rows);

    std::vector<std::vector<MapMark>> marks(area.height(), std::vector<MapMark>(area.width()));
    const auto mark = [&](CellPos cell, MapMark what) {
        if (cell.level == centre.level && area.contains(cell.x, cell.y)) {
            marks[cell.y - area.y1][cell.x - area.x1] = what;
        }
    };
    for (std::int32_t y = area.y1; y <= area.y2; ++y) {
        for (std::int32_t x = area.x1; x <= area.x2; ++x) {
            mark({x, y, centre.level}, mark_of_cell(ground, {x, y, centre.level}));
        }
    }
    for (const Doorway& doorway : space.doorways) {
        mark(doorway.place.cell(), {'B', way_mark_color});
    }
    for (const Exit& exit : space.exits) {
        mark(exit.cell, {'E', way_mark_color});
    }
    if (space.outside) {
        mark(space.entrance.cell(), {'E', way_mark_color});
    }
    for (const Body* body : bodies_seen(world, viewer)) {
        mark(body->place.cell(), mark_of_body(*body));
    }
    mark(centre, {'@', "#ffffff"});

    Prose map;
    std::size_t line_feeds = 0; // Empty rows count only between others.
    for (std::vector<MapMark>& row : marks) {
        while (!row.empty() && row.back().glyph == ' ') {
            row.pop_back();
        }
        line_feeds += map.spans.empty() ? 0 : 1;
        if (!row.empty()) {
            map.add(std::string(std::exchange(line_feeds, 0), '\n') + "  ", Style::map);
        }
        for (const MapMark& one : row) {
            map.add({&one.glyph, 1}, Style::map, {}, one.color);
        }
    }
    return map;
}

std::string describe_terrains_drawn(const World& world, const Character& viewer, std::int32_t columns,
                                    std::int32_t rows) {
    const Grid& grid = *world.definition(viewer.place.space).grid;
    const Rect area = drawn_area(viewer.place.cell(), columns, rows);
    std::map<char, std::set<std::string_view>> names;
    for (std::int32_t y = area.y1; y <= area.y2; ++y) {
        for (std::int32_t x = area.x1; x <= area.x2; ++x) {
            if (const Cell cell = grid.at({x, y, viewer.place.level}); cell.exists()) {
                names[grid.terrain_of(cell).glyph].insert(grid.terrain_of(cell).name);
            }
        }
    }
    std::string legend;
    for (const auto& [glyph, terrains] : names) {
        legend += fmt::format("{}{} {}", legend.empty() ? "" : "; ", glyph, fmt::join(terrains, ", "));
    }
    return plain_text(legend);
}

} // namespace wildkeep

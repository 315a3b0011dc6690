#include "content/tiled/warps.hpp"

#include "content/decoders.hpp"
#include "wildkeep/core/names.hpp"

#include <algorithm>
#include <array>

namespace wildkeep::content {

namespace {

constexpr std::size_t max_warp_cells = 20'000;
constexpr std::int64_t max_door_cells = 64;
constexpr std::int32_t furthest_step_off = 8;
constexpr std::int32_t furthest_out_of_wall = 2;

std::array<CellPos, 4> cells_beside(CellPos cell) {
    return {CellPos{cell.x, cell.y + 1}, {cell.x, cell.y - 1}, {cell.x + 1, cell.y}, {cell.x - 1, cell.y}};
}

Node place_node(std::string_view key, std::string_view space, std::optional<CellPos> cell) {
    Node to = table_node({{key, text_node(space)}});
    if (cell) {
        set_member(to, "x", number_node(cell->x + 0.5));
        set_member(to, "y", number_node(cell->y + 0.5));
    }
    return to;
}

std::string without_extension(std::string_view path) {
    const std::string lowered = lower_case(path);
    return tiled::is_map_name(path) || lowered.ends_with(".json") ? lowered.substr(0, lowered.rfind('.')) : lowered;
}

std::optional<CellPos> read_destination_cell(Settings& settings, tiled::Point tile_size) {
    constexpr double furthest = 1e9;
    const auto along = [&](std::string_view cells, std::string_view pixels, double side) {
        const std::optional<double> in_cells = settings.number(cells, -furthest, furthest);
        const std::optional<double> in_pixels = settings.number(pixels, -furthest, furthest);
        return in_cells || !in_pixels ? in_cells : std::optional{*in_pixels / side};
    };
    const std::optional<double> x = along("dest_x|dest_tile_x", "dest_pixel_x", tile_size.x);
    const std::optional<double> y = along("dest_y|dest_tile_y", "dest_pixel_y", tile_size.y);
    return x && y ? std::optional{CellPos{tiled::cell_at(*x), tiled::cell_at(*y)}} : std::nullopt;
}

} // namespace

Warps::Warps(Loading& loading) : loading_(&loading) {
    for (TiledMap& map : loading.tiled_maps) {
        find_start(map);
        by_path_.emplace(without_extension(map.source.file), map.id);
        by_other_name_.emplace(tiled_map_id(map.source.file), map.id);
        for (const std::string& former : map.former_ids) {
            by_other_name_.emplace(id_from_name(former), map.id);
        }
    }
    for (TiledMap& map : loading.tiled_maps) {
        mark_doors_and_warps(map);
    }
    for (TiledMap& map : loading.tiled_maps) {
        map.start = map.start ? arrival_near(map, *map.start) : std::nullopt;
    }
}

/// The file at that path from the warp's own; else the map with that id; else the one whose file has that name.
ContentId Warps::map_meant(const TiledMap& from, std::string written) const {
    std::ranges::replace(written, '\\', '/');
    const std::string name = written.substr(written.rfind('/') + 1);
    const auto by_path = by_path_.find(without_extension(tiled::path_meant(from.source.file, written)));
    if (by_path != by_path_.end()) {
        return by_path->second;
    }
    const std::array ids{written, id_from_name(name), id_from_name(without_extension(name))};
    for (const std::string& id : ids) {
        if (loading_->maps.contains(ContentId::find(id))) {
            return ContentId::find(id);
        }
    }
    const auto other = by_other_name_.find(ids.back());
    return other != by_other_name_.end() ? other->second : loading_->former_spaces.present_id(ContentId::find(written));
}

bool Warps::can_stand(const TiledMap& map, CellPos cell, Movement movement) const {
    return map.holds(cell) && can_hold(*loading_, map.land.cells[map.index_of(cell)], movement);
}

void Warps::find_start(TiledMap& map) {
    for (std::size_t index = 0; index < map.classes.size(); ++index) {
        const tiled::Object& object = map.source.objects[index];
        if (map.classes[index] != ObjectClass::start || map.start) {
            continue;
        }
        map.start = arrival_near(map, cell_of(object));
        if (!map.start) {
            map.report.warning(object.line, "left out: {}, as nobody can stand there", describe(object));
        }
    }
}

void Warps::mark_doors_and_warps(TiledMap& map) {
    for (std::size_t index = 0; index < map.classes.size(); ++index) {
        if (map.classes[index] == ObjectClass::door) {
            mark_door(map, map.source.objects[index]);
        }
    }
    for (std::size_t index = 0; index < map.classes.size(); ++index) {
        if (map.classes[index] == ObjectClass::warp) {
            mark_warp(map, map.source.objects[index]);
        }
    }
}

void Warps::mark_door(TiledMap& map, const tiled::Object& door) {
    const CellPos middle = cell_of(door);
    std::vector<CellPos>& cells = cells_[&door] = {middle};
    if (!map.holds(middle)) {
        return;
    }
    if (!can_stand(map, middle, Movement::both)) {
        map.land.cells[map.index_of(middle)].terrain = floor_terrain;
    }
    taken_[&map][middle] = ObjectClass::door;
    const Rect area = *map.clip(tiled::cells_under(door.shape.outline));
    if (area.area() > max_door_cells) {
        map.report.error(door.line, "{}: it covers more than the limit of {} cells", describe(door), max_door_cells);
        return;
    }
    for (CellPos cell{.y = area.y1}; cell.y <= area.y2; ++cell.y) {
        for (cell.x = area.x1; cell.x <= area.x2; ++cell.x) {
            if (can_stand(map, cell, Movement::both) && taken_[&map].emplace(cell, ObjectClass::door).second) {
                cells.push_back(cell);
            }
        }
    }
}

void Warps::mark_warp(TiledMap& map, const tiled::Object& warp) {
    Settings settings{map, warp};
    const bool is_named = settings.take("exit_name") != nullptr;
    const CellPos middle = cell_of(warp);
    const std::optional<Rect> area =
        map.clip(is_named ? Rect{middle.x, middle.y, middle.x, middle.y} : tiled::cells_under(warp.shape.outline));
    std::map<CellPos, ObjectClass>& taken = taken_[&map];
    if (!aim_of(map, settings) || !area || taken.size() + area->area() > max_warp_cells) {
        return;
    }
    std::vector<CellPos>& open = cells_[&warp];
    std::vector<CellPos> walls;
    const bool is_box = is_named || warp.shape.is_line || tiled::fills_its_box(warp.shape.outline);
    const auto is_ground = [&](CellPos cell) { return can_stand(map, cell, Movement::both); };
    for (CellPos cell{.y = area->y1}; cell.y <= area->y2; ++cell.y) {
        for (cell.x = area->x1; cell.x <= area->x2; ++cell.x) {
            const bool is_inside =
                is_box || cell == middle || tiled::encloses(warp.shape.outline, {cell.x + 0.5, cell.y + 0.5});
            const auto other = taken.find(cell);
            if (!is_inside || (!is_named && other != taken.end() && other->second == ObjectClass::warp)) {
                continue;
            }
            if (is_ground(cell)) {
                open.push_back(cell);
            } else if (std::ranges::any_of(cells_beside(cell), is_ground)) {
                walls.push_back(cell);
            }
        }
    }
    // In many games a doorway is drawn in a wall, and walking against it is enough.
    if (open.empty()) {
        open = std::move(walls);
    }
    for (const CellPos cell : open) {
        if (!is_ground(cell)) {
            map.land.cells[map.index_of(cell)].terrain = floor_terrain;
        }
        if (!is_named) {
            taken[cell] = ObjectClass::warp;
        }
    }
}

std::expected<Warps::Aim, std::string> Warps::aim_of(TiledMap& map, Settings& settings) {
    const std::string building = settings.text("building");
    const std::string written = settings.text("dest_map|map");
    const ContentId id = written.empty() ? map.id : map_meant(map, written);
    if (!id || !loading_->maps.contains(id)) {
        return std::unexpected{fmt::format("it leads to the map {}, which the world does not have{}",
                                           in_quotes(written), loading_->maps.suggestion(written))};
    }
    TiledMap* other = building.empty() ? loading_->map(id)->tiled : nullptr;
    std::optional<CellPos> cell = read_destination_cell(settings, (other != nullptr ? *other : map).source.tile_size);
    if (const std::string target = settings.text("target"); !target.empty() && target != "0") {
        const tiled::Object* object = other != nullptr ? other->find_object(target) : nullptr;
        if (object == nullptr) {
            return std::unexpected{fmt::format("its target, {}, is not the id or the name of an object in {}",
                                               in_quotes(target), in_quotes(id.text()))};
        }
        targets_.insert(object);
        cell = cell_of(*object);
    }
    if (!building.empty()) {
        return Aim{.to = place_node("building", building, cell)};
    }
    cell = cell || other == nullptr || other == &map ? cell : other->start;
    if (!cell) {
        return std::unexpected{"it has no destination: give it dest_x and dest_y in tiles, or an object as target"};
    }
    return Aim{other, *cell, place_node("map", id.text(), cell)};
}

/// The nearest cell with no door or warp. The search leaves a wall that it starts in, but never enters one.
std::optional<CellPos> Warps::arrival_near(const TiledMap& map, CellPos aim) const {
    const auto taken = taken_.find(&map);
    const auto is_ground = [&](CellPos cell) { return can_stand(map, cell, player_movement(*loading_)); };
    const auto holder_of = [&](CellPos cell) {
        return taken != taken_.end() && taken->second.contains(cell) ? taken->second.at(cell) : ObjectClass::unknown;
    };
    std::vector<CellPos> queue{aim};
    std::set<CellPos> seen{aim};
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const CellPos from = queue[next];
        if (is_ground(from) && holder_of(from) == ObjectClass::unknown) {
            return from;
        }
        for (const CellPos to : cells_beside(from)) {
            const std::int32_t steps = std::abs(to.x - aim.x) + std::abs(to.y - aim.y);
            const bool can_go = is_ground(to) ? steps <= furthest_step_off && holder_of(to) != ObjectClass::door
                                              : steps < furthest_out_of_wall && !is_ground(from);
            if (can_go && seen.insert(to).second) {
                queue.push_back(to);
            }
        }
    }
    return std::nullopt;
}

std::expected<Warps::Plan, std::string> Warps::plan(TiledMap& map, const tiled::Object& warp, Settings& settings) {
    std::expected<Aim, std::string> aim = aim_of(map, settings);
    if (!aim) {
        return std::unexpected{aim.error()};
    }
    const auto cells = cells_.find(&warp);
    if (cells == cells_.end()) {
        return std::unexpected{map.clip(tiled::cells_under(warp.shape.outline))
                                   ? fmt::format("warps would cover more than the limit of {} cells", max_warp_cells)
                                   : "it lies outside the map"};
    }
    if (cells->second.empty()) {
        return std::unexpected{"each of its cells is deep in a wall or under another warp"};
    }
    if (aim->map == nullptr) {
        return Plan{cells->second, std::move(aim->to)};
    }
    const std::string where =
        fmt::format("cell ({}, {}) of {}", aim->cell.x, aim->cell.y, in_quotes(aim->map->id.text()));
    const std::optional<CellPos> arrival = arrival_near(*aim->map, aim->cell);
    if (!arrival) {
        return std::unexpected{
            fmt::format("its destination, {}, {}", where,
                        aim->map->holds(aim->cell) ? "has no free cell near it" : "is outside that map")};
    }
    if (!can_stand(*aim->map, aim->cell, player_movement(*loading_))) {
        map.report.warning(warp.line, "{} leads to {}, where nobody can stand, so it ends in cell ({}, {})",
                           describe(warp), where, arrival->x, arrival->y);
    }
    return Plan{cells->second, place_node("map", aim->map->id.text(), arrival)};
}

} // namespace wildkeep::content

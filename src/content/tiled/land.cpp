// The cells that a Tiled map's tiles and collision shapes make.
#include "content/decoders.hpp"
#include "content/tiled/settings.hpp"
#include "wildkeep/core/names.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include <algorithm>
#include <cmath>

namespace wildkeep::content {

namespace {

/// Cells times corners, over all of a map's collision shapes.
constexpr std::int64_t max_shape_work = 200'000'000;

/// What a tile or a layer says of the cells under it.
struct TerrainClaim {
    std::optional<TerrainIndex> kind;
    bool is_open = false;        ///< It says that it does not block.
    bool is_bridge = false;      ///< It can be walked on, whatever lies under it.
    std::vector<CellPos> shaped; ///< What its collision shapes block, measured from its own cell.
};

/// A tile's collision shape in cells, when the tile is drawn at `where`.
tiled::Shape placed_shape(tiled::Shape shape, tiled::Gid gid, tiled::Point size, const tiled::Placement& where,
                          tiled::Point cell_size) {
    for (tiled::Point& corner : shape.outline) {
        tiled::Point part{corner.x / size.x, corner.y / size.y};
        if ((gid & tiled::flipped_diagonally) != 0) {
            std::swap(part.x, part.y);
        }
        part = {(gid & tiled::flipped_across) != 0 ? 1 - part.x : part.x,
                (gid & tiled::flipped_down) != 0 ? 1 - part.y : part.y};
        const tiled::Point pixels = where.place({part.x * where.size.x, part.y * where.size.y});
        corner = {pixels.x / cell_size.x, pixels.y / cell_size.y};
    }
    return shape;
}

class LandPainter {
public:
    LandPainter(Loading& loading, TiledMap& map) : loading_(&loading), map_(&map) {}

    void lay() {
        const tiled::Map& source = map_->source;
        Settings settings{*map_, source.properties, "the map"};
        const TerrainIndex base = read_claim(settings, "").kind.value_or(*kind_named("grass"));
        map_->land.area = source.bounds;
        map_->land.cells.assign(static_cast<std::size_t>(source.bounds.area()), {.terrain = base});
        blocked_.resize(map_->land.cells.size());
        for (std::size_t index = 0; index < source.layers.size(); ++index) {
            if (!map_->roles[index].is_ignored) {
                paint(source.layers[index], map_->roles[index].collides);
            }
        }
        for (std::size_t index = 0; index < source.objects.size(); ++index) {
            block(source.objects[index], map_->classes[index]);
        }
        for (std::size_t index = 0; index < blocked_.size(); ++index) {
            if (blocked_[index] != 0) {
                raise_wall(index);
            }
        }
    }

private:
    [[nodiscard]] bool is_walkable(TerrainIndex kind) const {
        return overlaps(loading_->catalog.terrains[kind].movement, Movement::land);
    }

    void raise_wall(std::size_t index) {
        TerrainIndex& terrain = map_->land.cells[index].terrain;
        terrain = is_walkable(terrain) ? wall_ : terrain;
    }

    [[nodiscard]] std::optional<TerrainIndex> kind_named(std::string_view name) const {
        const std::vector<Terrain>& kinds = loading_->catalog.terrains;
        const std::string bare = bare_name(name);
        const auto found =
            std::ranges::find(kinds, bare, [](const Terrain& kind) { return bare_name(kind.id.text()); });
        return found != kinds.end() && !bare.empty() ? std::optional{static_cast<TerrainIndex>(found - kinds.begin())}
                                                     : std::nullopt;
    }

    std::optional<TerrainIndex> add_kind(const tiled::Property& name, bool blocks, std::optional<double> cost) {
        std::vector<Terrain>& kinds = loading_->catalog.terrains;
        const Report report{name.file, *map_->diagnostics};
        const std::string id = id_from_name(name.value);
        if (kinds.size() == unknown_terrain || bare_name(id).empty()) {
            report.warning(name.line, "left out: the terrain {}, as {}", in_quotes(name.value),
                           bare_name(id).empty() ? "that is no name" : "the world has as many kinds as it may");
            return std::nullopt;
        }
        if (const std::string advice = loading_->terrains.suggestion(id); !advice.empty()) {
            report.warning(name.line, "this adds the terrain {}{}", in_quotes(id), advice);
        }
        Terrain& kind = kinds.emplace_back(plain_terrain(id, blocks ? Movement::none : Movement::land));
        kind.cost = static_cast<std::int32_t>(std::lround(cost.value_or(1) * unit_cost));
        loading_->terrains.declare_at(kind.id, fmt::format("{}:{}", name.file, name.line));
        return static_cast<TerrainIndex>(kinds.size() - 1);
    }

    TerrainClaim read_claim(Settings& settings, std::string_view type) {
        const std::optional<bool> collides = settings.collides();
        const bool blocks = collides.value_or(false);
        const bool is_way = !blocks && settings.flag("walkable|passable").value_or(false);
        const tiled::Property* terrain = settings.take("terrain");
        TerrainClaim claim{.kind = kind_named(terrain != nullptr ? terrain->value : type),
                           .is_open = collides && !blocks};
        const std::optional<double> cost = terrain != nullptr ? settings.number("cost", 0.001, 1000) : std::nullopt;
        if (!claim.kind && terrain != nullptr) {
            claim.kind = add_kind(*terrain, blocks, cost);
        }
        if (blocks && (!claim.kind || is_walkable(*claim.kind))) {
            claim.kind = wall_;
        } else if (is_way && claim.kind && !is_walkable(*claim.kind)) {
            claim.kind = floor_terrain; // A ford, or a hidden way through a wall.
        }
        claim.is_bridge = !claim.kind && is_way;
        return claim;
    }

    const TerrainClaim& claim_of(tiled::Gid gid, int line) {
        const auto [entry, is_new] = claims_.try_emplace(gid);
        const tiled::TileInSet found = is_new ? map_->source.find(gid) : tiled::TileInSet{};
        if (found.tile == nullptr) {
            entry->second.is_open |= found.tileset != nullptr && found.tileset->starts_with_blank_marker &&
                                     (gid & tiled::max_gid) == found.first;
            return entry->second;
        }
        Settings settings{*map_, found.tile->properties, fmt::format("tile {}", (gid & tiled::max_gid) - found.first)};
        TerrainClaim& claim = entry->second = read_claim(settings, found.tile->type);
        settings.report_unused();
        tiled::Placement where{found.drawn};
        if ((gid & tiled::flipped_diagonally) != 0) {
            where.corner.y += where.size.y - where.size.x;
            std::swap(where.size.x, where.size.y);
        }
        const tiled::Point cell_size = map_->source.tile_size;
        where.corner.y += cell_size.y;
        constexpr Rect reach{-tiled::max_side, -tiled::max_side, tiled::max_side, tiled::max_side};
        for (const tiled::Shape& shape : claim.is_open ? std::span<const tiled::Shape>{} : found.tile->shapes) {
            std::ranges::copy(cells_of(placed_shape(shape, gid, found.size, where, cell_size), reach, line),
                              std::back_inserter(claim.shaped));
        }
        return claim;
    }

    void paint(const tiled::Layer& layer, bool collides) {
        if (layer.gids.empty()) {
            return;
        }
        Settings settings{*map_, layer.properties, "the layer " + in_quotes(layer.name)};
        const TerrainClaim whole = read_claim(settings, "");
        const Rect& area = map_->land.area;
        const CellPos shift = map_->shift_of(layer);
        std::vector<CellPos> shaped;
        auto gid = layer.gids.begin();
        for (CellPos cell{.y = area.y1 + shift.y}; cell.y <= area.y2 + shift.y; ++cell.y) {
            for (cell.x = area.x1 + shift.x; cell.x <= area.x2 + shift.x; ++cell.x, ++gid) {
                if (*gid == 0 || !map_->holds(cell)) {
                    continue;
                }
                const TerrainClaim& own = claim_of(*gid, layer.line);
                const TerrainClaim& claim = own.kind || own.is_open ? own : whole;
                apply(claim, collides, map_->index_of(cell));
                if (!own.shaped.empty() && !claim.is_open && count_work(10 * std::ssize(own.shaped), layer.line)) {
                    std::ranges::transform(own.shaped, std::back_inserter(shaped),
                                           [&](CellPos by) { return CellPos{cell.x + by.x, cell.y + by.y}; });
                }
            }
        }
        for (const CellPos cell : shaped) {
            if (map_->holds(cell)) {
                raise_wall(map_->index_of(cell));
            }
        }
    }

    void apply(const TerrainClaim& claim, bool on_collision_layer, std::size_t index) {
        TerrainIndex& terrain = map_->land.cells[index].terrain;
        if (claim.kind) {
            terrain = *claim.kind;
        } else if (claim.is_bridge && !is_walkable(terrain)) {
            terrain = floor_terrain;
        }
        if (on_collision_layer && !claim.is_open) {
            blocked_[index] = 1;
        }
    }

    /// False once the map is past the limit, which is reported the first time.
    bool count_work(std::int64_t work, int line) {
        const bool was_within = shape_work_ <= max_shape_work;
        shape_work_ += was_within ? work : 0;
        if (was_within && shape_work_ > max_shape_work) {
            map_->report.error(line, "the collision shapes cover more than the limit of {} cells times corners",
                               max_shape_work);
        }
        return shape_work_ <= max_shape_work;
    }

    /// Those whose centres it covers. A line, or a shape too thin to cover any, takes those that it runs through.
    std::vector<CellPos> cells_of(const tiled::Shape& shape, const Rect& within, int line) {
        const std::vector<tiled::Point>& outline = shape.outline;
        const Rect under = tiled::cells_under(outline);
        const Rect box = overlap_of(under, within);
        std::vector<CellPos> cells;
        const bool is_solid = !shape.is_line && under.overlaps(within);
        if (outline.size() == 1 || (is_solid && !count_work(box.area() * std::ssize(outline), line))) {
            return cells;
        }
        const bool is_box = tiled::fills_its_box(outline);
        for (std::int32_t y = box.y1; is_solid && y <= box.y2; ++y) {
            for (std::int32_t x = box.x1; x <= box.x2; ++x) {
                if (is_box || tiled::encloses(outline, {x + 0.5, y + 0.5})) {
                    cells.push_back({x, y});
                }
            }
        }
        if (cells.empty() && (shape.is_line || is_solid)) {
            trace(outline, within, line, cells);
        }
        return cells;
    }

    void trace(std::span<const tiled::Point> outline, const Rect& within, int line, std::vector<CellPos>& cells) {
        // Drawn a hair towards the middle, so that a line along the edge of a tile stays in that tile.
        const tiled::Point middle = tiled::middle_of(outline);
        const auto cell_at = [](double along, double centre) {
            return tiled::cell_at(along + std::clamp(centre - along, -0.001, 0.001));
        };
        for (std::size_t index = 1; index < outline.size(); ++index) {
            const tiled::Point from = outline[index - 1];
            const tiled::Point by{outline[index].x - from.x, outline[index].y - from.y};
            const auto steps = static_cast<std::int64_t>(4 * std::max(std::abs(by.x), std::abs(by.y))) + 1;
            for (std::int64_t step = count_work(10 * steps, line) ? 0 : steps + 1; step <= steps; ++step) {
                const double part = static_cast<double>(step) / static_cast<double>(steps);
                const CellPos cell{cell_at(from.x + by.x * part, middle.x), cell_at(from.y + by.y * part, middle.y)};
                if (within.contains(cell.x, cell.y) && (cells.empty() || cells.back() != cell)) {
                    cells.push_back(cell);
                }
            }
        }
    }

    void block(const tiled::Object& object, ObjectClass kind) {
        const bool is_scenery = kind == ObjectClass::collision || kind == ObjectClass::picture ||
                                kind == ObjectClass::unknown || kind == ObjectClass::building;
        const tiled::TileInSet found = object.gid != 0 ? map_->source.find(object.gid) : tiled::TileInSet{};
        std::vector<tiled::Shape> shapes;
        if (is_scenery && found.tile != nullptr && Settings{*map_, object}.collides().value_or(true)) {
            for (const tiled::Shape& shape : found.tile->shapes) {
                shapes.push_back(placed_shape(shape, object.gid, found.size, object.picture, map_->source.tile_size));
            }
        }
        if (shapes.empty() && kind == ObjectClass::collision) {
            shapes.push_back(object.shape);
        }
        bool covers = false;
        for (const tiled::Shape& shape : shapes) {
            for (const CellPos cell : cells_of(shape, map_->land.area, object.line)) {
                blocked_[map_->index_of(cell)] = 1;
                covers = true;
            }
        }
        if (!covers && kind == ObjectClass::collision && shape_work_ <= max_shape_work) {
            map_->report.warning(object.line, "left out: {}, as its shape covers no cell of the map", describe(object));
        }
    }

    Loading* loading_;
    TiledMap* map_;
    TerrainIndex wall_ = *kind_named("wall");
    std::vector<std::uint8_t> blocked_;
    boost::unordered_flat_map<tiled::Gid, TerrainClaim> claims_;
    std::int64_t shape_work_ = 0;
};

} // namespace

void lay_land(Loading& loading, TiledMap& map) {
    LandPainter{loading, map}.lay();
}

} // namespace wildkeep::content

#include "importers/tiled/land.hpp"

#include "importers/conversion/source_files.hpp"
#include "importers/tiled/shapes.hpp"
#include "wildkeep/document/reader.hpp"

#include <algorithm>

namespace wildkeep::importers::tiled {

namespace {

using KindIndex = std::uint8_t;

constexpr KindIndex grass_kind = 0;
constexpr KindIndex floor_kind = 1;
constexpr KindIndex wall_kind = 4;
constexpr std::string_view spare_symbols = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

/// Cells times corners, over all collision shapes.
constexpr std::int64_t max_shape_work = 200'000'000;

/// What a tile or a layer says of the cells under it.
struct Claim {
    std::optional<KindIndex> kind;
    bool is_open = false;   ///< It says that it does not block.
    bool is_bridge = false; ///< It can be walked on, whatever lies under it.
};

std::optional<bool> read_collides(Settings& settings) {
    return settings.flag({"collides", "collision", "collide", "solid", "blocked"});
}

class LandPainter {
public:
    LandPainter(const Map& map, const std::string& file, document::Diagnostics& report)
        : map_(&map), diagnostics_(&report), report_(file, report) {
        land_.width = map.bounds.width();
        land_.height = map.bounds.height();
        land_.kinds = {{"grass", '.'}, {"floor", '_'}, {"mud", ','}, {"water", '~', false}, {"wall", '#', false}};
    }

    std::optional<Land> lay(Settings& map_settings) {
        const KindIndex base = read_claim(map_settings, "", map_->line).kind.value_or(grass_kind);
        land_.cells.assign(static_cast<std::size_t>(map_->bounds.area()), base);
        blocked_.resize(land_.cells.size());
        for (const TileLayer& layer : map_->layers) {
            paint(layer);
        }
        for (const Object& object : map_->objects) {
            if (is_collision_shape(object) && !block(object)) {
                return std::nullopt;
            }
        }
        for (std::size_t index = 0; index < land_.cells.size(); ++index) {
            if (blocked_[index] && land_.kinds[land_.cells[index]].walkable) {
                land_.cells[index] = wall_kind;
            }
        }
        return std::move(land_);
    }

private:
    std::optional<KindIndex> kind_named(const std::string& id) {
        const auto found = std::ranges::find(land_.kinds, id, &TerrainKind::id);
        return found != land_.kinds.end() ? std::optional{static_cast<KindIndex>(found - land_.kinds.begin())}
                                          : std::nullopt;
    }

    std::optional<KindIndex> add_kind(const std::string& id, bool blocks, Settings& settings, int line) {
        const std::size_t added = land_.kinds.size() - wall_kind - 1;
        if (added == spare_symbols.size()) {
            report_.warning(line, "left out: the terrain {}, as there are more than the limit of {} new kinds",
                            document::in_quotes(id), spare_symbols.size());
            return std::nullopt;
        }
        std::string definition = fmt::format("movement = \"{}\"\n", blocks ? "none" : "land");
        if (const std::optional<double> cost = settings.number({"cost"}, 0.001, 1000)) {
            definition += fmt::format("cost = {}\n", *cost);
        }
        land_.kinds.push_back({id, spare_symbols[added], !blocks, std::move(definition)});
        return static_cast<KindIndex>(land_.kinds.size() - 1);
    }

    Claim read_claim(Settings& settings, std::string_view type, int line) {
        const std::optional<bool> collides = read_collides(settings);
        const std::optional<bool> walkable = settings.flag({"walkable", "passable"});
        const bool blocks = collides.value_or(!walkable.value_or(true));
        Claim claim{.is_open = !blocks && (collides || walkable)};
        const std::string terrain = id_from_name(settings.text({"terrain"}));
        claim.kind = kind_named(terrain.empty() ? id_from_name(type) : terrain);
        if (!claim.kind && !terrain.empty()) {
            claim.kind = add_kind(terrain, blocks, settings, line);
        }
        if (blocks && (!claim.kind || land_.kinds[*claim.kind].walkable)) {
            claim.kind = wall_kind;
        } else if (!blocks && walkable.value_or(false) && claim.kind && !land_.kinds[*claim.kind].walkable) {
            claim.kind = floor_kind; // A ford, or a hidden way through a wall.
        }
        claim.is_bridge = !claim.kind && walkable.value_or(false);
        return claim;
    }

    const Claim& claim_of(std::uint32_t gid, int line) {
        static const Claim silent;
        const auto tile = map_->tiles.find(gid);
        if (tile == map_->tiles.end()) {
            return silent;
        }
        const auto [entry, is_new] = claims_.try_emplace(gid);
        if (is_new) {
            Settings settings{tile->second.properties, *diagnostics_};
            entry->second = read_claim(settings, tile->second.type, line);
            settings.report_unused(fmt::format("tile {}", gid));
            if (tile->second.has_shapes && !entry->second.kind && !entry->second.is_open) {
                report_.warning(line,
                                "left out: the collision shapes of tile {}; to block its cells, give it the "
                                "property collides",
                                gid);
            }
        }
        return entry->second;
    }

    void paint(const TileLayer& layer) {
        Settings settings{layer.properties, *diagnostics_};
        const Claim whole = read_claim(settings, "", layer.line);
        settings.report_unused("the layer " + document::in_quotes(layer.name));
        std::int64_t outside = 0;
        bool counts = false;
        for (const Chunk& chunk : layer.chunks) {
            for (std::int32_t index = 0; index < std::ssize(chunk.gids); ++index) {
                if (chunk.gids[index] == 0) {
                    continue;
                }
                const CellPos cell{chunk.area.x1 + index % chunk.area.width() - map_->bounds.x1,
                                   chunk.area.y1 + index / chunk.area.width() - map_->bounds.y1};
                if (!land_.bounds().contains(cell.x, cell.y)) {
                    ++outside;
                    continue;
                }
                const Claim& own = claim_of(chunk.gids[index], layer.line);
                const Claim& claim = own.kind || own.is_open ? own : whole;
                counts = counts || claim.kind || claim.is_open || layer.is_collision;
                apply(claim, layer.is_collision, land_.index_of(cell));
            }
        }
        if (!counts) {
            report_.warning(layer.line,
                            "left out: the layer {}, which is no collision layer and has no tile with a terrain",
                            document::in_quotes(layer.name));
        }
        if (outside > 0) {
            report_.warning(layer.line, "left out: {} tiles of the layer {} that lie outside the map", outside,
                            document::in_quotes(layer.name));
        }
    }

    void apply(const Claim& claim, bool on_collision_layer, std::size_t index) {
        if (claim.kind) {
            land_.cells[index] = *claim.kind;
        } else if (claim.is_bridge && !land_.kinds[land_.cells[index]].walkable) {
            land_.cells[index] = floor_kind;
        }
        if (on_collision_layer && !claim.is_open) {
            blocked_[index] = true;
        }
    }

    bool block(const Object& object) {
        const std::optional<Rect> area = land_.clip(cells_under(object.outline));
        shape_work_ += area ? area->area() * std::ssize(object.outline) : 0;
        if (shape_work_ > max_shape_work) {
            report_.error(object.line, "the collision shapes cover more than the limit of {} cells times corners",
                          max_shape_work);
            return false;
        }
        bool covers = false;
        const Rect box = area && !object.is_line ? *area : Rect{.x2 = -1, .y2 = -1};
        for (std::int32_t y = box.y1; y <= box.y2; ++y) {
            for (std::int32_t x = box.x1; x <= box.x2; ++x) {
                if (encloses(object.outline, {x + 0.5, y + 0.5})) {
                    blocked_[land_.index_of({x, y})] = true;
                    covers = true;
                }
            }
        }
        if (!covers) {
            report_.warning(object.line, "left out: a collision shape that covers the centre of no cell");
        }
        return true;
    }

    const Map* map_;
    document::Diagnostics* diagnostics_;
    document::Report report_;
    Land land_;
    std::vector<bool> blocked_;
    std::map<std::uint32_t, Claim> claims_;
    std::int64_t shape_work_ = 0;
};

} // namespace

std::optional<Rect> Land::clip(const Rect& area) const {
    if (!area.overlaps(bounds())) {
        return std::nullopt;
    }
    return Rect{std::max(area.x1, 0), std::max(area.y1, 0), std::min(area.x2, width - 1),
                std::min(area.y2, height - 1)};
}

bool is_collision_shape(const Object& object) {
    const std::string type = bare_name(object.type);
    if (!type.empty()) {
        return type == "collision" || type == "wall";
    }
    document::Diagnostics unused;
    Settings settings{object.properties, unused};
    return read_collides(settings).value_or(object.on_collision_layer);
}

std::optional<Land> lay_land(const Map& map, Settings& map_settings, const std::string& file,
                             document::Diagnostics& report) {
    return LandPainter{map, file, report}.lay(map_settings);
}

} // namespace wildkeep::importers::tiled

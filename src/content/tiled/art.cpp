// A Tiled map's art, cut into chunks, and the images that it needs.
#include "content/loading.hpp"
#include "content/tiled/settings.hpp"
#include "wildkeep/catalog/sector.hpp"

#include <boost/unordered/unordered_flat_map.hpp>
#include <sodium.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace wildkeep::content {

namespace {

constexpr std::int64_t most_tiles_in_set = 1 << 20;

std::string address_of_image(std::string_view bytes, std::string_view extension) {
    std::array<unsigned char, crypto_generichash_BYTES_MIN> digest{};
    crypto_generichash(digest.data(), digest.size(), reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(),
                       nullptr, 0);
    return fmt::format("art/{:02x}.{}", fmt::join(digest, ""), extension);
}

/// The engine draws these itself, as they come and go.
bool has_own_picture(ObjectClass kind) {
    using enum ObjectClass;
    return kind != picture && kind != unknown && kind != collision && kind != building && kind != warp &&
           kind != trigger;
}

class ArtGatherer {
public:
    ArtGatherer(Loading& loading, TiledMap& map, const SourceFiles& files,
                std::map<std::string, std::string>& addresses)
        : loading_(&loading), map_(&map), source_(&map.source), files_(&files), addresses_(&addresses) {}

    Art gather() {
        art_ = {.file = source_->file,
                .tile_width = static_cast<std::int32_t>(source_->tile_size.x),
                .tile_height = static_cast<std::int32_t>(source_->tile_size.y),
                .right_to_left = source_->right_to_left,
                .bottom_to_top = source_->bottom_to_top,
                .shows_sky = map_->shows_sky,
                .background = source_->background};
        for (const auto& [first, tileset] : source_->tilesets) {
            find_image(tileset->image, tileset->file);
            Settings{*map_, tileset->properties, "a tileset"}.report_unused();
        }
        std::vector<std::size_t> drawn;
        for (std::size_t index = 0; index < source_->layers.size(); ++index) {
            if (map_->roles[index].is_drawn && add_layer(index)) {
                drawn.push_back(index);
            }
        }
        settle_depths(drawn);
        add_outlines();
        return std::move(art_);
    }

private:
    void add_outlines() {
        for (std::size_t index = 0; index < map_->classes.size(); ++index) {
            const tiled::Object& object = source_->objects[index];
            const ObjectClass kind = map_->classes[index];
            const std::optional<Rect> area =
                kind < ObjectClass::roof ? map_->clip(tiled::cells_under(object.shape.outline)) : std::nullopt;
            if (area) {
                art_.outlines.push_back({tiled_classes()[std::to_underlying(kind)].name, object.name, *area});
            }
        }
    }

    /// Null, after a warning, for an image that cannot be served.
    const std::string* find_image(const tiled::Image& image, const std::string& named_in) {
        const auto file = files_->find(image.path);
        if (file != files_->end() && tiled::image_format_of(file->second)) {
            return &file->second;
        }
        if (!image.written.empty()) {
            Report{named_in, *map_->diagnostics}.warning(
                image.line,
                "the image {} is missing, is outside the world's folder, or is not PNG, JPEG, GIF, WebP or "
                "BMP; players see a stand-in",
                in_quotes(image.written));
        }
        return nullptr;
    }

    std::string serve(const tiled::Image& image, const std::string& named_in) {
        const std::string* bytes = find_image(image, named_in);
        if (bytes == nullptr) {
            return {};
        }
        std::string& address = (*addresses_)[image.path];
        if (address.empty()) {
            const tiled::ImageFormat format = *tiled::image_format_of(*bytes);
            address = address_of_image(*bytes, format.extension);
            loading_->catalog.art_images.emplace(address, Sprite{std::string{format.media_type}, *bytes});
        }
        return address;
    }

    /// Its position in the art's list.
    std::size_t add_tileset(const tiled::Image& image, const std::string& named_in, const tiled::Box& part,
                            const tiled::Box& drawn) {
        const auto whole = [](double pixels) { return static_cast<std::int32_t>(pixels); };
        const std::int32_t first = art_.tilesets.empty() ? 1 : art_.tilesets.back().first + art_.tilesets.back().count;
        art_.tilesets.push_back({.first = first,
                                 .image = serve(image, named_in),
                                 .transparent = image.transparent,
                                 .x = whole(part.corner.x),
                                 .y = whole(part.corner.y),
                                 .width = whole(part.size.x),
                                 .height = whole(part.size.y),
                                 .drawn_width = drawn.size.x,
                                 .drawn_height = drawn.size.y,
                                 .offset_x = drawn.corner.x,
                                 .offset_y = drawn.corner.y + drawn.size.y});
        return art_.tilesets.size() - 1;
    }

    std::size_t add_sheet(const tiled::TileInSet& found) {
        const tiled::Tileset& tileset = *found.tileset;
        const tiled::Point corner{1.0 * tileset.margin, 1.0 * tileset.margin};
        const std::size_t index = add_tileset(tileset.image, tileset.file, {corner, found.size}, found.drawn);
        ArtTileset& sheet = art_.tilesets[index];
        if (!sheet.image.empty()) {
            const auto fitting = [&](std::int32_t side, std::int32_t tile) {
                return std::max(1, (side - tileset.margin + tileset.spacing) / (tile + tileset.spacing));
            };
            sheet.spacing = tileset.spacing;
            sheet.columns = fitting(tileset.image.width, sheet.width);
            const std::int64_t count = std::int64_t{sheet.columns} * fitting(tileset.image.height, sheet.height);
            const bool has_room = sheet.first < std::int32_t{tiled::max_gid / 2};
            sheet.count = static_cast<std::int32_t>(std::min(count, has_room ? most_tiles_in_set : 1));
        }
        return index;
    }

    /// Our number for a tile. Tiled's own have gaps, which a client would need to know the whole tileset to bridge.
    std::int32_t number_of(tiled::Gid gid, int line) {
        const tiled::TileInSet found = source_->find(gid);
        if (found.tile != nullptr && !found.tile->image.written.empty()) {
            const auto [entry, is_new] = tileset_indices_.try_emplace(found.tile);
            if (is_new) {
                entry->second = add_tileset(found.tile->image, found.tileset->file,
                                            {found.tile->part.corner, found.size}, found.drawn);
            }
            return art_.tilesets[entry->second].first;
        }
        // A collection of images has only the tiles that it lists.
        if (found.tileset != nullptr &&
            (found.tile != nullptr || found.tileset->is_lost || !found.tileset->image.written.empty())) {
            const auto [entry, is_new] = tileset_indices_.try_emplace(found.tileset);
            entry->second = is_new ? add_sheet(found) : entry->second;
            const ArtTileset& sheet = art_.tilesets[entry->second];
            if (const auto id = static_cast<std::int32_t>(gid - found.first); sheet.image.empty() || id < sheet.count) {
                return sheet.first + (sheet.image.empty() ? 0 : id);
            }
        }
        if (!std::exchange(met_stray_tile_, true)) {
            map_->report.warning(line, "the tile {} is in none of the map's tilesets, so it is not drawn", gid);
        }
        return 0;
    }

    FlippedTile tile_of(tiled::Gid flipped, int line) {
        const tiled::Gid gid = flipped & tiled::max_gid;
        if (gid == 0) {
            return 0;
        }
        const auto [entry, is_new] = numbers_.try_emplace(gid);
        if (is_new) {
            entry->second = number_of(gid, line);
            add_animation(source_->find(gid), entry->second, line);
        }
        return entry->second == 0 ? 0 : entry->second * tile_flips + static_cast<std::int32_t>(flipped >> 29U);
    }

    void add_animation(const tiled::TileInSet& found, std::int32_t number, int line) {
        if (found.tile == nullptr || found.tile->frames.empty() || number == 0 ||
            !loading_->allow_copies(found.tile->frames.size(), Value{map_->table, map_->report})) {
            return;
        }
        TileAnimation animation{.tile = number};
        for (const tiled::Tile::Frame& frame : found.tile->frames) {
            animation.frames.push_back(
                {number_of((found.first + frame.tile) & tiled::max_gid, line), frame.milliseconds});
        }
        art_.animations.push_back(std::move(animation));
    }

    /// False if it has nothing to draw.
    bool add_layer(std::size_t index) {
        const tiled::Layer& layer = source_->layers[index];
        ArtLayer added{.name = plain_text(layer.name),
                       .opacity = layer.opacity,
                       .tint = layer.tint != 0xff'ffff ? fmt::format("#{:06x}", layer.tint) : ""};
        has_drawn_ = false;
        if (layer.kind == tiled::Layer::Kind::tiles) {
            const CellPos shift = map_->shift_of(layer);
            added.offset_x = layer.offset.x - shift.x * source_->tile_size.x;
            added.offset_y = layer.offset.y - shift.y * source_->tile_size.y;
            for_sectors_in(source_->bounds, [&](const SectorKey& sector) { add_tiles(layer, shift, sector); });
        } else if (layer.kind == tiled::Layer::Kind::objects) {
            add_objects(index);
        } else if (!layer.image.written.empty()) {
            add_image(layer);
        }
        if (has_drawn_) {
            art_.layers.push_back(std::move(added));
        }
        return has_drawn_;
    }

    static void for_sectors_in(const Rect& area, auto visit) {
        for (std::int32_t y = floor_div(area.y1, sector_cells); y <= floor_div(area.y2, sector_cells); ++y) {
            for (std::int32_t x = floor_div(area.x1, sector_cells); x <= floor_div(area.x2, sector_cells); ++x) {
                visit(SectorKey{.x = x, .y = y});
            }
        }
    }

    void add_tiles(const tiled::Layer& layer, CellPos shift, const SectorKey& sector) {
        if (layer.gids.empty()) {
            return;
        }
        const Rect area = sector.cells();
        runs_.clear();
        tiled::Gid last = 0;
        for (std::int32_t y = area.y1; y <= area.y2; ++y) {
            for (std::int32_t x = area.x1; x <= area.x2; ++x) {
                const CellPos from{x - shift.x, y - shift.y};
                const tiled::Gid gid = map_->holds(from) ? layer.gids[map_->index_of(from)] : 0;
                if (runs_.empty() || gid != last) {
                    runs_.push_back(tile_of(gid, layer.line));
                    runs_.push_back(0);
                    last = gid;
                }
                ++runs_.back();
            }
        }
        if (runs_.size() > 2 || runs_.front() != 0) {
            art_.chunks[{sector.x, sector.y}].tiles.push_back({static_cast<std::int32_t>(art_.layers.size()), runs_});
            has_drawn_ = true;
        }
    }

    /// False if the world has too many.
    bool add_picture(FlippedTile tile, const tiled::Placement& where, double opacity) {
        const auto [corner, size] = tiled::box_round(where.outline());
        const auto [width, height] = source_->tile_size;
        const std::optional<Rect> area =
            map_->clip({tiled::cell_at(corner.x / width), tiled::cell_at(corner.y / height),
                        tiled::cell_at((corner.x + size.x) / width), tiled::cell_at((corner.y + size.y) / height)});
        const auto copies = static_cast<std::size_t>(1 + (area ? area->area() / sector_cells / sector_cells : 0));
        if (!loading_->allow_copies(copies, Value{map_->table, map_->report})) {
            return false;
        }
        if (tile != 0 && area) {
            const Picture picture{pictures_++,    static_cast<std::int32_t>(art_.layers.size()),
                                  tile,           where.corner.x,
                                  where.corner.y, where.size.x,
                                  where.size.y,   where.rotation,
                                  opacity};
            for_sectors_in(*area, [&](const SectorKey& at) { art_.chunks[{at.x, at.y}].pictures.push_back(picture); });
            has_drawn_ = true;
        }
        return true;
    }

    void add_objects(std::size_t layer) {
        std::vector<const tiled::Object*> shown;
        for (std::size_t index = 0; index < source_->objects.size(); ++index) {
            const tiled::Object& object = source_->objects[index];
            if (object.layer == layer && object.gid != 0 && object.visible && !has_own_picture(map_->classes[index])) {
                shown.push_back(&object);
            }
        }
        const bool keeps_order = source_->layers[layer].keeps_order;
        std::ranges::sort(shown, {},
                          [&](const auto* object) { return std::pair{keeps_order ? 0 : object->y, object}; });
        for (const tiled::Object* object : shown) {
            add_picture(tile_of(object->gid, object->line), object->picture, object->opacity);
        }
    }

    void add_image(const tiled::Layer& layer) {
        const tiled::Point size{layer.image.width > 0 ? layer.image.width : source_->tile_size.x,
                                layer.image.height > 0 ? layer.image.height : source_->tile_size.y};
        const std::size_t index = add_tileset(layer.image, source_->file, {.size = size}, {{0, -size.y}, size});
        const FlippedTile tile = art_.tilesets[index].first * tile_flips;
        // The first and last copy along one axis, counted from the one at the layer's offset.
        const auto copies = [](bool repeats, double from, double to, double side) {
            return repeats ? std::pair{tiled::cell_at(from / side), tiled::cell_at((to - 1) / side)} : std::pair{0, 0};
        };
        const Rect& bounds = source_->bounds;
        const auto [width, height] = source_->tile_size;
        const auto [left, right] = copies(layer.repeats_across, bounds.x1 * width - layer.offset.x,
                                          (bounds.x2 + 1) * width - layer.offset.x, size.x);
        const auto [top, bottom] = copies(layer.repeats_down, bounds.y1 * height - layer.offset.y,
                                          (bounds.y2 + 1) * height - layer.offset.y, size.y);
        for (std::int32_t y = top; y <= bottom; ++y) {
            for (std::int32_t x = left; x <= right; ++x) {
                if (!add_picture(tile, {{{layer.offset.x + x * size.x, layer.offset.y + y * size.y}, size}}, 1)) {
                    return;
                }
            }
        }
    }

    /// A layer that does not say where it is drawn goes where it covers just what it does in Tiled.
    void settle_depths(std::span<const std::size_t> drawn) {
        const auto is_ground = [&](std::size_t index) {
            return source_->layers[index].kind != tiled::Layer::Kind::objects ||
                   map_->roles[index].depth == Depth::under;
        };
        const auto is_raised = [&](std::size_t index) {
            return map_->roles[index].depth.value_or(Depth::under) != Depth::under;
        };
        const auto first_raised = std::ranges::find_if(drawn, is_raised);
        Depth below = Depth::under;
        for (auto index = drawn.begin(); index != drawn.end(); ++index) {
            Depth usual = Depth::above;
            if (index < first_raised) {
                usual = std::any_of(index, first_raised, is_ground) ? Depth::under : Depth::sorted;
            } else if (below == Depth::sorted && !is_ground(*index)) {
                usual = Depth::sorted;
            }
            below = art_.layers[index - drawn.begin()].depth = map_->roles[*index].depth.value_or(usual);
        }
    }

    Loading* loading_;
    TiledMap* map_;
    const tiled::Map* source_;
    const SourceFiles* files_;
    std::map<std::string, std::string>* addresses_;
    Art art_;
    boost::unordered_flat_map<tiled::Gid, std::int32_t> numbers_;
    std::map<const void*, std::size_t> tileset_indices_; ///< By a Tileset, or by a Tile with an image of its own.
    std::vector<std::int32_t> runs_;
    std::int32_t pictures_ = 0;
    bool has_drawn_ = false; ///< Of the layer that is being added.
    bool met_stray_tile_ = false;
};

} // namespace

void gather_art(Loading& loading, TiledMap& map, const SourceFiles& files,
                std::map<std::string, std::string>& addresses) {
    map.art = std::make_shared<const Art>(ArtGatherer{loading, map, files, addresses}.gather());
}

} // namespace wildkeep::content

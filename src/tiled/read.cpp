// From the tree of a map to a Map.
#include "tiled/library.hpp"
#include "wildkeep/core/text.hpp"
#include "wildkeep/document/reader.hpp"

#include <algorithm>

namespace wildkeep::tiled {

namespace {

using document::in_quotes;
using document::Node;

constexpr std::string_view map_keys =
    "backgroundcolor class compressionlevel editorsettings height hexsidelength infinite layers nextlayerid "
    "nextobjectid orientation parallaxoriginx parallaxoriginy renderorder staggeraxis staggerindex tiledversion "
    "tileheight tilesets tilewidth type version width";
constexpr std::string_view layer_keys =
    "chunks class color compression data draworder encoding height id image imageheight imagewidth layers locked name "
    "objects offsetx offsety opacity repeatx repeaty startx starty tintcolor transparentcolor type visible width x y";
constexpr std::string_view object_keys =
    "capsule class ellipse gid height id name opacity point polygon polyline rotation template type visible width x y";

/// All of a finite layer, or one chunk of an infinite one.
struct Piece {
    std::size_t layer = 0;
    Rect area;
    std::vector<Gid> gids;

    void for_each_tile(auto visit) const {
        for (std::int32_t index = 0; index < std::ssize(gids); ++index) {
            if (gids[index] != 0) {
                visit(area.x1 + index % area.width(), area.y1 + index / area.width(), gids[index]);
            }
        }
    }
};

std::size_t bytes_in(const Node& node) {
    std::size_t size = sizeof node + node.key.size() + node.text.size();
    for (const Node& child : node.children) {
        size += bytes_in(child);
    }
    return size;
}

void check_size(const Rect& area, int line) {
    if (std::max(area.width(), area.height()) > max_side || area.area() > max_cells) {
        throw Unreadable{line,         "{} x {} tiles is more than the limit of {} on a side or {} in all",
                         area.width(), area.height(),
                         max_side,     max_cells};
    }
}

Rect area_of(const Node& table, std::int32_t x, std::int32_t y) {
    const auto side = [&](std::string_view key) {
        return static_cast<std::int32_t>(integer_in(table, key, 1, max_side));
    };
    const Rect area{x, y, x + side("width") - 1, y + side("height") - 1};
    check_size(area, table.line);
    return area;
}

Gid first_gid_of(const Node& reference) {
    return static_cast<Gid>(integer_in(reference, "firstgid", 1, max_gid));
}

Gid gid_of(const Node& object) {
    return static_cast<Gid>(integer_in(object, "gid", 0, UINT32_MAX, 0));
}

double opacity_of(const Node& table) {
    return std::clamp(number_in(table, "opacity", 1), 0.0, 1.0);
}

void add_tint(Layer& layer, std::uint32_t colour) {
    std::uint32_t product = 0;
    for (const unsigned shift : {0U, 8U, 16U}) {
        product |= (((layer.tint >> shift) & 0xffU) * ((colour >> shift) & 0xffU) / 0xffU) << shift;
    }
    layer.tint = product;
    layer.opacity *= (colour >> 24U) / 255.0;
}

/// Where a tile is drawn in `frame`, whose size it is stretched or fitted to.
Box fit_tile(const Tileset& tileset, Point size, Point frame) {
    Point scale{frame.x / size.x, frame.y / size.y};
    if (tileset.keeps_aspect) {
        scale.x = scale.y = std::min(scale.x, scale.y);
    }
    const Point drawn{size.x * scale.x, size.y * scale.y};
    return {
        {tileset.offset.x * scale.x + (frame.x - drawn.x) / 2, tileset.offset.y * scale.y + (frame.y - drawn.y) / 2},
        drawn};
}

class MapDecoder {
public:
    MapDecoder(Library& library, const std::string& path)
        : library_(&library), report_(path, library.report()), map_{.file = path} {}

    Map read() {
        const Node root = parse_tree(library_->files().at(map_.file));
        read_header(root);
        for (const Node& reference : list_in(root, "tilesets")) {
            map_.tilesets[first_gid_of(reference)] = library_->tileset(reference, map_.file, map_.missing_parts);
        }
        read_layers(root, {});
        if (infinite_) {
            bound_tiles(root);
        }
        join_pieces();
        return std::move(map_);
    }

private:
    void read_header(const Node& root) {
        if (!is_map(root)) {
            throw Unreadable{root.line, "this is not a Tiled map{}",
                             text_in(root, "type") == "tileset" ? " but a tileset" : ""};
        }
        if (const std::string orientation = text_in(root, "orientation"); orientation != "orthogonal") {
            throw Unreadable{root.find("orientation")->line,
                             "the map's orientation is {}; only orthogonal maps can be used, as cells are squares",
                             in_quotes(orientation)};
        }
        const auto side = [&](std::string_view key) { return static_cast<double>(integer_in(root, key, 1, max_side)); };
        map_.line = root.line;
        infinite_ = flag_in(root, "infinite");
        map_.tile_size = {side("tilewidth"), side("tileheight")};
        map_.right_to_left = text_in(root, "renderorder").starts_with("left");
        map_.bottom_to_top = text_in(root, "renderorder").ends_with("up");
        map_.background = colour_text_in(root, "backgroundcolor");
        if (!infinite_) {
            map_.bounds = area_of(root, 0, 0);
        }
        library_->read_properties(root, map_keys, map_.file, map_.properties);
    }

    Layer layer_within(const Layer& group, const Node& table) {
        library_->count_copy(group.properties, table.line);
        Layer layer = group;
        layer.name = text_in(table, "name");
        layer.line = table.line;
        layer.labels.insert(layer.labels.end(), {layer.name, text_in(table, "class")});
        for (const std::string& label : layer.labels) {
            library_->count_copy(sizeof(std::string) + label.size(), table.line);
        }
        library_->read_properties(table, layer_keys, map_.file, layer.properties);
        layer.visible = group.visible && flag_in(table, "visible", true);
        layer.opacity *= opacity_of(table);
        layer.offset = {group.offset.x + number_in(table, "offsetx"), group.offset.y + number_in(table, "offsety")};
        add_tint(layer, colour_in(table, "tintcolor").value_or(UINT32_MAX));
        return layer;
    }

    void read_layers(const Node& parent, const Layer& group) {
        for (const Node& table : list_in(parent, "layers")) {
            Layer layer = layer_within(group, table);
            const std::string type = text_in(table, "type");
            if (type == "group") {
                read_layers(table, layer);
                continue;
            }
            if (type == "tilelayer") {
                read_tiles(table);
            } else if (type == "objectgroup") {
                layer.kind = Layer::Kind::objects;
                layer.keeps_order = text_in(table, "draworder") == "index";
                for (const Node& object : list_in(table, "objects")) {
                    read_object(object, layer);
                }
            } else if (type == "imagelayer") {
                layer.kind = Layer::Kind::image;
                layer.image = image_in(table, map_.file, library_->files());
                layer.repeats_across = flag_in(table, "repeatx");
                layer.repeats_down = flag_in(table, "repeaty");
            } else {
                report_.warning(table.line, "left out: the layer {}, which is of an unknown kind",
                                in_quotes(layer.name));
                continue;
            }
            if (map_.layers.size() == max_layers) {
                throw Unreadable{table.line, "the map has more than the limit of {} layers", max_layers};
            }
            map_.layers.push_back(std::move(layer));
        }
    }

    void read_tiles(const Node& layer) {
        const auto corner = [](const Node& chunk, std::string_view key) {
            return static_cast<std::int32_t>(
                integer_in(chunk, key, -max_coordinate + max_side, max_coordinate - max_side));
        };
        const std::span<const Node> chunks = list_in(layer, "chunks");
        for (const Node& chunk : chunks) {
            read_piece(layer, chunk, area_of(chunk, corner(chunk, "x"), corner(chunk, "y")));
        }
        const Node* data = layer.find("data");
        const bool is_blank =
            data == nullptr || (data->is_scalar() && data->text.find_first_not_of(" \t\r\n") == std::string::npos);
        if (chunks.empty() && !(infinite_ && is_blank)) {
            const bool has_size = infinite_ || layer.find("width") != nullptr;
            read_piece(layer, layer, has_size ? area_of(layer, 0, 0) : map_.bounds);
        }
    }

    static void check_tiles(std::int64_t tiles, int line) {
        if (tiles > max_layer_tiles) {
            throw Unreadable{line, "the layers hold more than the limit of {} tiles", max_layer_tiles};
        }
    }

    void read_piece(const Node& layer, const Node& holder, const Rect& area) {
        check_tiles(tiles_read_ += area.area(), holder.line);
        library_->count_tiles(area.area(), holder.line);
        pieces_.push_back(
            {map_.layers.size(), area, decode_tiles(layer, holder, static_cast<std::size_t>(area.area()))});
    }

    void bound_tiles(const Node& root) {
        std::optional<Rect> hull;
        for (const Piece& piece : pieces_) {
            piece.for_each_tile([&](std::int32_t x, std::int32_t y, Gid /*gid*/) {
                const Rect box = hull.value_or(Rect{x, y, x, y});
                hull = Rect{std::min(box.x1, x), std::min(box.y1, y), std::max(box.x2, x), std::max(box.y2, y)};
            });
        }
        map_.bounds = hull ? *hull : area_of(root, 0, 0);
        check_size(map_.bounds, root.line);
    }

    void join_pieces() {
        const Rect& bounds = map_.bounds;
        const std::int64_t tiles = bounds.area() * std::ranges::count(map_.layers, Layer::Kind::tiles, &Layer::kind);
        check_tiles(tiles, map_.line);
        library_->count_tiles(bounds.area() + std::max(std::int64_t{0}, tiles - tiles_read_), map_.line);
        for (Piece& piece : pieces_) {
            Layer& layer = map_.layers[piece.layer];
            if (piece.area == bounds) {
                layer.gids = std::move(piece.gids);
                continue;
            }
            layer.gids.resize(static_cast<std::size_t>(bounds.area()));
            std::int64_t outside = 0;
            piece.for_each_tile([&](std::int32_t x, std::int32_t y, Gid gid) {
                if (bounds.contains(x, y)) {
                    layer.gids[(static_cast<std::size_t>(y - bounds.y1) * bounds.width()) + (x - bounds.x1)] = gid;
                } else {
                    ++outside;
                }
            });
            if (outside > 0) {
                report_.warning(layer.line, "left out: {} tiles of the layer {} that lie outside the map", outside,
                                in_quotes(layer.name));
            }
        }
    }

    void read_object(const Node& own, const Layer& layer) {
        if (map_.objects.size() == max_objects) {
            throw Unreadable{own.line, "the map has more than the limit of {} objects", max_objects};
        }
        Object object{.id = text_in(own, "id"), .line = own.line, .layer = map_.layers.size(), .gid = gid_of(own)};
        if (object.id.empty()) {
            object.id = fmt::format("n{}", map_.objects.size() + 1); // Tiled gave no ids before 0.11.
        }
        // The first member of a name is the one that is found, so the object's own come before its template's.
        Node merged = own;
        const std::string written = text_in(own, "template");
        const std::string file = path_meant(map_.file, written);
        const Node* source = written.empty()
                                 ? nullptr
                                 : library_->external(map_.file, written, own.line, template_part, map_.missing_parts);
        if (const Node* model = source != nullptr ? source->find("object") : nullptr) {
            library_->count_copy(bytes_in(*model), own.line);
            merged.children.insert(merged.children.end(), model->children.begin(), model->children.end());
            object.gid = object.gid != 0 ? object.gid : gid_from_template(*source, gid_of(*model), file);
            library_->read_properties(*model, object_keys, file, object.properties);
        }
        library_->read_properties(own, object_keys, map_.file, object.properties);
        object.name = trimmed(text_in(merged, "name"));
        object.type = class_in(own).empty() ? class_in(merged) : class_in(own);
        object.visible = flag_in(merged, "visible", true);
        object.opacity = opacity_of(merged);

        Placement placement = placement_of(merged);
        object.y = placement.corner.y;
        placement.corner = {placement.corner.x + layer.offset.x, placement.corner.y + layer.offset.y};
        if (object.gid != 0) {
            add_tile(object, placement);
        }
        object.shape = shape_of(merged, placement);
        library_->count_copy(object.shape.outline.size() * sizeof(Point), own.line);
        for (Point& corner : object.shape.outline) {
            corner = {corner.x / map_.tile_size.x, corner.y / map_.tile_size.y};
        }
        map_.objects.push_back(std::move(object));
    }

    /// A tile gives its object a class, properties and a size, unless that has its own.
    void add_tile(Object& object, Placement& placement) {
        const TileInSet found = map_.find(object.gid);
        const Tileset none;
        const Tileset& tileset = found.tileset != nullptr ? *found.tileset : none;
        if (found.tile != nullptr) {
            library_->count_copy(found.tile->properties, object.line);
            object.properties.insert(found.tile->properties.begin(), found.tile->properties.end());
            object.type = object.type.empty() ? found.tile->type : object.type;
        }
        Point& size = placement.size;
        size = {size.x != 0 ? size.x : found.size.x, size.y != 0 ? size.y : found.size.y};
        placement.corner = placement.place({-tileset.anchor.x * size.x, -tileset.anchor.y * size.y});
        const Box drawn = fit_tile(tileset, found.size, size);
        object.picture = {{placement.place(drawn.corner), drawn.size}, placement.rotation};
    }

    /// A template numbers its tile in a tileset of its own, which the map need not list.
    Gid gid_from_template(const Node& source, Gid gid, const std::string& file) {
        const Node* reference = source.find("tileset");
        if (gid == 0 || reference == nullptr) {
            return 0;
        }
        std::shared_ptr<const Tileset>& tileset = template_tilesets_[file];
        tileset = tileset ? tileset : library_->tileset(*reference, file, map_.missing_parts);
        auto listed = std::ranges::find(map_.tilesets, tileset, [](const auto& entry) { return entry.second; });
        if (listed == map_.tilesets.end()) {
            constexpr Gid room = 1U << 20U;
            const Gid first = map_.tilesets.empty() ? room : map_.tilesets.rbegin()->first + room;
            listed = map_.tilesets.emplace(std::min(first, max_gid), tileset).first;
        }
        return (gid & ~max_gid) | (((gid & max_gid) - first_gid_of(*reference) + listed->first) & max_gid);
    }

    Library* library_;
    document::Report report_;
    Map map_;
    bool infinite_ = false;
    std::vector<Piece> pieces_;
    std::int64_t tiles_read_ = 0;
    std::map<std::string, std::shared_ptr<const Tileset>> template_tilesets_;
};

} // namespace

TileInSet Map::find(Gid gid) const {
    TileInSet found{.size = tile_size, .drawn = {{0, -tile_size.y}, tile_size}};
    const auto after = tilesets.upper_bound(gid & max_gid);
    if (after == tilesets.begin()) {
        return found;
    }
    const auto& [first, tileset] = *std::prev(after);
    found.first = first;
    found.tileset = tileset.get();
    if (const auto tile = tileset->tiles.find((gid & max_gid) - first); tile != tileset->tiles.end()) {
        found.tile = &tile->second;
    }
    const bool has_own_image = found.tile != nullptr && !found.tile->image.written.empty();
    if (const Point size = has_own_image ? found.tile->part.size : tileset->tile_size; size.x > 0 && size.y > 0) {
        found.size = size;
    }
    const Point frame = tileset->fits_grid ? tile_size : found.size;
    found.drawn = fit_tile(*tileset, found.size, frame);
    found.drawn.corner.y -= frame.y;
    return found;
}

MapReader::MapReader(const Files& files, document::Diagnostics& report)
    : library_(std::make_unique<Library>(files, report)) {}

MapReader::~MapReader() = default;

std::optional<Map> MapReader::read(const std::string& path) {
    try {
        return MapDecoder{*library_, path}.read();
    } catch (const Unreadable& fault) {
        document::Report{path, library_->report()}.error(fault.line, "{}", fault.what());
        return std::nullopt;
    }
}

} // namespace wildkeep::tiled

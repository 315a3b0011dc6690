// From the tree of a map, its tilesets and its templates to a Map.
#include "importers/conversion/source_files.hpp"
#include "importers/tiled/shapes.hpp"
#include "importers/tiled/tree.hpp"
#include "wildkeep/core/text.hpp"
#include "wildkeep/document/reader.hpp"
#include "wildkeep/document/text_file.hpp"

#include <algorithm>

namespace wildkeep::importers::tiled {

namespace {

using document::in_quotes;
using document::Node;

/// The four bits above it say how the tile is flipped or turned.
constexpr std::uint32_t max_gid = 0x0fff'ffff;

/// Small files could otherwise multiply, through templates and tiles, into more than memory holds.
constexpr std::size_t max_copied_bytes = std::size_t{256} << 20U;

/// What a layer takes from the groups round it.
struct Inherited {
    Point offset;
    bool is_collision = false;
};

struct Tileset {
    std::map<std::uint32_t, Tile> tiles; ///< By their ids within it.
    Point anchor{0, 1};                  ///< Where a tile object's x and y lie in it.
};

/// The name of the file that `from` means by `written`. Both names count from the map's folder.
std::string file_meant(const std::string& from, std::string written) {
    std::ranges::replace(written, '\\', '/');
    return (std::filesystem::path{from}.parent_path() / written).string();
}

/// A map may come from a stranger, and should not make us open just any file and quote it in the report.
bool is_tiled_file_name(const std::string& name) {
    constexpr std::array<std::string_view, 6> extensions{".tsx", ".tsj", ".tx", ".tj", ".json", ".xml"};
    return std::ranges::count(extensions, lower_case(std::filesystem::path{name}.extension().string())) > 0;
}

std::string class_in(const Node& table) {
    const std::string named = text_in(table, "class");
    return named.empty() ? text_in(table, "type") : named;
}

bool names_collision(std::string_view name) {
    const std::string bare = bare_name(name);
    return bare.starts_with("collision") || bare.starts_with("collid") || bare == "blocked" || bare == "blocking";
}

std::size_t bytes_in(const Node& node) {
    std::size_t size = sizeof node + node.key.size() + node.text.size();
    for (const Node& child : node.children) {
        size += bytes_in(child);
    }
    return size;
}

std::size_t bytes_in(const Tile& tile) {
    std::size_t size = sizeof tile + tile.type.size();
    for (const auto& [name, property] : tile.properties) {
        size += sizeof property + name.size() + property.value.size() + property.file.size();
    }
    return size;
}

Point anchor_named(std::string_view alignment) {
    if (alignment.empty() || alignment == "unspecified") {
        return {0, 1};
    }
    return {alignment.ends_with("left")    ? 0
            : alignment.ends_with("right") ? 1
                                           : 0.5,
            alignment.starts_with("top")      ? 0
            : alignment.starts_with("bottom") ? 1
                                              : 0.5};
}

class MapReader {
public:
    MapReader(const std::filesystem::path& file, document::Diagnostics& report, std::string encoding)
        : folder_(file.parent_path()), encoding_(std::move(encoding)), report_(file.filename().string(), report) {}

    Map read() {
        const Node root = parse_file(report_.file());
        read_header(root);
        for (const Node& tileset : list_in(root, "tilesets")) {
            read_tileset(tileset);
        }
        read_layers(root, {});
        if (infinite_) {
            bound_tiles(root);
        }
        if (map_.flipped_tiles > 0) {
            report_.warning(first_flip_line_, "{} flipped or turned tiles count as the same tiles unturned",
                            map_.flipped_tiles);
        }
        return std::move(map_);
    }

private:
    Node parse_file(const std::string& name) {
        // Counted first, so that files which turn out to be unreadable use up the allowance too.
        std::error_code unknown;
        const std::uintmax_t size = std::filesystem::file_size(folder_ / name, unknown);
        bytes_read_ += unknown ? 0 : size;
        if (bytes_read_ > max_source_size) {
            throw Unreadable{1, "the map and its files are larger than the limit of {} MiB", max_source_size >> 20U};
        }
        document::Diagnostics found;
        const std::optional<std::string> bytes = document::read_file(folder_ / name, {name, found}, max_source_size);
        const std::optional<std::string> text = bytes ? document::decode_text(*bytes, {name, found}, encoding_) : bytes;
        if (!text) {
            met_undecodable_ = bytes.has_value();
            throw Unreadable{found.front().line, "{}", found.front().message};
        }
        return parse_tree(*text);
    }

    /// Null, after one warning, for a file that cannot be read: Tiled too opens a map without it.
    const Node* external(const std::string& name, int line, std::string_view loss) {
        const auto [entry, is_new] = externals_.try_emplace(name);
        if (is_new && !is_tiled_file_name(name)) {
            report_.warning(line, "left out: {}, as {} does not end in .tsx, .tsj, .tx, .tj, .json or .xml", loss,
                            in_quotes(name));
        } else if (is_new) {
            try {
                entry->second = parse_file(name);
            } catch (const Unreadable& fault) {
                if (bytes_read_ > max_source_size) {
                    throw Unreadable{line, "{}", fault.what()};
                }
                // Tiled can open such a file, so the map would lose what its author sees.
                if (met_undecodable_) {
                    throw Unreadable{line, "{}:{}: {}", name, fault.line, fault.what()};
                }
                report_.warning(line, "left out: {}, as {}:{} cannot be read: {}", loss, name, fault.line,
                                fault.what());
            }
        }
        return entry->second ? &*entry->second : nullptr;
    }

    void count_copy(std::size_t bytes, int line) {
        copied_ += bytes;
        if (copied_ > max_copied_bytes) {
            throw Unreadable{line, "tilesets and templates expand to more than the limit of {} MiB",
                             max_copied_bytes >> 20U};
        }
    }

    /// A list of names and values or, before Tiled 1.2, a table of them.
    void read_properties(const Node* list, const std::string& file, Properties& properties) {
        if (list == nullptr) {
            return;
        }
        for (const Node& entry : list->children) {
            const bool is_listed = list->kind == Node::Kind::list;
            const Node* value = is_listed ? entry.find("value") : &entry;
            count_copy(sizeof(Property) + file.size(), entry.line);
            properties.insert_or_assign(lower_case(trimmed(is_listed ? text_in(entry, "name") : entry.key)),
                                        Property{value != nullptr ? value->text : "", file, entry.line});
        }
    }

    void read_header(const Node& root) {
        const std::string type = text_in(root, "type");
        if ((!type.empty() && type != "map") || root.find("orientation") == nullptr) {
            throw Unreadable{root.line, "this is not a Tiled map{}",
                             type == "tileset" ? " but a tileset; import a map that uses it" : ""};
        }
        if (const std::string orientation = text_in(root, "orientation"); orientation != "orthogonal") {
            throw Unreadable{root.find("orientation")->line,
                             "the map's orientation is {}; only orthogonal maps can be imported, as cells are squares",
                             in_quotes(orientation)};
        }
        map_.line = root.line;
        infinite_ = text_in(root, "infinite") == "1" || text_in(root, "infinite") == "true";
        tile_size_ = {static_cast<double>(integer_in(root, "tilewidth", 1, INT32_MAX)),
                      static_cast<double>(integer_in(root, "tileheight", 1, INT32_MAX))};
        if (!infinite_) {
            map_.bounds = area_of(root, 0, 0);
        }
        read_properties(root.find("properties"), report_.file(), map_.properties);
    }

    static void check_size(const Rect& area, int line) {
        if (std::max(area.width(), area.height()) > max_side || area.area() > max_cells) {
            throw Unreadable{line,         "{} x {} tiles is more than the limit of {} on a side or {} in all",
                             area.width(), area.height(),
                             max_side,     max_cells};
        }
    }

    static Rect area_of(const Node& table, std::int32_t x, std::int32_t y) {
        const auto side = [&](std::string_view key) {
            return static_cast<std::int32_t>(integer_in(table, key, 1, max_side));
        };
        const Rect area{x, y, x + side("width") - 1, y + side("height") - 1};
        check_size(area, table.line);
        return area;
    }

    static std::uint32_t first_gid_of(const Node& reference) {
        return static_cast<std::uint32_t>(integer_in(reference, "firstgid", 1, max_gid));
    }

    static std::uint32_t gid_of(const Node& object) {
        return static_cast<std::uint32_t>(integer_in(object, "gid", 0, UINT32_MAX, 0)) & max_gid;
    }

    /// Each file is read once, however many refer to it.
    const Tileset& external_tileset(const std::string& name, int line) {
        const auto [entry, is_new] = tilesets_.try_emplace(name);
        if (const Node* source = is_new ? external(name, line, "the properties of a tileset's tiles") : nullptr) {
            try {
                if (const std::string type = text_in(*source, "type"); !type.empty() && type != "tileset") {
                    throw Unreadable{source->line, "this is not a tileset"};
                }
                entry->second = read_tiles(*source, name);
            } catch (const Unreadable& fault) {
                throw Unreadable{line, "in {}:{}: {}", name, fault.line, fault.what()};
            }
        }
        return entry->second;
    }

    void read_tileset(const Node& reference) {
        const std::uint32_t first = first_gid_of(reference);
        const std::string source = text_in(reference, "source");
        const Tileset tileset = source.empty() ? read_tiles(reference, report_.file())
                                               : external_tileset(file_meant("", source), reference.line);
        anchors_[first] = tileset.anchor;
        for (const auto& [id, tile] : tileset.tiles) {
            count_copy(bytes_in(tile), reference.line);
            map_.tiles[first + id] = tile;
        }
    }

    Tileset read_tiles(const Node& tileset, const std::string& file) {
        Tileset found{.anchor = anchor_named(text_in(tileset, "objectalignment"))};
        // Before Tiled 1.2, JSON had tables by the tile's id.
        const auto tile_for = [&](const Node& entry) -> Tile& {
            const std::int64_t id = integer_in(entry, "id", 0, max_gid, parse_integer(entry.key));
            return found.tiles[static_cast<std::uint32_t>(id)];
        };
        for (const Node& entry : list_in(tileset, "tiles")) {
            Tile& tile = tile_for(entry);
            tile.type = class_in(entry);
            tile.has_shapes = entry.find("objectgroup") != nullptr;
            read_properties(entry.find("properties"), file, tile.properties);
        }
        for (const Node& entry : list_in(tileset, "tileproperties")) {
            read_properties(&entry, file, tile_for({.key = entry.key}).properties);
        }
        return found;
    }

    void read_layers(const Node& parent, const Inherited& outer) {
        for (const Node& layer : list_in(parent, "layers")) {
            const std::string name = text_in(layer, "name");
            const std::string type = text_in(layer, "type");
            const Inherited own{
                {outer.offset.x + number_in(layer, "offsetx"), outer.offset.y + number_in(layer, "offsety")},
                outer.is_collision || names_collision(name) || names_collision(text_in(layer, "class"))};
            if (type == "tilelayer") {
                read_tile_layer(layer, own);
                continue;
            }
            if (!list_in(layer, "properties").empty()) {
                report_.warning(layer.line, "left out: the properties of the layer {}", in_quotes(name));
            }
            if (type == "group") {
                read_layers(layer, own);
            } else if (type == "objectgroup") {
                for (const Node& object : list_in(layer, "objects")) {
                    read_object(object, own);
                }
            } else {
                report_.warning(layer.line, "left out: the {} {}",
                                type == "imagelayer" ? "image layer" : "unknown kind of layer", in_quotes(name));
            }
        }
    }

    void read_tile_layer(const Node& layer, const Inherited& own) {
        TileLayer& added = map_.layers.emplace_back(text_in(layer, "name"), layer.line, own.is_collision);
        read_properties(layer.find("properties"), report_.file(), added.properties);
        if (own.offset.x != 0 || own.offset.y != 0) {
            report_.warning(layer.line, "left out: the offset of the layer {}; its tiles keep their cells",
                            in_quotes(added.name));
        }
        const auto corner = [](const Node& chunk, std::string_view key) {
            return static_cast<std::int32_t>(integer_in(chunk, key, -max_coordinate, max_coordinate));
        };
        for (const Node& chunk : list_in(layer, "chunks")) {
            added.chunks.push_back(read_chunk(layer, chunk, area_of(chunk, corner(chunk, "x"), corner(chunk, "y"))));
        }
        const Node* data = layer.find("data");
        const bool is_blank =
            data == nullptr || (data->is_scalar() && data->text.find_first_not_of(" \t\n") == std::string::npos);
        if (added.chunks.empty() && !(infinite_ && is_blank)) {
            const bool has_size = infinite_ || layer.find("width") != nullptr;
            added.chunks.push_back(read_chunk(layer, layer, has_size ? area_of(layer, 0, 0) : map_.bounds));
        }
    }

    Chunk read_chunk(const Node& layer, const Node& holder, const Rect& area) {
        tiles_read_ += area.area();
        if (tiles_read_ > max_layer_tiles) {
            throw Unreadable{holder.line, "the layers hold more than the limit of {} tiles", max_layer_tiles};
        }
        Chunk chunk{area, decode_tiles(layer, holder, static_cast<std::size_t>(area.area()))};
        for (std::uint32_t& gid : chunk.gids) {
            if (gid > max_gid && ++map_.flipped_tiles == 1) {
                first_flip_line_ = holder.line;
            }
            gid &= max_gid;
        }
        return chunk;
    }

    void read_object(const Node& own, const Inherited& layer) {
        if (map_.objects.size() == max_objects) {
            throw Unreadable{own.line, "the map has more than the limit of {} objects", max_objects};
        }
        Object object{.id = text_in(own, "id"), .line = own.line, .on_collision_layer = layer.is_collision};
        Point anchor;
        if (const std::uint32_t gid = gid_of(own); gid != 0) {
            const auto after = anchors_.upper_bound(gid);
            anchor = after != anchors_.begin() ? std::prev(after)->second : anchor_named("");
            inherit_from_tile(map_.tiles, gid, object);
        }
        // The first member of a name is the one that is found, so the object's own come before its template's.
        Node merged = own;
        const std::string name = file_meant("", text_in(own, "template"));
        const Node* source = name.empty() ? nullptr : external(name, own.line, "what a template gives its objects");
        if (const Node* model = source != nullptr ? source->find("object") : nullptr) {
            count_copy(bytes_in(*model), own.line);
            merged.children.insert(merged.children.end(), model->children.begin(), model->children.end());
            if (gid_of(own) == 0 && gid_of(*model) != 0) {
                anchor = inherit_from_template_tile(*source, gid_of(*model), name, object);
            }
            read_properties(model->find("properties"), name, object.properties);
        }
        read_properties(own.find("properties"), report_.file(), object.properties);
        object.name = trimmed(text_in(merged, "name"));
        const std::string type = class_in(own).empty() ? class_in(merged) : class_in(own);
        object.type = type.empty() ? object.type : type;
        object.is_line = merged.find("polyline") != nullptr;
        object.outline = outline_of(merged, anchor);
        count_copy(object.outline.size() * sizeof(Point), own.line);
        for (Point& corner : object.outline) {
            corner = {(corner.x + layer.offset.x) / tile_size_.x, (corner.y + layer.offset.y) / tile_size_.y};
        }
        map_.objects.push_back(std::move(object));
    }

    /// A template numbers its tile in a tileset of its own. Gives that tileset's anchor.
    Point inherit_from_template_tile(const Node& source, std::uint32_t gid, const std::string& file, Object& object) {
        const Node* reference = source.find("tileset");
        if (reference == nullptr) {
            return anchor_named("");
        }
        const Tileset& tileset = external_tileset(file_meant(file, text_in(*reference, "source")), object.line);
        inherit_from_tile(tileset.tiles, gid - first_gid_of(*reference), object);
        return tileset.anchor;
    }

    void inherit_from_tile(const std::map<std::uint32_t, Tile>& tiles, std::uint32_t id, Object& object) {
        const auto tile = tiles.find(id);
        if (tile == tiles.end()) {
            return;
        }
        count_copy(bytes_in(tile->second), object.line);
        object.type = tile->second.type;
        object.properties = tile->second.properties;
    }

    void bound_tiles(const Node& root) {
        std::optional<Rect> hull;
        for (const TileLayer& layer : map_.layers) {
            for (const Chunk& chunk : layer.chunks) {
                for (std::int32_t index = 0; index < std::ssize(chunk.gids); ++index) {
                    const std::int32_t x = chunk.area.x1 + index % chunk.area.width();
                    const std::int32_t y = chunk.area.y1 + index / chunk.area.width();
                    if (const Rect box = hull.value_or(Rect{x, y, x, y}); chunk.gids[index] != 0) {
                        hull = Rect{std::min(box.x1, x), std::min(box.y1, y), std::max(box.x2, x), std::max(box.y2, y)};
                    }
                }
            }
        }
        map_.bounds = hull ? *hull : area_of(root, 0, 0);
        check_size(map_.bounds, root.line);
    }

    std::filesystem::path folder_;
    std::string encoding_;
    document::Report report_;
    Map map_;
    bool infinite_ = false;
    Point tile_size_;
    std::map<std::uint32_t, Point> anchors_; ///< By each tileset's first global id.
    std::map<std::string, std::optional<Node>> externals_;
    std::map<std::string, Tileset> tilesets_;
    std::uintmax_t bytes_read_ = 0;
    bool met_undecodable_ = false;
    std::size_t copied_ = 0;
    std::int64_t tiles_read_ = 0;
    int first_flip_line_ = 1;
};

} // namespace

std::optional<Map> read_map(const std::filesystem::path& file, document::Diagnostics& report,
                            const std::string& encoding) {
    try {
        return MapReader{file, report, encoding}.read();
    } catch (const Unreadable& fault) {
        document::Report{file.string(), report}.error(fault.line, "{}", fault.what());
        return std::nullopt;
    }
}

} // namespace wildkeep::importers::tiled

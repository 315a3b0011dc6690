#include "tiled/library.hpp"

#include "wildkeep/core/names.hpp"
#include "wildkeep/core/text.hpp"
#include "wildkeep/document/reader.hpp"

#include <algorithm>
#include <png.h>

namespace wildkeep::tiled {

namespace {

using document::in_quotes;
using document::Node;

constexpr std::size_t max_copied_bytes = std::size_t{256} << 20U;
constexpr std::int64_t max_pixels = 1 << 20;

constexpr std::string_view tileset_keys =
    "backgroundcolor class columns editorsettings fillmode firstgid grid image imageheight imagewidth margin name "
    "objectalignment spacing terrains terraintypes tilecount tiledversion tileheight tileoffset tileproperties "
    "tilepropertytypes tilerendersize tiles tilewidth transformations transparentcolor type version wangsets";
constexpr std::string_view tile_keys =
    "animation class height id image imageheight imagewidth objectgroup probability terrain type width x y";
constexpr std::string_view shape_keys =
    "capsule class ellipse height id name opacity point polygon polyline rotation type visible width x y";

std::int32_t pixels_in(const Node& table, std::string_view key, std::int32_t otherwise = 0) {
    return static_cast<std::int32_t>(integer_in(table, key, -max_pixels, max_pixels, otherwise));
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

bool starts_with_blank_marker(const Tileset& tileset, const Files& files) {
    constexpr std::size_t most_pixels = std::size_t{1} << 20U;
    const auto file = files.find(tileset.image.path);
    png_image png{.version = PNG_IMAGE_VERSION};
    if (file == files.end() || lower_case(std::filesystem::path{file->first}.filename().string()) != "collision.png" ||
        png_image_begin_read_from_memory(&png, file->second.data(), file->second.size()) == 0) {
        return false;
    }
    png.format = PNG_FORMAT_GA;
    const std::size_t count = std::size_t{png.width} * png.height;
    std::vector<unsigned char> pixels(count <= most_pixels ? 2 * count : 0);
    const bool is_read = !pixels.empty() && png_image_finish_read(&png, nullptr, pixels.data(), 0, nullptr) != 0;
    png_image_free(&png);
    bool has_marks = false;
    for (std::size_t index = 0; is_read && index < count; ++index) {
        const std::size_t row = index / png.width;
        const bool is_in_first = static_cast<double>(index % png.width) < tileset.margin + tileset.tile_size.x &&
                                 static_cast<double>(row) < tileset.margin + tileset.tile_size.y;
        if (pixels[(2 * index) + 1] != 0 && is_in_first) {
            return false;
        }
        has_marks = has_marks || pixels[(2 * index) + 1] != 0;
    }
    return has_marks;
}

} // namespace

std::string class_in(const Node& table) {
    const std::string named = text_in(table, "class");
    return named.empty() ? text_in(table, "type") : named;
}

std::optional<std::uint32_t> colour_in(const Node& table, std::string_view key) {
    const std::string text = text_in(table, key);
    const std::string digits = text.substr(text.starts_with('#') ? 1 : 0);
    const std::optional<std::int64_t> colour = parse_integer(digits, 16);
    if (!colour || *colour < 0 || (digits.size() != 6 && digits.size() != 8)) {
        return text.empty() ? std::nullopt
                            : throw Unreadable{table.line, "\"{}\" must be a colour, not {}", key, in_quotes(text)};
    }
    return static_cast<std::uint32_t>(*colour) | (digits.size() == 6 ? 0xff00'0000 : 0);
}

std::string colour_text_in(const Node& table, std::string_view key) {
    const std::optional<std::uint32_t> colour = colour_in(table, key);
    return colour ? fmt::format("#{:06x}", *colour & 0xff'ffffU) : "";
}

Image image_in(const Node& holder, const std::string& file, const Files& files) {
    const Node* node = holder.find("image");
    if (node == nullptr) {
        return {};
    }
    Image image = node->kind == Node::Kind::table
                      ? Image{.written = node->find("data") != nullptr ? "(embedded)" : text_in(*node, "source"),
                              .width = pixels_in(*node, "width"),
                              .height = pixels_in(*node, "height"),
                              .transparent = colour_text_in(*node, "trans")}
                      : Image{.written = node->text,
                              .width = pixels_in(holder, "imagewidth"),
                              .height = pixels_in(holder, "imageheight"),
                              .transparent = colour_text_in(holder, "transparentcolor")};
    image.line = node->line;
    image.path = path_meant(file, image.written);
    const auto found = files.find(image.path);
    if (const std::optional<ImageSize> size = found != files.end() ? png_size(found->second) : std::nullopt) {
        image.width = static_cast<std::int32_t>(std::min(size->width, max_pixels));
        image.height = static_cast<std::int32_t>(std::min(size->height, max_pixels));
    }
    return image;
}

const Node* Library::external(const std::string& from, const std::string& written, int line, const PartKind& kind,
                              MissingParts& missing) {
    const std::string path = path_meant(from, written);
    const auto file = files_->find(path);
    auto known = externals_.find(path);
    if (known == externals_.end() && is_part_name(written) && file != files_->end() && !file->second.empty()) {
        try {
            known = externals_.emplace(path, parse_tree(file->second)).first;
        } catch (const Unreadable& fault) {
            throw Unreadable{line, "in {}:{}: {}", path, fault.line, fault.what()};
        }
    }
    const auto holds = [&](std::string_view key) { return known->second.find(key) != nullptr; };
    if (known != externals_.end() && std::ranges::any_of(split(kind.keys, " "), holds)) {
        return &known->second;
    }
    const std::string_view cause = is_part_name(written) ? "is missing, empty or outside the world's folder"
                                                         : "does not end in .tsx, .tsj, .tx, .tj, .json or .xml";
    missing.emplace(written, MissingPart{from, line, kind.loss, cause});
    return nullptr;
}

std::shared_ptr<const Tileset> Library::tileset(const Node& reference, const std::string& from, MissingParts& missing) {
    const std::string written = text_in(reference, "source");
    if (written.empty()) {
        return std::make_shared<Tileset>(read_tileset(reference, from));
    }
    const Node* source = external(from, written, reference.line, tileset_part, missing);
    const std::string path = path_meant(from, written);
    std::shared_ptr<const Tileset>& known = tilesets_[path];
    if (!known && source == nullptr) {
        known = std::make_shared<Tileset>(Tileset{.file = path, .is_lost = true});
    } else if (!known) {
        try {
            if (const std::string type = text_in(*source, "type"); !type.empty() && type != "tileset") {
                throw Unreadable{source->line, "this is not a tileset"};
            }
            known = std::make_shared<Tileset>(read_tileset(*source, path));
        } catch (const Unreadable& fault) {
            throw Unreadable{reference.line, "in {}:{}: {}", path, fault.line, fault.what()};
        }
    }
    return known;
}

Tileset Library::read_tileset(const Node& table, const std::string& file) {
    Tileset found{.file = file,
                  .image = image_in(table, file, *files_),
                  .tile_size = {1.0 * pixels_in(table, "tilewidth"), 1.0 * pixels_in(table, "tileheight")},
                  .margin = std::max(0, pixels_in(table, "margin")),
                  .spacing = std::max(0, pixels_in(table, "spacing")),
                  .anchor = anchor_named(text_in(table, "objectalignment")),
                  .fits_grid = text_in(table, "tilerendersize") == "grid",
                  .keeps_aspect = text_in(table, "fillmode") == "preserve-aspect-fit"};
    if (const Node* offset = table.find("tileoffset")) {
        found.offset = {1.0 * pixels_in(*offset, "x"), 1.0 * pixels_in(*offset, "y")};
    }
    found.starts_with_blank_marker = starts_with_blank_marker(found, *files_);
    read_properties(table, tileset_keys, file, found.properties);
    // Before Tiled 1.2, JSON had tables by the tile's id.
    const auto tile_for = [&](const Node& entry) -> Tile& {
        const std::int64_t id = integer_in(entry, "id", 0, max_gid, parse_integer(entry.key));
        return found.tiles[static_cast<std::uint32_t>(id)];
    };
    for (const Node& entry : list_in(table, "tiles")) {
        read_tile(entry, file, tile_for(entry));
    }
    for (const Node& entry : list_in(table, "tileproperties")) {
        add_properties(entry, "", file, tile_for({.key = entry.key}).properties);
    }
    return found;
}

void Library::read_tile(const Node& entry, const std::string& file, Tile& tile) {
    tile.type = class_in(entry);
    read_properties(entry, tile_keys, file, tile.properties);
    tile.image = image_in(entry, file, *files_);
    tile.part = {
        {1.0 * pixels_in(entry, "x"), 1.0 * pixels_in(entry, "y")},
        {1.0 * pixels_in(entry, "width", tile.image.width), 1.0 * pixels_in(entry, "height", tile.image.height)}};
    if (const Node* group = entry.find("objectgroup")) {
        for (const Node& object : list_in(*group, "objects")) {
            tile.shapes.push_back(shape_of(object, placement_of(object)));
            Properties own;
            read_properties(object, shape_keys, file, own);
            for (auto& [key, property] : own) {
                property.name.insert(0, "shape.");
                tile.properties.emplace("shape." + key, std::move(property));
            }
        }
    }
    if (const Node* animation = entry.find("animation")) {
        for (const Node& frame :
             animation->kind == Node::Kind::list ? animation->children : list_in(*animation, "frames")) {
            tile.frames.push_back({static_cast<std::uint32_t>(integer_in(frame, "tileid", 0, max_gid)),
                                   static_cast<std::int32_t>(integer_in(frame, "duration", 0, INT32_MAX, 0))});
        }
    }
}

/// A list of names and values, or a table of them: that is a class's members, and was all that Tiled had before 1.2.
void Library::add_properties(const Node& list, const std::string& prefix, const std::string& file,
                             Properties& properties) {
    const bool is_listed = list.kind == Node::Kind::list;
    for (const Node& entry : list.children) {
        Property property{.name = prefix + std::string{trimmed(is_listed ? text_in(entry, "name") : entry.key)},
                          .file = file,
                          .line = entry.line};
        count_copy(sizeof property + file.size() + property.name.size(), entry.line);
        const Node* value = is_listed ? entry.find("value") : &entry;
        const Node* members = value != nullptr && value->kind == Node::Kind::table ? value : entry.find("members");
        if (members != nullptr) {
            add_properties(*members, property.name + '.', file, properties);
            continue;
        }
        if (value != nullptr) {
            property.value = value->text;
            for (const Node& item : value->children) {
                const Node* inner = item.find("value");
                property.items.push_back((inner != nullptr ? *inner : item).text);
            }
        }
        const std::string key = lower_case(property.name);
        properties.insert_or_assign(key, std::move(property));
    }
}

void Library::read_properties(const Node& table, std::string_view understood, const std::string& file,
                              Properties& properties) {
    const std::vector<std::string_view> keys = split(understood, " ");
    for (const Node& member : table.children) {
        if (member.key == "properties") {
            add_properties(member, "", file, properties);
        } else if (std::ranges::find(keys, member.key) == keys.end() && member.key != "propertytypes" &&
                   !member.key.contains(':')) {
            properties.insert_or_assign('@' + lower_case(member.key),
                                        Property{.name = '@' + member.key, .file = file, .line = member.line});
        }
    }
}

void Library::count_copy(std::size_t bytes, int line) {
    copied_ += bytes;
    if (copied_ > max_copied_bytes) {
        throw Unreadable{line, "tilesets, templates and groups expand to more than the limit of {} MiB",
                         max_copied_bytes >> 20U};
    }
}

void Library::count_copy(const Properties& properties, int line) {
    for (const auto& [key, property] : properties) {
        count_copy(sizeof property + 2 * key.size() + property.value.size() + property.file.size(), line);
        for (const std::string& item : property.items) {
            count_copy(sizeof(std::string) + item.size(), line);
        }
    }
}

void Library::count_tiles(std::int64_t tiles, int line) {
    tiles_ += tiles;
    if (tiles_ > max_world_tiles) {
        throw Unreadable{line, "the world's maps hold more than the limit of {} tiles", max_world_tiles};
    }
}

} // namespace wildkeep::tiled

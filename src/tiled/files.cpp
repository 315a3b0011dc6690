#include "wildkeep/tiled/files.hpp"

#include "tiled/tree.hpp"
#include "wildkeep/core/text.hpp"

#include <algorithm>
#include <array>
#include <set>

namespace wildkeep::tiled {

namespace {

bool ends_in(std::string_view path, std::initializer_list<std::string_view> endings) {
    const std::string lowered = lower_case(path);
    return std::ranges::any_of(endings, [&](std::string_view ending) { return lowered.ends_with(ending); });
}

void add_named_paths(const document::Node& node, const std::string& from, std::set<std::string>& paths) {
    if (node.is_scalar() && (node.key == "source" || node.key == "template" || node.key == "image")) {
        paths.insert(path_meant(from, node.text));
    }
    if (node.key != "properties") {
        for (const document::Node& child : node.children) {
            add_named_paths(child, from, paths);
        }
    }
}

bool has_layer_that_starts(const document::Node& parent, std::string_view start) {
    return std::ranges::any_of(list_in(parent, "layers"), [&](const document::Node& layer) {
        return lower_case(text_in(layer, "name")).starts_with(start) || has_layer_that_starts(layer, start);
    });
}

} // namespace

bool is_map_name(std::string_view path) {
    return ends_in(path, {".tmx", ".tmj"});
}

bool is_part_name(std::string_view path) {
    return ends_in(path, {".tsx", ".tsj", ".tx", ".tj", ".json", ".xml"});
}

bool is_image_name(std::string_view path) {
    return ends_in(path, {".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp"});
}

std::optional<ImageFormat> image_format_of(std::string_view bytes) {
    if (bytes.starts_with("\x89PNG\r\n\x1a\n")) {
        return ImageFormat{"png", "image/png"};
    }
    if (bytes.starts_with("\xff\xd8\xff")) {
        return ImageFormat{"jpg", "image/jpeg"};
    }
    if (bytes.starts_with("GIF8")) {
        return ImageFormat{"gif", "image/gif"};
    }
    if (bytes.starts_with("RIFF") && bytes.substr(0, 12).ends_with("WEBP")) {
        return ImageFormat{"webp", "image/webp"};
    }
    return bytes.starts_with("BM") ? std::optional{ImageFormat{"bmp", "image/bmp"}} : std::nullopt;
}

std::optional<ImageSize> png_size(std::string_view bytes) {
    if (bytes.size() < 24 || !bytes.starts_with("\x89PNG") || bytes.substr(12, 4) != "IHDR") {
        return std::nullopt;
    }
    const auto side_at = [&](std::size_t at) {
        std::int64_t side = 0;
        for (const char byte : bytes.substr(at, 4)) {
            side = side * 256 + static_cast<unsigned char>(byte);
        }
        return std::min<std::int64_t>(side, INT32_MAX);
    };
    return ImageSize{side_at(16), side_at(20)};
}

std::string path_meant(std::string_view from, std::string written) {
    std::ranges::replace(written, '\\', '/');
    if (written.empty() || written.starts_with('/') || written.contains(':')) {
        return {};
    }
    return (std::filesystem::path{from}.parent_path() / written).lexically_normal().generic_string();
}

void add_files_of(const std::string& map, Files& files,
                  const std::function<std::optional<std::string>(const std::string& path)>& read) {
    std::vector<std::string> unsearched{map};
    while (!unsearched.empty()) {
        const std::string from = std::move(unsearched.back());
        unsearched.pop_back();
        std::set<std::string> named;
        try {
            add_named_paths(parse_tree(files.at(from)), from, named);
        } catch (const Unreadable&) {
            continue; // Reading the map reports it.
        }
        for (const std::string& path : named) {
            const auto known = files.find(path);
            const bool is_new = known == files.end() || known->second.empty();
            const bool is_part = is_part_name(path);
            std::optional<std::string> bytes = is_new && (is_part || is_image_name(path)) ? read(path) : std::nullopt;
            if (bytes && !bytes->empty() && (is_part || image_format_of(*bytes))) {
                files.insert_or_assign(path, std::move(*bytes));
                if (is_part) {
                    unsearched.push_back(path);
                }
            }
        }
    }
}

Document kind_of_document(std::string_view bytes) try {
    const document::Node root = parse_tree(bytes);
    if (!is_map(root)) {
        return Document::other;
    }
    const bool has_rules = has_layer_that_starts(root, "input") && has_layer_that_starts(root, "output");
    return has_rules ? Document::automapping_rules : Document::map;
} catch (const Unreadable&) {
    return Document::other;
}

} // namespace wildkeep::tiled

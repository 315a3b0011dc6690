// Small Tiled maps as text, with cells of 16 x 8 pixels.
#pragma once

#include "wildkeep/catalog/spaces.hpp"

#include <fmt/format.h>

#include <string>

namespace wildkeep::test {

/// `body` starts on line 2.
inline std::string tmx(int width, int height, std::string_view body, std::string_view more = "") {
    return fmt::format(R"(<map orientation="orthogonal" width="{}" height="{}" tilewidth="16" tileheight="8" {}>)"
                       "\n{}\n</map>\n",
                       width, height, more, body);
}

inline std::string tmj(int width, int height, std::string_view layers, std::string_view more = "") {
    return fmt::format(
        R"({{"orientation": "orthogonal", "width": {}, "height": {}, "tilewidth": 16, "tileheight": 8, {})"
        "\n\"layers\": [{}]}}\n",
        width, height, more, layers);
}

inline std::string csv_layer(std::string_view name, std::string_view gids) {
    return fmt::format(R"(<layer name="{}"><data encoding="csv">{}</data></layer>)", name, gids);
}

/// An object in one cell, with properties given as `name=value`.
inline std::string tiled_object(int id, std::string_view type, CellPos cell,
                                std::initializer_list<std::string_view> properties = {}, std::string_view name = "") {
    std::string text =
        fmt::format(R"(<object id="{}" type="{}" name="{}" x="{}" y="{}" width="16" height="8"><properties>)", id, type,
                    name, cell.x * 16, cell.y * 8);
    for (const std::string_view property : properties) {
        const std::size_t equals = property.find('=');
        text +=
            fmt::format(R"(<property name="{}" value="{}"/>)", property.substr(0, equals), property.substr(equals + 1));
    }
    return text + "</properties></object>\n";
}

inline std::string object_layer(std::string_view objects, std::string_view name = "") {
    return fmt::format("<objectgroup name='{}'>{}</objectgroup>", name, objects);
}

/// As much of a PNG file as the server reads.
inline std::string png_header(int width, int height) {
    std::string bytes{"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 16};
    for (const int side : {width, height}) {
        bytes += {'\0', '\0', static_cast<char>(side / 256), static_cast<char>(side % 256)};
    }
    return bytes;
}

/// The first letter of each cell's terrain, with # for a wall, a dot for grass and a slash after each row.
inline std::string sketch_of(const Grid& grid) {
    std::string text;
    for (std::int32_t y = grid.bounds().y1; y <= grid.bounds().y2; ++y) {
        for (std::int32_t x = grid.bounds().x1; x <= grid.bounds().x2; ++x) {
            const std::string_view id = grid.terrain_of(grid.at({x, y, 0})).id.text();
            text += id == "wall" ? '#' : id == "grass" ? '.' : id.front();
        }
        text += '/';
    }
    return text;
}

} // namespace wildkeep::test

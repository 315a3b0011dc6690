// What a Tiled map looks like. The server passes it on to clients and never simulates it. Lengths are in pixels.
#pragma once

#include "wildkeep/core/enum_names.hpp"
#include "wildkeep/core/geometry.hpp"

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace wildkeep {

/// A tile's number times 8, plus 4 if it is flipped left to right, 2 if top to bottom, and 1 if along its diagonal.
/// 0 is no tile.
using FlippedTile = std::int32_t;
inline constexpr std::int32_t tile_flips = 8;

/// Tiles of one size in one image, numbered row by row from `first`.
struct ArtTileset {
    std::int32_t first = 0;
    std::int32_t count = 1;
    std::string image; ///< A path below the server's address. Empty if the image is missing.
    std::string transparent;
    std::int32_t columns = 1;
    std::int32_t x = 0; ///< Of the first tile in the image.
    std::int32_t y = 0;
    std::int32_t width = 0;
    std::int32_t height = 0;
    std::int32_t spacing = 0;
    double drawn_width = 0;
    double drawn_height = 0;
    double offset_x = 0;
    double offset_y = 0;
};

struct TileAnimation {
    struct Frame {
        std::int32_t tile = 0;
        std::int32_t milliseconds = 0;
    };

    std::int32_t tile = 0;
    std::vector<Frame> frames;
};

/// Where a layer is drawn, next to the actors.
enum class Depth : std::uint8_t { under, sorted, above };

constexpr auto names_of(Depth /*depth*/) {
    return name_list({"under", "sorted", "above"});
}

struct ArtLayer {
    std::string name;
    Depth depth{};
    double opacity = 1;
    double offset_x = 0;
    double offset_y = 0;
    std::string tint;
};

/// One layer's tiles in one chunk.
struct LayerTiles {
    std::int32_t layer = 0;
    std::vector<std::int32_t> runs; ///< Row by row, as pairs of a FlippedTile and how often it repeats.
};

/// A tile that is placed freely.
struct Picture {
    std::int32_t id = 0; ///< Also the order in which a map's pictures are drawn.
    std::int32_t layer = 0;
    FlippedTile tile = 0;
    double x = 0; ///< Of the corner that is its top left before it is turned.
    double y = 0;
    double width = 0;
    double height = 0;
    double rotation = 0; ///< Radians clockwise, about that corner.
    double opacity = 1;
};

struct ArtChunk {
    std::vector<LayerTiles> tiles;
    std::vector<Picture> pictures; ///< All that reach into it.
};

/// Where one of Tiled's objects lies, for the editor. Players are never sent it.
struct ObjectOutline {
    std::string_view kind; ///< Its class here.
    std::string name;
    Rect cells;
};

struct Art {
    std::string file; ///< The Tiled map, relative to the world's folder.
    std::int32_t tile_width = 0;
    std::int32_t tile_height = 0;
    bool right_to_left = false;
    bool bottom_to_top = false;
    bool shows_sky = false;
    std::string background;
    std::vector<ArtTileset> tilesets; ///< In order of `first`, and only those that the map uses.
    std::vector<TileAnimation> animations;
    std::vector<ArtLayer> layers;                                     ///< Bottom first.
    std::map<std::pair<std::int32_t, std::int32_t>, ArtChunk> chunks; ///< By the x and y of a sector.
    std::vector<ObjectOutline> outlines;
};

} // namespace wildkeep

// The art of a Tiled map, as `space` and `terrain` messages carry it.
#pragma once

#include "wildkeep/catalog/art.hpp"
#include "wildkeep/protocol/declaration.hpp"

#include <span>

namespace wildkeep::protocol {

template <>
struct Declared<ArtTileset> {
    static constexpr Declaration about{.doc = "Tiles of one size in one image.", .type = "Tileset"};

    static void fields(auto& self, auto&& visit) {
        visit("first", self.first, {"The number of its first tile, and how many follow row by row."});
        visit("count", self.count);
        visit(
            "image", self.image,
            {"A path below the server's address. What it gives never changes. Absent if the image is missing.", true});
        visit("transparent", self.transparent, {"A colour of the image that is not drawn.", true});
        visit("x", self.x, {"Where the first tile is in the image, and each tile's size there."});
        visit("y", self.y);
        visit("width", self.width);
        visit("height", self.height);
        visit("columns", self.columns, {"The tiles in a row of the image, and the pixels between two."});
        visit("spacing", self.spacing);
        visit("drawn_width", self.drawn_width,
              {"A tile's size on the map. It stands on its cell's bottom left corner."});
        visit("drawn_height", self.drawn_height);
        visit("offset_x", self.offset_x, {"How far it is moved from there."});
        visit("offset_y", self.offset_y);
    }
};

template <>
struct Declared<TileAnimation::Frame> {
    static constexpr Declaration about{.type = "TileFrame"};

    static void fields(auto& self, auto&& visit) {
        visit("tile", self.tile);
        visit("milliseconds", self.milliseconds);
    }
};

template <>
struct Declared<TileAnimation> {
    static constexpr Declaration about{.type = "TileAnimation"};

    static void fields(auto& self, auto&& visit) {
        visit("tile", self.tile);
        visit("frames", self.frames);
    }
};

template <>
struct Declared<ArtLayer> {
    static constexpr Declaration about{.type = "ArtLayer"};

    static void fields(auto& self, auto&& visit) {
        visit("name", self.name, {"Its name in Tiled."});
        visit("depth", self.depth, {"Whether it is drawn under the actors, among them from north to south, or above."});
        visit("opacity", self.opacity, {"From 0 to 1."});
        visit("offset_x", self.offset_x, {"How far its tiles are moved, in pixels."});
        visit("offset_y", self.offset_y);
        visit("tint", self.tint, {"A colour that its own are multiplied by.", true});
    }
};

template <>
struct Declared<LayerTiles> {
    static constexpr Declaration about{.type = "LayerTiles"};

    static void fields(auto& self, auto&& visit) {
        visit("layer", self.layer, {"An index into the art's `layers`."});
        visit("runs", self.runs, {"Row by row, pairs of a flipped tile and how often it repeats. 0 is no tile."});
    }
};

template <>
struct Declared<Picture> {
    static constexpr Declaration about{.doc = "A tile that is placed freely.", .type = "ArtPicture"};

    static void fields(auto& self, auto&& visit) {
        visit("id", self.id, {"The same in each chunk that it reaches into. A lower one is drawn first."});
        visit("layer", self.layer, {"An index into the art's `layers`."});
        visit("tile", self.tile, {"A flipped tile."});
        visit("x", self.x, {"Its top left corner and its size, in pixels from cell 0, 0."});
        visit("y", self.y);
        visit("width", self.width);
        visit("height", self.height);
        visit("rotation", self.rotation, {"Radians clockwise, about that corner."});
        visit("opacity", self.opacity, {"From 0 to 1, besides its layer's."});
    }
};

struct SpaceArt {
    static constexpr Declaration about{.doc = "What a Tiled map's tiles look like.", .type = "SpaceArt"};

    std::int32_t tile_width = 0;
    std::int32_t tile_height = 0;
    bool right_to_left = false;
    bool bottom_to_top = false;
    bool shows_sky = false;
    std::string_view background;
    std::span<const ArtLayer> layers;
    std::span<const ArtTileset> tilesets;
    std::span<const TileAnimation> animations;

    static SpaceArt of(const Art& art) {
        return {art.tile_width, art.tile_height, art.right_to_left, art.bottom_to_top, art.shows_sky,
                art.background, art.layers,      art.tilesets,      art.animations};
    }

    static void fields(auto& self, auto&& visit) {
        visit("tile_width", self.tile_width, {"A cell's size in pixels."});
        visit("tile_height", self.tile_height);
        visit("right_to_left", self.right_to_left, {"The order in which a layer's tiles are drawn.", true});
        visit("bottom_to_top", self.bottom_to_top, optional);
        visit("shows_sky", self.shows_sky, {"Whether night and weather are drawn over it.", true});
        visit("background", self.background, {"The colour behind all layers.", true});
        visit("layers", self.layers, {"Bottom first."});
        visit("tilesets", self.tilesets, {"In order of `first`."});
        visit("animations", self.animations, {"Each replaces a `tile` by its `frames`, in a loop."});
    }
};

} // namespace wildkeep::protocol

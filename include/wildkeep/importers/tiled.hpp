// Orthogonal maps of the Tiled editor, as TMX or JSON.
#pragma once

#include "wildkeep/core/geometry.hpp"
#include "wildkeep/importers/world_folder.hpp"

#include <map>
#include <optional>

namespace wildkeep::importers::tiled {

inline constexpr std::int32_t max_side = 16'384;
inline constexpr std::int64_t max_cells = std::int64_t{2048} * 2048;
inline constexpr std::int64_t max_layer_tiles = 8 * max_cells; ///< In all layers together.
inline constexpr std::size_t max_objects = 20'000;
inline constexpr std::size_t max_source_size = std::size_t{64} << 20U; ///< The map and all that it refers to.

struct Property {
    std::string value;
    std::string file;
    int line = 1;
};

/// By name, in lower case.
using Properties = std::map<std::string, Property, std::less<>>;

struct Tile {
    std::string type;
    Properties properties;
    bool has_shapes = false;
};

/// All of a finite layer, or one chunk of an infinite one.
struct Chunk {
    Rect area;
    std::vector<std::uint32_t> gids; ///< Row by row, without the flip bits; 0 for no tile.
};

struct TileLayer {
    std::string name;
    int line = 1;
    bool is_collision = false;
    Properties properties;
    std::vector<Chunk> chunks;
};

/// In tiles.
struct Point {
    double x = 0;
    double y = 0;
};

struct Object {
    std::string id;
    std::string name;
    std::string type;
    int line = 1;
    bool on_collision_layer = false;
    Properties properties;
    std::vector<Point> outline; ///< Turned and moved into place. One point for an object with no size.
    bool is_line = false;
};

struct Map {
    Rect bounds; ///< In Tiled's coordinates. For an infinite map, round its tiles.
    int line = 1;
    Properties properties;
    std::map<std::uint32_t, Tile> tiles; ///< By global id: those of which a tileset says anything.
    std::vector<TileLayer> layers;       ///< Bottom first, with groups flattened.
    std::vector<Object> objects;
    std::int64_t flipped_tiles = 0;
};

/// Gives nothing exactly when it has reported an error. Files are named relative to the map's folder.
std::optional<Map> read_map(const std::filesystem::path& file, document::Diagnostics& report,
                            const std::string& encoding = "UTF-8");

/// A world of one map, whose id comes from the file's stem.
Import import_map(const std::filesystem::path& file, const std::string& encoding = "UTF-8");

} // namespace wildkeep::importers::tiled

// Orthogonal maps of the Tiled editor, as TMX or JSON, with their tilesets and templates.
#pragma once

#include "wildkeep/core/geometry.hpp"
#include "wildkeep/document/diagnostic.hpp"
#include "wildkeep/tiled/files.hpp"
#include "wildkeep/tiled/shapes.hpp"

#include <memory>
#include <optional>

namespace wildkeep::tiled {

inline constexpr std::int32_t max_side = 16'384;
inline constexpr std::int64_t max_cells = std::int64_t{2048} * 2048;
inline constexpr std::int64_t max_layer_tiles = 8 * max_cells;       ///< In all of a map's layers together.
inline constexpr std::int64_t max_world_tiles = 4 * max_layer_tiles; ///< In all maps. Their cells count as a layer.
inline constexpr std::size_t max_objects = 20'000;
inline constexpr std::size_t max_layers = 1000;

/// A tile's number in a map. The bits above `max_gid` say how it is flipped.
using Gid = std::uint32_t;
inline constexpr Gid max_gid = 0x0fff'ffff;
inline constexpr Gid flipped_across = 0x8000'0000;
inline constexpr Gid flipped_down = 0x4000'0000;
inline constexpr Gid flipped_diagonally = 0x2000'0000;

struct Property {
    std::string name; ///< A member of a class is `name.member`. What the reader does not understand is `@attribute`.
    std::string value;
    std::vector<std::string> items; ///< Of a list.
    std::string file;
    int line = 1;
};

/// By name, in lower case.
using Properties = std::map<std::string, Property, std::less<>>;

struct Image {
    std::string path; ///< As path_meant gives it; empty if there is no image.
    std::string written;
    std::int32_t width = 0;
    std::int32_t height = 0;
    std::string transparent;
    int line = 1;
};

struct Tile {
    struct Frame {
        std::uint32_t tile = 0;
        std::int32_t milliseconds = 0;
    };

    std::string type;
    Properties properties;
    std::vector<Shape> shapes; ///< For collision, in pixels from its top left corner.
    std::vector<Frame> frames;
    Image image; ///< In a collection of images.
    Box part;    ///< Of that image.
};

struct Tileset {
    std::string file;
    bool is_lost = false; ///< Its file could not be read.
    Image image;          ///< None in a collection of images.
    Point tile_size;
    std::int32_t margin = 0;
    std::int32_t spacing = 0;
    Point offset;
    Point anchor{0, 1};     ///< Where a tile object's x and y lie in it, as parts of its size.
    bool fits_grid = false; ///< Its tiles are drawn at the size of the map's cells.
    bool keeps_aspect = false;
    /// Its image is called "collision", and its first tile is wholly transparent while the image is not. Some games,
    /// such as The Mana World, paint open ground with that tile.
    bool starts_with_blank_marker = false;
    Properties properties;
    std::map<std::uint32_t, Tile> tiles; ///< Those of which it says anything.
};

/// A gid, looked up.
struct TileInSet {
    const Tileset* tileset = nullptr; ///< Null if no tileset has it.
    Gid first = 0;
    const Tile* tile = nullptr;
    Point size; ///< In its image.
    Box drawn;  ///< In a tile layer, from the bottom left corner of its cell.
};

struct Layer {
    enum class Kind : std::uint8_t { tiles, objects, image };

    Kind kind{};
    std::string name;
    std::vector<std::string> labels; ///< The names and classes of its groups, outermost first, and then its own.
    int line = 1;
    Properties properties; ///< With those of its groups, as are the next four.
    bool visible = true;
    double opacity = 1;
    Point offset;
    std::uint32_t tint = 0xffffff;

    std::vector<Gid> gids;    ///< Of tiles: one for each cell of the map, row by row.
    bool keeps_order = false; ///< Of objects: they are drawn as listed, not from north to south.
    Image image;
    bool repeats_across = false;
    bool repeats_down = false;
};

struct Object {
    std::string id;
    std::string name;
    std::string type;
    int line = 1;
    std::size_t layer = 0;
    Properties properties; ///< With those of its template and its tile.
    Shape shape;           ///< In cells.
    bool visible = true;
    double opacity = 1;
    Gid gid = 0;
    Placement picture; ///< Of its tile, in pixels.
    double y = 0;      ///< As it is saved, which decides the order of drawing.
};

/// A tileset or a template that a map names, and is read without.
struct MissingPart {
    std::string file; ///< That names it.
    int line = 1;
    std::string_view loss;
    std::string_view cause; ///< To follow its name, as "is missing" does.
};

/// By their names as they are written.
using MissingParts = std::map<std::string, MissingPart>;

struct Map {
    std::string file;
    int line = 1;
    Rect bounds; ///< For an infinite map, round its tiles.
    Point tile_size;
    bool right_to_left = false;
    bool bottom_to_top = false;
    std::string background;
    Properties properties;
    std::map<Gid, std::shared_ptr<const Tileset>> tilesets; ///< By their first gid.
    std::vector<Layer> layers;                              ///< Bottom first, with groups flattened.
    std::vector<Object> objects;
    MissingParts missing_parts;

    [[nodiscard]] TileInSet find(Gid gid) const;
};

class Library;

/// Reads a tileset or a template once, however many maps name it. Both arguments must outlive it.
class MapReader {
public:
    MapReader(const Files& files, document::Diagnostics& report);
    ~MapReader();

    /// Gives nothing exactly when it has reported an error.
    std::optional<Map> read(const std::string& path);

private:
    std::unique_ptr<Library> library_;
};

} // namespace wildkeep::tiled

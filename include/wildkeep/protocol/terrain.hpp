// The messages that stream a space's ground to a client.
#pragma once

#include "wildkeep/grid/ground.hpp"
#include "wildkeep/protocol/art.hpp"
#include "wildkeep/protocol/declaration.hpp"

namespace wildkeep::protocol {

template <>
struct Declared<CellPos> {
    static void fields(auto& self, auto&& visit) {
        visit("x", self.x);
        visit("y", self.y);
        visit("level", self.level);
    }
};

struct Point {
    Vec position;
    std::int32_t level = 0;

    static void fields(auto& self, auto&& visit) {
        visit("x", self.position.x, metres);
        visit("y", self.position.y, metres);
        visit("level", self.level);
    }
};

template <>
struct Declared<Terrain> {
    static constexpr Declaration about{.type = "TerrainKind"};

    static void fields(auto& self, auto&& visit) {
        const double cost = static_cast<double>(self.cost) / unit_cost;
        visit("id", self.id);
        visit("name", self.name);
        visit("movement", self.movement);
        visit("cost", cost, {"Speed on it is divided by this."});
        visit("color", self.color, {.pattern = color_pattern});
        visit("blocks_sight", self.blocks_sight, {"One that does also blocks reach."});
    }
};

struct SpaceMessage {
    static constexpr Declaration about{"space", "The space that the player is in. Forget all terrain when this comes.",
                                       "Space"};

    enum class Kind : std::uint8_t { map, interior };
    friend constexpr auto names_of(Kind /*kind*/) { return name_list({"map", "interior"}); }

    ContentId id;
    std::string_view name;
    Kind kind{};
    std::int32_t width = 0;
    std::int32_t height = 0;
    std::int32_t x = 0;
    std::int32_t y = 0;
    bool pvp = false;
    Length speed = 0;
    std::int32_t pack_size = 0;
    bool swimming = false;
    std::span<const Terrain> terrains;
    std::optional<Point> entrance;
    std::optional<SpaceArt> art;

    static void fields(auto& self, auto&& visit) {
        visit("id", self.id, {"Which space it is."});
        visit("name", self.name);
        visit("kind", self.kind);
        visit("width", self.width, {"Its size in cells. A wilderness may be 2,400,000 wide."});
        visit("height", self.height);
        visit("x", self.x, {"Its north-west cell. A wilderness may begin below 0."});
        visit("y", self.y);
        visit("pvp", self.pvp, {"Whether players can hurt each other here."});
        visit("speed", self.speed, {.doc = "The rules for players.", .unit = Unit::speed});
        visit("pack_size", self.pack_size);
        visit("swimming", self.swimming);
        visit("terrains", self.terrains,
              {"The kinds of ground. Several may share an id. `movement` is `land`, `water`, `both` or `none`, and "
               "speed on it is divided by its `cost`. One that `blocks_sight` also blocks reach."});
        visit("entrance", self.entrance, {"Where `exit` works."});
        visit("art", self.art, {"For a Tiled map: [its layers and tilesets](#art)."});
    }
};

struct Chunk {
    static constexpr Declaration about{.doc = "16 x 16 cells of a space, on all its levels.", .type = "Chunk"};

    struct Level {
        static constexpr Declaration about{.type = "ChunkLevel"};

        std::int32_t level = 0;
        RunLengths terrain;
        RunLengths heights;
        RunLengths roofed;

        static void fields(auto& self, auto&& visit) {
            visit("level", self.level, {"Which floor it is."});
            visit("terrain", self.terrain, {"An index into the space's `terrains`, or -1 where there is no cell."});
            visit("heights", self.heights, {.doc = "The surface's height in metres.", .unit = Unit::metres});
            visit("roofed", self.roofed, {"1 under a roof or a higher floor, and else 0."});
        }
    };

    struct Door {
        static constexpr Declaration about{.type = "Door"};

        ContentId id;
        std::string_view name;
        DoorState state{};
        CellPos cell;
        ContentId key;

        static void fields(auto& self, auto&& visit) {
            visit("id", self.id);
            visit("name", self.name);
            visit("state", self.state);
            visit("", self.cell);
            const auto has_key = static_cast<bool>(self.key);
            visit("has_key", has_key);
            visit("key", self.key, {"The template of the item that locks and unlocks it.", true});
        }
    };

    struct Exit {
        static constexpr Declaration about{.type = "Exit"};

        std::string_view name;
        CellPos cell;

        static void fields(auto& self, auto&& visit) {
            visit("name", self.name, optional);
            visit("", self.cell);
        }
    };

    struct Object {
        static constexpr Declaration about{.type = "WorldObject"};

        ContentId id;
        std::string_view name;
        ContentId sprite;
        Point place;
        ContentId door;

        static void fields(auto& self, auto&& visit) {
            visit("id", self.id);
            visit("name", self.name);
            visit("sprite", self.sprite, {"Its picture is `object.` and this."});
            visit("", self.place);
            visit("door", self.door, {"Of a lever: the door whose state it shows.", true});
        }
    };

    struct Building {
        static constexpr Declaration about{.type = "Building"};

        ContentId id;
        std::string_view name;
        Point doorway;

        static void fields(auto& self, auto&& visit) {
            visit("id", self.id);
            visit("name", self.name);
            visit("", self.doorway);
        }
    };

    struct Room {
        static constexpr Declaration about{.type = "Room"};

        ContentId id;
        std::string_view name;
        Rect area;
        std::int32_t level = 0;

        static void fields(auto& self, auto&& visit) {
            visit("id", self.id);
            visit("name", self.name);
            visit("level", self.level);
            visit("x1", self.area.x1);
            visit("y1", self.area.y1);
            visit("x2", self.area.x2);
            visit("y2", self.area.y2);
        }
    };

    std::int32_t x = 0;
    std::int32_t y = 0;
    std::vector<Level> levels;
    std::vector<CellPos> blocked;
    std::vector<CellPos> stairs;
    std::vector<Door> doors;
    std::vector<Exit> exits;
    std::vector<Building> buildings;
    std::vector<Room> rooms;
    std::vector<Object> objects;
    std::span<const LayerTiles> tiles;
    std::span<const Picture> pictures;

    static void fields(auto& self, auto&& visit) {
        visit("x", self.x, {"The chunk's north-west cell."});
        visit("y", self.y);
        visit("levels", self.levels, {"One entry for each level that has a cell here."});
        visit("blocked", self.blocked, {"Cells that a resource node keeps walkers out of.", true});
        visit("stairs", self.stairs, {"Cells that join their `level` to the one above.", true});
        visit("doors", self.doors,
              {"`state` is `open`, `closed` or `locked`. `has_key` says whether an item can lock it.", true});
        visit("exits", self.exits,
              {"Those with a `name` are taken with `go`, and the others by stepping on the cell.", true});
        visit("buildings", self.buildings, {"Doorways, for `enter`.", true});
        visit("rooms", self.rooms, {"Named areas that touch the chunk. Both corners are inside.", true});
        visit("objects", self.objects, {"Levers, signs and the like, for `interact`.", true});
        visit("tiles", self.tiles, {"The [art](#art) of each layer that has tiles here.", true});
        visit("pictures", self.pictures, {"The art that is placed freely and reaches into the chunk.", true});
    }
};

struct TerrainMessage {
    static constexpr Declaration about{"terrain", "Chunks that have come into view.", "TerrainMessage"};

    EncodedList<Chunk> chunks;

    static void fields(auto& self, auto&& visit) { visit("chunks", self.chunks); }
};

struct DoorMessage {
    static constexpr Declaration about{"door", "A door in view has changed.", "DoorMessage"};

    ContentId id;
    DoorState state{};

    static void fields(auto& self, auto&& visit) {
        visit("id", self.id);
        visit("state", self.state);
    }
};

} // namespace wildkeep::protocol

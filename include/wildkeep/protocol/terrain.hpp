// The messages that stream a space's ground to a client.
#pragma once

#include "wildkeep/core/geometry.hpp"

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace wildkeep::protocol {

struct Point {
    Vec position;
    std::int32_t level = 0;
};

struct SpaceInfo {
    struct Terrain {
        std::string_view id;
        std::string_view name;
        std::string_view movement;
        double cost = 1;
        std::string_view color;
        bool blocks_sight = false;
    };

    std::string_view id;
    std::string_view name;
    bool interior = false;
    std::int32_t width = 0;
    std::int32_t height = 0;
    Length speed = 0;
    std::int32_t pack_size = 0;
    bool swimming = false;
    std::vector<Terrain> terrains;
    std::optional<Point> entrance;
    std::int32_t x = 0; ///< Of its north-west cell.
    std::int32_t y = 0;
    bool pvp = false;
};

struct Chunk {
    /// One value for each cell, row by row.
    struct Level {
        std::int32_t level = 0;
        std::vector<std::int32_t> terrain; ///< -1 where there is no cell.
        std::vector<Length> heights;
        std::vector<std::int32_t> roofed;
    };

    struct Door {
        std::string_view id;
        std::string_view name;
        CellPos cell;
        std::string_view state;
        bool has_key = false;
    };

    struct Exit {
        std::string_view name;
        CellPos cell;
    };

    struct Building {
        std::string_view id;
        std::string_view name;
        Point doorway;
    };

    struct Room {
        std::string_view id;
        std::string_view name;
        Rect area;
        std::int32_t level = 0;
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
};

std::string encode_space(const SpaceInfo& space);

/// A part of a terrain message, to be kept and used for many clients.
std::string encode_chunk(const Chunk& chunk);
std::string encode_terrain(std::span<const std::string_view> encoded_chunks);

std::string encode_door(std::string_view id, std::string_view state);

} // namespace wildkeep::protocol

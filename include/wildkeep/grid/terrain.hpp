// Kinds of ground, and the cell that holds one.
#pragma once

#include "wildkeep/core/content_id.hpp"
#include "wildkeep/core/enum_names.hpp"
#include "wildkeep/core/geometry.hpp"

#include <cstdint>
#include <string>

namespace wildkeep {

/// A set of elements: what a terrain is made of, or what a creature can move through.
enum class Movement : std::uint8_t { none = 0, land = 1, water = 2, both = 3 };
constexpr auto names_of(Movement /*movement*/) {
    return name_list({"none", "land", "water", "both"});
}

constexpr bool overlaps(Movement left, Movement right) {
    return (static_cast<unsigned>(left) & static_cast<unsigned>(right)) != 0;
}

/// The cost of plain ground. Costs are whole thousandths of it.
inline constexpr std::int32_t unit_cost = 1000;

struct Terrain {
    ContentId id;
    std::string name;
    Movement movement = Movement::land;
    std::int32_t cost = unit_cost; ///< From 1 to 1,000,000. Speed is divided by it.
    bool blocks_sight = false;     ///< Also stops reaching and hitting across it.
    bool spawnable = true;         ///< False for a swamp or a trough: regions put nothing there.
    char glyph = '.';              ///< For maps drawn in text.
    std::string color;             ///< "#rrggbb", for clients that have no sprite for it.

    friend bool operator==(const Terrain&, const Terrain&) = default;
};

/// A position in a world's list of terrain kinds.
using TerrainIndex = std::uint8_t;

/// Where a level has no cell: open air upstairs, solid rock below, and all beyond the edge.
inline constexpr TerrainIndex no_terrain = 255;

struct Cell {
    enum Flag : std::uint8_t {
        roofed = 1U << 0U,
        stairs_up = 1U << 1U,   ///< Joined to the cell above, which has stairs_down.
        stairs_down = 1U << 2U, ///< Joined to the cell below, which has stairs_up.
        door = 1U << 3U,
        warp = 1U << 4U,    ///< Stepping here takes a player elsewhere, so a path may end here but not pass through.
        blocked = 1U << 5U, ///< Something stands here that stops feet but not eyes.
    };

    TerrainIndex terrain = no_terrain;
    std::uint8_t flags = 0;
    std::int16_t height = 0; ///< Of the surface, in tenths of a metre, the storeys below included.

    [[nodiscard]] bool exists() const { return terrain != no_terrain; }
    [[nodiscard]] bool has(Flag flag) const { return (flags & flag) != 0; }
    [[nodiscard]] Length z() const { return height * (metre / 10); }

    friend bool operator==(Cell, Cell) = default;
};

} // namespace wildkeep

// Where a character is, in words. Nothing here changes the world or touches its random streams.
#pragma once

#include "wildkeep/catalog/calendar.hpp"
#include "wildkeep/core/prose.hpp"
#include "wildkeep/world/world.hpp"

namespace wildkeep {

struct Way;

/// How far a player makes things out in words.
inline constexpr Length sight_range = 12 * metre;

struct LookOptions {
    bool map = true;   ///< With a small map.
    bool ids = false;  ///< With entities' ids, for staff.
    bool scene = true; ///< With the texts of the place and of its ways.
};

/// What `look` shows: the name, the description, who and what is here, and the ways on. No line feed ends it.
Prose describe_surroundings(const World& world, const Character& viewer, LookOptions options = {});

/// Whether it is near, on the same level, in the line of sight or the same small room, and not hidden from this viewer.
bool sees(const World& world, const Character& viewer, const Body& body);

/// All that the viewer sees, nearest first.
std::vector<const Body*> bodies_seen(const World& world, const Character& viewer);

/// "You see: ...", or nothing for no bodies.
Prose describe_bodies(const World& world, const Character& viewer, std::span<const Body* const> bodies, bool ids);

/// What the content says of a way and of its door as they are now, or else where it leads.
Prose describe_way(const World& world, const Character& viewer, const Way& way);

/// What the content says of a door as it is now, or else its state.
Prose describe_door(const World& world, const Character& viewer, const Door& door);

/// "12 m north".
std::string describe_bearing(const Catalog& catalog, Vec from, Vec to);

/// The cells round the viewer, one to a character, with those whom the viewer sees.
Prose draw_surroundings(const World& world, const Character& viewer, std::int32_t columns, std::int32_t rows);

/// What the characters for terrain in that drawing stand for.
std::string describe_terrains_drawn(const World& world, const Character& viewer, std::int32_t columns,
                                    std::int32_t rows);

/// What someone notices when the sky changes, such as "It begins to rain."; often nothing.
Prose describe_change(const Catalog& catalog, SkyState before, SkyState after, bool roofed);

/// What a client's own mapper needs to know of the place.
struct RoomFacts {
    struct Way {
        std::string command;      ///< "north", "go trapdoor", "enter Rose Cottage".
        std::string abbreviation; ///< "n" for a direction, and otherwise the command.
        std::uint32_t leads_to = 0;
    };

    /// Above 0, and the same on every visit: of the room, or outside rooms of a square one stride wide.
    std::uint32_t number = 0;
    std::string id; ///< Of the room, the landmark or the biome; else of the space.
    std::string name;
    std::string area;    ///< The space's name.
    std::string terrain; ///< The id of the biome, or else of the terrain underfoot.
    std::vector<Way> exits;
};

RoomFacts room_facts(const World& world, const Character& viewer);

/// RoomFacts::number alone, which is cheap.
std::uint32_t room_number(const World& world, const Place& place);

} // namespace wildkeep

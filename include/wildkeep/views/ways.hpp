// The ways on from a place: where each of the ten directions would take a player, and the exits and buildings near by.
#pragma once

#include "wildkeep/core/prose.hpp"
#include "wildkeep/world/world.hpp"

namespace wildkeep {

/// How many cells a direction covers in the open.
inline constexpr std::int32_t stride_cells = 8;

struct Way {
    enum class Kind : std::uint8_t { direction, exit, doorway, outside };

    Kind kind = Kind::direction;
    Direction direction{};
    std::string name; ///< Of the direction, the exit or the building.
    Place via;        ///< Where to walk: the end of a direction, or the stairs, exit or locked door to use.
    Place leads_to;
    const Door* door = nullptr; ///< The first on the way.
    PassageId texts{};          ///< The exit's or the building's own.
    bool listed = true;         ///< False for one that works, but is far off or adds nothing to the others.

    /// What a player types to take it.
    [[nodiscard]] std::string command() const;
};

/// Directions first, in their order, and then the others, nearest first. It looks no further than 18 cells.
std::vector<Way> ways_from(const World& world, const Place& place);

const Way* way_towards(std::span<const Way> ways, Direction direction);

/// "n" for north.
std::string_view abbreviation_of(Direction direction);

/// By its name or its abbreviation, in any case.
std::optional<Direction> direction_called(std::string_view name);

/// The nearest of the eight points of the compass.
Direction bearing_of(Vec offset);

DoorState state_of(const World& world, ContentId space, const Door& door);

} // namespace wildkeep

// A map's `wilderness` table, biomes/ and landmarks/.
#pragma once

#include "content/spaces/places.hpp"

namespace wildkeep::content {

struct Spaces;

/// From a map's width and height. With a wilderness they may be left out, or give way to its min_x to max_y.
std::optional<Rect> read_map_bounds(Fields& map);

/// `point`, in a space's own coordinates, as a place with no space; nothing if it is out of bounds.
std::optional<Place> place_in_bounds(const Rect& bounds, const Point& point);

/// "is 72 x 48", or "runs from (-10, -10) to (9, 9)".
std::string describe_bounds(const Rect& bounds);

/// Early, since the world file may name them.
void declare_biomes(Loading& loading);

/// Needs every template and the segments' cells.
void read_wilds(Loading& loading, const Spaces& spaces);

/// Null for a plain map, or after an error.
std::shared_ptr<const Wilderness> wilderness_of(const Loading& loading, const Map& map);

/// What a map has on level 0 where no segment lies.
Cell open_cell(const Loading& loading, const Map& map, CellPos position);

/// A cell of a wilderness near its middle where a player can stand; nothing for a plain map.
std::optional<CellPos> wild_start(const Loading& loading, const Map& map);

} // namespace wildkeep::content

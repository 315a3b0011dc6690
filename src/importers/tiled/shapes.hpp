// Where objects lie.
#pragma once

#include "importers/tiled/tree.hpp"
#include "wildkeep/importers/tiled.hpp"

namespace wildkeep::importers::tiled {

/// The corners of an object's shape in pixels, turned and moved into place. `anchor` is the point of a rectangle that
/// its x and y give, as a part of its size.
std::vector<Point> outline_of(const document::Node& object, Point anchor);

/// The middle of the box round an outline.
Point middle_of(std::span<const Point> outline);

/// The cells whose centres are in that box, and at least the one that holds its middle.
Rect cells_under(std::span<const Point> outline);

/// Whether that box says all there is to say: the outline is a point, or a rectangle that is not at a slant.
bool fills_its_box(std::span<const Point> outline);

bool encloses(std::span<const Point> outline, Point point);

/// Far beyond any map, a coordinate is held at a value that is still beyond it.
std::int32_t cell_at(double coordinate);

} // namespace wildkeep::importers::tiled

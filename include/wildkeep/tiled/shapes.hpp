// Where objects and collision shapes lie.
#pragma once

#include "wildkeep/core/geometry.hpp"

#include <span>
#include <vector>

namespace wildkeep::tiled {

struct Point {
    double x = 0;
    double y = 0;
};

struct Box {
    Point corner; ///< The top left one.
    Point size;
};

/// A box that is turned about its corner.
struct Placement : Box {
    double rotation = 0; ///< Radians clockwise.

    /// Where a point lies that is measured from the corner.
    [[nodiscard]] Point place(Point point) const;

    [[nodiscard]] std::vector<Point> outline() const;
};

struct Shape {
    std::vector<Point> outline; ///< One point for an object with no size.
    bool is_line = false;
};

Box box_round(std::span<const Point> outline);

/// The middle of that box.
Point middle_of(std::span<const Point> outline);

/// The cells whose centres are in that box, and at least the one that holds its middle.
Rect cells_under(std::span<const Point> outline);

/// Whether that box says all there is to say: the outline is a point, or a rectangle that is not at a slant.
bool fills_its_box(std::span<const Point> outline);

bool encloses(std::span<const Point> outline, Point point);

/// Far beyond any map, a coordinate is held at a value that is still beyond it.
std::int32_t cell_at(double coordinate);

} // namespace wildkeep::tiled

#include "wildkeep/tiled/shapes.hpp"

#include "tiled/library.hpp"
#include "wildkeep/core/names.hpp"
#include "wildkeep/core/text.hpp"
#include "wildkeep/document/reader.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace wildkeep::tiled {

namespace {

constexpr std::size_t max_corners = 1000;

std::vector<Point> listed_corners(const document::Node& shape) {
    std::vector<Point> corners;
    if (shape.kind == document::Node::Kind::list) {
        for (const document::Node& corner : shape.children) {
            corners.push_back({number_in(corner, "x"), number_in(corner, "y")});
        }
        return corners;
    }
    const std::string text = text_in(shape, "points");
    for (const std::string_view pair : split(text, " \n")) {
        const std::size_t comma = std::min(pair.find(','), pair.size() - 1);
        const std::optional<double> x = parse_number(pair.substr(0, comma));
        const std::optional<double> y = parse_number(pair.substr(comma + 1));
        if (!x || !y || std::max(std::abs(*x), std::abs(*y)) > INT32_MAX) {
            throw Unreadable{shape.line, "{} is not a point such as 16,-8", document::in_quotes(pair)};
        }
        corners.push_back({*x, *y});
    }
    return corners;
}

/// A rectangle whose corners are quarters of an ellipse with those radii.
std::vector<Point> rounded_corners(Point size, Point radii) {
    constexpr int steps = 8;
    std::vector<Point> corners;
    corners.reserve(std::size_t{4} * (steps + 1));
    for (int quarter = 0; quarter < 4; ++quarter) {
        const Point centre{quarter == 0 || quarter == 3 ? size.x - radii.x : radii.x,
                           quarter < 2 ? size.y - radii.y : radii.y};
        for (int step = 0; step <= steps; ++step) {
            const double angle = std::numbers::pi / 2 * (quarter + double{1} * step / steps);
            corners.push_back({centre.x + radii.x * std::cos(angle), centre.y + radii.y * std::sin(angle)});
        }
    }
    return corners;
}

std::vector<Point> own_corners(const document::Node& object, Point size) {
    for (const std::string_view key : {"polygon", "polyline"}) {
        if (const document::Node* shape = object.find(key)) {
            std::vector<Point> corners = listed_corners(*shape);
            if (corners.empty() || corners.size() > max_corners) {
                throw Unreadable{shape->line, "a {} must have from 1 to {} points", key, max_corners};
            }
            return corners;
        }
    }
    if (size.x == 0 && size.y == 0) {
        return {Point{}};
    }
    if (flag_in(object, "ellipse")) {
        return rounded_corners(size, {size.x / 2, size.y / 2});
    }
    if (flag_in(object, "capsule")) {
        const double radius = std::min(size.x, size.y) / 2;
        return rounded_corners(size, {radius, radius});
    }
    return Placement{{.size = size}}.outline();
}

} // namespace

Point Placement::place(Point point) const {
    // So that a quarter turn leaves an edge exactly on a cell's edge.
    const auto tidy = [](double pixels) { return std::round(pixels * 1024) / 1024; };
    return {tidy(corner.x + point.x * std::cos(rotation) - point.y * std::sin(rotation)),
            tidy(corner.y + point.x * std::sin(rotation) + point.y * std::cos(rotation))};
}

std::vector<Point> Placement::outline() const {
    return {place({0, 0}), place({size.x, 0}), place(size), place({0, size.y})};
}

Placement placement_of(const document::Node& object) {
    return {
        {{number_in(object, "x"), number_in(object, "y")}, {number_in(object, "width"), number_in(object, "height")}},
        number_in(object, "rotation") * std::numbers::pi / 180};
}

Shape shape_of(const document::Node& object, const Placement& placement) {
    Shape shape{own_corners(object, placement.size), object.find("polyline") != nullptr};
    for (Point& corner : shape.outline) {
        corner = placement.place(corner);
    }
    return shape;
}

Box box_round(std::span<const Point> outline) {
    const auto [left, right] = std::ranges::minmax(outline, {}, &Point::x);
    const auto [top, bottom] = std::ranges::minmax(outline, {}, &Point::y);
    return {{left.x, top.y}, {right.x - left.x, bottom.y - top.y}};
}

Point middle_of(std::span<const Point> outline) {
    const auto [corner, size] = box_round(outline);
    return {corner.x + size.x / 2, corner.y + size.y / 2};
}

Rect cells_under(std::span<const Point> outline) {
    const auto [corner, size] = box_round(outline);
    const Point middle = middle_of(outline);
    const auto first = [](double edge, double centre) { return cell_at(std::min(std::ceil(edge - 0.5), centre)); };
    const auto last = [](double edge, double centre) { return cell_at(std::max(std::ceil(edge - 1.5), centre)); };
    return {first(corner.x, middle.x), first(corner.y, middle.y), last(corner.x + size.x, middle.x),
            last(corner.y + size.y, middle.y)};
}

bool fills_its_box(std::span<const Point> outline) {
    if (outline.size() != 4) {
        return outline.size() == 1;
    }
    const auto is_straight = [&](std::size_t side) {
        const Point from = outline[side];
        const Point to = outline[(side + 1) % 4];
        return from.x == to.x || from.y == to.y;
    };
    return is_straight(0) && is_straight(1) && is_straight(2) && is_straight(3);
}

bool encloses(std::span<const Point> outline, Point point) {
    bool inside = false;
    Point from = outline.back();
    for (const Point to : outline) {
        if ((from.y > point.y) != (to.y > point.y) &&
            point.x < from.x + (to.x - from.x) * (point.y - from.y) / (to.y - from.y)) {
            inside = !inside;
        }
        from = to;
    }
    return inside;
}

std::int32_t cell_at(double coordinate) {
    constexpr double beyond = 4.0 * max_coordinate;
    return static_cast<std::int32_t>(std::floor(std::clamp(coordinate, -beyond, beyond)));
}

} // namespace wildkeep::tiled

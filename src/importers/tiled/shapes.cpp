#include "importers/tiled/shapes.hpp"

#include "importers/conversion/source_files.hpp"
#include "wildkeep/core/text.hpp"
#include "wildkeep/document/reader.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace wildkeep::importers::tiled {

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

std::vector<Point> own_corners(const document::Node& object, Point anchor) {
    for (const std::string_view key : {"polygon", "polyline"}) {
        if (const document::Node* shape = object.find(key)) {
            std::vector<Point> corners = listed_corners(*shape);
            if (corners.empty() || corners.size() > max_corners) {
                throw Unreadable{shape->line, "a {} must have from 1 to {} points", key, max_corners};
            }
            return corners;
        }
    }
    const double width = number_in(object, "width");
    const double height = number_in(object, "height");
    if (width == 0 && height == 0) {
        return {Point{}};
    }
    const double left = -anchor.x * width;
    const double top = -anchor.y * height;
    const document::Node* ellipse = object.find("ellipse");
    if (ellipse == nullptr || ellipse->text == "false") {
        return {{left, top}, {left + width, top}, {left + width, top + height}, {left, top + height}};
    }
    constexpr int sides = 32;
    std::vector<Point> corners;
    corners.reserve(sides);
    for (int side = 0; side < sides; ++side) {
        const double angle = 2 * std::numbers::pi * side / sides;
        corners.push_back({left + width * (1 + std::cos(angle)) / 2, top + height * (1 + std::sin(angle)) / 2});
    }
    return corners;
}

std::pair<Point, Point> box_round(std::span<const Point> outline) {
    const auto [left, right] = std::ranges::minmax(outline, {}, &Point::x);
    const auto [top, bottom] = std::ranges::minmax(outline, {}, &Point::y);
    return {{left.x, top.y}, {right.x, bottom.y}};
}

} // namespace

std::vector<Point> outline_of(const document::Node& object, Point anchor) {
    // So that a quarter turn leaves an edge exactly on a cell's edge.
    const auto tidy = [](double pixels) { return std::round(pixels * 1024) / 1024; };
    const double angle = number_in(object, "rotation") * std::numbers::pi / 180;
    const Point origin{number_in(object, "x"), number_in(object, "y")};
    std::vector<Point> corners = own_corners(object, anchor);
    for (Point& corner : corners) {
        corner = {tidy(origin.x + corner.x * std::cos(angle) - corner.y * std::sin(angle)),
                  tidy(origin.y + corner.x * std::sin(angle) + corner.y * std::cos(angle))};
    }
    return corners;
}

Point middle_of(std::span<const Point> outline) {
    const auto [low, high] = box_round(outline);
    return {(low.x + high.x) / 2, (low.y + high.y) / 2};
}

Rect cells_under(std::span<const Point> outline) {
    const auto [low, high] = box_round(outline);
    const Point middle = middle_of(outline);
    const auto first = [](double edge, double centre) { return cell_at(std::min(std::ceil(edge - 0.5), centre)); };
    const auto last = [](double edge, double centre) { return cell_at(std::max(std::ceil(edge - 1.5), centre)); };
    return {first(low.x, middle.x), first(low.y, middle.y), last(high.x, middle.x), last(high.y, middle.y)};
}

bool fills_its_box(std::span<const Point> outline) {
    const std::pair<Point, Point> box = box_round(outline);
    const auto is_box_corner = [&](Point point) {
        return (point.x == box.first.x || point.x == box.second.x) &&
               (point.y == box.first.y || point.y == box.second.y);
    };
    return (outline.size() == 1 || outline.size() == 4) && std::ranges::all_of(outline, is_box_corner);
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

} // namespace wildkeep::importers::tiled

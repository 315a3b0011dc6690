// Positions as files give them, and whether anyone can stand there.
#pragma once

#include "content/loading.hpp"

namespace wildkeep::content {

/// In metres, as written.
struct Point {
    double x = 0;
    double y = 0;
    std::int32_t level = 0;
};

/// The keys x, y and level. Nothing after an error, or when `required` is false and x and y are both absent.
std::optional<Point> read_point(Fields& fields, bool required = true);

/// `point`, measured from the corner of `area`, as a place with no space; nothing if it is not in the area.
std::optional<Place> place_within(const Rect& area, const Point& point);

/// Where the start or an exit leads. Its ids are resolved once all buildings are known.
struct Destination {
    Value where;
    Value map;
    Value building;
    std::optional<Point> point;
};

/// Nothing after an error.
std::optional<Destination> read_destination(const Value& table);

/// Whether a creature that moves so can stand on the cell.
bool can_hold(const Loading& loading, Cell cell, Movement movement);

/// Why it cannot, as the end of a sentence; empty if it can.
std::string obstacle_at(const Loading& loading, Cell cell, Movement movement);

Movement player_movement(const Loading& loading);

} // namespace wildkeep::content

template <>
struct fmt::formatter<wildkeep::content::Point> : fmt::formatter<fmt::string_view> {
    template <typename Context>
    auto format(const wildkeep::content::Point& point, Context& context) const {
        const std::string level = point.level != 0 ? fmt::format(" on level {}", point.level) : "";
        return fmt::format_to(context.out(), "({}, {}){}", point.x, point.y, level);
    }
};

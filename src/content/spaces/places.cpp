#include "content/spaces/places.hpp"

#include "content/values.hpp"

#include <algorithm>

namespace wildkeep::content {

std::optional<Point> read_point(Fields& fields, bool required) {
    const bool has_x = static_cast<bool>(fields["x"]);
    const bool has_y = static_cast<bool>(fields["y"]);
    const Value level_value = fields["level"];
    if (!required && !has_x && !has_y && !level_value) {
        return std::nullopt;
    }
    const std::optional<double> x = fields.require("x").number(-max_coordinate, max_coordinate);
    const std::optional<double> y = fields.require("y").number(-max_coordinate, max_coordinate);
    const std::optional<std::int32_t> level = read_level(level_value);
    return x && y && level ? std::optional{Point{.x = *x, .y = *y, .level = *level}} : std::nullopt;
}

std::optional<Place> place_within(const Rect& area, const Point& point) {
    const double x = area.x1 + point.x;
    const double y = area.y1 + point.y;
    if (point.x < 0 || point.y < 0 || point.x >= area.width() || point.y >= area.height() ||
        std::max(std::abs(x), std::abs(y)) > max_coordinate) {
        return std::nullopt;
    }
    // Rounding must not carry a position over the edge of the cell that it was written in.
    const auto along = [](std::int32_t corner, double metres) {
        const Length last_in_cell = (static_cast<Length>(metres) + 1) * metre - 1;
        return std::int64_t{corner} * metre + std::min(from_metres(metres), last_in_cell);
    };
    return Place{
        .position = {static_cast<Length>(along(area.x1, point.x)), static_cast<Length>(along(area.y1, point.y))},
        .level = point.level};
}

std::optional<Destination> read_destination(const Value& table) {
    Fields fields{table};
    const Destination destination{.where = table,
                                  .map = fields["map"],
                                  .building = fields["building"],
                                  .point = read_point(fields, /*required=*/false)};
    const bool bad_point = !destination.point && (fields["x"] || fields["y"] || fields["level"]);
    if (!fields.finish() || bad_point) {
        return std::nullopt;
    }
    if (destination.map && destination.building) {
        table.error(R"({} has both "map" and "building"; give one of them)", in_quotes(table.key()));
        return std::nullopt;
    }
    return destination;
}

bool can_hold(const Loading& loading, Cell cell, Movement movement) {
    return cell.terrain == unknown_terrain ||
           (cell.exists() && overlaps(loading.catalog.terrains[cell.terrain].movement, movement));
}

std::string obstacle_at(const Loading& loading, Cell cell, Movement movement) {
    if (!cell.exists()) {
        return "there is no cell there";
    }
    if (cell.has(Cell::blocked)) {
        return R"(a blocking resource node stands there, or it is in "blocked")";
    }
    if (can_hold(loading, cell, movement)) {
        return {};
    }
    const Terrain& terrain = loading.catalog.terrains[cell.terrain];
    return fmt::format("the terrain there is {}{}", in_quotes(terrain.id.text()),
                       terrain.movement == Movement::water ? ", and players do not swim" : "");
}

Movement player_movement(const Loading& loading) {
    // While the world file is broken, nobody knows whether they swim.
    return loading.catalog.rules.player.swimming || !loading.start ? Movement::both : Movement::land;
}

} // namespace wildkeep::content

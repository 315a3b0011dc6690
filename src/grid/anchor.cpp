#include "grid/anchor.hpp"

#include "grid/patch_index.hpp"
#include "grid/rects.hpp"

#include <algorithm>
#include <cmath>

namespace wildkeep {

namespace {

/// The height of the rim's cell that is nearest to a position.
std::int32_t rim_height(const Footprint& footprint, std::int32_t x, std::int32_t y) {
    const Rect& area = footprint.area;
    if (footprint.rim.size() == 1) {
        return footprint.rim.front();
    }
    if (y <= area.y1 || y >= area.y2) {
        return footprint.rim[(y <= area.y1 ? 0 : area.width()) + std::clamp(x, area.x1, area.x2) - area.x1];
    }
    return footprint.rim[2 * area.width() + (x <= area.x1 ? 0 : area.height()) + y - area.y1];
}

/// A square root is exact to the last bit on every machine, so its whole part is too.
std::int32_t whole_length(std::int32_t across, std::int32_t down) {
    return static_cast<std::int32_t>(std::sqrt(static_cast<double>(squared(across) + squared(down))));
}

/// The share of `whole` that is left `part` of the way along an S-curve of `length` from all of it to none.
std::int32_t tapered(std::int32_t whole, std::int32_t part, std::int32_t length) {
    const std::int64_t left = length - std::clamp(part, 0, length);
    return static_cast<std::int32_t>(whole * left * left * (std::int64_t{3} * length - 2 * left) /
                                     (squared(length) * length));
}

Anchor with_reach(Anchor anchor, const LandShape& shape) {
    const auto [lowest, highest] = std::ranges::minmax(anchor.footprint.rim);
    const std::int32_t drop = std::max<std::int32_t>(natural_height(shape, climate_unit) - lowest, highest);
    const std::int32_t far = std::max(drop / Anchor::slope + 2, 2 * Anchor::firm + anchor.margin);
    const Rect& area = anchor.footprint.area;
    anchor.top = highest;
    anchor.reach = {area.x1 - far, area.y1 - far, area.x2 + far, area.y2 + far};
    return anchor;
}

} // namespace

Footprint footprint_of(const Rect& area, std::span<const Patch> patches, std::span<const Terrain> terrains) {
    Footprint footprint{.area = area};
    for (const Rect& side : {Rect{area.x1, area.y1, area.x2, area.y1}, Rect{area.x1, area.y2, area.x2, area.y2},
                             Rect{area.x1, area.y1, area.x1, area.y2}, Rect{area.x2, area.y1, area.x2, area.y2}}) {
        const std::size_t first = footprint.rim.size();
        footprint.rim.resize(first + side.area());
        for (const Patch& patch : patches) {
            const Rect part = overlap_of(patch.area, side);
            for (std::int32_t y = part.y1; patch.level == 0 && y <= part.y2; ++y) {
                for (std::int32_t x = part.x1; x <= part.x2; ++x) {
                    const Cell cell = cell_in(patch, x, y);
                    footprint.rim[first + (x - side.x1) + (y - side.y1)] = cell.height;
                    footprint.open = footprint.open || (cell.terrain < terrains.size() &&
                                                        overlaps(terrains[cell.terrain].movement, Movement::land));
                }
            }
        }
    }
    if (std::ranges::count(footprint.rim, footprint.rim.front()) == std::ssize(footprint.rim)) {
        footprint.rim = std::vector{footprint.rim.front()};
    }
    return footprint;
}

std::int32_t Anchor::distance(std::int32_t x, std::int32_t y) const {
    if (clearing) {
        const std::int32_t length = whole_length(x - clearing->centre.x, y - clearing->centre.y);
        return clearing->contains(x, y) ? 0 : std::max(length - clearing->radius, 1);
    }
    const Rect& area = footprint.area;
    return whole_length(std::max({area.x1 - x, x - area.x2, 0}), std::max({area.y1 - y, y - area.y2, 0}));
}

std::int32_t Anchor::raised(std::int32_t elevation, std::int32_t x, std::int32_t y) const {
    if (!footprint.open || elevation >= dry) {
        return elevation;
    }
    return elevation + tapered(dry - elevation, distance(x, y) - firm, margin);
}

std::int32_t Anchor::eased(std::int32_t height, std::int32_t distance) const {
    const std::int32_t excess = height - std::max(top, 0);
    return clearing || excess <= 0 ? height : height - tapered(excess, distance, margin);
}

std::int32_t Anchor::levelled(std::int32_t height, std::int32_t x, std::int32_t y) const {
    const std::int32_t rim = rim_height(footprint, x, y);
    const std::int32_t room = slope * distance(x, y);
    return std::clamp(height, rim - room, rim + room);
}

Anchor anchor_of(const Footprint& footprint, const LandShape& shape) {
    // Builders make these to block or describe one cell, which should not move a coast.
    if (footprint.area.area() == 1) {
        return {.footprint = {footprint.area, footprint.rim, false}, .reach = footprint.area};
    }
    return with_reach({.footprint = footprint,
                       .dry = std::max(shape.sand_level, shape.water_level) + climate_unit / 16,
                       .margin = std::clamp(shape.scale / 3, 8, 96)},
                      shape);
}

Anchor anchor_of(const Clearing& clearing, std::size_t index, std::int16_t height, const LandShape& shape) {
    const auto [x, y, level] = clearing.centre;
    const std::int32_t radius = clearing.radius;
    return with_reach({.footprint = {{x - radius, y - radius, x + radius, y + radius}, {height}, true},
                       .clearing = clearing,
                       .index = index,
                       .dry = dry_for_clearings(shape),
                       .margin = std::clamp(radius, 8, 96)},
                      shape);
}

} // namespace wildkeep

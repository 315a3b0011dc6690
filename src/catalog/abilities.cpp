#include "wildkeep/catalog/abilities.hpp"

#include "wildkeep/catalog/templates.hpp"
#include "wildkeep/core/trigonometry.hpp"

#include <algorithm>
#include <cstdlib>

namespace wildkeep {

namespace {

/// Whether a point, given as ahead and aside, lies within an opening or no further than `margin` from its sides.
bool is_in_opening(Vec point, Yaw opening, Length margin) {
    if (std::to_underlying(opening) >= yaw_per_turn || within({}, point, margin)) {
        return true;
    }
    // Turned so that the nearer side runs along x, with the opening at negative y.
    const Vec from_side = rotated({point.x, std::abs(point.y)}, Yaw{-std::to_underlying(opening) / 2});
    return from_side.y < 0 || (from_side.x >= 0 && from_side.y <= margin);
}

} // namespace

bool Ability::needs_target() const {
    return aim == Aim::enemy && std::ranges::any_of(timeline, [](const AbilityStep& step) {
               return step.strikes() && step.aim != Aim::self;
           });
}

ContentId Abilities::plain_attack() {
    static const ContentId id{"attack"};
    return id;
}

ContentId Abilities::monster() {
    static const ContentId id{"monster"};
    return id;
}

bool is_hostile(const MobileTemplate& mobile) {
    return !mobile.tactics.friendly && mobile.tactics.hostile.value_or(mobile.script == Abilities::monster());
}

std::vector<PatternEntry> circle_pattern(std::int32_t count, Length radius, Length height) {
    std::vector<PatternEntry> entries;
    entries.reserve(count);
    for (std::int32_t i = 0; i < count; ++i) {
        const Yaw angle{(yaw_per_turn * i + count / 2) / count};
        const Vec spot = heading(angle, radius);
        entries.push_back({.offset = {spot.x, spot.y, height}, .yaw = angle});
    }
    return entries;
}

std::vector<PatternEntry> line_pattern(std::int32_t count, Length spacing, Length height) {
    std::vector<PatternEntry> entries;
    entries.reserve(count);
    for (std::int32_t i = 0; i < count; ++i) {
        entries.push_back({.offset = {0, spacing * (2 * i - count + 1) / 2, height}});
    }
    return entries;
}

std::vector<PatternEntry> cone_pattern(std::int32_t count, Yaw angle, Length height) {
    std::vector<PatternEntry> entries;
    entries.reserve(count);
    for (std::int32_t i = 0; i < count; ++i) {
        const Yaw yaw{std::to_underlying(angle) * (2 * i - count + 1) / (2 * std::max(1, count - 1))};
        entries.push_back({.offset = {0, 0, height}, .yaw = yaw});
    }
    return entries;
}

bool covers(const AreaShape& figure, Yaw facing, Vec3 offset) {
    const std::int64_t flat = distance_squared({}, offset.flat());
    if (figure.shape == AreaShape::Shape::sphere) {
        const Length gap = std::max({offset.z, -offset.z - body_height, 0});
        return flat + squared(gap) <= squared(figure.range);
    }
    if (flat > squared(figure.range) || offset.z > figure.height || offset.z < -body_height) {
        return false;
    }
    const Vec point = rotated(offset.flat(), Yaw{-std::to_underlying(facing)});
    switch (figure.shape) {
    case AreaShape::Shape::cone:
        return is_in_opening(point, figure.angle, figure.thickness);
    case AreaShape::Shape::arc:
        return flat >= squared(figure.range - figure.thickness) && is_in_opening(point, figure.angle, 0);
    default:
        return true;
    }
}

} // namespace wildkeep

// Fixed-point geometry. x grows east and y grows south; integers keep every machine in step.
#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>

namespace wildkeep {

/// A distance in 1/1500 m: whole centimetres are exact, and so is a tick's step at any multiple of 0.02 m/s.
using Length = std::int32_t;

inline constexpr Length metre = 1500;

/// The largest cell coordinate, in either direction, that a Length can reach with room to spare.
inline constexpr std::int32_t max_coordinate = 1'200'000;

/// Rounds to the nearest Length. The caller has checked `value` against max_coordinate.
constexpr Length from_metres(double value) {
    return static_cast<Length>(value * metre + (value < 0 ? -0.5 : 0.5));
}

constexpr double to_metres(Length length) {
    return static_cast<double>(length) / metre;
}

constexpr std::int32_t floor_div(std::int32_t value, std::int32_t divisor) {
    return value / divisor - (value % divisor < 0 ? 1 : 0);
}

/// A position, an offset, or a velocity as the offset of one tick.
struct Vec {
    Length x = 0;
    Length y = 0;

    friend constexpr bool operator==(Vec, Vec) = default;
    friend constexpr Vec operator+(Vec left, Vec right) { return {left.x + right.x, left.y + right.y}; }
    friend constexpr Vec operator-(Vec left, Vec right) { return {left.x - right.x, left.y - right.y}; }
};

constexpr std::int64_t squared(std::int64_t value) {
    return value * value;
}

/// A gap along either axis counts as no more than the longest Length, so that the sum cannot overflow.
constexpr std::int64_t distance_squared(Vec from, Vec to) {
    const auto gap_squared = [](std::int64_t gap) {
        return squared(gap > INT32_MAX || gap < -INT32_MAX ? INT32_MAX : gap);
    };
    return gap_squared(std::int64_t{to.x} - from.x) + gap_squared(std::int64_t{to.y} - from.y);
}

constexpr bool within(Vec from, Vec to, Length range) {
    return distance_squared(from, to) <= squared(range);
}

/// The vector of the given length along `direction`; zero for zero.
Vec scaled_to(Vec direction, Length length);

/// A facing, in ten-thousandths of a radian clockwise from east.
enum class Yaw : std::int32_t {};

inline constexpr std::int32_t yaw_per_radian = 10'000;
inline constexpr std::int32_t yaw_per_turn = 62'832;

/// The facing of `direction`, in [0, one turn), to within 0.002 radians.
Yaw yaw_of(Vec direction);

/// A 1 m cell on one level.
struct CellPos {
    std::int32_t x = 0;
    std::int32_t y = 0;
    std::int32_t level = 0;

    friend constexpr auto operator<=>(CellPos, CellPos) = default;
};

constexpr CellPos cell_of(Vec position, std::int32_t level) {
    return {floor_div(position.x, metre), floor_div(position.y, metre), level};
}

constexpr Vec centre_of(CellPos cell) {
    return {cell.x * metre + metre / 2, cell.y * metre + metre / 2};
}

/// A rectangle of cells; both corners are included.
struct Rect {
    std::int32_t x1 = 0;
    std::int32_t y1 = 0;
    std::int32_t x2 = 0;
    std::int32_t y2 = 0;

    [[nodiscard]] constexpr std::int32_t width() const { return x2 - x1 + 1; }
    [[nodiscard]] constexpr std::int32_t height() const { return y2 - y1 + 1; }
    [[nodiscard]] constexpr std::int64_t area() const { return std::int64_t{width()} * height(); }

    [[nodiscard]] constexpr bool contains(std::int32_t x, std::int32_t y) const {
        return x >= x1 && x <= x2 && y >= y1 && y <= y2;
    }

    [[nodiscard]] constexpr bool overlaps(const Rect& other) const {
        return x1 <= other.x2 && other.x1 <= x2 && y1 <= other.y2 && other.y1 <= y2;
    }

    friend constexpr bool operator==(const Rect&, const Rect&) = default;
};

/// The cells that both hold. If there are none, its corners are the wrong way round.
constexpr Rect overlap_of(const Rect& first, const Rect& second) {
    return {std::max(first.x1, second.x1), std::max(first.y1, second.y1), std::min(first.x2, second.x2),
            std::min(first.y2, second.y2)};
}

} // namespace wildkeep

#include "wildkeep/core/trigonometry.hpp"

#include <cmath>
#include <utility>

namespace wildkeep {

namespace {

constexpr std::int32_t quarter_turn = yaw_per_turn / 4;

/// By the Taylor series, for an angle from 0 to a quarter turn.
std::int64_t first_quarter_sine(std::int64_t angle) {
    if (angle == quarter_turn) {
        return trig_unit;
    }
    constexpr std::int64_t half_pi = 1'686'629'713;
    const std::int64_t radians = angle * half_pi / quarter_turn;
    const std::int64_t square = radians * radians / trig_unit;
    std::int64_t sum = trig_unit;
    for (const std::int64_t divisor : {12 * 13, 10 * 11, 8 * 9, 6 * 7, 4 * 5, 2 * 3}) {
        sum = trig_unit - sum * square / (divisor * trig_unit);
    }
    return radians * sum / trig_unit;
}

Length without_trig_unit(std::int64_t value) {
    return static_cast<Length>((value + (value < 0 ? -trig_unit : trig_unit) / 2) / trig_unit);
}

} // namespace

std::int64_t sine(Yaw angle) {
    const std::int32_t whole = std::to_underlying(turned(angle, Yaw{}));
    const std::int32_t half = whole % (2 * quarter_turn);
    const std::int64_t size = first_quarter_sine(half > quarter_turn ? 2 * quarter_turn - half : half);
    return whole == half ? size : -size;
}

std::int64_t cosine(Yaw angle) {
    return sine(turned(angle, Yaw{quarter_turn}));
}

Vec rotated(Vec offset, Yaw angle) {
    const std::int64_t along = cosine(angle);
    const std::int64_t across = sine(angle);
    return {without_trig_unit(offset.x * along - offset.y * across),
            without_trig_unit(offset.x * across + offset.y * along)};
}

Vec heading(Yaw angle, Length length) {
    return rotated({length, 0}, angle);
}

Yaw exact_yaw_of(Vec direction) {
    const Yaw rough = yaw_of(direction);
    const std::int64_t along = direction.x * cosine(rough) + direction.y * sine(rough);
    const std::int64_t across = direction.y * cosine(rough) - direction.x * sine(rough);
    if (along == 0) {
        return rough;
    }
    // What is left is so small an angle that it equals its tangent.
    const double rest = static_cast<double>(across) / static_cast<double>(along) * yaw_per_radian;
    return turned(rough, static_cast<Yaw>(std::lround(rest)));
}

Yaw turned(Yaw facing, Yaw by) {
    const std::int64_t sum = (std::int64_t{std::to_underlying(facing)} + std::to_underlying(by)) % yaw_per_turn;
    return static_cast<Yaw>(sum < 0 ? sum + yaw_per_turn : sum);
}

Yaw from_degrees(double degrees) {
    return static_cast<Yaw>(std::lround(degrees * yaw_per_turn / 360));
}

} // namespace wildkeep

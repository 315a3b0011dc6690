// Moving a point through a space's cells in three dimensions, so that no speed takes it through a wall, a shut door or
// a floor. Doubles are used only with the operations whose results IEEE 754 fixes.
#pragma once

#include "wildkeep/grid/ground.hpp"
#include "wildkeep/world/battle.hpp"

namespace wildkeep::sim {

constexpr FineVec to_fine(Vec3 whole) {
    return {whole.x * fine_per_length, whole.y * fine_per_length, whole.z * fine_per_length};
}

/// Rounds down, which keeps a point in its cell.
constexpr Vec3 to_whole(FineVec fine) {
    static_assert(fine_per_length == 1 << 10);
    return {static_cast<Length>(fine.x >> 10), static_cast<Length>(fine.y >> 10), static_cast<Length>(fine.z >> 10)};
}

double fine_dot(FineVec one, FineVec other);
double fine_length(FineVec vector);
FineVec fine_scaled(FineVec vector, double factor);

/// For a point at height `z` that comes into a cell on the cell's level. Empty if it is solid there.
std::optional<Headroom> headroom_at(const Ground& ground, CellPos cell, std::int64_t z);

/// Returns the part of `step`, from 0 to 1, after which the point meets something, or nothing if it goes all the way.
/// `room` follows the point.
std::optional<double> sweep(const Ground& ground, FineVec from, FineVec step, Headroom& room);

/// The nearest point to `to` on the line from `from` that is in no wall and can be seen from there.
Vec last_clear_point(const Ground& ground, std::int32_t level, Vec from, Vec to);

} // namespace wildkeep::sim

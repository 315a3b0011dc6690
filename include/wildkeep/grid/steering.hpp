// One tick of steering, as a pure function. The SDKs have ports of it: docs/prediction.md gives the rule, and
// tests/data/steering_vectors.json holds them to it.
#pragma once

#include "wildkeep/grid/ground.hpp"

#include <array>

namespace wildkeep {

/// How far short of a wall a steering walker stops.
inline constexpr Length body_radius = metre / 4;

/// Keeps a step and the radius before it within the neighbouring cell, so that nothing is ever jumped over.
inline constexpr Length longest_step = metre - body_radius - 1;

/// The point at which a walker that takes `step` feels for walls, from its middle.
constexpr Vec feeler(Vec step) {
    const auto along = [](Length part) { return part > 0 ? body_radius : part < 0 ? -body_radius : 0; };
    return {along(step.x), along(step.y)};
}

/// The length of one tick's step from `cell`. `speed` is that length on plain ground.
Length pace_at(const Grid& grid, CellPos cell, Length speed);

struct SteeredStep {
    Vec position;
    Vec wanted;                                      ///< The step that it would have taken with nothing in the way.
    std::array<std::optional<std::size_t>, 2> doors; ///< Those that it pushes open, along x and along y.
};

/// Reads only the walker's cell and the eight around it.
SteeredStep steer(const Ground& ground, const Walker& walker, Vec position, std::int32_t level, Vec direction,
                  Length speed);

} // namespace wildkeep

// The whole simulation, behind two calls. It sees no socket, clock, file, parser or database.
#pragma once

#include "wildkeep/core/phase_timer.hpp"
#include "wildkeep/world/input.hpp"
#include "wildkeep/world/world.hpp"

#include <span>
#include <vector>

namespace wildkeep {

/// The most path nodes that all searches together expand in one tick.
inline constexpr std::int64_t path_nodes_per_tick = 20'000;

/// Fills an empty World from `saved` and fits it to `catalog`. A new world is a Snapshot with only its globals.
void begin_world(World& world, std::shared_ptr<const Catalog> catalog, Snapshot saved,
                 std::shared_ptr<Scripts> scripts = {});

/// Advances the world by one tick, and returns an outcome for each input.
std::vector<Outcome> step(World& world, std::span<const Input> inputs, PhaseTimer* phases = nullptr);

} // namespace wildkeep

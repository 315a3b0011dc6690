// The built-in kinds of terrain, and terrain.toml.
#pragma once

#include "content/loading.hpp"

namespace wildkeep::content {

void read_terrains(Loading& loading);

/// The terrain that a value names, or unknown_terrain.
TerrainIndex read_terrain_id(Loading& loading, const Value& reference);

} // namespace wildkeep::content

// world.toml: the maps and the rules.
#pragma once

#include "content/loading.hpp"

namespace wildkeep::content {

/// Needs the terrain and the ids of items. Leaves `start` for read_spaces.
void read_world_file(Loading& loading);

} // namespace wildkeep::content

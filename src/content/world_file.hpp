// world.toml: the maps and the rules.
#pragma once

#include "content/loading.hpp"

namespace wildkeep::content {

/// Needs the terrain and the ids of items. Leaves `start` for read_spaces.
void read_world_file(Loading& loading);

/// Reports starting items that a new pack has no room for. Needs the item templates.
void check_starting_items(const Loading& loading);

} // namespace wildkeep::content

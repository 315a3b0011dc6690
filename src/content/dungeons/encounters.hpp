// The files of encounters/, and the world file's [dungeons].
#pragma once

#include "content/loading.hpp"

namespace wildkeep::content {

/// Needs the mobiles, and the ids of threat tiers and archetypes.
void read_encounters(Loading& loading);

} // namespace wildkeep::content

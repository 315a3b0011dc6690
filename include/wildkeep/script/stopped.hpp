// Which scripts have failed. That is all that compiled scripts remember from one tick to the next.
#pragma once

#include "wildkeep/sim/scripts.hpp"

#include <span>
#include <vector>

namespace wildkeep::script {

/// Both are for what `compile` made.
std::vector<ContentId> stopped_scripts(const Scripts& scripts);
void stop_scripts(Scripts& scripts, std::span<const ContentId> ids);

} // namespace wildkeep::script

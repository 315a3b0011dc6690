// The content that the simulation reloads: one small world, and edits of it that strand, rename, move and thin things.
#pragma once

#include "wildkeep/content/load.hpp"

#include <vector>

namespace wildkeep::test {

/// The last has an error, so a reload of it must change nothing.
const std::vector<content::LoadResult>& editions();

} // namespace wildkeep::test

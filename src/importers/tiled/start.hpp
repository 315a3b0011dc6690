// Where players start on a Tiled map that does not say.
#pragma once

#include "wildkeep/catalog/spaces.hpp"

namespace wildkeep::importers {

/// In the largest open area, near the middle of the map, and if possible behind no tree or roof.
std::optional<CellPos> good_start_on(const SpaceDefinition& map);

} // namespace wildkeep::importers

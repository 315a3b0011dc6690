// Terrain for a world that came without any: open ground, water for the regions that need it, and a place to start.
#pragma once

#include "importers/conversion/conversion.hpp"

#include <optional>
#include <string>

namespace wildkeep::importers {

struct Start {
    std::string map;
    CellPos cell;
};

/// Adds segments to `conversion`, whose files `catalog` was loaded from. Gives a start if any region is on land.
std::optional<Start> lay_ground(Conversion& conversion, const Catalog& catalog);

} // namespace wildkeep::importers

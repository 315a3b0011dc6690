// The files of biomes/ and landmarks/.
#pragma once

#include "content/wilds/cover.hpp"
#include "wildkeep/catalog/wilds.hpp"

namespace wildkeep::content {

/// A biome's land, whose thresholds may still name levels.
struct BiomeLand {
    ContentId id;
    std::int32_t priority = 0;
    LandKind kind;
};

/// Adds them to the catalog, with a copy of each terrain that one gives another cost.
std::vector<BiomeLand> read_biomes(Loading& loading);

struct LandmarkLand {
    Landmark landmark;
    Clearing clearing;
    Value where;
};

/// Those that have an id and a place on a map.
std::vector<LandmarkLand> read_landmarks(Loading& loading);

} // namespace wildkeep::content

// Regions that keep an area stocked with NPCs or items, and the lists they pick from.
#pragma once

#include "wildkeep/core/content_id.hpp"
#include "wildkeep/core/geometry.hpp"
#include "wildkeep/core/tick.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace wildkeep {

/// Names a mobile, or a list to pick from again.
struct NpcChoice {
    ContentId mobile;
    ContentId list;
    std::uint32_t weight = 1;
};

struct NpcList {
    ContentId id;
    std::vector<NpcChoice> entries;
};

struct SpawnRegion {
    ContentId id;
    std::string name; ///< The id when the content gives none.
    ContentId map;
    std::vector<NpcChoice> pool;  ///< Its mobiles, then the entries of its lists. Empty in a region of items.
    std::vector<ContentId> items; ///< Empty in a region of NPCs.
    std::int32_t max = 1;
    std::int32_t call = 1;
    Ticks min_wait{};
    Ticks max_wait{};
    std::vector<Rect> areas; ///< May reach beyond the map.
    std::vector<Rect> exclude;
    bool only_outside = false;
    std::int32_t pref_z = 18;      ///< How far above the ground a spot may be, in tenths of a metre.
    std::optional<std::int32_t> z; ///< The highest a spot may be, in tenths of a metre, in place of pref_z.
};

} // namespace wildkeep

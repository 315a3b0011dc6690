// The calendar, the weather and descriptions.
#pragma once

#include "wildkeep/catalog/descriptions.hpp"

#include <utility>

namespace wildkeep {

struct Scenery {
    Calendar calendar;
    std::map<ContentId, SkyCondition> region_conditions; ///< Of the spawn regions that have any.

    /// By id. The first of each is empty, and stands for none.
    std::vector<Description> descriptions = std::vector<Description>(1);
    std::vector<Passage> passages = std::vector<Passage>(1);

    /// Here, so that a reload drops it.
    mutable DescriptionCache cache;

    [[nodiscard]] const Description& operator[](DescriptionId id) const { return descriptions[std::to_underlying(id)]; }
    [[nodiscard]] const Passage& operator[](PassageId id) const { return passages[std::to_underlying(id)]; }
};

} // namespace wildkeep

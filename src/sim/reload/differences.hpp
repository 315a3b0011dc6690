// What two catalogs differ in, as far as NPCs and drops care. A reload looks only at the entities that this touches.
#pragma once

#include "wildkeep/catalog/catalog.hpp"
#include "wildkeep/world/records.hpp"

#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>

namespace wildkeep::sim {

/// It errs towards a difference.
class Differences {
public:
    /// Everything, as at start-up.
    Differences() = default;
    Differences(const Catalog& before, const Catalog& after);

    /// An instance's ground differs where its dungeon's does.
    void add_copy(ContentId copy, ContentId original);

    /// Whether its ground, its template or its region may no longer suit it.
    [[nodiscard]] bool touch(const Npc& npc) const { return touch(npc.place, npc.mobile, npc.region); }
    [[nodiscard]] bool touch(const GroundDrop& drop) const { return touch(drop.place, drop.stack.item, drop.region); }

    [[nodiscard]] bool any() const { return everything_ || !ids_.empty() || !ground_.empty(); }

private:
    [[nodiscard]] bool touch(const Place& place, ContentId kind, ContentId region) const;

    bool everything_ = true;
    boost::unordered_flat_set<ContentId> ids_;          ///< Of mobiles, items and regions.
    boost::unordered_flat_map<ContentId, Rect> ground_; ///< By space: round all the cells that may have changed.
};

} // namespace wildkeep::sim

// The ids that definitions used to have, so that saved state can follow them.
#pragma once

#include "wildkeep/core/content_id.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

namespace wildkeep {

/// For one kind of definition. No former id is also a present one, so one step always arrives, and a second is
/// harmless.
struct FormerIds {
    boost::unordered_flat_map<ContentId, ContentId> present; ///< By former id.

    /// What `id` is called now, which for most is `id`.
    [[nodiscard]] ContentId follow(ContentId id) const {
        const auto found = present.find(id);
        return found != present.end() ? found->second : id;
    }

    [[nodiscard]] bool contains(ContentId id) const { return present.contains(id); }
    [[nodiscard]] bool empty() const { return present.empty(); }
};

struct Renames {
    FormerIds items;
    FormerIds mobiles;
    FormerIds spaces;
    FormerIds regions;
    FormerIds item_spawns;
    FormerIds resource_nodes;
    FormerIds doors;
    FormerIds rooms; ///< A room's id need differ only within its file, so here a former id may be in use elsewhere.
    FormerIds scripts;
    FormerIds shops;
    // The rest are followed when an actor is fitted to the catalog, and do not count for `empty`.
    FormerIds classes;
    FormerIds effects;
    FormerIds abilities;
    FormerIds quests;
    FormerIds recipes;

    [[nodiscard]] bool empty() const {
        return items.empty() && mobiles.empty() && spaces.empty() && regions.empty() && item_spawns.empty() &&
               resource_nodes.empty() && doors.empty() && rooms.empty() && scripts.empty() && shops.empty();
    }
};

} // namespace wildkeep

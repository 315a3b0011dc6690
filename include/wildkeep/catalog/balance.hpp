// How level, threat tier and archetype scale an enemy.
#pragma once

#include "wildkeep/catalog/definitions.hpp"
#include "wildkeep/catalog/loot_context.hpp"

namespace wildkeep {

struct Scales {
    Scale health = unit_scale;
    Scale armour = unit_scale;
    Scale poise = unit_scale;
    Scale damage = unit_scale;
    Scale loot = unit_scale;
};

/// A threat tier or an archetype.
struct Grade {
    ContentId id;
    Scales scales;
    std::int32_t loot_levels = 0; ///< Added to the level of its loot.
    Scale modifier_chance = unit_scale;
};

/// What a mobile's template, or the rules for players, give before any scaling.
struct Build {
    std::int32_t armour = 0;
    std::int32_t poise = 0;
    ContentId tier;
    ContentId archetype;
};

struct Balance {
    std::vector<Scales> levels; ///< From level 1. The last stands for all above it.
    Definitions<Grade> tiers;
    Definitions<Grade> archetypes;
    boost::unordered_flat_map<ContentId, Build> builds; ///< Of the mobiles that have any of it.
    Build player;

    [[nodiscard]] Build build_of(ContentId mobile) const {
        const auto found = builds.find(mobile);
        return found != builds.end() ? found->second : Build{};
    }
};

/// Where one enemy stands. A tier or archetype that the catalog lacks scales nothing.
struct Rank {
    std::int32_t level = 1;
    ContentId tier;
    ContentId archetype;
    bool from_spawner = false;

    [[nodiscard]] bool is_scaled() const { return tier || archetype || from_spawner; }
};

/// `own`, with the template's tier and archetype where it has none.
Rank rank_of(const Catalog& catalog, ContentId mobile, Rank own);

Scales scales_of(const Balance& balance, const Rank& rank);

/// For the loot of an enemy with these tags, to which it adds Tier.ID and Archetype.ID.
LootContext enemy_context(const Catalog& catalog, const Rank& rank, std::vector<std::string> tags);

} // namespace wildkeep

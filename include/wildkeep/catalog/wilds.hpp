// Biomes, wildernesses and landmarks.
#pragma once

#include "wildkeep/catalog/catalog.hpp"
#include "wildkeep/catalog/description_ids.hpp"
#include "wildkeep/grid/wilderness.hpp"

#include <memory>
#include <string>
#include <vector>

namespace wildkeep {

struct WildResource {
    ResourceSite node; ///< Its id is its biome's, and it has no place.
    std::uint32_t weight = 1;
};

struct WildEncounter {
    ContentId mobile;
    ContentId tier;      ///< May be empty.
    ContentId archetype; ///< May be empty.
    Ticks respawn{};
    std::uint32_t weight = 1;
};

struct Biome {
    ContentId id;
    std::string name;
    std::vector<std::string> name_templates; ///< With {x}, {y} and {biome} to fill in.
    std::vector<DescriptionId> descriptions; ///< At least one, which may be `none`.
    std::string sector_type;
    std::vector<std::string> flags;    ///< In lower case.
    std::uint32_t resource_chance = 0; ///< For each plot, out of chance_unit. It is 0 if there is nothing to pick.
    std::uint32_t encounter_chance = 0;
    std::vector<WildResource> resources;
    std::vector<WildEncounter> encounters;
};

struct Landmark {
    ContentId id;
    std::string name;
    ContentId map;
    CellPos centre;
    std::int32_t radius = 0;
    DescriptionId description{};
};

struct WildMap {
    ContentId id; ///< The map's.
    Rect bounds;
    std::shared_ptr<const Wilderness> land;
    std::vector<ContentId> biomes;          ///< By the land's kinds.
    std::vector<ContentId> landmarks;       ///< By the land's clearings.
    std::string edge_message;               ///< Empty for the usual one.
    std::uint32_t best_resource_chance = 0; ///< Of any of its biomes.
    std::uint32_t best_encounter_chance = 0;
    Ticks cleanup_interval{};
    Ticks max_age{}; ///< Of a chunk that nothing reads.
};

struct Wilds {
    Definitions<Biome> biomes;
    Definitions<Landmark> landmarks;
    Definitions<WildMap> maps;
};

/// Both are null where there is no wilderness: in a segment, an interior or a plain map, off level 0 or over the edge.
struct WildSpot {
    const Biome* biome = nullptr;
    const Landmark* landmark = nullptr;
    std::uint64_t variant = 0; ///< The same for some tens of metres, and always there: for picking among texts.
};

/// It makes no chunk, and takes about a microsecond.
WildSpot wild_at(const Catalog& catalog, ContentId space, CellPos cell);

/// The landmark's name, or one of the biome's. Only for a spot that has a biome.
std::string wild_name(const WildSpot& spot, CellPos cell);

/// Likewise the landmark's, if it has one, or else one of the biome's.
DescriptionId wild_description(const WildSpot& spot);

/// What to tell someone who would go to `cell`, if that is over the edge of a wilderness; else empty.
std::string edge_message(const Catalog& catalog, ContentId space, CellPos cell);

} // namespace wildkeep

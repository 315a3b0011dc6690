// All of a world's definitions. A catalog never changes once built, and every id in it names something in it.
#pragma once

#include "wildkeep/catalog/definitions.hpp"
#include "wildkeep/catalog/loot.hpp"
#include "wildkeep/catalog/regions.hpp"
#include "wildkeep/catalog/renames.hpp"
#include "wildkeep/catalog/spaces.hpp"
#include "wildkeep/catalog/templates.hpp"
#include "wildkeep/core/boxed.hpp"

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace wildkeep {

struct Abilities;
struct DungeonDefinitions;
struct Balance;
struct Gear;
struct GameRules;
struct Wilds;
struct Scenery;
struct Story;
struct Economy;
extern template class Boxed<Abilities>;
extern template class Boxed<DungeonDefinitions>;
extern template class Boxed<Balance>;
extern template class Boxed<Gear>;
extern template class Boxed<GameRules>;
extern template class Boxed<Wilds>;
extern template class Boxed<Scenery>;
extern template class Boxed<Story>;
extern template class Boxed<Economy>;

struct PlayerRules {
    std::int32_t health = 100;
    Dice damage;        ///< 1d4+2 when the content gives none.
    Length speed = 200; ///< Each tick over plain ground: 4 m/s.
    bool swimming = false;
    std::int32_t pack_size = 30; ///< In stacks.
    std::int32_t bank_size = 100;
    bool recall = true;
    std::int32_t max_workers = 2;
    std::int32_t start_spread = 0; ///< In cells: how far from the start a new character may appear.
    std::vector<ItemAmount> starting_items;
    std::int32_t level = 1;
    std::vector<std::string> tags;
    Props props;
};

struct DropRules {
    Ticks decay = std::chrono::minutes{10};    ///< Zero: drops stay for ever.
    Ticks reserved = std::chrono::seconds{30}; ///< How long loot belongs to the killer.
};

struct WorldRules {
    std::string name;
    std::uint64_t seed = 0;
    Place start;
    bool initial_fill = true;
    ContentId currency; ///< Need not exist unless something gives gold.
    PlayerRules player;
    DropRules drops;
};

struct Sprite {
    std::string media_type;
    std::string bytes;
};

struct ScriptSource {
    ContentId id;     ///< Its path below scripts/, without ".lua".
    std::string file; ///< Relative to the world's folder.
    std::string text; ///< UTF-8 with line feeds.
};

struct Catalog {
    WorldRules rules;
    std::vector<Terrain> terrains; ///< Every grid has this same list.
    Definitions<SpaceDefinition> spaces;
    Definitions<ItemTemplate> items;
    Definitions<MobileTemplate> mobiles;
    Definitions<LootTable> loot_tables;
    Definitions<NpcList> npc_lists;
    Definitions<SpawnRegion> npc_regions;
    Definitions<SpawnRegion> item_regions;
    Definitions<ItemSpawn> item_spawns;
    Definitions<ResourceSite> resource_nodes;
    Definitions<StepTrigger> triggers; ///< Those of all spaces.
    Definitions<ScriptSource> scripts;
    Boxed<Abilities> abilities;
    Boxed<DungeonDefinitions> dungeons;
    Boxed<Balance> balance;
    Boxed<Gear> gear;
    Boxed<GameRules> game;
    Boxed<Wilds> wilds;
    Boxed<Scenery> scenery;
    Boxed<Story> story;
    Boxed<Economy> economy;
    Renames renames;
    std::map<std::string_view, std::string> translations;    ///< By a phrase's key.
    std::int32_t skipped_regions = 0;                        ///< Those of disabled maps, which are in no list above.
    std::map<std::string, Sprite, std::less<>> sprites;      ///< By file stem, such as "item.apple".
    std::map<std::string, Sprite, std::less<>> art_images;   ///< Those of Tiled maps, by their paths in ArtTileset.
    std::map<std::string, std::string, std::less<>> sources; ///< The files that it was loaded from, for recordings.
};

} // namespace wildkeep

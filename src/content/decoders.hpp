// Each feature's decoders, which `load_world` calls in turn. Some also read the keys that another kind of file has for
// that feature.
#pragma once

#include "content/loading.hpp"
#include "content/spaces/segment.hpp"
#include "wildkeep/catalog/calendar.hpp"
#include "wildkeep/catalog/tactics.hpp"

namespace wildkeep::content {

/// Needs the terrain and the ids of items. Leaves `start` for read_spaces.
void read_world_file(Loading& loading);

/// An item's id, or a table with `item` and `quantity`.
ItemAmount read_item_amount(Loading& loading, const Value& entry);

/// Reports starting items that a new pack has no room for. Needs the item templates.
void check_starting_items(const Loading& loading);

void read_terrains(Loading& loading);

/// One with the usual looks and rules for that movement.
Terrain plain_terrain(std::string_view id, Movement movement);

inline constexpr TerrainIndex floor_terrain = 1;

/// The terrain that a value names, or unknown_terrain.
TerrainIndex read_terrain_id(Loading& loading, const Value& reference);

/// Needs the world file.
void read_messages(Loading& loading);

void read_script(Loading& loading, const std::string& bytes, const Report& report);

/// A template's `script_id`, once all scripts are read. One that names none is a warning, the first time.
ContentId read_script_id(Loading& loading, const Value& value);

/// Needs the ids of items, mobiles and terrain, to notice a misspelt name.
void read_sprites(Loading& loading, const std::vector<const SourceFiles::value_type*>& files, Diagnostics& diagnostics);

/// From the world file, before anything that names a stat or a resource.
void read_stats_and_levels(Loading& loading);
void read_effects(Loading& loading);
/// Needs the abilities.
void read_classes(Loading& loading);
void read_player_rules(Loading& loading, Fields& player);
/// A mobile template's keys. Its parent, if it has one, has been read.
void read_mobile_rules(Loading& loading, Fields& fields, ContentId mobile);

/// After the effects, and before anything that names an ability.
void read_abilities(Loading& loading);

void read_player_abilities(Loading& loading, Fields& player);
void read_pvp(Loading& loading, Fields& map, ContentId id);

/// After the mobile's script and tags.
void read_tactics(Loading& loading, Fields& fields, const MobileTemplate& mobile, Tactics& tactics);

/// Declares the tiers and archetypes too.
void read_balance(Loading& loading);

/// A mobile template's keys. Its parent, if it has one, has been read.
void read_mobile_build(Loading& loading, Fields& fields, ContentId mobile);

/// The keys of [player] in the world file.
void read_player_build(Loading& loading, Fields& fields);

/// With `[moods]`. Needs the ids of maps and biomes.
void read_calendar(Loading& loading);

/// The keys time, season and weather: each one name or a list.
SkyCondition read_sky_condition(Fields& fields);

/// Needs the mobiles, and the ids of threat tiers and archetypes.
void read_encounters(Loading& loading);

/// Needs the ids of mobiles.
void read_npc_lists(Loading& loading);

/// Needs the maps, the NPC lists and the ids of items.
void read_regions(Loading& loading);

/// An item template's keys. Its parent, if it has one, has been read.
void read_wearable(Loading& loading, Fields& fields, ContentId item);

/// Needs the ids of abilities.
void read_modifiers(Loading& loading);

struct Spaces {
    std::vector<Segment> segments;
    std::vector<Segment> blueprints; ///< By Names::index_of.
};

/// Reads segments/ and interiors/, aims their exits, and sets the world's start.
Spaces read_spaces(Loading& loading);

/// Dialogues, quests, shops and recipes. Last, since they can name nearly anything.
void read_play(Loading& loading, const Spaces& spaces);

/// Adds the enabled maps, their buildings and their item spawns to the catalog. Only for a world with no errors.
void add_spaces(Loading& loading, Spaces spaces);

} // namespace wildkeep::content

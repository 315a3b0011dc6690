// What the decoders share while one world loads. Every id is declared before any reference to it is read, so a
// reference is checked on the spot, where its line is known.
#pragma once

#include "content/folder/sources.hpp"
#include "content/names.hpp"
#include "content/renaming.hpp"
#include "content/tiled/tiled_map.hpp"

#include <deque>
#include <set>

namespace wildkeep::content {

/// Stands for terrain that has had its error. It passes every check, so that no second error follows.
inline constexpr TerrainIndex unknown_terrain = no_terrain - 1;

/// A parsed file. Values point into it, so it never moves.
struct ParsedFile {
    FileKind kind;
    Report report;
    Node root;
    ContentId tiled_map; ///< If it was made of that map's objects.

    [[nodiscard]] Value value() const { return Value{root, report}; }
};

struct Map {
    ContentId id;
    std::string name;
    std::optional<Rect> bounds; ///< Empty after an error.
    Cell fill;
    bool enabled = true;
    TiledMap* tiled = nullptr;
};

struct Loading {
    Catalog catalog;
    std::deque<ParsedFile> files;
    Diagnostics* diagnostics = nullptr;
    TiledSurvey* survey = nullptr; ///< Null unless an importer asks.
    std::vector<NameMapping::File> name_mappings;
    std::deque<TiledMap> tiled_maps;
    ReferenceLog references;

    Names terrains{"terrain", references};
    Names maps{"map", references};
    Names buildings{"building", references};
    Names blueprints{"blueprint", references};
    Names items{"item", references};
    Names mobiles{"mobile", references};
    Names loot_tables{"loot table", references};
    Names npc_lists{"NPC list", references};
    Names languages{"language", references};
    Names scripts{"script", references};
    Names abilities{"ability", references};
    Names encounters{"encounter", references};
    Names tiers{"threat tier", references};
    Names archetypes{"archetype", references};
    Names biomes{"biome", references};
    Names stats{"stat", references};
    Names resources{"resource", references};
    Names effects{"effect", references};
    Names classes{"class", references};
    Names quests{"quest", references};
    Names recipes{"recipe", references};

    Renaming former_spaces{/*in_buildings=*/true};
    Renaming former_scripts{/*in_buildings=*/false};

    std::vector<Map> map_list;                       ///< By Names::index_of.
    std::map<std::string, std::string> sprite_files; ///< By name.
    std::optional<Value> start; ///< Read last, when the spaces are known. Empty if the world file is broken.
    bool segments_lost = false; ///< Some could not be placed, so a map's fill may not be what lies there.

    std::set<ContentId> missing_scripts;
    std::vector<Value> patrol_stops; ///< Checked last, when the waypoints are known.

    std::size_t copies = 0;

    /// Counts entries that are copied from one definition into another, since small files could otherwise multiply
    /// into more than memory holds. False once the world is past the limit, which is reported the first time.
    bool allow_copies(std::size_t count, const Value& where);

    [[nodiscard]] std::vector<const ParsedFile*> files_of(FileKind kind) const;

    /// Null for the empty id.
    [[nodiscard]] const Map* map(ContentId id) const { return id ? &map_list[maps.index_of(id)] : nullptr; }
};

/// Declares each table of the list under `key`, which is all that such a file holds.
void declare_list(const ParsedFile& file, std::string_view key, Severity unknown_keys, Names& names,
                  std::vector<Definition>& definitions);

/// Takes note that the ids in a table may be meant as definitions.
void doubt_ids_in(const Node& node, Names& names);

} // namespace wildkeep::content

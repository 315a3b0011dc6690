// What a world makes of Tiled's objects, for the importer and for the Tiled project file.
#pragma once

#include "wildkeep/content/load.hpp"

#include <set>
#include <span>

namespace wildkeep::content {

/// Each of the texts is a list of words.
struct TiledClass {
    std::string_view name;
    std::string_view synonyms;
    std::string_view list; ///< That its objects join, in a segment or a file of regions. Some join none.
    /// The properties that are keys of that list, each with any synonyms after a `|`. One that ends in a dot is a
    /// table.
    std::string_view keys;
};

std::span<const TiledClass> tiled_classes();

/// Whether a file of this name maps a game's own names in Tiled to ours.
bool is_tiled_mapping(std::string_view path);

/// A Tiled map's id, unless it has the property `id`.
std::string tiled_map_id(std::string_view path);

/// Whether the loader gives the files in a folder of this name a meaning other than that of maps.
bool is_content_folder(std::string_view name);

/// What a world's Tiled maps hold and lack. It is gathered even if the world has errors.
struct TiledSurvey {
    struct Object {
        std::string file;
        std::string subject;   ///< What messages about it start with.
        std::string reference; ///< As `leave_out` names it.
        std::map<std::string, std::string>
            properties; ///< Their names in Tiled, by their values and by the keys that they became.
    };

    struct Map {
        std::string id;
        std::string name;
        bool has_given_id = false; ///< By a property or a mapping, and not by the name of its file.
        bool has_start = false;
        std::vector<std::string> starts; ///< All its objects of that class, as `leave_out` names them.
        std::size_t objects = 0;
        std::size_t objects_used = 0;
        std::size_t warps = 0;
        std::size_t warps_used = 0;
        std::int64_t flipped_tiles = 0;
    };

    LoadResult loaded;
    std::map<std::string, Map> maps; ///< By file.
    std::vector<Object> objects;
    std::set<std::string> unknown_classes;
    std::set<std::string> unknown_properties;
    std::map<std::string, std::string> missing_items; ///< Names for them, by id.
    std::map<std::string, std::string> missing_mobiles;
    std::set<std::string> missing_blueprints;
    std::set<std::string> missing_parts; ///< Tilesets and templates, as `leave_out` names them.
    std::set<std::string> stacked_items;
};

TiledSurvey survey_tiled_maps(const SourceFiles& files);

} // namespace wildkeep::content

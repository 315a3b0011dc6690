// One file of segments/ or interiors/: its cells and all that is placed on them. Places here have no space yet.
#pragma once

#include "content/dungeons/spawners.hpp"
#include "content/spaces/layout.hpp"
#include "content/spaces/places.hpp"

namespace wildkeep::content {

struct PlannedExit {
    Exit exit; ///< Its target has no space if it stays within a blueprint.
    std::optional<Destination> destination;
};

struct Building {
    ContentId id;
    std::string name;
    ContentId blueprint;
    std::optional<Place> doorway;
    PassageId texts{};
    AreaContext context; ///< What it gives in place of its blueprint's.
    std::optional<bool> instanced;
    int line = 0;
};

/// A segment of a map, or a blueprint.
struct Segment {
    ContentId id;
    std::string name;
    Value where;
    bool is_blueprint = false;
    bool is_tiled = false;        ///< It is the whole of a Tiled map, and other segments lie over it.
    ContentId map;                ///< Empty for a blueprint, or after an error.
    std::optional<Layout> layout; ///< Empty after an error.
    std::vector<Door> doors;
    std::vector<Room> rooms;
    std::vector<PlannedExit> exits;
    std::vector<Building> buildings;
    std::vector<ItemSpawn> item_spawns;
    std::vector<ResourceSite> resource_nodes;
    std::vector<PatrolPoint> waypoints;
    std::vector<WorldObject> objects;
    std::vector<StepTrigger> triggers;
    std::optional<Place> entrance;
    AreaContext context;
    std::vector<EncounterRoom> encounter_rooms;
    bool instanced = false; ///< What a blueprint's buildings are, unless they say otherwise.
    Dungeon::Wake wake = Dungeon::Wake::entrance;
    Renames renames; ///< Of its rooms, and in a blueprint of all its features, with no building's prefix.
};

/// The ids that must differ throughout all segments, or within one blueprint.
struct FeatureNames {
    ReferenceLog& log;
    IdScope scope;
    Names doors{"door", log, scope};
    Names item_spawns{"item spawn", log, scope};
    Names resource_nodes{"resource node", log, scope};
    Names waypoints{"waypoint", log, scope};
    Names spawners{"spawner", log, scope};
    Names objects{"object", log, scope};
    Names triggers{"trigger", log, scope};

    Renaming former_doors{/*in_buildings=*/true};
    Renaming former_item_spawns{/*in_buildings=*/true};
    Renaming former_resource_nodes{/*in_buildings=*/true};

    /// Once all are declared.
    void settle(Renames& renames) const {
        renames.doors = former_doors.settle({&doors});
        renames.item_spawns = former_item_spawns.settle({&item_spawns});
        renames.resource_nodes = former_resource_nodes.settle({&resource_nodes});
    }
};

/// Needs the maps and the ids of items and blueprints.
Segment read_segment(Loading& loading, const Definition& definition, FeatureNames& names);
Segment read_blueprint(Loading& loading, const Definition& definition);

} // namespace wildkeep::content

// One file of segments/ or interiors/: its cells and all that is placed on them. Places here have no space yet.
#pragma once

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
};

/// A segment of a map, or a blueprint.
struct Segment {
    ContentId id;
    std::string name;
    Value where;
    bool is_blueprint = false;
    ContentId map;                ///< Empty for a blueprint, or after an error.
    std::optional<Layout> layout; ///< Empty after an error.
    std::vector<Door> doors;
    std::vector<Room> rooms;
    std::vector<PlannedExit> exits;
    std::vector<Building> buildings;
    std::vector<ItemSpawn> item_spawns;
    std::vector<ResourceSite> resource_nodes;
    std::vector<PatrolPoint> waypoints;
    std::optional<Place> entrance;
};

/// The ids that must differ throughout all segments, or within one blueprint.
struct FeatureNames {
    Names doors{"door"};
    Names item_spawns{"item spawn"};
    Names resource_nodes{"resource node"};
    Names waypoints{"waypoint"};
};

/// Needs the maps and the ids of items and blueprints.
Segment read_segment(Loading& loading, const Definition& definition, FeatureNames& names);
Segment read_blueprint(Loading& loading, const Definition& definition);

} // namespace wildkeep::content

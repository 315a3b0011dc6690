#include "content/spaces/spaces.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace wildkeep::content {

namespace {

/// Copies a segment's features into a space. Inside a building, their ids gain the building's as a prefix.
void add_features(const Segment& segment, SpaceDefinition& space, Catalog& catalog) {
    const auto full_id = [&](ContentId id) {
        return segment.is_blueprint ? ContentId{fmt::format("{}::{}", space.id, id)} : id;
    };
    for (const Door& door : segment.doors) {
        space.doors.emplace_back(door).id = full_id(door.id);
    }
    for (const Room& room : segment.rooms) {
        space.rooms.emplace_back(room).id = full_id(room.id);
    }
    for (const PlannedExit& planned : segment.exits) {
        Exit& exit = space.exits.emplace_back(planned.exit);
        if (!exit.to.space) {
            exit.to.space = space.id;
        }
    }
    for (ItemSpawn spawn : segment.item_spawns) {
        spawn.id = full_id(spawn.id);
        spawn.place.space = space.id;
        catalog.item_spawns.add(std::move(spawn));
    }
    for (ResourceSite site : segment.resource_nodes) {
        site.id = full_id(site.id);
        site.place.space = space.id;
        catalog.resource_nodes.add(std::move(site));
    }
    for (const PatrolPoint& waypoint : segment.waypoints) {
        space.waypoints.emplace_back(waypoint).place.space = space.id;
    }
}

void add_cells(Segment& segment, GridPlan& plan) {
    std::ranges::move(segment.layout->take_patches(), std::back_inserter(plan.patches));
    for (const Door& door : segment.doors) {
        plan.doors.push_back(door.cell);
    }
}

class Freezer {
public:
    Freezer(Loading& loading, Spaces& spaces)
        : loading_(&loading), spaces_(&spaces), grids_(spaces.blueprints.size()) {}

    void freeze() {
        for (const Map& map : loading_->map_list) {
            if (map.enabled) {
                add_map(map);
            }
        }
        for (SpaceDefinition& interior : interiors_) {
            loading_->catalog.spaces.add(std::move(interior));
        }
    }

private:
    void add_map(const Map& map) {
        Catalog& catalog = loading_->catalog;
        SpaceDefinition space{.id = map.id, .name = map.name};
        GridPlan plan{.bounds = *map.bounds, .terrains = catalog.terrains, .fill = map.fill};
        for (Segment& segment : spaces_->segments) {
            if (segment.map != map.id) {
                continue;
            }
            add_cells(segment, plan);
            add_features(segment, space, catalog);
            for (const Building& building : segment.buildings) {
                add_building(building, space);
            }
        }
        space.grid = std::make_shared<const Grid>(std::move(plan));
        catalog.spaces.add(std::move(space));
    }

    void add_building(const Building& building, SpaceDefinition& outdoors) {
        const std::size_t index = loading_->blueprints.index_of(building.blueprint);
        Segment& blueprint = spaces_->blueprints[index];
        if (!grids_[index]) {
            GridPlan plan{.bounds = blueprint.layout->area(), .terrains = loading_->catalog.terrains};
            add_cells(blueprint, plan);
            grids_[index] = std::make_shared<const Grid>(std::move(plan));
        }
        SpaceDefinition interior{.id = building.id,
                                 .name = building.name.empty() ? blueprint.name : building.name,
                                 .blueprint = blueprint.id,
                                 .grid = grids_[index],
                                 .entrance = *blueprint.entrance,
                                 .outside = building.doorway};
        interior.entrance.space = building.id;
        if (interior.name.empty()) {
            interior.name = building.id.text();
        }
        if (interior.outside) {
            interior.outside->space = outdoors.id;
            outdoors.doorways.push_back({.building = building.id, .place = *interior.outside});
        }
        add_features(blueprint, interior, loading_->catalog);
        interiors_.push_back(std::move(interior));
    }

    Loading* loading_;
    Spaces* spaces_;
    std::vector<std::shared_ptr<const Grid>> grids_; ///< By blueprint, made when its first building is.
    std::vector<SpaceDefinition> interiors_;
};

} // namespace

void add_spaces(Loading& loading, Spaces spaces) {
    Freezer{loading, spaces}.freeze();
}

} // namespace wildkeep::content

#include "content/decoders.hpp"
#include "content/wilds/wilds.hpp"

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
    const auto prefix = [&](Reaction& reaction) {
        reaction.id = full_id(reaction.id);
        std::ranges::transform(reaction.doors, reaction.doors.begin(), full_id);
    };
    for (const WorldObject& object : segment.objects) {
        prefix(space.objects.emplace_back(object));
    }
    for (const StepTrigger& trigger : segment.triggers) {
        prefix(space.triggers.emplace_back(trigger));
        catalog.triggers.add(space.triggers.back());
    }
}

/// Within a building, an id changes with either of its halves.
template <typename Feature>
void add_former_ids(const std::vector<ContentId>& building_names, const std::vector<Feature>& features,
                    const FormerIds& in_blueprint, FormerIds& out) {
    const auto add = [&](ContentId building, ContentId former, ContentId present) {
        out.present.emplace(ContentId{fmt::format("{}::{}", building, former)},
                            ContentId{fmt::format("{}::{}", building_names.front(), present)});
    };
    for (const ContentId building : building_names) {
        for (const auto& [former, present] : in_blueprint.present) {
            add(building, former, present);
        }
    }
    for (const ContentId building : std::span{building_names}.subspan(1)) {
        for (const Feature& feature : features) {
            add(building, feature.id, feature.id);
        }
    }
}

/// `building_names` are its id, then its former ones.
void add_former_ids(const std::vector<ContentId>& building_names, const Segment& blueprint, Renames& out) {
    add_former_ids(building_names, blueprint.doors, blueprint.renames.doors, out.doors);
    add_former_ids(building_names, blueprint.rooms, blueprint.renames.rooms, out.rooms);
    add_former_ids(building_names, blueprint.item_spawns, blueprint.renames.item_spawns, out.item_spawns);
    add_former_ids(building_names, blueprint.resource_nodes, blueprint.renames.resource_nodes, out.resource_nodes);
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
        for (const auto& [former, present] : loading_->catalog.renames.spaces.present) {
            former_names_[present].push_back(former);
        }
        for (const Map& map : loading_->map_list) {
            if (map.enabled) {
                add_map(map);
            }
        }
        add_dungeons();
        for (SpaceDefinition& interior : interiors_) {
            loading_->catalog.spaces.add(std::move(interior));
        }
    }

private:
    void add_map(const Map& map) {
        Catalog& catalog = loading_->catalog;
        SpaceDefinition space{.id = map.id, .name = map.name, .art = map.tiled != nullptr ? map.tiled->art : nullptr};
        GridPlan plan{.bounds = *map.bounds, .terrains = catalog.terrains, .fill = map.fill};
        plan.wilderness = wilderness_of(*loading_, map);
        SpaceEncounters in_space{.id = map.id};
        for (Segment& segment : spaces_->segments) {
            if (segment.map != map.id) {
                continue;
            }
            add_cells(segment, plan);
            add_features(segment, space, catalog);
            // A room's id need differ only within its file.
            add_encounter_rooms(segment.encounter_rooms,
                                {map.id, fmt::format("{}/", segment.id), "", segment.context, segment.layout->area()},
                                *catalog.dungeons, in_space);
            catalog.renames.rooms.present.insert(segment.renames.rooms.present.begin(),
                                                 segment.renames.rooms.present.end());
            for (const Building& building : segment.buildings) {
                add_building(building, space);
            }
        }
        space.grid = std::make_shared<const Grid>(std::move(plan));
        catalog.spaces.add(std::move(space));
        add_haunt(std::move(in_space));
    }

    void add_haunt(SpaceEncounters in_space) {
        if (!in_space.encounter_rooms.empty() || !in_space.areas.empty()) {
            loading_->catalog.dungeons->by_space.add(std::move(in_space));
        }
    }

    void add_fights(const Building& building, const Segment& blueprint) {
        const AreaContext context{building.context.level > 0 ? building.context.level : blueprint.context.level,
                                  building.context.encounter ? building.context.encounter
                                                             : blueprint.context.encounter};
        const std::string prefix = fmt::format("{}::", building.id);
        SpaceEncounters in_space{.id = building.id};
        add_encounter_rooms(blueprint.encounter_rooms, {building.id, prefix, prefix, context, blueprint.layout->area()},
                            *loading_->catalog.dungeons, in_space);
        add_haunt(std::move(in_space));
        if (building.instanced.value_or(blueprint.instanced)) {
            Dungeon& dungeon = dungeons_[building.id] = {.id = building.id, .context = context, .wake = blueprint.wake};
            for (const ItemSpawn& spawn : blueprint.item_spawns) {
                dungeon.item_spawns.emplace_back(fmt::format("{}{}", prefix, spawn.id));
            }
        }
    }

    /// One with no doorway has its door where its first way out of all dungeons leads, or else at the start.
    void add_dungeons() {
        for (const SpaceDefinition& interior : interiors_) {
            if (const auto found = dungeons_.find(interior.id); found != dungeons_.end()) {
                const auto out = std::ranges::find_if(
                    interior.exits, [&](const Exit& exit) { return !dungeons_.contains(exit.to.space); });
                found->second.door =
                    interior.outside.value_or(out != interior.exits.end() ? out->to : loading_->catalog.rules.start);
                loading_->catalog.dungeons->instanced.add(found->second);
            }
        }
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
            outdoors.doorways.push_back({.building = building.id, .place = *interior.outside, .texts = building.texts});
        }
        add_features(blueprint, interior, loading_->catalog);
        add_fights(building, blueprint);
        std::vector<ContentId> names = former_names_[building.id];
        names.insert(names.begin(), building.id);
        add_former_ids(names, blueprint, loading_->catalog.renames);
        interiors_.push_back(std::move(interior));
    }

    Loading* loading_;
    Spaces* spaces_;
    std::vector<std::shared_ptr<const Grid>> grids_; ///< By blueprint, made when its first building is.
    std::vector<SpaceDefinition> interiors_;
    std::map<ContentId, Dungeon> dungeons_;
    std::map<ContentId, std::vector<ContentId>> former_names_; ///< By space.
};

} // namespace

void add_spaces(Loading& loading, Spaces spaces) {
    Freezer{loading, spaces}.freeze();
}

} // namespace wildkeep::content

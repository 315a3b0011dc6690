#include "content/decoders.hpp"
#include "content/wilds/wilds.hpp"

#include <algorithm>
#include <set>

namespace wildkeep::content {

namespace {

class Linker {
public:
    Linker(Loading& loading, Spaces& spaces) : loading_(&loading), spaces_(&spaces), placed_(loading.map_list.size()) {}

    void link() {
        for (const auto& [former, present] : loading_->catalog.renames.spaces.present) {
            ++former_names_[present];
        }
        std::set<ContentId> blueprints_in_use;
        for (const Segment& segment : spaces_->segments) {
            place(segment);
            for (const Building& building : segment.buildings) {
                sites_.emplace(building.id, Site{.map = loading_->map(segment.map), .blueprint = building.blueprint});
                check_instancing(building, segment.where.report());
                if (is_live(segment)) {
                    blueprints_in_use.insert(building.blueprint);
                    count_copies(building, segment.where.peek("buildings"));
                }
            }
        }
        for (Segment& segment : spaces_->segments) {
            aim_exits(segment, is_live(segment));
        }
        for (Segment& blueprint : spaces_->blueprints) {
            aim_exits(blueprint, blueprints_in_use.contains(blueprint.id));
        }
        if (loading_->start) {
            loading_->catalog.rules.start = find_start(*loading_->start).value_or(Place{});
            if (instanced_.contains(loading_->catalog.rules.start.space)) {
                loading_->start->error("the start cannot be in an instanced building");
            }
        }
    }

private:
    struct Site {
        const Map* map = nullptr;
        ContentId blueprint;
    };

    /// A space to arrive in: a map, or the inside of a building.
    struct Target {
        ContentId space;
        const Map* map = nullptr;
        const Segment* blueprint = nullptr;
    };

    [[nodiscard]] bool is_live(const Segment& segment) const {
        return segment.map && loading_->map(segment.map)->enabled;
    }

    void check_instancing(const Building& building, const Report& report) {
        if (!dungeon_part(building.id.text()).empty()) {
            const ContentId stem = ContentId::find(dungeon_part(building.id.text()));
            if (loading_->buildings.contains(stem)) {
                report.error(building.line, "the id {} has the form of an instance of {}",
                             in_quotes(building.id.text()), in_quotes(stem.text()));
            }
        }
        if (!building.blueprint) {
            return;
        }
        const Segment& plan = spaces_->blueprints[loading_->blueprints.index_of(building.blueprint)];
        if (building.instanced.value_or(plan.instanced)) {
            instanced_.insert(building.id);
            if (!plan.resource_nodes.empty()) {
                report.error(building.line,
                             "an instanced building cannot have resource nodes, and its blueprint {} does",
                             in_quotes(plan.id.text()));
            }
        }
    }

    void count_copies(const Building& building, const Value& where) {
        if (building.blueprint) {
            const Segment& plan = spaces_->blueprints[loading_->blueprints.index_of(building.blueprint)];
            const Renames& former = plan.renames;
            const std::size_t features = plan.doors.size() + plan.rooms.size() + plan.exits.size() +
                                         plan.item_spawns.size() + plan.resource_nodes.size() + plan.waypoints.size() +
                                         former.doors.present.size() + former.rooms.present.size() +
                                         former.item_spawns.present.size() + former.resource_nodes.present.size();
            std::size_t points = 0;
            for (const EncounterRoom& room : plan.encounter_rooms) {
                for (const Spawner& spawner : room.spawners) {
                    points += spawner.points.size() + spawner.filter.all.size() + spawner.filter.any.size() +
                              spawner.filter.none.size();
                }
            }
            loading_->allow_copies(points + features * (1 + former_names_[building.id]), where);
        }
    }

    void place(const Segment& segment) {
        const Map* map = loading_->map(segment.map);
        if (map == nullptr) {
            loading_->segments_lost = true;
            return;
        }
        const Rect& area = segment.layout->area();
        const Value where = segment.where.peek("origin");
        const std::string what =
            fmt::format("the segment covers ({}, {}) to ({}, {})", area.x1, area.y1, area.x2, area.y2);
        if (map->bounds && (!map->bounds->contains(area.x1, area.y1) || !map->bounds->contains(area.x2, area.y2))) {
            where.error("{}, which reaches outside the map {} of {} x {}", what, in_quotes(map->id.text()),
                        map->bounds->width(), map->bounds->height());
        }
        std::vector<const Segment*>& placed = placed_[loading_->maps.index_of(map->id)];
        const auto other = std::ranges::find_if(
            placed, [&](const Segment* one) { return !one->is_tiled && one->layout->area().overlaps(area); });
        if (other != placed.end()) {
            where.error("{}, which overlaps the segment {} at {}", what, in_quotes((*other)->id.text()),
                        place_of((*other)->where.peek("origin")));
        }
        if (!placed.empty() && placed.back()->is_tiled) {
            check_cover(segment, *placed.back());
        }
        // The Tiled map stays last, so that what lies over it is found first.
        placed.insert(std::ranges::find_if(placed, &Segment::is_tiled), &segment);
    }

    void check_cover(const Segment& segment, const Segment& tiled) const {
        const auto check = [&](std::string_view what, CellPos cell) {
            if (segment.layout->area().contains(cell.x, cell.y) &&
                !obstacle_at(*loading_, segment.layout->at(cell), Movement::both).empty()) {
                segment.where.warning("this blocks the {} that {} has in cell ({}, {})", what,
                                      tiled.where.report().file(), cell.x, cell.y);
            }
        };
        for (const Door& door : tiled.doors) {
            check("door", door.cell);
        }
        for (const PlannedExit& planned : tiled.exits) {
            check("warp", planned.exit.cell);
        }
    }

    [[nodiscard]] const std::vector<const Segment*>& segments_of(const Map& map) const {
        return placed_[loading_->maps.index_of(map.id)];
    }

    [[nodiscard]] const Segment* segment_at(const Map& map, CellPos cell) const {
        const std::vector<const Segment*>& placed = segments_of(map);
        const auto found = std::ranges::find_if(
            placed, [&](const Segment* one) { return one->layout->area().contains(cell.x, cell.y); });
        return found != placed.end() ? *found : nullptr;
    }

    /// Why a player cannot be put on a cell; empty if they can.
    [[nodiscard]] std::string obstacle_in(const Target& target, CellPos position, bool by_exit) const {
        const Segment* segment = target.blueprint != nullptr ? target.blueprint : segment_at(*target.map, position);
        if (segment == nullptr) {
            const Cell cell = position.level == 0 ? open_cell(*loading_, *target.map, position) : Cell{};
            return loading_->segments_lost ? "" : obstacle_at(*loading_, cell, player_movement(*loading_));
        }
        const Cell cell = segment->layout->at(position);
        if (by_exit && cell.has(Cell::warp)) {
            return "that cell is itself an exit that is stepped on";
        }
        const std::vector<Door>& doors = (cell.has(Cell::door) ? segments_of(*target.map).back() : segment)->doors;
        const auto door = std::ranges::find(doors, position, &Door::cell);
        if (door != doors.end() && door->initial == DoorState::locked) {
            return fmt::format("the locked door {} is there", in_quotes(door->id.text()));
        }
        return obstacle_at(*loading_, cell, player_movement(*loading_));
    }

    /// The map or building that a destination names. Nothing if that, or something it rests on, has had an error.
    std::optional<Target> find_target(const Destination& destination, bool must_be_enabled) {
        Target target;
        if (destination.map) {
            target.space = loading_->maps.resolve(destination.map);
            target.map = loading_->map(target.space);
        } else if (const auto site = sites_.find(loading_->buildings.resolve(destination.building));
                   site != sites_.end() && site->second.blueprint) {
            target = {.space = site->first,
                      .map = site->second.map,
                      .blueprint = &spaces_->blueprints[loading_->blueprints.index_of(site->second.blueprint)]};
        }
        if (target.map != nullptr && !target.map->enabled && must_be_enabled) {
            destination.where.error("this leads to {}the map {}, which is disabled",
                                    target.blueprint != nullptr ? "a building on " : "",
                                    in_quotes(target.map->id.text()));
            return std::nullopt;
        }
        return target.space ? std::optional{target} : std::nullopt;
    }

    /// `point` is in the target's own coordinates; without one, the place is a building's entrance.
    [[nodiscard]] std::optional<Place> arrive(const Target& target, const std::optional<Point>& point,
                                              const Value& where, bool by_exit) const {
        const std::string_view what = by_exit ? "the exit's target" : "the start";
        if (target.blueprint != nullptr ? !target.blueprint->layout : !target.map->bounds) {
            return std::nullopt;
        }
        const Rect& bounds = target.blueprint != nullptr ? target.blueprint->layout->area() : *target.map->bounds;
        std::optional<Place> place = point ? place_in_bounds(bounds, *point) : target.blueprint->entrance;
        const std::string space = in_quotes((target.space ? target.space : target.blueprint->id).text());
        if (!place) {
            if (point) {
                where.error("{} at {} is outside {}, which {}", what, *point, space, describe_bounds(bounds));
            }
            return std::nullopt;
        }
        if (const std::string obstacle = obstacle_in(target, place->cell(), by_exit); !obstacle.empty()) {
            where.error("{} at {} in {} is not walkable: {}", what, point ? fmt::format("{}", *point) : "the entrance",
                        space, obstacle);
            return std::nullopt;
        }
        place->space = target.space;
        return place;
    }

    void aim_exits(Segment& segment, bool live) {
        for (PlannedExit& planned : segment.exits) {
            if (planned.destination) {
                planned.exit.to = aim(segment, *planned.destination, live).value_or(Place{});
            }
        }
    }

    std::optional<Place> aim(const Segment& segment, const Destination& destination, bool live) {
        if (!destination.point && !destination.building) {
            destination.where.error(R"("to" needs "x" and "y", unless it names a building)");
            return std::nullopt;
        }
        if (destination.map || destination.building) {
            const std::optional<Target> target = find_target(destination, live);
            return target ? arrive(*target, destination.point, destination.where, true) : std::nullopt;
        }
        if (segment.is_blueprint) {
            return arrive({.blueprint = &segment}, destination.point, destination.where, true);
        }
        if (!segment.map) {
            return std::nullopt;
        }
        Point point = *destination.point;
        point.x += segment.layout->area().x1;
        point.y += segment.layout->area().y1;
        return arrive({.space = segment.map, .map = loading_->map(segment.map)}, point, destination.where, true);
    }

    std::optional<Place> find_start(const Value& start) {
        const std::optional<Destination> destination =
            start ? read_destination(start) : Destination{.where = start, .map = start, .building = start};
        if (!destination) {
            return std::nullopt;
        }
        const std::optional<Target> target =
            destination->map || destination->building ? find_target(*destination, true) : first_enabled_map(start);
        if (!target) {
            return std::nullopt;
        }
        if (destination->point || target->blueprint != nullptr) {
            return arrive(*target, destination->point, start, false);
        }
        const std::optional<CellPos> cell = target->map->bounds ? any_standing_cell(*target) : CellPos{};
        if (!cell) {
            start.error("there is nowhere to start: the map {} has no walkable cell", in_quotes(target->space.text()));
            return std::nullopt;
        }
        return Place{.space = target->space, .position = centre_of(*cell)};
    }

    [[nodiscard]] std::optional<Target> first_enabled_map(const Value& start) const {
        const std::vector<Map>& maps = loading_->map_list;
        auto map = std::ranges::find_if(
            maps, [](const Map& one) { return one.enabled && one.tiled != nullptr && one.tiled->start; });
        map = map != maps.end() ? map : std::ranges::find_if(maps, &Map::enabled);
        if (map == maps.end() && !maps.empty()) {
            start.error("there is nowhere to start: every map is disabled");
        }
        return map != maps.end() ? std::optional{Target{.space = map->id, .map = &*map}} : std::nullopt;
    }

    /// A Tiled map's own start; else in the first segment that has one; else the map's middle; else the first cell that
    /// no segment covers.
    [[nodiscard]] std::optional<CellPos> any_standing_cell(const Target& target) const {
        const Map& map = *target.map;
        const auto is_free = [&](CellPos cell) {
            return map.bounds->contains(cell.x, cell.y) && obstacle_in(target, cell, true).empty();
        };
        if (map.tiled != nullptr && map.tiled->start && is_free(*map.tiled->start)) {
            return map.tiled->start;
        }
        std::set<std::int32_t> rows{0};
        for (const Segment* segment : segments_of(map)) {
            for (const Patch& patch : segment->layout->patches()) {
                for (std::int32_t index = 0; patch.level == 0 && index < std::ssize(patch.cells); ++index) {
                    const Cell cell = patch.cells[index];
                    const CellPos position{patch.area.x1 + index % patch.area.width(),
                                           patch.area.y1 + index / patch.area.width()};
                    if (can_hold(*loading_, cell, player_movement(*loading_)) && is_free(position)) {
                        return position;
                    }
                }
            }
            rows.insert(segment->layout->area().y2 + 1);
        }
        if (const std::optional<CellPos> wild = wild_start(*loading_, map)) {
            return wild;
        }
        if (const CellPos middle{map.bounds->width() / 2, map.bounds->height() / 2}; is_free(middle)) {
            return middle;
        }
        for (const std::int32_t row : rows) {
            CellPos cell{.y = row};
            while (const Segment* segment = segment_at(map, cell)) {
                cell.x = segment->layout->area().x2 + 1;
            }
            if (is_free(cell)) {
                return cell;
            }
        }
        return std::nullopt;
    }

    Loading* loading_;
    Spaces* spaces_;
    std::vector<std::vector<const Segment*>> placed_; ///< By map.
    std::map<ContentId, Site> sites_;                 ///< By building.
    std::set<ContentId> instanced_;
    std::map<ContentId, std::size_t> former_names_; ///< How many each space has.
};

std::vector<Definition> declare_files(const Loading& loading, FileKind kind, Names& names) {
    std::vector<Definition> definitions;
    for (const ParsedFile* file : loading.files_of(kind)) {
        definitions.push_back({.id = names.declare(file->value()), .table = file->value()});
        if (!definitions.back().id) {
            names.doubt(file->report.file());
        }
    }
    put_nameless_last(definitions);
    return definitions;
}

void check_patrols(Loading& loading, const Spaces& spaces) {
    Names waypoints{"waypoint", loading.references};
    for (const std::vector<Segment>* files : {&spaces.segments, &spaces.blueprints}) {
        for (const Segment& file : *files) {
            for (const PatrolPoint& waypoint : file.waypoints) {
                waypoints.declare_built_in(waypoint.id);
            }
        }
    }
    if (loading.segments_lost) {
        waypoints.doubt_everything();
    }
    for (const Value& stop : loading.patrol_stops) {
        waypoints.resolve(stop);
    }
}

} // namespace

Spaces read_spaces(Loading& loading) {
    read_encounters(loading);
    Spaces spaces;
    for (const Definition& definition : declare_files(loading, FileKind::interior, loading.blueprints)) {
        spaces.blueprints.push_back(read_blueprint(loading, definition));
    }
    Names segment_names{"segment", loading.references};
    FeatureNames feature_names{loading.references, IdScope::world};
    for (const Definition& definition : declare_files(loading, FileKind::segment, segment_names)) {
        spaces.segments.push_back(read_segment(loading, definition, feature_names));
    }
    feature_names.settle(loading.catalog.renames);
    loading.catalog.renames.spaces = loading.former_spaces.settle({&loading.maps, &loading.buildings});
    read_wilds(loading, spaces);
    Linker{loading, spaces}.link();
    check_patrols(loading, spaces);
    return spaces;
}

} // namespace wildkeep::content

#include "content/spaces/segment.hpp"

#include "content/decoders.hpp"
#include "content/descriptions/descriptions.hpp"
#include "content/values.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace wildkeep::content {

namespace {

constexpr std::int64_t max_respawn_ticks = 1'000'000'000'000;
constexpr double max_scatter = 16;
constexpr double max_z = 3000;

std::optional<Yaw> read_yaw(const Value& value) {
    const std::optional<double> radians = value.number(-1000, 1000);
    if (!radians) {
        return std::nullopt;
    }
    if (std::abs(*radians) > 2 * std::numbers::pi + 0.1) {
        value.warning("\"yaw\" is in radians, and {} is more than a full turn", *radians);
    }
    const auto angle = static_cast<std::int32_t>(std::lround(*radians * yaw_per_radian));
    return static_cast<Yaw>((angle % yaw_per_turn + yaw_per_turn) % yaw_per_turn);
}

/// Reads what is placed on a segment's cells.
class FeatureReader {
public:
    FeatureReader(Loading& loading, Segment& segment, FeatureNames& names)
        : loading_(&loading), segment_(&segment), names_(&names) {}

    void read_shared_features(Fields& fields) {
        read_each(fields["stairs"], &FeatureReader::read_stairs);
        read_each(fields["doors"], &FeatureReader::read_door);
        read_each(fields["rooms"], &FeatureReader::read_room);
        segment_->renames.rooms = former_rooms_.settle({&rooms_});
        read_each(fields["exits"], &FeatureReader::read_exit);
        read_each(fields["world_item_spawns"], &FeatureReader::read_item_spawn);
        // After the item spawns, which may lie on a cell that a node blocks.
        read_each(fields["resource_nodes"], &FeatureReader::read_resource_node);
        read_each(fields["waypoints"], &FeatureReader::read_waypoint);
        read_each(fields["objects"], &FeatureReader::read_object);
        read_each(fields["triggers"], &FeatureReader::read_trigger);
        read_spawners(fields);
    }

    void read_buildings(const Value& list) {
        if (list && !list.is(Node::Kind::list)) {
            doubt_ids_in(*list.node(), loading_->buildings);
        }
        read_each(list, &FeatureReader::read_building);
    }

    void read_entrance(const Value& table) {
        Fields fields{table};
        segment_->entrance = standing_place(read_point(fields), table, "the entrance", player_movement(*loading_));
        fields.finish();
    }

private:
    void read_each(const Value& list, void (FeatureReader::*read_one)(Fields&)) {
        for (const Value& table : list.list()) {
            Fields fields{table};
            (this->*read_one)(fields);
            fields.finish();
        }
    }

    static ContentId declare(Fields& fields, Names& names) {
        const Value value = fields.require("id");
        const ContentId id = names.declare(fields.table());
        if (id.text().contains("::")) {
            value.error("the id {} must not hold \"::\", which joins a building's id to those inside it",
                        in_quotes(id.text()));
        }
        return id;
    }

    static ContentId declare(Fields& fields, Names& names, Renaming& renaming) {
        const ContentId id = declare(fields, names);
        renaming.read(fields, id);
        return id;
    }

    std::optional<Place> locate(const std::optional<Point>& point, const Value& where, std::string_view what) const {
        if (!point || !segment_->layout) {
            return std::nullopt;
        }
        const Rect& area = segment_->layout->area();
        const std::optional<Place> place = place_within(area, *point);
        if (!place) {
            where.error("{} at {} is outside the file's {} x {} cells{}", what, *point, area.width(), area.height(),
                        area.x1 != 0 || area.y1 != 0 ? "; coordinates are relative to \"origin\"" : "");
        }
        return place;
    }

    std::optional<Place> standing_place(const std::optional<Point>& point, const Value& where, std::string_view what,
                                        Movement movement) const {
        const std::optional<Place> place = locate(point, where, what);
        const std::string obstacle = place ? obstacle_at(*loading_, segment_->layout->at(place->cell()), movement) : "";
        if (!obstacle.empty()) {
            where.error("{} at {} is not walkable: {}", what, *point, obstacle);
            return std::nullopt;
        }
        return place;
    }

    /// False, after an error, if the cell has such a feature already.
    bool claim(CellPos cell, const std::string& what, const Value& where, std::uint8_t flag) {
        const auto [first, is_new] = claims_.emplace(std::pair{cell, what}, where.line());
        if (!is_new) {
            where.error("this cell already has {}, on line {}", what, first->second);
        } else if ((segment_->layout->at(cell).flags & flag) != 0) {
            where.error("this cell already has {}, in the Tiled map", what);
            return false;
        }
        return is_new;
    }

    void read_spawners(Fields& fields) {
        const auto stand = [this](const std::optional<Point>& point, const Value& where, std::string_view what) {
            return standing_place(point, where, what, Movement::both);
        };
        segment_->context = read_area_context(*loading_, fields);
        segment_->encounter_rooms = read_encounter_rooms(*loading_, fields,
                                                         {.rooms = segment_->rooms,
                                                          .doors = segment_->doors,
                                                          .fights = fights_,
                                                          .room_names = &rooms_,
                                                          .door_names = &names_->doors,
                                                          .spawner_names = &names_->spawners,
                                                          .stand = stand});
    }

    void read_stairs(Fields& fields) {
        std::optional<Point> point = read_point(fields);
        const std::optional<Place> foot =
            standing_place(point, fields.table(), "the foot of the stairs", Movement::both);
        if (!foot) {
            return;
        }
        ++point->level;
        if (const auto top = standing_place(point, fields.table(), "the top of the stairs", Movement::both)) {
            segment_->layout->set_flag(foot->cell(), Cell::stairs_up, fields.table());
            segment_->layout->set_flag(top->cell(), Cell::stairs_down, fields.table());
        }
    }

    void read_door(Fields& fields) {
        Door door{.id = declare(fields, names_->doors, names_->former_doors),
                  .name = fields["name"].text().value_or("door")};
        const std::optional<Place> place =
            standing_place(read_point(fields), fields.table(), "the door", Movement::both);
        if (const std::optional<std::size_t> state = fields["state"].choice({"open", "closed", "locked"})) {
            door.initial = static_cast<DoorState>(*state);
        }
        door.texts = read_passage(*loading_, fields["description"]);
        door.key = loading_->items.resolve(fields["key"]);
        if (place && claim(place->cell(), "a door", fields.table(), Cell::door)) {
            door.cell = place->cell();
            segment_->doors.push_back(std::move(door));
        }
    }

    void read_room(Fields& fields) {
        Room room{.id = declare(fields, rooms_, former_rooms_)};
        room.name = fields["name"].text().value_or(std::string{room.id.text()});
        room.texts = read_description(*loading_, fields["description"]);
        room.description = base_text(*loading_, room.texts);
        fights_.push_back({room.id, fields["room_type"], fields["on_cleared"]});
        const std::optional<Rect> relative = read_rect(fields);
        const std::optional<std::int32_t> level = read_level(fields["level"]);
        if (!relative || !level || !segment_->layout) {
            return;
        }
        if (const std::optional<Rect> area = segment_->layout->locate(*relative, *level, fields.table())) {
            room.area = *area;
            room.level = *level;
            segment_->rooms.push_back(std::move(room));
        }
    }

    void read_exit(Fields& fields) {
        const Value name = fields["name"];
        PlannedExit planned{.exit = {.name = name.id().value_or("")}};
        const std::optional<Place> place =
            standing_place(read_point(fields), fields.table(), "the exit", Movement::both);
        planned.exit.texts = read_passage(*loading_, fields["description"]);
        planned.destination = read_destination(fields.require("to"));
        const std::string what = name ? fmt::format("an exit called {}", in_quotes(lower_case(planned.exit.name)))
                                      : "an exit that is stepped on";
        if (place && claim(place->cell(), what, fields.table(), name ? 0 : Cell::warp)) {
            planned.exit.cell = place->cell();
            if (!name) {
                segment_->layout->set_flag(place->cell(), Cell::warp, fields.table());
            }
        }
        segment_->exits.push_back(std::move(planned));
    }

    void read_building(Fields& fields) {
        Building building{.id = declare(fields, loading_->buildings, loading_->former_spaces),
                          .name = fields["name"].text().value_or(""),
                          .blueprint = loading_->blueprints.resolve(fields.require("blueprint"))};
        building.context = read_area_context(*loading_, fields);
        building.instanced = fields["instanced"].flag();
        building.line = fields.table().line();
        if (loading_->maps.contains(building.id)) {
            fields["id"].error("the building id {} is also a map's, at {}", in_quotes(building.id.text()),
                               loading_->maps.place_of(building.id));
        }
        building.texts = read_passage(*loading_, fields["description"]);
        building.doorway = standing_place(read_point(fields, /*required=*/false), fields.table(), "the doorway",
                                          player_movement(*loading_));
        if (building.id) {
            segment_->buildings.push_back(std::move(building));
        }
    }

    void read_item_spawn(Fields& fields) {
        ItemSpawn spawn{.id = declare(fields, names_->item_spawns, names_->former_item_spawns),
                        .label = fields["label"].text().value_or(""),
                        .item = loading_->items.resolve(fields.require("item_template")),
                        .quantity = fields["quantity"].int32(1, max_quantity).value_or(1),
                        .respawn = Ticks{fields["respawn_ticks"].integer(0, max_respawn_ticks).value_or(0)},
                        .once_per_character = fields["once_per_character"].flag().value_or(false),
                        .reward_only = fields["reward_only"].flag().value_or(false),
                        .yaw = read_yaw(fields["yaw"]),
                        .source = segment_->id};
        spawn.once_per_character = spawn.once_per_character || spawn.reward_only;
        if (spawn.once_per_character) {
            spawn.respawn = {};
        }
        if (const std::optional<double> scatter = fields["scatter_m"].number(0, max_scatter)) {
            spawn.scatter = from_metres(*scatter);
        }
        spawn.properties.name = fields["item_name"].text().value_or("");
        read_props(fields["item_props"], spawn.properties.props);
        const ItemTemplate* item = loading_->catalog.items.find(spawn.item);
        if (item != nullptr && item->container && (spawn.once_per_character || spawn.quantity != 1)) {
            fields.table().error(R"({} is a container, so its spawn has a "quantity" of 1 and is not "{}")",
                                 in_quotes(spawn.item.text()),
                                 spawn.reward_only ? "reward_only" : "once_per_character");
        }
        place_item_spawn(fields, spawn);
        segment_->item_spawns.push_back(std::move(spawn));
    }

    void read_resource_node(Fields& fields) {
        constexpr std::int64_t usual_harvest = 60;
        constexpr std::int64_t usual_respawn = 1800;
        ResourceSite site{
            .id = declare(fields, names_->resource_nodes, names_->former_resource_nodes),
            .item = loading_->items.resolve(fields.require("item_template")),
            .harvest_time = Ticks{fields["harvest_ticks"].integer(0, max_respawn_ticks).value_or(usual_harvest)},
            .respawn = Ticks{fields["respawn_ticks"].integer(0, max_respawn_ticks).value_or(usual_respawn)}};
        const ItemTemplate* item = loading_->catalog.items.find(site.item);
        site.name = fields["label"].text().value_or(item != nullptr ? item->name : "");
        const ContentId table = loading_->loot_tables.resolve(fields["loot_table"]);
        site.loot.groups = {{.entries = {table ? LootEntry{.table = table} : LootEntry{.item = site.item}}}};
        rooms_.resolve(fields["room_id"]);

        const bool blocking = fields["blocking"].flag().value_or(false);
        const std::optional<Point> point = read_point(fields);
        const std::optional<Place> place = locate(point, fields.table(), "the resource node");
        if (!place) {
            return;
        }
        const Cell cell = segment_->layout->at(place->cell());
        if (!cell.exists()) {
            fields.table().error("the resource node at {} has no cell to stand on", *point);
        } else if (blocking && ((cell.flags & (Cell::stairs_up | Cell::stairs_down | Cell::warp)) != 0 ||
                                std::ranges::count(segment_->doors, place->cell(), &Door::cell) > 0)) {
            fields.table().error("the resource node at {} would block stairs, a door or an exit", *point);
        } else if (blocking) {
            segment_->layout->set_flag(place->cell(), Cell::blocked, fields.table());
        }
        site.place = *place;
        segment_->resource_nodes.push_back(std::move(site));
    }

    void read_waypoint(Fields& fields) {
        const ContentId id = declare(fields, names_->waypoints);
        const std::optional<Place> place =
            standing_place(read_point(fields), fields.table(), "the waypoint", Movement::both);
        segment_->waypoints.push_back({id, place.value_or(Place{})});
    }

    Reaction read_reaction(Fields& fields, Names& names) {
        Reaction reaction{.id = declare(fields, names),
                          .text = std::string{trimmed(fields["text"].text().value_or(""))},
                          .damage = read_damage(fields["damage"]).value_or(Dice{}),
                          .effect = loading_->effects.resolve(fields["effect"]),
                          .script = read_script_id(*loading_, fields["script_id"])};
        for (const Value& entry : fields["doors"].list()) {
            const ContentId door = reaction.doors.emplace_back(names_->doors.resolve(entry));
            if (door && segment_->layout && !names_->doors.place_of(door).starts_with(entry.report().file() + ":")) {
                entry.error("the door {} is in another file, at {}", in_quotes(door.text()),
                            names_->doors.place_of(door));
            }
        }
        read_props(fields["props"], reaction.props);
        return reaction;
    }

    void read_object(Fields& fields) {
        WorldObject object{read_reaction(fields, names_->objects)};
        object.name = fields["name"].text().value_or(std::string{object.id.text()});
        object.sprite = ContentId{fields["sprite"].id().value_or(std::string{object.id.text()})};
        const std::optional<Point> point = read_point(fields);
        if (const std::optional<Place> place = locate(point, fields.table(), "the object")) {
            if (!segment_->layout->at(place->cell()).exists()) {
                fields.table().error("the object at {} has no cell to stand on", *point);
            }
            object.position = place->position;
            object.level = place->level;
            segment_->objects.push_back(std::move(object));
        }
    }

    void read_trigger(Fields& fields) {
        StepTrigger trigger{read_reaction(fields, names_->triggers)};
        if (!fields["x1"] && !fields["y1"] && !fields["x2"] && !fields["y2"]) {
            const CellPos cell = standing_place(read_point(fields), fields.table(), "the trigger", Movement::both)
                                     .value_or(Place{})
                                     .cell();
            trigger.area = {cell.x, cell.y, cell.x, cell.y};
            trigger.level = cell.level;
        } else if (const auto [area, level] = std::pair{read_rect(fields), read_level(fields["level"])};
                   area && level && segment_->layout) {
            trigger.area = segment_->layout->locate(*area, *level, fields.table()).value_or(Rect{});
            trigger.level = *level;
        }
        segment_->triggers.push_back(std::move(trigger));
    }

    void place_item_spawn(Fields& fields, ItemSpawn& spawn) {
        const Value& where = fields.table();
        std::optional<Point> point = read_point(fields);
        const std::optional<double> z = fields["z"].number(-max_z, max_z);
        const Value room_id = fields["room_id"];
        const ContentId wanted = rooms_.resolve(room_id);
        const auto room = wanted ? std::ranges::find(segment_->rooms, wanted, &Room::id) : segment_->rooms.end();
        const bool has_room = room != segment_->rooms.end();
        std::optional<Place> place = locate(point, where, "the item spawn");
        if (!place) {
            return;
        }
        if (!fields["level"]) {
            point->level = place->level = z ? level_under(place->cell(), from_metres(*z)) : has_room ? room->level : 0;
        }
        const CellPos position = place->cell();
        const Cell cell = segment_->layout->at(position);
        if (!cell.exists()) {
            where.error("the item spawn at {} has no cell to lie on", *point);
        } else if (const std::string obstacle = obstacle_at(*loading_, cell, Movement::both); !obstacle.empty()) {
            where.warning("the item spawn at {} is inside impassable terrain: {}", *point, obstacle);
        } else if (has_room && (room->level != position.level || !room->area.contains(position.x, position.y))) {
            room_id.warning("the item spawn at {} is outside its room {}", *point, in_quotes(wanted.text()));
        }
        spawn.place = *place;
        spawn.z = z ? from_metres(*z) : cell.z();
    }

    /// The highest level whose surface is at or below `z`, or failing that the lowest that has a cell.
    [[nodiscard]] std::int32_t level_under(CellPos position, Length z) const {
        std::optional<std::int32_t> found;
        for (position.level = -max_level; position.level <= max_level; ++position.level) {
            const Cell cell = segment_->layout->at(position);
            const bool known = cell.exists() && (cell.terrain != unknown_terrain || position.level == 0);
            if (known && (!found || cell.z() <= z)) {
                found = position.level;
            }
        }
        return found.value_or(0);
    }

    Loading* loading_;
    Segment* segment_;
    FeatureNames* names_;
    Names rooms_{"room", loading_->references, IdScope::owner};
    Renaming former_rooms_{/*in_buildings=*/true};
    std::map<std::pair<CellPos, std::string>, int> claims_;
    std::vector<RoomFight> fights_;
};

Segment begin_segment(const Definition& definition, Fields& fields) {
    fields.require("id");
    return {.id = definition.id, .name = fields["name"].text().value_or(""), .where = definition.table};
}

} // namespace

Segment read_segment(Loading& loading, const Definition& definition, FeatureNames& names) {
    Fields fields{definition.table};
    Segment segment = begin_segment(definition, fields);
    const Map* map = loading.map(loading.maps.resolve(fields.require("map")));
    const std::optional<CellPos> origin = read_origin(fields["origin"]);
    TiledMap* under = map != nullptr ? map->tiled : nullptr;
    segment.is_tiled = under != nullptr && definition.table.report().file() == under->report.file();
    segment.layout = Layout::read(loading, fields, origin.value_or(CellPos{}),
                                  map != nullptr ? map->fill : Cell{.terrain = unknown_terrain}, under);

    FeatureReader features{loading, segment, names};
    features.read_shared_features(fields);
    features.read_buildings(fields["buildings"]);
    if (!fields.finish()) {
        doubt_ids_in(*definition.table.node(), loading.buildings);
    }
    if (segment.is_tiled && segment.layout) {
        under->land = segment.layout->patches().front();
        for (const Door& door : segment.doors) {
            under->land.cells[under->index_of(door.cell)].flags |= Cell::door;
        }
    }
    if (map != nullptr && origin && segment.layout) {
        segment.map = map->id;
    }
    return segment;
}

Segment read_blueprint(Loading& loading, const Definition& definition) {
    Fields fields{definition.table};
    Segment blueprint = begin_segment(definition, fields);
    blueprint.is_blueprint = true;
    blueprint.layout = Layout::read(loading, fields, {}, Cell{});
    if (blueprint.layout) {
        blueprint.layout->roof_everything();
    }
    FeatureNames names{loading.references, IdScope::owner};
    FeatureReader features{loading, blueprint, names};
    features.read_shared_features(fields);
    features.read_entrance(fields.require("entrance"));
    blueprint.instanced = fields["instanced"].flag().value_or(false);
    blueprint.wake = static_cast<Dungeon::Wake>(fields["wake_at"].choice({"entrance", "door", "start"}).value_or(0));
    names.settle(blueprint.renames);
    fields.finish();
    return blueprint;
}

} // namespace wildkeep::content

#include "wildkeep/protocol/terrain.hpp"

#include "wildkeep/core/json_writer.hpp"
#include "wildkeep/protocol/units.hpp"

#include <algorithm>
#include <functional>

namespace wildkeep::protocol {

namespace {

void write_point(JsonWriter& json, const Point& point) {
    json.field("x", wire_metres(point.position.x)).field("y", wire_metres(point.position.y));
    json.field("level", point.level);
}

void write_cell(JsonWriter& json, CellPos cell) {
    json.field("x", cell.x).field("y", cell.y).field("level", cell.level);
}

/// A list of objects, left out when empty.
template <typename Element, typename WriteFields>
void write_objects(JsonWriter& json, std::string_view key, const std::vector<Element>& list, WriteFields write_fields) {
    if (list.empty()) {
        return;
    }
    json.key(key).begin_array();
    for (const Element& element : list) {
        json.begin_object();
        write_fields(element);
        json.end_object();
    }
    json.end_array();
}

template <typename Convert = std::identity>
void write_runs(JsonWriter& json, std::string_view key, const std::vector<std::int32_t>& values, Convert convert = {}) {
    json.key(key).begin_array();
    for (auto first = values.begin(); first != values.end();) {
        const auto next = std::find_if(first, values.end(), [&](std::int32_t value) { return value != *first; });
        json.value(convert(*first)).value(next - first);
        first = next;
    }
    json.end_array();
}

} // namespace

std::string encode_space(const SpaceInfo& space) {
    std::string out;
    JsonWriter json{out};
    json.begin_object().field("type", "space").field("id", space.id).field("name", space.name);
    json.field("kind", space.interior ? "interior" : "map").field("width", space.width).field("height", space.height);
    json.field("x", space.x).field("y", space.y).field("pvp", space.pvp);
    json.field("speed", wire_speed(space.speed)).field("pack_size", space.pack_size).field("swimming", space.swimming);
    write_objects(json, "terrains", space.terrains, [&](const SpaceInfo::Terrain& terrain) {
        json.field("id", terrain.id).field("name", terrain.name).field("movement", terrain.movement);
        json.field("cost", terrain.cost).field("color", terrain.color).field("blocks_sight", terrain.blocks_sight);
    });
    if (space.entrance) {
        write_point(json.key("entrance").begin_object(), *space.entrance);
        json.end_object();
    }
    json.end_object();
    return out;
}

std::string encode_chunk(const Chunk& chunk) {
    std::string out;
    JsonWriter json{out};
    json.begin_object().field("x", chunk.x).field("y", chunk.y);
    write_objects(json, "levels", chunk.levels, [&](const Chunk::Level& level) {
        json.field("level", level.level);
        write_runs(json, "terrain", level.terrain);
        write_runs(json, "heights", level.heights, wire_metres);
        write_runs(json, "roofed", level.roofed);
    });
    write_objects(json, "blocked", chunk.blocked, [&](CellPos cell) { write_cell(json, cell); });
    write_objects(json, "stairs", chunk.stairs, [&](CellPos cell) { write_cell(json, cell); });
    write_objects(json, "doors", chunk.doors, [&](const Chunk::Door& door) {
        write_cell(json.field("id", door.id).field("name", door.name).field("state", door.state), door.cell);
        json.field("has_key", door.has_key);
    });
    write_objects(json, "exits", chunk.exits, [&](const Chunk::Exit& exit) {
        write_cell(exit.name.empty() ? json : json.field("name", exit.name), exit.cell);
    });
    write_objects(json, "buildings", chunk.buildings, [&](const Chunk::Building& building) {
        write_point(json.field("id", building.id).field("name", building.name), building.doorway);
    });
    write_objects(json, "rooms", chunk.rooms, [&](const Chunk::Room& room) {
        json.field("id", room.id).field("name", room.name).field("level", room.level);
        json.field("x1", room.area.x1).field("y1", room.area.y1).field("x2", room.area.x2).field("y2", room.area.y2);
    });
    json.end_object();
    return out;
}

std::string encode_terrain(std::span<const std::string_view> encoded_chunks) {
    std::string out;
    JsonWriter json{out};
    json.begin_object().field("type", "terrain").key("chunks").begin_array();
    for (const std::string_view chunk : encoded_chunks) {
        json.raw(chunk);
    }
    json.end_array().end_object();
    return out;
}

std::string encode_door(std::string_view id, std::string_view state) {
    std::string out;
    JsonWriter{out}.begin_object().field("type", "door").field("id", id).field("state", state).end_object();
    return out;
}

} // namespace wildkeep::protocol

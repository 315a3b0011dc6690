// The built-in kinds of terrain, and terrain.toml.
#include "content/decoders.hpp"
#include "content/values.hpp"

#include <algorithm>
#include <cmath>

namespace wildkeep::content {

Terrain plain_terrain(std::string_view id, Movement movement) {
    Terrain terrain{.id = ContentId{id}, .name = std::string{id}, .movement = movement, .color = "#9a9484"};
    if (movement == Movement::none) {
        terrain.glyph = '#';
        terrain.color = "#57534e";
    } else if (movement != Movement::land) {
        terrain.glyph = '~';
        terrain.color = "#3f7fb5";
    }
    terrain.blocks_sight = movement == Movement::none;
    return terrain;
}

namespace {

std::vector<Terrain> built_in_terrains() {
    Terrain grass = plain_terrain("grass", Movement::land);
    grass.color = "#6a9a4b";
    Terrain floor = plain_terrain("floor", Movement::land);
    floor.glyph = '_';
    floor.color = "#b8956a";
    Terrain mud = plain_terrain("mud", Movement::land);
    mud.cost = 3 * unit_cost;
    mud.glyph = ',';
    mud.color = "#7a5c3e";
    return {grass, floor, mud, plain_terrain("water", Movement::water), plain_terrain("wall", Movement::none)};
}

void read_look(Fields& fields, Terrain& terrain) {
    const Value glyph = fields["glyph"];
    if (const std::optional<std::string> text = glyph.text()) {
        if (text->size() == 1 && text->front() >= ' ' && text->front() <= '~') {
            terrain.glyph = text->front();
        } else {
            glyph.must_be("one printable ASCII character");
        }
    }
    terrain.color = read_color(fields["color"]).value_or(terrain.color);
}

/// A built-in kind keeps what its table does not state.
Terrain read_terrain(const Definition& definition, const Terrain* built_in) {
    Fields fields{definition.table};
    fields.require("id");
    const Value movement_value = fields["movement"];
    std::optional<Movement> movement = read_movement(movement_value);
    if (movement_value && !movement) {
        movement = Movement::both; // so that nothing on it is reported as unwalkable as well
    }
    Terrain terrain =
        built_in != nullptr ? *built_in : plain_terrain(definition.id.text(), movement.value_or(Movement::land));
    terrain.movement = movement.value_or(terrain.movement);
    terrain.name = fields["name"].text().value_or(terrain.name);
    if (const std::optional<double> cost = fields["cost"].number(0.001, 1000)) {
        terrain.cost = static_cast<std::int32_t>(std::lround(*cost * unit_cost));
    }
    terrain.blocks_sight = fields["blocks_sight"].flag().value_or(terrain.movement == Movement::none);
    terrain.spawnable = fields["spawnable"].flag().value_or(terrain.spawnable);
    read_look(fields, terrain);
    fields.finish();
    return terrain;
}

} // namespace

void read_terrains(Loading& loading) {
    std::vector<Definition> definitions;
    for (const ParsedFile* file : loading.files_of(FileKind::terrain)) {
        declare_list(*file, "terrain", Severity::error, loading.terrains, definitions);
    }
    std::vector<Terrain>& terrains = loading.catalog.terrains;
    terrains = built_in_terrains();
    for (const Terrain& terrain : terrains) {
        loading.terrains.declare_built_in(terrain.id);
    }
    for (const Definition& definition : definitions) {
        const auto built_in = std::ranges::find(terrains, definition.id, &Terrain::id);
        Terrain terrain = read_terrain(definition, built_in != terrains.end() ? &*built_in : nullptr);
        if (built_in != terrains.end()) {
            *built_in = std::move(terrain);
        } else if (terrains.size() == unknown_terrain) {
            definition.table.error("there are more kinds of terrain than the limit of {}", unknown_terrain);
            return;
        } else if (definition.id) {
            terrains.push_back(std::move(terrain));
        }
    }
}

TerrainIndex read_terrain_id(Loading& loading, const Value& reference) {
    const std::vector<Terrain>& terrains = loading.catalog.terrains;
    const auto found = std::ranges::find(terrains, loading.terrains.resolve(reference), &Terrain::id);
    return found != terrains.end() ? static_cast<TerrainIndex>(found - terrains.begin()) : unknown_terrain;
}

} // namespace wildkeep::content

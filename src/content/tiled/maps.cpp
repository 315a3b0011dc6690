// Reading a world's Tiled maps.
#include "content/loading.hpp"
#include "content/tiled/settings.hpp"
#include "wildkeep/core/names.hpp"

#include <algorithm>
#include <cmath>

namespace wildkeep::content {

namespace {

void read_map_properties(TiledMap& map) {
    const tiled::Map& source = map.source;
    Settings settings{map, source.properties, "the map"};
    const std::string own = settings.text("id");
    const std::string mapped = map.mapping.id_of(source.file);
    const std::string given = mapped.empty() ? own : mapped;
    map.id = ContentId{given.empty() ? tiled_map_id(source.file) : id_from_name(given)};
    map.has_given_id = !given.empty();
    map.table = table_node({{"id", text_node(map.id.text())}, {"name", text_node(plain_text(stem_of(source.file)))}});
    map.table.line = map.table.children.front().line = source.line;
    if (const std::string name = settings.text("name"); !name.empty()) {
        set_member(map.table, "name", text_node(name));
    }
    for (const std::string_view key : {"pvp", "enabled"}) {
        if (const std::optional<bool> flag = settings.flag(key)) {
            set_member(map.table, key, boolean_node(*flag));
        }
    }
    if (const tiled::Property* former = settings.take("renamed_from")) {
        map.former_ids = former->items.empty() ? std::vector{former->value} : former->items;
        set_member(map.table, "renamed_from", node_of(*former, former->line)).line = former->line;
    }
    map.shows_sky = settings.flag("sky").value_or(false);
    settings.collides(); // The land reads these.
    settings.take("terrain");
    settings.take("cost");
    settings.report_unused();
}

/// Tiled opens such a map, but a world that took it would lose walls and objects, so someone has to agree to that.
void check_parts(const TiledMap& map) {
    for (const auto& [name, part] : map.source.missing_parts) {
        const Report report{part.file, *map.diagnostics};
        if (map.mapping.file_leaving_out(name) != nullptr) {
            report.warning(part.line, "left out: {}, as {} {}", part.loss, in_quotes(name), part.cause);
        } else {
            report.error(part.line, R"({} {}; to do without {}, add it to "leave_out" in tiled.toml)", in_quotes(name),
                         part.cause, part.loss);
        }
    }
}

void survey_map(const TiledMap& map) {
    for (const auto& [name, part] : map.source.missing_parts) {
        map.survey->missing_parts.insert(name);
    }
    TiledSurvey::Map& surveyed = map.survey->maps[map.source.file];
    surveyed = {.id = std::string{map.id.text()},
                .name = std::string{text_of(map.table, "name")},
                .has_given_id = map.has_given_id,
                .objects = map.source.objects.size()};
    for (std::size_t index = 0; index < map.classes.size(); ++index) {
        if (map.classes[index] == ObjectClass::start) {
            surveyed.starts.push_back(map.reference_to(map.source.objects[index]));
        }
    }
    for (const tiled::Layer& layer : map.source.layers) {
        surveyed.flipped_tiles +=
            std::ranges::count_if(layer.gids, [](tiled::Gid gid) { return gid > tiled::max_gid; });
    }
}

} // namespace

std::string tiled_map_id(std::string_view path) {
    return id_from_name(stem_of(path));
}

std::optional<Rect> TiledMap::clip(const Rect& area) const {
    const Rect& bounds = land.area;
    if (!area.overlaps(bounds)) {
        return std::nullopt;
    }
    return overlap_of(area, bounds);
}

CellPos TiledMap::shift_of(const tiled::Layer& layer) const {
    // To the nearest cell, and half a cell is none.
    const auto cells = [](double part) { return tiled::cell_at(std::copysign(std::ceil(std::abs(part) - 0.5), part)); };
    return {cells(layer.offset.x / source.tile_size.x), cells(layer.offset.y / source.tile_size.y)};
}

const NameMapping::File* TiledMap::file_leaving_out(const tiled::Object& object, std::string_view property) const {
    const auto file_for = [&](std::string_view map) {
        return mapping.file_leaving_out(
            fmt::format("{}.{}{}{}", map, object.id, property.empty() ? "" : ".", property));
    };
    const NameMapping::File* file = file_for(id.text());
    for (const std::string& former : former_ids) {
        file = file != nullptr ? file : file_for(former);
    }
    return file;
}

const tiled::Object* TiledMap::find_object(std::string_view number_or_name) const {
    const auto found = objects_by_name.find(number_or_name);
    return found != objects_by_name.end() ? found->second : nullptr;
}

std::string TiledMap::reference_to(const tiled::Object& object) const {
    return fmt::format("{}.{}", id, object.id);
}

std::string describe(const tiled::Object& object) {
    return fmt::format("the {}object {}{}", object.type.empty() ? "" : in_quotes(object.type) + ' ',
                       plain_text(truncated(object.id, max_id_size)),
                       object.name.empty() ? "" : ' ' + in_quotes(object.name));
}

CellPos cell_of(const tiled::Object& object) {
    const tiled::Point middle = tiled::middle_of(object.shape.outline);
    return {tiled::cell_at(middle.x), tiled::cell_at(middle.y)};
}

void read_tiled_maps(Loading& loading, const SourceFiles& files, std::span<const std::string> paths) {
    for (const ParsedFile* file : loading.files_of(FileKind::tiled_mapping)) {
        loading.name_mappings.push_back(NameMapping::read(file->value()));
    }
    tiled::MapReader reader{files, *loading.diagnostics};
    std::map<std::string, std::string> addresses;
    for (const std::string& path : paths) {
        std::optional<tiled::Map> source = reader.read(path);
        if (!source) {
            loading.maps.doubt(tiled_map_id(path));
            loading.buildings.doubt_everything();
            loading.segments_lost = true;
            continue;
        }
        TiledMap& map = loading.tiled_maps.emplace_back(TiledMap{.source = std::move(*source),
                                                                 .mapping = {loading.name_mappings, path},
                                                                 .diagnostics = loading.diagnostics,
                                                                 .survey = loading.survey,
                                                                 .report = {path, *loading.diagnostics}});
        for (const tiled::Object& object : map.source.objects) {
            map.objects_by_name.insert_or_assign(object.id, &object);
            map.objects_by_name.emplace(object.name, &object);
        }
        check_parts(map);
        read_map_properties(map);
        assign_roles(map);
        lay_land(loading, map);
        gather_art(loading, map, files, addresses);
        if (map.survey != nullptr) {
            survey_map(map);
        }
        for (tiled::Layer& layer : map.source.layers) {
            layer.gids = std::vector<tiled::Gid>{}; // Most of a map's memory, and no longer needed.
        }
    }
}

} // namespace wildkeep::content

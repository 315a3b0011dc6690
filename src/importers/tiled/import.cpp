// Turns a map into a world's files.
#include "importers/conversion/conversion.hpp"
#include "importers/tiled/fixtures.hpp"
#include "wildkeep/importers/movingai.hpp"

#include <algorithm>

namespace wildkeep::importers::tiled {

namespace {

std::optional<CellPos> start_on(const Land& land, const Fixtures& fixtures) {
    if (fixtures.start) {
        return fixtures.start;
    }
    movingai::Map open{.width = land.width, .height = land.height};
    open.tiles.reserve(land.cells.size());
    for (const std::uint8_t kind : land.cells) {
        open.tiles += land.kinds[kind].walkable ? '.' : '@';
    }
    for (const CellPos cell : fixtures.taken) {
        open.tiles[land.index_of(cell)] = '@';
    }
    return movingai::central_start(open);
}

void add_ground(content::SourceFiles& files, const Land& land, const Fixtures& fixtures, std::string_view map_id) {
    std::string& text = files["segments/ground.yaml"];
    text = fmt::format("id: ground\nmap: {}\nlegend:\n", quoted_text(map_id));
    for (std::size_t index = 0; index < land.kinds.size(); ++index) {
        const TerrainKind& kind = land.kinds[index];
        if (std::ranges::find(land.cells, index) == land.cells.end()) {
            continue;
        }
        text += fmt::format("  \"{}\": {}\n", kind.symbol, quoted_text(kind.id));
        if (!kind.definition.empty()) {
            std::string& terrains = files["terrain.toml"];
            terrains += fmt::format("{}[[terrain]]\nid = {}\n{}", terrains.empty() ? "" : "\n", quoted_text(kind.id),
                                    kind.definition);
        }
    }
    text += "tiles:\n";
    for (std::int32_t y = 0; y < land.height; ++y) {
        text += "  - \"";
        for (std::int32_t x = 0; x < land.width; ++x) {
            text += land.kinds[land.cells[land.index_of({x, y})]].symbol;
        }
        text += "\"\n";
    }
    for (const auto& [key, entries] : fixtures.lists) {
        text += fmt::format("\n{}:\n  - {{ {} }}\n", key, fmt::join(entries, " }\n  - { "));
    }
}

/// Moves the objects so that they count from the map's north-west corner, as its cells will.
void move_to_corner(Map& map, const document::Report& report) {
    if (map.bounds.x1 == 0 && map.bounds.y1 == 0) {
        return;
    }
    report.warning(map.line, "the map is cut to its tiles, so Tiled's cell ({}, {}) is (0, 0) here", map.bounds.x1,
                   map.bounds.y1);
    for (Object& object : map.objects) {
        for (Point& corner : object.outline) {
            corner = {corner.x - map.bounds.x1, corner.y - map.bounds.y1};
        }
    }
}

/// False, with errors in the report, if the files are past one of a world's limits.
bool check_world_loads(const content::SourceFiles& files, const document::Report& report) {
    const content::LoadResult loaded = content::load_world(files);
    for (const document::Diagnostic& diagnostic : loaded.diagnostics) {
        report.add(diagnostic.severity, 1,
                   fmt::format("in the new {}:{}: {}", diagnostic.file, diagnostic.line, diagnostic.message));
    }
    return loaded.catalog != nullptr;
}

} // namespace

Import import_map(const std::filesystem::path& file, const std::string& encoding) {
    Import result;
    std::optional<Map> map = read_map(file, result.report, encoding);
    if (!map) {
        return result;
    }
    const document::Report report{file.filename().string(), result.report};
    move_to_corner(*map, report);
    Settings settings{map->properties, result.report};
    const std::optional<Land> land = lay_land(*map, settings, report.file(), result.report);
    if (!land) {
        return result;
    }
    const std::string stem = id_from_name(file.stem().string());
    // The id names a folder, and a world takes one called #name# for an editor's backup.
    const std::string id = stem.empty() || stem.starts_with('#') ? "map" + stem : stem;
    const std::string given_name = settings.text({"name"});
    const std::string name = given_name.empty() ? file.stem().string() : given_name;
    settings.report_unused("the map");

    Fixtures fixtures = place_objects(*map, *land, id, report.file(), result.report);
    const std::optional<CellPos> start = start_on(*land, fixtures);
    if (!start) {
        report.error(map->line, "the map has no free cell that can be walked on, so players could start nowhere");
        return result;
    }
    content::SourceFiles files = std::move(fixtures.files);
    files["world.toml"] =
        fmt::format("# Imported from a Tiled map.\nname = {0}\n"
                    "start = {{ map = {1}, x = {2}.5, y = {3}.5 }}\n\n"
                    "[[map]]\nid = {1}\nname = {0}\nwidth = {4}\nheight = {5}\n",
                    quoted_text(name), quoted_text(id), start->x, start->y, land->width, land->height);
    add_ground(files, *land, fixtures, id);
    if (!check_world_loads(files, report)) {
        return result;
    }

    const auto blocked =
        std::ranges::count_if(land->cells, [&](std::uint8_t kind) { return !land->kinds[kind].walkable; });
    result.summary =
        fmt::format("map \"{}\", {} x {}, with {} blocked cells, {} flipped tiles and {} objects ({} used); "
                    "players start at ({}.5, {}.5)",
                    id, land->width, land->height, blocked, map->flipped_tiles, map->objects.size(),
                    fixtures.objects_used, start->x, start->y);
    result.notes.emplace_back("Pictures are not imported.");
    if (files.contains("items/placeholders.toml") || files.contains("mobiles/placeholders.toml") ||
        fixtures.lists.contains("buildings")) {
        result.notes.emplace_back(
            "The items, mobiles and interiors that objects name are plain stand-ins, to be replaced.");
    }
    document::sort_diagnostics(result.report);
    result.files = std::move(files);
    result.files.emplace(report_file, report_text(result, name));
    return result;
}

} // namespace wildkeep::importers::tiled

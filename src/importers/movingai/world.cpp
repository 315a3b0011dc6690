// Turns a map into a world's files.
#include "wildkeep/importers/movingai.hpp"

#include "wildkeep/core/text.hpp"
#include "wildkeep/document/reader.hpp"

#include <algorithm>
#include <array>

namespace wildkeep::importers::movingai {

namespace {

struct TileKind {
    std::string_view tiles;
    std::string_view terrain;
    std::string_view definition; ///< Its keys in terrain.toml; none if it is built in.
    std::string_view remark;     ///< How it differs from the benchmark's meaning.
};

constexpr std::array tile_kinds{
    TileKind{".G", "grass"},
    TileKind{"@O", "wall"},
    TileKind{"T", "tree", "movement = \"none\"\nglyph = \"T\"\ncolor = \"#2c5530\"\n"},
    TileKind{"S", "swamp", "cost = 1\nglyph = \"S\"\ncolor = \"#66764a\"\n",
             "swamp (S) costs the same as other ground; terrain.toml sets its cost"},
    TileKind{"W", "water", "", "water (W) blocks players unless world.toml lets them swim, and then joins the land"},
};

bool is_passable(char tile) {
    return tile == '.' || tile == 'G' || tile == 'S';
}

/// Tiles by their index in the map.
using Area = std::vector<std::int32_t>;

/// No diagonal cuts a corner, so straight steps alone decide what is connected.
Area flood(const Map& map, std::int32_t first, std::vector<bool>& seen) {
    Area area;
    const auto visit = [&](bool on_map, std::int32_t index) {
        if (on_map && !seen[index] && is_passable(map.tiles[index])) {
            seen[index] = true;
            area.push_back(index);
        }
    };
    visit(true, first);
    for (std::size_t next = 0; next < area.size();) {
        const std::int32_t index = area[next++];
        visit(index % map.width > 0, index - 1);
        visit(index % map.width < map.width - 1, index + 1);
        visit(index / map.width > 0, index - map.width);
        visit(index / map.width < map.height - 1, index + map.width);
    }
    return area;
}

Area largest_area(const Map& map) {
    std::vector<bool> seen(map.tiles.size());
    Area largest;
    for (std::int32_t index = 0; index < std::ssize(map.tiles); ++index) {
        if (Area area = flood(map, index, seen); area.size() > largest.size()) {
            largest = std::move(area);
        }
    }
    return largest;
}

CellPos most_central(const Map& map, const Area& area) {
    const std::int32_t index = *std::ranges::min_element(area, {}, [&](std::int32_t tile) {
        return squared(tile % map.width - map.width / 2) + squared(tile / map.width - map.height / 2);
    });
    return {index % map.width, index / map.width};
}

void report_cut_off_tiles(const Map& map, const Area& reachable, const document::Report& report) {
    std::string others = map.tiles;
    for (const std::int32_t index : reachable) {
        others[index] = '@';
    }
    if (const auto count = std::ranges::count_if(others, is_passable); count > 0) {
        const auto first = std::ranges::find_if(others, is_passable) - others.begin();
        report.warning(
            map.row_lines[first / map.width],
            "passable tiles that cannot be reached from the start are kept: {} in all, the first at ({}, {})", count,
            first % map.width, first / map.width);
    }
}

/// The names of the files do not depend on the map's, so that a forced import replaces an earlier one.
void add_segments(content::SourceFiles& files, const Map& map, std::string_view id, std::string_view legend) {
    constexpr std::int32_t most_tiles_in_a_file = 1 << 20;
    const std::int32_t rows_in_a_file = most_tiles_in_a_file / map.width;
    for (std::int32_t top = 0; top < map.height; top += rows_in_a_file) {
        const std::string name = top == 0 ? "ground" : fmt::format("ground_{}", top / rows_in_a_file + 1);
        std::string& text = files[fmt::format("segments/{}.yaml", name)];
        text = fmt::format("id: {}\nmap: {}\norigin: {{ x: 0, y: {} }}\nlegend:\n{}tiles:\n", name, quoted_text(id),
                           top, legend);
        for (std::int32_t y = top; y < std::min(top + rows_in_a_file, map.height); ++y) {
            const std::size_t first = static_cast<std::size_t>(y) * map.width;
            text += fmt::format("  - \"{}\"\n", std::string_view{map.tiles}.substr(first, map.width));
        }
    }
}

content::SourceFiles files_of(const Map& map, std::string_view id, std::string_view name, CellPos start) {
    content::SourceFiles files;
    files["world.toml"] = fmt::format("# Imported from a Moving AI map.\n"
                                      "name = {0}\n"
                                      "start = {{ map = {1}, x = {2}.5, y = {3}.5 }}\n\n"
                                      "[[map]]\nid = {1}\nwidth = {4}\nheight = {5}\nfill = \"wall\"\n",
                                      quoted_text(name), quoted_text(id), start.x, start.y, map.width, map.height);
    std::string legend;
    for (const TileKind& kind : tile_kinds) {
        const std::size_t size_before = legend.size();
        for (const char tile : kind.tiles) {
            legend += map.tiles.contains(tile) ? fmt::format("  \"{}\": {}\n", tile, kind.terrain) : "";
        }
        if (legend.size() > size_before && !kind.definition.empty()) {
            std::string& text = files["terrain.toml"];
            text +=
                fmt::format("{}[[terrain]]\nid = \"{}\"\n{}", text.empty() ? "" : "\n", kind.terrain, kind.definition);
        }
    }
    add_segments(files, map, id, legend);
    return files;
}

std::string id_from(std::string_view stem, const document::Report& report) {
    std::string id = lower_case(stem);
    if (const std::string problem = document::id_problem(id); !problem.empty()) {
        report.warning(1, "the map's id is \"map\", because the file's name is no id: it {}", problem);
        return "map";
    }
    return id;
}

bool check_has_ground(const Map& map, const document::Report& report) {
    const bool has_ground = std::ranges::any_of(map.tiles, is_passable);
    if (!has_ground) {
        report.error(map.row_lines.front(), "the map has no passable tile (. G or S) to start on");
    }
    return has_ground;
}

} // namespace

std::shared_ptr<const Grid> load_grid(const Map& map, const document::Report& report) {
    if (!check_has_ground(map, report)) {
        return nullptr;
    }
    const auto first = static_cast<std::int32_t>(std::ranges::find_if(map.tiles, is_passable) - map.tiles.begin());
    const auto loaded = content::load_world(files_of(map, "map", "map", {first % map.width, first / map.width}));
    if (!loaded.catalog) {
        report.error(1, "the map does not load as a world: {}", document::describe(loaded.diagnostics.front()));
        return nullptr;
    }
    return loaded.catalog->spaces.begin()->grid;
}

std::optional<CellPos> central_start(const Map& map) {
    const Area area = largest_area(map);
    return area.empty() ? std::nullopt : std::optional{most_central(map, area)};
}

Import import_map(const std::filesystem::path& file, const std::string& encoding) {
    Import result;
    const document::Report report{file.string(), result.report};
    const std::optional<Map> map = read_map(file, report, encoding);
    if (!map || !check_has_ground(*map, report)) {
        return result;
    }
    const std::string id = id_from(file.stem().string(), report);
    const Area area = largest_area(*map);
    const CellPos start = most_central(*map, area);
    report_cut_off_tiles(*map, area, report);
    for (const TileKind& kind : tile_kinds) {
        const std::size_t first = kind.remark.empty() ? std::string::npos : map->tiles.find_first_of(kind.tiles);
        if (first != std::string::npos) {
            report.warning(map->row_lines[first / map->width], "{}", kind.remark);
        }
    }
    document::sort_diagnostics(result.report);
    result.files = files_of(*map, id, file.stem().string(), start);
    result.summary = fmt::format("map \"{}\", {} x {}; players start at ({}.5, {}.5) and can reach {} cells", id,
                                 map->width, map->height, start.x, start.y, area.size());
    return result;
}

} // namespace wildkeep::importers::movingai

// Staff's looks at a wilderness. Neither makes a chunk.
#include "commands/groups.hpp"
#include "wildkeep/catalog/wild_sites.hpp"
#include "wildkeep/world/wildlife.hpp"

#include <algorithm>

namespace wildkeep::commands {

namespace {

/// In characters from the middle.
constexpr std::int32_t widest_preview = 20;
constexpr std::string_view biome_letters = "abcdefghijklmnopqrstuvwxyzABCDEF";
static_assert(biome_letters.size() == max_land_kinds);

const Character* wild_looker(const Call& call) {
    return call.world.entities.find<Character>(call.caller.character);
}

/// The one that an argument names, else the caller's, else the first.
Result<const WildMap*> wild_map_argument(const Call& call, std::size_t index) {
    const Definitions<WildMap>& maps = call.world.catalog->wilds->maps;
    if (call.arguments.has(index)) {
        return look_up(maps, "map with a wilderness", call.arguments.word(index));
    }
    if (maps.size() == 0) {
        return fail(Code::not_found, "No map has a wilderness.");
    }
    const WildMap* here = wild_looker(call) != nullptr ? maps.find(wild_looker(call)->place.space) : nullptr;
    return here != nullptr ? here : &*maps.begin();
}

Result<CellPos> preview_centre(const Call& call, const WildMap& map) {
    if (call.arguments.has(1)) {
        const Vec position = TRY(position_argument(call.arguments, 1));
        return Result<CellPos>{cell_of(position, 0)};
    }
    if (wild_looker(call) == nullptr || wild_looker(call)->place.space != map.id) {
        return fail(Code::bad_request, "You are not in {}, so give a radius, X and Y.", map.id);
    }
    return cell_of(wild_looker(call)->place.position, 0);
}

std::string describe_land(const Catalog& catalog, const WildMap& map, CellPos cell) {
    const std::string where = fmt::format("@ {}, {} in {}", cell.x, cell.y, map.id);
    const WildSpot spot = wild_at(catalog, map.id, cell);
    if (spot.biome == nullptr) {
        return fmt::format("{} is {}", where, map.bounds.contains(cell.x, cell.y) ? "in a segment" : "over the edge");
    }
    const LandSample sample = map.land->sample(cell.x, cell.y);
    const auto measure = [&](ClimateAxis axis) { return static_cast<double>(sample.climate[axis]) / climate_unit; };
    return fmt::format("{}: {} ({}), {} at {:.1f} m; elevation {:.2f}, moisture {:.2f}, temperature {:.2f}", where,
                       wild_name(spot, cell), spot.biome->id, catalog.terrains[sample.cell.terrain].name,
                       to_metres(sample.cell.z()), measure(elevation_axis), measure(moisture_axis),
                       measure(temperature_axis));
}

std::string draw_preview(const Catalog& catalog, const WildMap& map, CellPos centre, std::int32_t radius) {
    const std::int32_t step = (radius + widest_preview - 1) / widest_preview;
    const std::int32_t far = radius / step * step;
    std::vector<std::int32_t> counts(map.biomes.size());
    std::int32_t total = 0;
    std::vector<std::string> lines;
    for (std::int32_t y = centre.y - far; y <= centre.y + far; y += step) {
        std::string& line = lines.emplace_back();
        for (std::int32_t x = centre.x - far; x <= centre.x + far; x += step) {
            const LandSample sample = map.land->sample(x, y);
            if (!map.bounds.contains(x, y) || sample.in_segment) {
                line += map.bounds.contains(x, y) ? '#' : ' ';
                continue;
            }
            line += sample.clearing ? '!' : biome_letters[sample.kind];
            ++counts[sample.kind];
            ++total;
        }
    }
    lines[far / step][far / step] = '@';
    lines.push_back(describe_land(catalog, map, centre));
    std::vector<std::string> legend{"# segment", "! landmark"};
    for (std::size_t kind = 0; kind < counts.size(); ++kind) {
        if (counts[kind] > 0) {
            legend.push_back(
                fmt::format("{} {} {:.0f}%", biome_letters[kind], map.biomes[kind], 100.0 * counts[kind] / total));
        }
    }
    lines.push_back(fmt::format("{} m to a character; {}", step, fmt::join(legend, ", ")));
    return join_lines(std::move(lines));
}

Result<Effect> preview_wilderness(Call& call) {
    constexpr std::int64_t usual_preview = 5;
    const std::int64_t radius =
        TRY(call.arguments.has(0) ? call.arguments.integer(0, 1, max_coordinate) : usual_preview);
    const WildMap* map = TRY(wild_map_argument(call, 3));
    const CellPos centre = TRY(preview_centre(call, *map));
    return draw_preview(*call.world.catalog, *map, centre, static_cast<std::int32_t>(radius));
}

std::string describe_wilderness(const World& world, const WildMap& map) {
    const Wildlife& life = *world.wildlife;
    std::vector<std::array<std::int32_t, 2>> by_biome(map.biomes.size());
    std::array<std::int32_t, 2> live{};
    for (const auto& [site, stocked] : life.live) {
        if (const auto contents =
                site.space == map.id ? site_contents(*world.catalog, map, site.number) : std::nullopt) {
            const auto kind = std::to_underlying(kind_of_site(site.number));
            ++live.at(kind);
            ++by_biome[map.land->sample(contents->cell.x, contents->cell.y).kind].at(kind);
        }
    }
    const Grid& grid = *world.ground(map.id).grid;
    const LandShape& shape = map.land->plan().shape;
    const auto depleted_sites = std::ranges::count_if(
        world.tables.depleted_sites, [&](const auto& depleted_site) { return depleted_site.first.space == map.id; });
    std::vector<std::string> lines{
        fmt::format("{}: {}, {} to {}, {}; generator {}, seed {}", map.id, map.bounds.x1, map.bounds.y1, map.bounds.x2,
                    map.bounds.y2, shape.version, static_cast<std::int64_t>(shape.seed)),
        fmt::format("Biomes: {}. Landmarks: {}.", map.biomes.size(), map.landmarks.size()),
        fmt::format("Chunks: {} held in {} kB, {} made since the content was loaded.", grid.chunk_tally().held,
                    grid.cache_bytes() / 1024, grid.chunk_tally().made),
        fmt::format("Nodes: {}. NPCs: {}. Sites growing back: {}.", live[0], live[1], depleted_sites)};
    for (std::size_t kind = 0; kind < by_biome.size(); ++kind) {
        if (by_biome[kind][0] + by_biome[kind][1] > 0) {
            lines.push_back(
                fmt::format("  {}: {} nodes, {} NPCs", map.biomes[kind], by_biome[kind][0], by_biome[kind][1]));
        }
    }
    return join_lines(std::move(lines));
}

Result<Effect> show_wilderness_stats(Call& call) {
    const WildMap* map = TRY(wild_map_argument(call, 0));
    return describe_wilderness(call.world, *map);
}

} // namespace

void add_wilderness_commands(Table& table) {
    table.add({"@wilderness.preview", "[RADIUS] [X] [Y] [MAP]", Role::builder, Needs::nothing,
               "Draws the biomes around you or a place, and gives the climate there.", preview_wilderness});
    table.add({"@wilderness.stats", "[MAP]", Role::builder, Needs::nothing,
               "Counts a wilderness's chunks, nodes and NPCs.", show_wilderness_stats});
}

} // namespace wildkeep::commands

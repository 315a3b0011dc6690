#include "cli/subcommands/map/chart.hpp"

#include "wildkeep/catalog/wild_sites.hpp"
#include "wildkeep/core/text.hpp"

#include <algorithm>

namespace wildkeep::cli {

namespace {

/// From this step on, working out single cells of a wilderness is quicker than making their chunks.
constexpr std::int32_t sparse_step = 4;
constexpr std::int64_t most_charted_plots = 1'000'000;

class Marker {
public:
    Marker(const Catalog& catalog, const SpaceDefinition& space, std::int32_t level, Chart& chart)
        : catalog_(&catalog), space_(&space), level_(level), chart_(&chart) {}

    void mark_regions() {
        constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz";
        for (const auto* regions : {&catalog_->npc_regions, &catalog_->item_regions}) {
            const bool of_npcs = regions == &catalog_->npc_regions;
            for (const SpawnRegion& region : *regions) {
                const auto in_view = [&](const Rect& area) { return area.overlaps(chart_->area); };
                if (region.map != space_->id || std::ranges::none_of(region.areas, in_view)) {
                    continue;
                }
                const char glyph = letters[chart_->legend.size() % letters.size()];
                for (const Rect& area : region.areas) {
                    chart_->marks.push_back({area, glyph, of_npcs ? 0xe0262bU : 0xff9f1aU});
                }
                for (const Rect& area : region.exclude) {
                    chart_->marks.push_back({area, glyph, 0x303030U});
                }
                const Rect& first = region.areas.front();
                chart_->legend.push_back(fmt::format("{} {} region {} at {}, {} ({})", glyph, of_npcs ? "NPC" : "item",
                                                     region.id, first.x1, first.y1, of_npcs ? "red" : "orange"));
            }
        }
    }

    void mark_spawns() {
        std::vector<CellPos> items;
        std::vector<CellPos> nodes;
        std::vector<CellPos> encounters;
        for (const ItemSpawn& spawn : catalog_->item_spawns) {
            add_if_here(items, spawn.place);
        }
        for (const ResourceSite& site : catalog_->resource_nodes) {
            add_if_here(nodes, site.place);
        }
        if (const WildMap* map = catalog_->wilds->maps.find(space_->id); map != nullptr && level_ == 0) {
            add_wild_sites(*map, nodes, encounters);
        }
        mark_points(encounters, 'N', 0xe0262bU, "encounters (red)");
        mark_points(nodes, 'R', 0xd633ffU, "resource nodes (purple)");
        mark_points(items, '*', 0xffe81aU, "item spawns (yellow)");
    }

    void mark_landmarks() {
        for (const Landmark& landmark : catalog_->wilds->landmarks) {
            const auto [x, y, level] = landmark.centre;
            if (landmark.map == space_->id && level == level_ && chart_->area.contains(x, y)) {
                chart_->marks.push_back({{x, y, x, y}, '!', 0xffffffU});
                chart_->legend.push_back(fmt::format("! {} at {}, {} (white)", landmark.name, x, y));
            }
        }
    }

private:
    void add_if_here(std::vector<CellPos>& cells, const Place& place) const {
        const CellPos cell = place.cell();
        if (place.space == space_->id && cell.level == level_ && chart_->area.contains(cell.x, cell.y)) {
            cells.push_back(cell);
        }
    }

    void add_wild_sites(const WildMap& map, std::vector<CellPos>& nodes, std::vector<CellPos>& encounters) const {
        const Rect& area = chart_->area;
        if (area.area() > most_charted_plots * plot_cells * plot_cells) {
            chart_->legend.emplace_back("The wilderness's own spawns are left out above 64 square kilometres.");
            return;
        }
        for (std::int32_t y = area.y1 & -plot_cells; y <= area.y2; y += plot_cells) {
            for (std::int32_t x = area.x1 & -plot_cells; x <= area.x2; x += plot_cells) {
                for (const SiteKind kind : {SiteKind::resource, SiteKind::encounter}) {
                    if (const auto site = site_contents(*catalog_, map, site_number(kind, {x, y}))) {
                        add_if_here(kind == SiteKind::resource ? nodes : encounters, {map.id, centre_of(site->cell)});
                    }
                }
            }
        }
    }

    void mark_points(const std::vector<CellPos>& cells, char glyph, std::uint32_t color, std::string_view what) {
        for (const CellPos cell : cells) {
            chart_->marks.push_back({{cell.x, cell.y, cell.x, cell.y}, glyph, color});
        }
        if (!cells.empty()) {
            chart_->legend.push_back(fmt::format("{} {}: {}", glyph, what, cells.size()));
        }
    }

    const Catalog* catalog_;
    const SpaceDefinition* space_;
    std::int32_t level_;
    Chart* chart_;
};

Cell charted_cell(const Grid& grid, CellPos position, std::int32_t step) {
    if (const Wilderness* land = grid.plan().wilderness.get();
        land != nullptr && position.level == 0 && step >= sparse_step) {
        if (const LandSample sample = land->sample(position.x, position.y); !sample.in_segment) {
            return sample.cell;
        }
    }
    return grid.at(position);
}

} // namespace

Cell Chart::at(std::int32_t column, std::int32_t row) const {
    return samples[static_cast<std::size_t>(std::clamp(row, 0, rows - 1)) * columns +
                   std::clamp(column, 0, columns - 1)];
}

Rect Chart::samples_of(const Rect& cells) const {
    return {floor_div(cells.x1 - area.x1, step), floor_div(cells.y1 - area.y1, step),
            floor_div(cells.x2 - area.x1, step), floor_div(cells.y2 - area.y1, step)};
}

Chart chart_of(const Catalog& catalog, const SpaceDefinition& space, const Rect& area, std::int32_t size,
               const MapOptions& options) {
    const std::int32_t step = (std::max(area.width(), area.height()) + size - 1) / size;
    Chart chart{space.grid.get(), area, step, (area.width() + step - 1) / step, (area.height() + step - 1) / step};
    chart.samples.reserve(static_cast<std::size_t>(chart.columns) * chart.rows);
    for (std::int32_t y = area.y1; y <= area.y2; y += step) {
        for (std::int32_t x = area.x1; x <= area.x2; x += step) {
            const CellPos middle{std::min(x + step / 2, area.x2), std::min(y + step / 2, area.y2), options.level};
            chart.samples.push_back(charted_cell(*space.grid, middle, step));
        }
    }
    Marker marker{catalog, space, options.level, chart};
    if (options.regions) {
        marker.mark_regions();
    }
    if (options.spawns) {
        marker.mark_spawns();
    }
    marker.mark_landmarks();
    return chart;
}

std::uint32_t rgb_of(const Terrain& terrain) {
    return static_cast<std::uint32_t>(parse_integer(std::string_view{terrain.color}.substr(1), 16).value_or(0));
}

} // namespace wildkeep::cli

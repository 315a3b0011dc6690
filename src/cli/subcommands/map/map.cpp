#include "cli/subcommands/map/map.hpp"

#include "cli/subcommands/map/chart.hpp"
#include "wildkeep/cli/load_content.hpp"
#include "wildkeep/cli/subcommands.hpp"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>

namespace wildkeep::cli {

namespace {

constexpr std::int32_t usual_picture_size = 1024;
constexpr std::int32_t usual_text_size = 80;
constexpr std::int32_t deepest_zoom = 32;

/// All of the space, but of a wilderness only as much as can be drawn cell for cell, round the start or its middle.
Rect usual_area(const Catalog& catalog, const SpaceDefinition& space, std::int32_t size) {
    const Rect& bounds = space.grid->bounds();
    if (!space.grid->plan().wilderness) {
        return bounds;
    }
    const Place& start = catalog.rules.start;
    const CellPos middle = start.space == space.id
                               ? start.cell()
                               : CellPos{bounds.x1 + bounds.width() / 2, bounds.y1 + bounds.height() / 2};
    const std::int32_t width = std::min(size, bounds.width());
    const std::int32_t height = std::min(size, bounds.height());
    const std::int32_t x = std::clamp(middle.x - width / 2, bounds.x1, bounds.x2 - width + 1);
    const std::int32_t y = std::clamp(middle.y - height / 2, bounds.y1, bounds.y2 - height + 1);
    return {x, y, x + width - 1, y + height - 1};
}

Result<Rect> area_to_draw(const Catalog& catalog, const SpaceDefinition& space, std::int32_t size,
                          const MapOptions& options) {
    const Rect& bounds = space.grid->bounds();
    const Rect area = options.area.value_or(usual_area(catalog, space, size));
    if (!area.overlaps(bounds)) {
        return fail(Code::bad_request, "That area is outside {}, which runs from {}, {} to {}, {}.", space.id,
                    bounds.x1, bounds.y1, bounds.x2, bounds.y2);
    }
    if (!std::ranges::binary_search(space.grid->levels(), options.level)) {
        return fail(Code::bad_request, "{} has no level {}; it has {}.", space.id, options.level,
                    fmt::join(space.grid->levels(), ", "));
    }
    return overlap_of(area, bounds);
}

Result<> save_chart(const Chart& chart, std::int32_t size, const std::filesystem::path& path) {
    const std::int32_t zoom = chart.step > 1 ? 1 : std::min(size / std::max(chart.columns, chart.rows), deepest_zoom);
    const std::string png = TRY(chart_as_png(chart, zoom));
    std::ofstream file{path, std::ios::binary};
    if (!(file << png << std::flush)) {
        return fail(Code::unavailable, "Cannot write {}: {}", path.string(), std::strerror(errno));
    }
    fmt::print("Wrote {}: {} x {} pixels.\n", path.string(), chart.columns * zoom, chart.rows * zoom);
    return {};
}

Result<> draw_space(const Catalog& catalog, const MapOptions& options) {
    const SpaceDefinition* space =
        options.space.empty() ? catalog.spaces.find(catalog.rules.start.space) : catalog.spaces.find(options.space);
    if (space == nullptr) {
        return fail(Code::not_found, "There is no map or building \"{}\"{}", options.space,
                    catalog.spaces.suggestion(options.space));
    }
    const std::int32_t size = options.size.value_or(options.out ? usual_picture_size : usual_text_size);
    const Rect area = TRY(area_to_draw(catalog, *space, size, options));
    const Chart chart = chart_of(catalog, *space, area, size, options);
    if (!options.out) {
        fmt::print("{}", chart_as_text(chart, options.color));
    } else {
        TRY(save_chart(chart, size, *options.out));
    }
    for (const std::string& line : chart.legend) {
        fmt::print("{}\n", plain_text(line));
    }
    fmt::print("{} from {}, {} to {}, {}, sampled every {} m; north is up.\n", space->id, area.x1, area.y1, area.x2,
               area.y2, chart.step);
    return {};
}

} // namespace

int run_map(const MapOptions& options) {
    const std::shared_ptr<const Catalog> catalog = load_or_report(options.content);
    if (!catalog) {
        return exit_failure;
    }
    const Result<> drawn = draw_space(*catalog, options);
    if (!drawn) {
        fmt::print(stderr, "{}\n", plain_text(drawn.error().message));
    }
    return drawn ? exit_success : exit_failure;
}

} // namespace wildkeep::cli

// An area's cells, thinned out to a size that can be drawn, with what is to be marked on them.
#pragma once

#include "cli/subcommands/map/map.hpp"
#include "wildkeep/catalog/catalog.hpp"
#include "wildkeep/core/failure.hpp"

#include <string>
#include <vector>

namespace wildkeep::cli {

struct Chart {
    /// An outline or a point, in cells.
    struct Mark {
        Rect area;
        char glyph = '?';
        std::uint32_t color = 0;
    };

    const Grid* grid = nullptr;
    Rect area;
    std::int32_t step = 1; ///< Each sample stands for a square of this many cells each way.
    std::int32_t columns = 0;
    std::int32_t rows = 0;
    std::vector<Cell> samples;
    std::vector<Mark> marks;         ///< A later one is drawn over an earlier.
    std::vector<std::string> legend; ///< Of the marks.

    /// Past an edge it gives the nearest.
    [[nodiscard]] Cell at(std::int32_t column, std::int32_t row) const;

    /// The samples that some cells fall in. It may reach past the edges.
    [[nodiscard]] Rect samples_of(const Rect& cells) const;
};

/// With at most `size` samples each way.
Chart chart_of(const Catalog& catalog, const SpaceDefinition& space, const Rect& area, std::int32_t size,
               const MapOptions& options);

/// 0xRRGGBB.
std::uint32_t rgb_of(const Terrain& terrain);

/// Calls `visit(x, y)` along the edges of `outline`, wherever those lie within `canvas`.
void trace_outline(const Rect& outline, const Rect& canvas, auto visit) {
    const auto visit_within = [&](std::int32_t x, std::int32_t y) {
        if (canvas.contains(x, y)) {
            visit(x, y);
        }
    };
    for (std::int32_t x = std::max(outline.x1, canvas.x1); x <= std::min(outline.x2, canvas.x2); ++x) {
        visit_within(x, outline.y1);
        visit_within(x, outline.y2);
    }
    for (std::int32_t y = std::max(outline.y1, canvas.y1); y <= std::min(outline.y2, canvas.y2); ++y) {
        visit_within(outline.x1, y);
        visit_within(outline.x2, y);
    }
}

std::string chart_as_text(const Chart& chart, bool color);

/// With `zoom` pixels to a sample each way.
Result<std::string> chart_as_png(const Chart& chart, std::int32_t zoom);

} // namespace wildkeep::cli

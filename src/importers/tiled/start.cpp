#include "importers/tiled/start.hpp"

#include "wildkeep/catalog/art.hpp"
#include "wildkeep/catalog/sector.hpp"
#include "wildkeep/importers/movingai.hpp"

#include <algorithm>

namespace wildkeep::importers {

namespace {

bool has_raised_tile(const Art& art, std::int32_t x, std::int32_t y) {
    const SectorKey sector{.x = floor_div(x, sector_cells), .y = floor_div(y, sector_cells)};
    const auto chunk = art.chunks.find({sector.x, sector.y});
    return chunk != art.chunks.end() && std::ranges::any_of(chunk->second.tiles, [&](const LayerTiles& tiles) {
               std::size_t run = 0;
               for (std::int32_t left = ((y - sector.cells().y1) * sector_cells) + x - sector.cells().x1;
                    left >= tiles.runs[run + 1]; run += 2) {
                   left -= tiles.runs[run + 1];
               }
               return tiles.runs[run] != 0 && art.layers[tiles.layer].depth != Depth::under;
           });
}

bool is_in_plain_sight(const Art& art, CellPos cell) {
    // A figure reaches into the cell to its north, and a tall tile covers it from two cells to its south.
    return std::ranges::none_of(std::array{-1, 0, 1, 2},
                                [&](int by) { return has_raised_tile(art, cell.x, cell.y + by); });
}

} // namespace

std::optional<CellPos> good_start_on(const SpaceDefinition& map) {
    const Grid& grid = *map.grid;
    const Rect bounds = grid.bounds();
    movingai::Map open{.width = bounds.width(), .height = bounds.height()};
    for (std::int32_t y = bounds.y1; y <= bounds.y2; ++y) {
        for (std::int32_t x = bounds.x1; x <= bounds.x2; ++x) {
            const Cell cell = grid.at({x, y, 0});
            const bool is_free = (cell.flags & (Cell::door | Cell::warp | Cell::blocked)) == 0;
            open.tiles += is_free && overlaps(grid.terrain_of(cell).movement, Movement::land) ? '.' : '@';
        }
    }
    const std::optional<CellPos> middle = movingai::central_start(open);
    if (!middle) {
        return std::nullopt;
    }
    std::vector<CellPos> queue{{middle->x + bounds.x1, middle->y + bounds.y1}};
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const CellPos from = queue[next];
        if (is_in_plain_sight(*map.art, from)) {
            return from;
        }
        for (const Direction way : {Direction::north, Direction::east, Direction::south, Direction::west}) {
            const CellPos to = neighbour(from, way);
            const std::size_t index = (static_cast<std::size_t>(to.y - bounds.y1) * open.width) + (to.x - bounds.x1);
            if (bounds.contains(to.x, to.y) && std::exchange(open.tiles[index], '@') == '.') {
                queue.push_back(to);
            }
        }
    }
    return queue.front();
}

} // namespace wildkeep::importers

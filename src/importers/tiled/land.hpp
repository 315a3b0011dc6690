// The terrain that a map's tiles and collision shapes make.
#pragma once

#include "importers/tiled/settings.hpp"
#include "wildkeep/core/geometry.hpp"

namespace wildkeep::importers::tiled {

struct TerrainKind {
    std::string id;
    char symbol = '.';
    bool walkable = true;
    std::string definition; ///< Its keys in terrain.toml; none if it is built in.
};

/// Its north-west corner is 0, 0.
struct Land {
    std::int32_t width = 0;
    std::int32_t height = 0;
    std::vector<TerrainKind> kinds;
    std::vector<std::uint8_t> cells; ///< Row by row, each a position in `kinds`.

    [[nodiscard]] Rect bounds() const { return {0, 0, width - 1, height - 1}; }
    [[nodiscard]] std::size_t index_of(CellPos cell) const { return static_cast<std::size_t>(cell.y) * width + cell.x; }

    [[nodiscard]] bool is_walkable(CellPos cell) const {
        return bounds().contains(cell.x, cell.y) && kinds[cells[index_of(cell)]].walkable;
    }

    /// The part of `area` that is on the land, if any is.
    [[nodiscard]] std::optional<Rect> clip(const Rect& area) const;
};

bool is_collision_shape(const Object& object);

/// For a map whose objects have been moved to the land's coordinates. Nothing after an error.
std::optional<Land> lay_land(const Map& map, Settings& map_settings, const std::string& file,
                             document::Diagnostics& report);

} // namespace wildkeep::importers::tiled

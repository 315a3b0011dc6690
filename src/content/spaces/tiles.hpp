// One level's ground: rows of characters and their legend, or a filled rectangle.
#pragma once

#include "content/loading.hpp"

#include <array>

namespace wildkeep::content {

class TileReader {
public:
    TileReader(Loading& loading, const Value& legend);

    /// Reads `tiles`, or `width`, `height` and `fill`, as a patch at 0, 0. `blank` is what a space that is not in the
    /// legend stands for. Nothing, after an error, if the size is unknown.
    std::optional<Patch> read(Fields& fields, Cell blank, bool needs_fill = true);

private:
    struct Row {
        std::string_view text;
        int line = 1;
        std::size_t width = 0; ///< In characters.
    };

    static std::vector<Row> rows_of(const Value& tiles);
    static std::size_t commonest_width(const std::vector<Row>& rows);
    std::optional<Patch> read_tiles(const Value& tiles, Cell blank);
    void read_row(const Row& row, Cell blank, const Report& report, std::vector<Cell>& cells);
    std::optional<TerrainIndex>& meaning_of(std::string_view character);

    Loading* loading_;
    bool legend_in_doubt_ = false;
    std::array<std::optional<TerrainIndex>, 128> ascii_;
    std::map<std::string_view, std::optional<TerrainIndex>> others_;
};

} // namespace wildkeep::content

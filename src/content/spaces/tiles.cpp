#include "content/spaces/tiles.hpp"

#include "content/decoders.hpp"

#include <algorithm>

namespace wildkeep::content {

namespace {

constexpr std::size_t max_tiles = std::size_t{4096} * 4096;

} // namespace

TileReader::TileReader(Loading& loading, const Value& legend)
    : loading_(&loading), legend_in_doubt_(!legend.is(Node::Kind::table)) {
    for (const Value& member : legend.members()) {
        if (count_characters(member.key()) != 1) {
            member.error("the legend's key {} must be exactly one character", in_quotes(member.key()));
            legend_in_doubt_ = true;
            continue;
        }
        if (!member) {
            member.must_be("a terrain's id");
        }
        meaning_of(member.key()) = read_terrain_id(loading, member);
    }
}

std::optional<Patch> TileReader::read(Fields& fields, Cell blank, bool needs_fill) {
    const Value tiles = fields["tiles"];
    const std::array rectangle{fields["width"], fields["height"], fields["fill"]};
    const bool filled = rectangle[0] || rectangle[1] || rectangle[2];
    if (filled && tiles) {
        tiles.error(R"(give either "tiles", or "width", "height" and "fill", but not both)");
    }
    if (tiles || !filled) {
        return read_tiles(fields.require("tiles"), blank);
    }
    const std::optional<std::int32_t> width = fields.require("width").int32(1, max_coordinate);
    const std::optional<std::int32_t> height = fields.require("height").int32(1, max_coordinate);
    const Cell cell =
        needs_fill || fields["fill"] ? Cell{.terrain = read_terrain_id(*loading_, fields.require("fill"))} : blank;
    if (!width || !height) {
        return std::nullopt;
    }
    return Patch{.area = {.x2 = *width - 1, .y2 = *height - 1}, .cells = {cell}};
}

std::vector<TileReader::Row> TileReader::rows_of(const Value& tiles) {
    std::vector<Row> rows;
    if (tiles.is(Node::Kind::string)) {
        // A block of text starts on the line after its key.
        std::string_view text = tiles.node()->text;
        for (int line = tiles.line() + (text.contains('\n') ? 1 : 0); !text.empty(); ++line) {
            rows.push_back({.text = take_until(text, "\n"), .line = line});
        }
    } else {
        for (const Value& row : tiles.list()) {
            if (row.text()) {
                rows.push_back({.text = row.node()->text, .line = row.line()});
            }
        }
        if (tiles.is(Node::Kind::list) && rows.size() != tiles.node()->children.size()) {
            return {};
        }
    }
    for (Row& row : rows) {
        row.width = count_characters(row.text);
    }
    if (rows.empty() && (tiles.is(Node::Kind::list) || tiles.is(Node::Kind::string))) {
        tiles.error("\"tiles\" needs at least one row");
    }
    return rows;
}

/// Taken as the right one, so that a short first row is one mistake and not all the rest.
std::size_t TileReader::commonest_width(const std::vector<Row>& rows) {
    std::map<std::size_t, std::size_t> votes;
    for (const Row& row : rows) {
        ++votes[row.width];
    }
    std::size_t width = rows.front().width;
    for (const auto& [candidate, count] : votes) {
        width = count > votes.at(width) ? candidate : width;
    }
    return width;
}

std::optional<Patch> TileReader::read_tiles(const Value& tiles, Cell blank) {
    const std::vector<Row> rows = rows_of(tiles);
    if (rows.empty()) {
        return std::nullopt;
    }
    // A shape that is drawn with gaps need not be padded on the right, where editors strip spaces anyway.
    const auto has_gap = [](const Row& row) { return row.text.find(' ') < row.text.find_last_not_of(' ') + 1; };
    const bool irregular = !meaning_of(" ") && std::ranges::any_of(rows, has_gap);
    const std::size_t width = irregular ? std::ranges::max(rows, {}, &Row::width).width : commonest_width(rows);
    if (width == 0 || width * rows.size() > max_tiles || std::max(width, rows.size()) > max_coordinate) {
        tiles.error("\"tiles\" is {} x {}; it must have from 1 cell to the limit of {}", width, rows.size(), max_tiles);
        return std::nullopt;
    }

    Patch patch{.area = {.x2 = static_cast<std::int32_t>(width) - 1, .y2 = static_cast<std::int32_t>(rows.size()) - 1}};
    patch.cells.reserve(width * rows.size());
    for (const Row& row : rows) {
        const std::size_t end = patch.cells.size() + width;
        read_row(row, blank, tiles.report(), patch.cells);
        if (row.width != width && !irregular) {
            tiles.report().error(row.line, "this row of tiles is {} characters wide, but the others are {}", row.width,
                                 width);
            patch.cells.resize(end - width);
        }
        patch.cells.resize(end, irregular ? blank : Cell{.terrain = unknown_terrain});
    }
    return patch;
}

void TileReader::read_row(const Row& row, Cell blank, const Report& report, std::vector<Cell>& cells) {
    std::string_view rest = row.text;
    for (std::size_t column = 0; !rest.empty(); ++column) {
        const std::string_view character = take_character(rest).bytes;
        std::optional<TerrainIndex>& terrain = meaning_of(character);
        if (!terrain && character == " ") {
            cells.push_back(blank);
            continue;
        }
        if (!terrain) {
            if (!legend_in_doubt_) {
                report.error(row.line, "the tile {} at x = {} is not in the legend", in_quotes(character), column);
            }
            terrain = unknown_terrain;
        }
        cells.push_back({.terrain = *terrain});
    }
}

std::optional<TerrainIndex>& TileReader::meaning_of(std::string_view character) {
    const auto lead = static_cast<unsigned char>(character.front());
    return lead < ascii_.size() ? ascii_[lead] : others_[character];
}

} // namespace wildkeep::content

#include "content/spaces/layout.hpp"

#include "content/spaces/tiles.hpp"
#include "content/values.hpp"

#include <algorithm>
#include <cmath>

namespace wildkeep::content {

namespace {

/// Bounds on what heights, roofs, stairs and exits do to one file's cells: the pieces that they cut filled rectangles
/// into, and the cells and pieces that they visit.
constexpr std::size_t max_patches = 50'000;
constexpr std::int64_t max_work = 500'000'000;

std::int32_t tenths(double metres) {
    return static_cast<std::int32_t>(std::lround(metres * 10));
}

Rect moved(const Rect& rect, std::int32_t east, std::int32_t south) {
    return {.x1 = rect.x1 + east, .y1 = rect.y1 + south, .x2 = rect.x2 + east, .y2 = rect.y2 + south};
}

std::size_t index_in(const Patch& patch, std::int32_t x, std::int32_t y) {
    if (patch.cells.size() == 1) {
        return 0;
    }
    return static_cast<std::size_t>(std::int64_t{y - patch.area.y1} * patch.area.width() + (x - patch.area.x1));
}

/// Shrinks a filled patch to `kept`, and adds what is cut off to `offcuts`.
void cut_down(Patch& patch, const Rect& kept, std::vector<Patch>& offcuts) {
    const Rect whole = patch.area;
    for (const Rect& piece :
         {Rect{whole.x1, whole.y1, whole.x2, kept.y1 - 1}, Rect{whole.x1, kept.y2 + 1, whole.x2, whole.y2},
          Rect{whole.x1, kept.y1, kept.x1 - 1, kept.y2}, Rect{kept.x2 + 1, kept.y1, whole.x2, kept.y2}}) {
        if (piece.area() > 0) {
            offcuts.push_back({.area = piece, .level = patch.level, .cells = patch.cells});
        }
    }
    patch.area = kept;
}

/// A blank takes the Tiled map's terrain, and every cell keeps the doors, exits and roofs that the map gives it.
void lay_over(const TiledMap& under, Patch& patch) {
    if (under.clip(patch.area) != patch.area) {
        std::ranges::replace(patch.cells, Cell{}, Cell{.terrain = unknown_terrain}); // Linking reports it.
        return;
    }
    patch.cells.resize(static_cast<std::size_t>(patch.area.area()), Cell{patch.cells.front()});
    auto cell = patch.cells.begin();
    for (std::int32_t y = patch.area.y1; y <= patch.area.y2; ++y) {
        for (std::int32_t x = patch.area.x1; x <= patch.area.x2; ++x, ++cell) {
            const Cell below = under.land.cells[under.index_of({x, y})];
            *cell = {cell->exists() ? cell->terrain : below.terrain, below.flags};
        }
    }
}

} // namespace

std::optional<CellPos> read_origin(const Value& table) {
    if (!table) {
        return CellPos{};
    }
    Fields fields{table};
    const std::optional<std::int32_t> x = fields.require("x").int32(-max_coordinate, max_coordinate);
    const std::optional<std::int32_t> y = fields.require("y").int32(-max_coordinate, max_coordinate);
    fields.finish();
    return x && y ? std::optional{CellPos{.x = *x, .y = *y}} : std::nullopt;
}

std::optional<Layout> Layout::read(Loading& loading, Fields& fields, CellPos origin, Cell blank,
                                   const TiledMap* under) {
    const auto has_tiles = [](const Node& level) { return level.find("tiles") != nullptr; };
    const Value levels = fields["levels"];
    const bool needs_legend = fields["tiles"] || (levels && std::ranges::any_of(levels.node()->children, has_tiles));
    TileReader tiles{loading, needs_legend ? fields.require("legend") : fields["legend"]};

    Layout layout;
    layout.storey_ = tenths(fields["storey"].number(0.5, 100).value_or(2));
    const Value heights = fields["heights"];
    const Value roofs = fields["roofs"];
    const Value blocked = fields["blocked"];
    std::optional<Patch> ground =
        tiles.read(fields, under != nullptr ? Cell{} : blank, /*needs_fill=*/under == nullptr);
    if (!ground) {
        return std::nullopt;
    }
    layout.area_ = ground->area = moved(ground->area, origin.x, origin.y);
    if (under != nullptr) {
        lay_over(*under, *ground);
    }
    layout.patches_.push_back(std::move(*ground));
    layout.read_levels(tiles, levels);
    layout.read_overlays(heights, std::nullopt);
    layout.read_overlays(roofs, Cell::roofed);
    layout.read_overlays(blocked, Cell::blocked);
    return layout;
}

Cell Layout::at(CellPos position) const {
    for (const Patch& patch : patches_) {
        if (patch.level == position.level && patch.area.contains(position.x, position.y)) {
            return patch.cells[index_in(patch, position.x, position.y)];
        }
    }
    return levels_lost_ && position.level != 0 ? Cell{.terrain = unknown_terrain} : Cell{};
}

std::optional<Rect> Layout::locate(const Rect& relative, std::int32_t level, const Value& where) const {
    const Rect rect = moved(relative, area_.x1, area_.y1);
    if (overlap_of(rect, area_) != rect) {
        where.error("({}, {}) to ({}, {}) in {} reaches outside the file's {} x {} cells", relative.x1, relative.y1,
                    relative.x2, relative.y2, in_quotes(where.key()), area_.width(), area_.height());
        return std::nullopt;
    }
    const auto is_under = [&](const Patch& patch) { return patch.level == level && patch.area.overlaps(rect); };
    if (!levels_lost_ && std::ranges::none_of(patches_, is_under)) {
        where.error("level {} has no cells under this entry of {}", level, in_quotes(where.key()));
        return std::nullopt;
    }
    return rect;
}

void Layout::set_flag(CellPos position, Cell::Flag flag, const Value& where) {
    apply({position.x, position.y, position.x, position.y}, position.level, {.flags = flag}, where);
}

void Layout::roof_everything() {
    for (Patch& patch : patches_) {
        for (Cell& cell : patch.cells) {
            cell.flags |= cell.exists() ? std::uint8_t{Cell::roofed} : std::uint8_t{0};
        }
    }
}

void Layout::read_levels(TileReader& tiles, const Value& list) {
    constexpr std::size_t max_levels = 1000;
    const std::vector<Value> tables = list.list();
    if (tables.size() > max_levels) {
        list.error("\"levels\" has more than the limit of {} entries", max_levels);
    }
    levels_lost_ = list && (!list.is(Node::Kind::list) || tables.size() > max_levels);
    for (const Value& table : std::span{tables}.first(std::min(tables.size(), max_levels))) {
        Fields fields{table};
        const std::optional<std::int32_t> level = fields.require("level").int32(-max_level, max_level);
        const std::optional<CellPos> origin = read_origin(fields["origin"]);
        std::optional<Patch> patch = tiles.read(fields, Cell{});
        fields.finish();
        if (level == 0) {
            fields["level"].error("level 0 is the file's own tiles; \"levels\" holds the others");
        }
        if (!patch || !origin || level.value_or(0) == 0) {
            levels_lost_ = true;
            continue;
        }
        const std::optional<Rect> area = locate(moved(patch->area, origin->x, origin->y), 0, table);
        const auto collides = [&](const Patch& other) { return other.level == level && other.area.overlaps(*area); };
        if (!area || std::ranges::any_of(patches_, collides)) {
            if (area) {
                table.error("this overlaps an earlier part of level {}", *level);
            }
            levels_lost_ = true;
            continue;
        }
        patch->area = *area;
        patch->level = *level;
        patches_.push_back(std::move(*patch));
        apply(*area, *level, {.height = static_cast<std::int16_t>(*level * storey_)}, table);
    }
}

void Layout::read_overlays(const Value& list, std::optional<Cell::Flag> flag) {
    for (const Value& table : list.list()) {
        Fields fields{table};
        const std::optional<Rect> relative = read_rect(fields);
        const std::optional<std::int32_t> level = read_level(fields["level"]);
        Edit edit{.flags = flag.value_or(Cell::roofed)};
        if (!flag) {
            const std::int32_t height = tenths(fields.require("height").number(-1000, 1000).value_or(0));
            edit = {.height = static_cast<std::int16_t>(level.value_or(0) * storey_ + height)};
        }
        fields.finish();
        if (const std::optional<Rect> area = relative && level ? locate(*relative, *level, table) : std::nullopt) {
            apply(*area, *level, edit, table);
        }
    }
}

void Layout::apply(const Rect& area, std::int32_t level, const Edit& edit, const Value& where) {
    const auto past_limits = [&] { return work_ > max_work || patches_.size() > max_patches; };
    if (past_limits()) {
        return;
    }
    const auto change = [&](Cell& cell) {
        if (cell.exists()) {
            cell.flags |= edit.flags;
            cell.height = edit.height.value_or(cell.height);
        }
    };
    std::vector<Patch> offcuts;
    for (Patch& patch : patches_) {
        if (patch.level != level || !patch.area.overlaps(area)) {
            continue;
        }
        const Rect part = overlap_of(patch.area, area);
        if (patch.cells.size() == 1) {
            cut_down(patch, part, offcuts);
            change(patch.cells.front());
            continue;
        }
        work_ += part.area();
        for (std::int32_t y = part.y1; y <= part.y2; ++y) {
            std::ranges::for_each(std::span{patch.cells}.subspan(index_in(patch, part.x1, y), part.width()), change);
        }
    }
    work_ += std::ssize(patches_);
    std::ranges::move(offcuts, std::back_inserter(patches_));
    if (past_limits()) {
        where.error("the file's heights, roofs, stairs and exits pass the limit of {} pieces or {} changed cells; "
                    "split it into several",
                    max_patches, max_work);
    }
}

} // namespace wildkeep::content

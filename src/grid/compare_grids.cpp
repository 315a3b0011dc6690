// Cuts a level along the edges of patches until each piece lies in one patch of each plan, then compares the pieces.
#include "wildkeep/grid/grid.hpp"

#include "grid/patch_index.hpp"
#include "grid/rects.hpp"
#include "wildkeep/grid/wilderness.hpp"

#include <algorithm>
#include <iterator>
#include <set>

namespace wildkeep {

namespace {

/// The part of a patch that is within its grid's bounds.
struct Sheet {
    Rect area;
    const Patch* patch = nullptr;
};

/// The lowest first.
using Sheets = std::vector<Sheet>;

Sheets sheets_of(const GridPlan& plan, const Patch& fill, std::int32_t level) {
    Sheets sheets;
    const auto add = [&](const Patch& patch) {
        if (patch.level == level && patch.area.overlaps(plan.bounds)) {
            sheets.push_back({overlap_of(patch.area, plan.bounds), &patch});
        }
    };
    add(fill);
    std::ranges::for_each(plan.patches, add);
    return sheets;
}

Sheets visible_in(const Rect& area, const Sheets& sheets) {
    Sheets visible;
    for (const Sheet& sheet : sheets) {
        if (covers(sheet.area, area)) {
            visible.clear();
        }
        if (sheet.area.overlaps(area)) {
            visible.push_back(sheet);
        }
    }
    return visible;
}

/// The columns and rows inside an area at which a sheet begins, or that follow its end.
struct Edges {
    std::vector<std::int32_t> columns;
    std::vector<std::int32_t> rows;

    void add(const Rect& area, const Sheets& sheets) {
        for (const Sheet& sheet : sheets) {
            std::ranges::copy_if(std::array{sheet.area.x1, sheet.area.x2 + 1}, std::back_inserter(columns),
                                 [&](std::int32_t x) { return x > area.x1 && x <= area.x2; });
            std::ranges::copy_if(std::array{sheet.area.y1, sheet.area.y2 + 1}, std::back_inserter(rows),
                                 [&](std::int32_t y) { return y > area.y1 && y <= area.y2; });
        }
    }
};

std::int32_t median_of(std::vector<std::int32_t>& values) {
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
}

bool is_walkable(const GridPlan& plan, Cell cell) {
    return cell.exists() && plan.terrains[cell.terrain].movement != Movement::none;
}

/// The new index of each old terrain that is still the same in every way.
std::array<TerrainIndex, 256> twins_of(const GridPlan& before, const GridPlan& after) {
    std::array<TerrainIndex, 256> twins{};
    twins.fill(no_terrain);
    for (std::size_t index = 0; index < before.terrains.size(); ++index) {
        const auto twin = std::ranges::find(after.terrains, before.terrains[index]);
        if (twin != after.terrains.end()) {
            twins.at(index) = static_cast<TerrainIndex>(twin - after.terrains.begin());
        }
    }
    return twins;
}

/// A patch with no cells stands for the wilderness.
Patch fill_of(const GridPlan& plan) {
    return {.area = plan.bounds, .cells = plan.wilderness ? std::vector<Cell>{} : std::vector{plan.fill}};
}

/// The same cells over a small area, made if need be.
const Patch& made_within(const Rect& area, const Patch* patch, const GridPlan& plan, Patch& room) {
    if (!patch->cells.empty()) {
        return *patch;
    }
    room = {.area = area, .cells = std::vector<Cell>(area.area())};
    plan.wilderness->paint(area, room.cells, area.width());
    return room;
}

class Comparison {
public:
    Comparison(const GridPlan& before, const GridPlan& after)
        : before_(&before),
          after_(&after),
          twins_(twins_of(before, after)),
          wild_changes_(with_wilderness_changes({}, before, after)) {}

    void compare(const Rect& area, const Sheets& all_before, const Sheets& all_after) {
        const Sheets before = visible_in(area, all_before);
        const Sheets after = visible_in(area, all_after);
        Edges edges;
        edges.add(area, before);
        edges.add(area, after);
        if (edges.columns.empty() && edges.rows.empty()) {
            const Patch nothing{.area = area, .cells = {Cell{}}};
            compare_patches(area, before.empty() ? nothing : *before.back().patch,
                            after.empty() ? nothing : *after.back().patch);
            return;
        }
        Rect first = area;
        Rect second = area;
        if (edges.columns.size() >= edges.rows.size()) {
            second.x1 = median_of(edges.columns);
            first.x2 = second.x1 - 1;
        } else {
            second.y1 = median_of(edges.rows);
            first.y2 = second.y1 - 1;
        }
        compare(first, before, after);
        compare(second, before, after);
    }

    void compare_doors() {
        const std::set<CellPos> before(before_->doors.begin(), before_->doors.end());
        const std::set<CellPos> after(after_->doors.begin(), after_->doors.end());
        std::vector<CellPos> changed;
        std::ranges::set_symmetric_difference(before, after, std::back_inserter(changed));
        for (const CellPos door : changed) {
            mark(rect_of(door));
        }
    }

    [[nodiscard]] const GridChange& change() const { return change_; }

private:
    void compare_patches(const Rect& area, const Patch& before, const Patch& after) {
        if (!before.cells.empty() && !after.cells.empty()) {
            compare_known(area, before, after);
        } else if (!before.cells.empty() || !after.cells.empty()) {
            compare_wild(area, before, after);
        } else if (wild_changes_ && wild_changes_->overlaps(area)) {
            compare_wild(overlap_of(*wild_changes_, area), before, after);
        }
    }

    void compare_wild(const Rect& area, const Patch& before, const Patch& after) {
        if (area.area() > wild_cells_left_) {
            mark(area);
            change_.counted = false;
            return;
        }
        wild_cells_left_ -= area.area();
        constexpr std::int32_t side = Wilderness::widest_area;
        Patch old_cells;
        Patch new_cells;
        for (std::int32_t y = area.y1; y <= area.y2; y += side) {
            for (std::int32_t x = area.x1; x <= area.x2; x += side) {
                const Rect part = overlap_of({x, y, x + side - 1, y + side - 1}, area);
                compare_known(part, made_within(part, &before, *before_, old_cells),
                              made_within(part, &after, *after_, new_cells));
            }
        }
    }

    void compare_known(const Rect& area, const Patch& before, const Patch& after) {
        if (before.cells.size() == 1 && after.cells.size() == 1) {
            compare_cells(area, before.cells.front(), after.cells.front());
            return;
        }
        for (std::int32_t y = area.y1; y <= area.y2; ++y) {
            for (std::int32_t x = area.x1; x <= area.x2; ++x) {
                compare_cells({x, y, x, y}, cell_in(before, x, y), cell_in(after, x, y));
            }
        }
    }

    void compare_cells(const Rect& area, Cell before, Cell after) {
        const Cell twin{twins_.at(before.terrain), before.flags, before.height};
        if (after.exists() ? twin == after : !before.exists()) {
            return;
        }
        mark(area);
        if (is_walkable(*before_, before) != is_walkable(*after_, after)) {
            (is_walkable(*after_, after) ? change_.added : change_.removed) += area.area();
        }
    }

    void mark(const Rect& area) { change_.area = hull_of(change_.area.value_or(area), area); }

    const GridPlan* before_;
    const GridPlan* after_;
    std::array<TerrainIndex, 256> twins_;
    std::optional<Rect> wild_changes_;
    std::int64_t wild_cells_left_ = 1'000'000;
    GridChange change_;
};

} // namespace

std::optional<Rect> with_wilderness_changes(std::optional<Rect> area, const GridPlan& before, const GridPlan& after) {
    std::optional<Rect> changes;
    if (before.wilderness && after.wilderness) {
        changes = before.wilderness->differences(*after.wilderness, twins_of(before, after));
    } else if (before.wilderness || after.wilderness) {
        changes = hull_of(before.bounds, after.bounds);
    }
    return changes ? hull_of(area.value_or(*changes), *changes) : area;
}

GridChange compare_grids(const Grid& before, const Grid& after) {
    const Patch fill_before = fill_of(before.plan());
    const Patch fill_after = fill_of(after.plan());
    std::set<std::int32_t> levels(before.levels().begin(), before.levels().end());
    levels.insert(after.levels().begin(), after.levels().end());

    Comparison comparison{before.plan(), after.plan()};
    for (const std::int32_t level : levels) {
        comparison.compare(hull_of(before.bounds(), after.bounds()), sheets_of(before.plan(), fill_before, level),
                           sheets_of(after.plan(), fill_after, level));
    }
    comparison.compare_doors();
    return comparison.change();
}

} // namespace wildkeep

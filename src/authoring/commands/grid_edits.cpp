// Making and removing cells, blocking them, and joining levels.
#include "authoring/commands/commands.hpp"
#include "wildkeep/authoring/outline.hpp"
#include "wildkeep/core/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace wildkeep::authoring {

namespace {

using commands::Call;

struct GridOrder {
    BuilderLocation where; ///< The middle of the area, on level 0.
    Rect area;
    std::int32_t level = 0;
    std::string terrain;
};

/// A segment that was made only to carry a level has this in its id.
constexpr std::string_view footing_kind = "footing";

void add_grid_room(Site& site, const GridOrder& order) {
    const std::string stem = fmt::format("grid_{}_{}", order.area.x1, order.area.y1);
    const std::string id =
        order.level == 0 ? std::string{text_of(site.tree, "id")} : fmt::format("{}_level_{}", stem, order.level);
    Node room = table_node({{"id", text_node(id)}, {"name", text_node("Empty room")}});
    site.put_rect(room, order.area, order.level);
    site.add("rooms", std::move(room));
}

Result<Draft> create_ground(Workspace& workspace, const GridOrder& order, std::span<const Site> taken) {
    if (!taken.empty() || order.where.map.empty()) {
        return taken.empty() ? fail(Code::bad_request,
                                    "A building cannot grow beyond its blueprint. Add a level, or use the editor.")
                             : fail(Code::bad_request, "Those cells exist already: {} covers {}.", taken.front().path,
                                    describe_cells(taken.front().area, 0));
    }
    Site site = new_segment(workspace, order.where.map, "grid", order.area, order.terrain);
    site.put_height(order.area, 0, order.where.height);
    add_grid_room(site, order);
    return site.saved(fmt::format("Created {} cells of {}, {}, as one room.", order.area.area(), order.terrain,
                                  describe_cells(order.area, 0)));
}

Result<Draft> create_grid(Workspace& workspace, const GridOrder& order) {
    const std::vector<Site> taken = TRY(sites_over(workspace, order.where, order.area));
    if (order.level == 0) {
        return create_ground(workspace, order, taken);
    }
    const bool needs_footing = taken.empty() && !order.where.map.empty() && !order.where.terrain.empty();
    Site site =
        TRY(needs_footing ? new_segment(workspace, order.where.map, footing_kind, order.area, order.where.terrain)
                          : site_around(workspace, order.where, order.area));
    if (needs_footing) {
        site.put_height(order.area, 0, order.where.height);
    }
    site.put_height(order.area, order.level, order.where.height);
    site.add("levels", table_node({{"level", integer_node(order.level)},
                                   {"origin", table_node({{"x", integer_node(order.area.x1 - site.area.x1)},
                                                          {"y", integer_node(order.area.y1 - site.area.y1)}})},
                                   {"width", integer_node(order.area.width())},
                                   {"height", integer_node(order.area.height())},
                                   {"fill", text_node(order.terrain)}}));
    add_grid_room(site, order);
    return site.saved(
        fmt::format("Created {} cells of {}, {}, as one room.{} @grid.stairs joins it to another level.",
                    order.area.area(), order.terrain, describe_cells(order.area, order.level),
                    needs_footing ? fmt::format(" Level 0 there is now all {}.", order.where.terrain) : ""));
}

CellPos cell_of_entry(const Site& site, const Node& entry) {
    const auto whole = [&](std::string_view key) {
        return static_cast<std::int32_t>(
            std::clamp<double>(std::floor(number_of(entry, key)), -max_coordinate, max_coordinate));
    };
    return {site.area.x1 + whole("x"), site.area.y1 + whole("y"), level_of_entry(entry)};
}

Result<Draft> remove_level(Site site, const GridOrder& order) {
    const Rect& area = order.area;
    const Rect relative{area.x1 - site.area.x1, area.y1 - site.area.y1, area.x2 - site.area.x1, area.y2 - site.area.y1};
    if (site.remove("levels", [&](const Node& part) {
            return level_of_entry(part) == order.level && outline_of(part) == relative;
        }) == 0) {
        return fail(Code::not_found, "No part of {} covers exactly {}.", site.path, describe_cells(area, order.level));
    }
    for (const std::string_view list : {"rooms", "blocked", "heights", "roofs"}) {
        site.remove(list, [&](const Node& entry) {
            const Rect rect = site.rect_of(entry);
            return level_of_entry(entry) == order.level && area.contains(rect.x1, rect.y1) &&
                   area.contains(rect.x2, rect.y2);
        });
    }
    site.remove("stairs", [&](const Node& entry) {
        const CellPos foot = cell_of_entry(site, entry);
        return area.contains(foot.x, foot.y) && (foot.level == order.level || foot.level + 1 == order.level);
    });
    const bool is_spent = text_of(site.tree, "id").starts_with(fmt::format("{}_", footing_kind)) &&
                          std::ranges::all_of(site.tree.children, is_bare_ground);
    const std::string summary = fmt::format("Removed {}.", describe_cells(area, order.level));
    return is_spent ? site.deleted(summary) : site.saved(summary);
}

Result<Draft> remove_grid(Workspace& workspace, const GridOrder& order, bool force) {
    Site site = TRY(site_around(workspace, order.where, order.area));
    if (order.level != 0) {
        return remove_level(std::move(site), order);
    }
    if (order.where.map.empty()) {
        return fail(Code::bad_request, "Level 0 is the whole of a blueprint, so it cannot be removed from inside.");
    }
    if (site.area != order.area) {
        return fail(Code::bad_request, "Only a whole segment can be removed, and {} covers {}.", site.path,
                    describe_cells(site.area, 0));
    }
    std::vector<std::string_view> holdings;
    for (const Node& member : site.tree.children) {
        const bool is_list = member.kind == Node::Kind::list && !is_bare_ground(member);
        if (member.key == "tiles" || (is_list && member.key != "rooms" && member.key != "blocked")) {
            holdings.push_back(member.key);
        }
    }
    if (!holdings.empty() && !force) {
        return fail(Code::bad_request, "{} also holds {}. Add --force to remove it all.", site.path,
                    fmt::join(holdings, ", "));
    }
    return site.deleted(fmt::format("Removed {}.", describe_cells(order.area, 0)));
}

Result<GridOrder> read_grid_order(const Call& call, bool takes_terrain) {
    const commands::Arguments& words = call.arguments;
    const bool skips_level = takes_terrain && !words.has(5) && !parse_number(words.word(4));
    const std::size_t terrain = skips_level ? 4 : 5;
    const Rect area = TRY(corners_argument(words, 0));
    const std::int32_t level = TRY(skips_level ? 0 : storey_argument(words, 4, 0));
    const CellPos middle{std::midpoint(area.x1, area.x2), std::midpoint(area.y1, area.y2), 0};
    return GridOrder{standpoint_at(call.world, call.character().place.space, middle), area, level,
                     std::string{words.has(terrain) ? words.word(terrain) : "floor"}};
}

bool is_blocked_by(const Site& site, const Node& entry, CellPos cell) {
    return level_of_entry(entry) == cell.level && site.rect_of(entry).contains(cell.x, cell.y);
}

Rect only_cell(CellPos cell) {
    return {cell.x, cell.y, cell.x, cell.y};
}

Result<Draft> block_cell(Workspace& workspace, const BuilderLocation& where) {
    const std::string cell = describe_cells(only_cell(where.cell), where.cell.level);
    Result<Site> site = site_or_new_cell(workspace, where);
    if (!site) {
        return site.error().code == Code::not_found ? fail(Code::not_found, "There is no cell at {}.", cell)
                                                    : std::unexpected{site.error()};
    }
    if (std::ranges::any_of(children_of(site->tree, "blocked"),
                            [&](const Node& entry) { return is_blocked_by(*site, entry, where.cell); })) {
        return fail(Code::bad_request, "{} is blocked already.", cell);
    }
    site->put_rect(site->add("blocked", table_node()), only_cell(where.cell), where.cell.level);
    return site->saved(fmt::format("Blocked {}.", cell));
}

Result<Draft> unblock_cell(Workspace& workspace, const BuilderLocation& where) {
    const auto [x, y, level] = where.cell;
    const std::string cell = describe_cells(only_cell(where.cell), level);
    Result<Site> site = site_around(workspace, where, only_cell(where.cell));
    if (!site && site.error().code != Code::not_found) {
        return std::unexpected{site.error()};
    }
    std::vector<Rect> wholes;
    const auto covers = [&](const Node& entry) {
        if (is_blocked_by(*site, entry, where.cell)) {
            wholes.push_back(site->rect_of(entry));
        }
        return is_blocked_by(*site, entry, where.cell);
    };
    if (!site || site->remove("blocked", covers) == 0) {
        return fail(Code::not_found, "{} has not been blocked. Its terrain is {}.", cell,
                    where.terrain.empty() ? "none" : where.terrain);
    }
    for (const Rect& whole : wholes) {
        for (const Rect& rest : {Rect{whole.x1, whole.y1, whole.x2, y - 1}, Rect{whole.x1, y, x - 1, y},
                                 Rect{x + 1, y, whole.x2, y}, Rect{whole.x1, y + 1, whole.x2, whole.y2}}) {
            if (rest.x1 <= rest.x2 && rest.y1 <= rest.y2) {
                site->put_rect(site->add("blocked", table_node()), rest, level);
            }
        }
    }
    const std::string summary = fmt::format("Unblocked {}.", cell);
    return is_spent_cell(*site) ? site->deleted(summary) : site->saved(summary);
}

Result<Draft> set_stairs(Workspace& workspace, const BuilderLocation& where, bool present) {
    Site site = TRY(site_around(workspace, where, only_cell(where.cell)));
    const std::string cell = describe_cells(only_cell(where.cell), where.cell.level);
    const bool existed =
        site.remove("stairs", [&](const Node& entry) { return cell_of_entry(site, entry) == where.cell; }) > 0;
    if (existed == present) {
        return fail(Code::bad_request, "{} lead up from {}{}.", present ? "Stairs" : "No stairs", cell,
                    present ? " already" : "");
    }
    if (present) {
        Node& stairs = site.add("stairs", table_node({{"x", integer_node(where.cell.x - site.area.x1)},
                                                      {"y", integer_node(where.cell.y - site.area.y1)}}));
        if (where.cell.level != 0) {
            set_member(stairs, "level", integer_node(where.cell.level));
        }
    }
    return site.saved(fmt::format("{} the stairs up from {}.", present ? "Built" : "Removed", cell));
}

/// For commands that take "X Y [Z]".
auto at_given_cell(Result<Draft> (*edit)(Workspace&, const BuilderLocation&)) {
    return [edit](const Call& call) -> Result<Drafter> {
        const Place& here = call.character().place;
        const Length x = TRY(call.arguments.coordinate(0));
        const Length y = TRY(call.arguments.coordinate(1));
        const std::int32_t level = TRY(storey_argument(call.arguments, 2, here.level));
        return [edit, where = standpoint_at(call.world, here.space, cell_of({x, y}, level))](Workspace& workspace) {
            return edit(workspace, where);
        };
    };
}

} // namespace

void add_grid_edits(const BuilderCommands& add) {
    constexpr auto needs = commands::Needs::character;
    add.edit("@grid.create", "X1 Y1 X2 Y2 [Z] [TERRAIN]", needs, "Makes a rectangle of floor, as one empty room.",
             [](const Call& call) -> Result<Drafter> {
                 GridOrder order = TRY(read_grid_order(call, /*takes_terrain=*/true));
                 return [order = std::move(order)](Workspace& workspace) { return create_grid(workspace, order); };
             });
    add.edit("@grid.remove", "X1 Y1 X2 Y2 [Z] [--force]", needs, "Removes the segment or level with those corners.",
             [](const Call& call) -> Result<Drafter> {
                 GridOrder order = TRY(read_grid_order(call, /*takes_terrain=*/false));
                 return [order = std::move(order), force = ends_with_option(call.arguments, "--force")](
                            Workspace& workspace) { return remove_grid(workspace, order, force); };
             });
    add.edit("@grid.block", "X Y [Z]", needs, "Keeps everyone off a cell.", at_given_cell(block_cell));
    add.edit("@grid.unblock", "X Y [Z]", needs, "Opens a blocked cell again.", at_given_cell(unblock_cell));
    add.edit("@grid.stairs", "X Y [Z]", needs, "Joins a cell to the one above it.",
             at_given_cell([](Workspace& workspace, const BuilderLocation& where) {
                 return set_stairs(workspace, where, true);
             }));
    add.edit("@grid.stairs.remove", "X Y [Z]", needs, "Removes the stairs that lead up from a cell.",
             at_given_cell([](Workspace& workspace, const BuilderLocation& where) {
                 return set_stairs(workspace, where, false);
             }));
}

} // namespace wildkeep::authoring

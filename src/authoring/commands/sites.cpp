#include "authoring/commands/sites.hpp"

#include "wildkeep/authoring/outline.hpp"
#include "wildkeep/catalog/wilds.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <set>

namespace wildkeep::authoring {

namespace {

constexpr std::string_view lone_cell_kind = "cell";

std::int32_t whole_member(const Node& table, std::string_view key) {
    return static_cast<std::int32_t>(std::clamp<double>(number_of(table, key), -max_coordinate, max_coordinate));
}

} // namespace

BuilderLocation standpoint_at(const World& world, ContentId space, CellPos cell) {
    const SpaceDefinition& definition = world.definition(space);
    const Cell ground = definition.grid->at(cell);
    const WildSpot wild = wild_at(*world.catalog, space, cell);
    return {.map = std::string{definition.blueprint ? "" : space.text()},
            .blueprint = std::string{definition.blueprint.text()},
            .cell = cell,
            .terrain = std::string{ground.exists() ? definition.grid->terrain_of(ground).id.text() : ""},
            .name = wild.biome != nullptr ? wild_name(wild, cell) : definition.name,
            .landmark = std::string{wild.landmark != nullptr ? wild.landmark->id.text() : ""},
            .height = ground.z(),
            .is_wild = wild.biome != nullptr};
}

BuilderLocation standpoint_of(const commands::Call& call) {
    const Place& place = call.character().place;
    return standpoint_at(call.world, place.space, place.cell());
}

std::int32_t level_of_entry(const Node& entry) {
    return whole_member(entry, "level");
}

void Site::put_rect(Node& table, const Rect& rect, std::int32_t level) const {
    set_member(table, "x1", integer_node(rect.x1 - area.x1));
    set_member(table, "y1", integer_node(rect.y1 - area.y1));
    set_member(table, "x2", integer_node(rect.x2 - area.x1));
    set_member(table, "y2", integer_node(rect.y2 - area.y1));
    if (level != 0) {
        set_member(table, "level", integer_node(level));
    }
}

Rect Site::rect_of(const Node& entry) const {
    return {area.x1 + whole_member(entry, "x1"), area.y1 + whole_member(entry, "y1"),
            area.x1 + whole_member(entry, "x2"), area.y1 + whole_member(entry, "y2")};
}

void Site::put_height(const Rect& rect, std::int32_t level, Length height) {
    if (height != 0) {
        Node& entry = add("heights", table_node());
        put_rect(entry, rect, level);
        set_member(entry, "height", number_node(std::round(to_metres(height) * 10) / 10));
    }
}

Node& Site::add(std::string_view list, Node entry) {
    return ensure_member(tree, list, Node::Kind::list).children.emplace_back(std::move(entry));
}

std::size_t Site::remove(std::string_view list, const std::function<bool(const Node&)>& goes) {
    Node* entries = find_member(tree, list);
    const std::size_t gone = entries != nullptr ? std::erase_if(entries->children, goes) : 0;
    if (gone > 0 && entries->children.empty()) {
        erase_member(tree, list);
    }
    return gone;
}

Draft Site::saved(std::string summary) const {
    return {.edits = {{path, version, tree}}, .summary = std::move(summary)};
}

Draft Site::deleted(std::string summary) const {
    return {.edits = {{path, version}}, .summary = std::move(summary)};
}

Result<std::vector<Site>> sites_over(Workspace& workspace, const BuilderLocation& where, const Rect& area) {
    const bool indoors = !where.blueprint.empty();
    std::vector<Site> sites;
    for (const std::string& path : workspace.data_files(indoors ? "interiors/" : "segments/")) {
        const Result<Node>& tree = workspace.tree(path);
        if (!tree) {
            return fail(Code::bad_request, "Nothing was changed, because the content has errors:\n{}",
                        tree.error().message);
        }
        if (indoors ? text_of(*tree, "id") == where.blueprint : text_of(*tree, "map") == where.map) {
            if (const Rect outline = outline_of(*tree); outline.overlaps(area)) {
                sites.push_back({path, content::version_of(workspace.files().at(path)), *tree, outline});
            }
        }
    }
    return sites;
}

Result<Site> site_around(Workspace& workspace, const BuilderLocation& where, const Rect& area) {
    std::vector<Site> sites = TRY(sites_over(workspace, where, area));
    if (sites.empty()) {
        return fail(Code::not_found, "No {} covers {}.{}", where.map.empty() ? "part of this building" : "segment",
                    describe_cells(area, 0), where.map.empty() ? "" : " Make one with @grid.create.");
    }
    Site& site = sites.front();
    if (!site.area.contains(area.x1, area.y1) || !site.area.contains(area.x2, area.y2)) {
        return fail(Code::bad_request, "That crosses the edge of {}, which covers {}.", site.path,
                    describe_cells(site.area, 0));
    }
    return std::move(site);
}

Result<Site> site_or_new_cell(Workspace& workspace, const BuilderLocation& where) {
    const Rect cell{where.cell.x, where.cell.y, where.cell.x, where.cell.y};
    Result<Site> site = site_around(workspace, where, cell);
    if (site || site.error().code != Code::not_found || where.map.empty() || where.terrain.empty()) {
        return site;
    }
    Site lone = new_segment(workspace, where.map, lone_cell_kind, cell, where.terrain);
    set_member(lone.tree, "name", text_node(where.name));
    lone.put_height(cell, 0, where.height);
    return lone;
}

Site new_segment(Workspace& workspace, const std::string& map, std::string_view kind, const Rect& area,
                 std::string_view fill) {
    std::set<std::string_view> ids;
    for (const std::string& path : workspace.data_files("segments/")) {
        const Result<Node>& tree = workspace.tree(path);
        ids.insert(tree ? text_of(*tree, "id") : "");
    }
    const std::string plain = fmt::format("{}_{}_{}", kind, area.x1, area.y1);
    std::string id = plain;
    for (int number = 2; ids.contains(id); ++number) {
        id = fmt::format("{}_{}", plain, number);
    }
    return {.path = free_path(workspace, "segments/", id, ".yaml"),
            .tree = table_node({{"id", text_node(id)},
                                {"map", text_node(map)},
                                {"origin", table_node({{"x", integer_node(area.x1)}, {"y", integer_node(area.y1)}})},
                                {"width", integer_node(area.width())},
                                {"height", integer_node(area.height())},
                                {"fill", text_node(fill)}}),
            .area = area};
}

bool is_bare_ground(const Node& member) {
    constexpr auto keys = std::to_array<std::string_view>({"id", "name", "map", "origin", "width", "height", "fill"});
    return std::ranges::count(keys, member.key) > 0 || (member.key == "heights" && member.children.size() == 1);
}

bool is_spent_cell(const Site& site) {
    return site.area.area() == 1 && std::ranges::all_of(site.tree.children, is_bare_ground) &&
           text_of(site.tree, "id").starts_with(fmt::format("{}_{}_{}", lone_cell_kind, site.area.x1, site.area.y1));
}

std::string free_path(const Workspace& workspace, std::string_view folder, std::string_view stem,
                      std::string_view ending) {
    std::string name{stem};
    std::ranges::replace_if(name, [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '-'; }, '_');
    std::string path = fmt::format("{}{}{}", folder, name, ending);
    for (int number = 2; workspace.files().contains(path); ++number) {
        path = fmt::format("{}{}_{}{}", folder, name, number, ending);
    }
    return path;
}

std::string describe_cells(const Rect& area, std::int32_t level) {
    return fmt::format("{}, {}{}{}", area.x1, area.y1,
                       area.area() == 1 ? "" : fmt::format(" to {}, {}", area.x2, area.y2),
                       level == 0 ? "" : fmt::format(" on level {}", level));
}

} // namespace wildkeep::authoring

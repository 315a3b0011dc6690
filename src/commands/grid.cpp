// Builders' views of the grid. They search with their own memory, so looking changes nothing in the simulation.
#include "commands/groups.hpp"
#include "wildkeep/catalog/wilds.hpp"
#include "wildkeep/grid/queries.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace wildkeep::commands {

namespace {

constexpr std::int64_t usual_radius = 5;
constexpr std::int64_t largest_radius = 40;
constexpr std::int64_t search_nodes = 200'000;

char glyph_at(const Ground& ground, CellPos position) {
    const Cell cell = ground.grid->at(position);
    if (const std::optional<std::size_t> door = ground.grid->door_at(position)) {
        return ground.doors[*door] == DoorState::open ? '/' : '+';
    }
    if (cell.has(Cell::stairs_up) || cell.has(Cell::stairs_down)) {
        return cell.has(Cell::stairs_up) ? '<' : '>';
    }
    if (cell.has(Cell::warp) || cell.has(Cell::blocked)) {
        return cell.has(Cell::warp) ? '^' : 'X';
    }
    return cell.exists() ? ground.grid->terrain_of(cell).glyph : ' ';
}

std::string draw_map(const World& world, const Character& self, std::int32_t radius) {
    const Ground ground = world.ground(self.place.space);
    const CellPos centre = self.place.cell();
    const Rect area{centre.x - radius, centre.y - radius, centre.x + radius, centre.y + radius};
    std::vector<std::string> rows(area.height());
    for (std::int32_t y = area.y1; y <= area.y2; ++y) {
        for (std::int32_t x = area.x1; x <= area.x2; ++x) {
            rows[y - area.y1] += glyph_at(ground, {x, y, centre.level});
        }
    }
    const auto mark = [&](CellPos cell, char glyph) {
        if (cell.level == centre.level && area.contains(cell.x, cell.y)) {
            rows[cell.y - area.y1][cell.x - area.x1] = glyph;
        }
    };
    for (const Doorway& doorway : world.definition(self.place.space).doorways) {
        mark(doorway.place.cell(), 'B');
    }
    for (const Body* body : world.entities.near(self.place, 2 * (radius + 1) * metre)) {
        mark(body->place.cell(), std::string_view{"PN*R"}.at(std::to_underlying(body->kind)));
    }
    mark(centre, '@');
    rows.push_back(fmt::format("@ you at {}; north is up", describe_place(self.place)));
    rows.emplace_back("P player, N NPC, * drop, R resource, B building, + / door, < > stairs, ^ exit, X blocked");
    return join_lines(std::move(rows));
}

Result<Effect> show_map(Call& call) {
    const std::int64_t radius =
        TRY(call.arguments.has(0) ? call.arguments.integer(0, 1, largest_radius) : usual_radius);
    return draw_map(call.world, call.character(), static_cast<std::int32_t>(radius));
}

/// "X Y [LEVEL]" or "X,Y[,LEVEL]", or the id or name of a room or a landmark in the same space.
Result<CellPos> path_target(const Call& call, const Ground& ground, const Walker& walker) {
    const Place& here = call.character().place;
    std::string spaced{call.arguments.rest(0)};
    std::ranges::replace(spaced, ',', ' ');
    if (const Arguments numbers{spaced, "X Y [LEVEL]"};
        parse_number(numbers.word(0)) && parse_number(numbers.word(1))) {
        const Vec position = TRY(position_argument(numbers));
        const std::int32_t level = TRY(level_argument(numbers, 2, here.level));
        return cell_of(position, level);
    }
    const std::string wanted = lower_case(call.arguments.has(1) ? call.arguments.rest(0) : call.arguments.word(0));
    for (const Room& room : call.world.definition(here.space).rooms) {
        const std::string id = lower_case(room.id.text());
        if (id == wanted || id.ends_with("::" + wanted) || lower_case(room.name) == wanted) {
            const CellPos middle{(room.area.x1 + room.area.x2) / 2, (room.area.y1 + room.area.y2) / 2, room.level};
            return nearest_cell(ground, walker, middle, usual_radius).value_or(middle);
        }
    }
    for (const Landmark& landmark : call.world.catalog->wilds->landmarks) {
        if (landmark.map == here.space &&
            (lower_case(landmark.id.text()) == wanted || lower_case(landmark.name) == wanted)) {
            return nearest_cell(ground, walker, landmark.centre, usual_radius).value_or(landmark.centre);
        }
    }
    return fail(Code::not_found, "There is no room or landmark \"{}\" here. Give one, or X Y [LEVEL].",
                call.arguments.rest(0));
}

std::string describe_path(const Path& path) {
    const std::vector<Direction> steps = path.directions();
    std::vector<std::string> legs;
    for (auto first = steps.begin(); first != steps.end();) {
        const auto next = std::find_if(first, steps.end(), [&](Direction step) { return step != *first; });
        legs.push_back(fmt::format("{} {}", next - first, name_of(*first)));
        first = next;
    }
    return steps.empty() ? "You are there."
                         : fmt::format("{} steps, cost {:.2f}: {}.", steps.size(), path.cost, fmt::join(legs, ", "));
}

Result<Effect> show_path(Call& call) {
    const Place& here = call.character().place;
    const Ground ground = call.world.ground(here.space);
    const Walker walker = player_walker(*call.world.catalog);
    const CellPos target = TRY(path_target(call, ground, walker));
    PathSearch search;
    search.start({.from = here.cell(), .to = target, .walker = walker});
    std::int64_t budget = search_nodes;
    const PathStatus status = search.resume(ground, budget);
    if (status == PathStatus::budget_spent) {
        return fail(Code::unavailable, "No answer within {} nodes. Try somewhere nearer.", search_nodes);
    }
    if (status != PathStatus::found) {
        return fail(Code::unreachable, "No path leads there.");
    }
    return describe_path(search.path());
}

} // namespace

void add_grid_commands(Table& table) {
    table.add({"@grid.map", "[RADIUS]", Role::builder, Needs::character, "Draws the cells around you.", show_map});
    table.add({"@grid.path", "TARGET...", Role::builder, Needs::character,
               "Gives the best path to a room, a landmark or X Y [LEVEL].", show_path});
}

} // namespace wildkeep::commands

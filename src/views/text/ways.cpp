// A direction is first tried as a run: straight on, round small obstacles, until the room or the biome changes or a
// stride is done. Where that runs into a wall, it takes the room's nearest opening on that side instead.
#include "wildkeep/views/ways.hpp"

#include "views/text/local_area.hpp"
#include "wildkeep/catalog/wilds.hpp"
#include "wildkeep/world/queries.hpp"

#include <algorithm>
#include <cstdlib>

namespace wildkeep {

namespace {

using views::LocalArea;

constexpr std::size_t compass_points = 8;
constexpr auto direction_abbreviations =
    std::to_array<std::string_view>({"n", "ne", "e", "se", "s", "sw", "w", "nw", "u", "d"});

/// A room no wider than this is crossed in one go.
constexpr std::int32_t small_room_cells = 16;
constexpr std::int32_t longest_detour = 6;
constexpr std::int32_t widest_obstacle = 4;
/// Within a small room, a shorter run is not worth calling a way.
constexpr std::int32_t least_useful_run = 3;
constexpr std::int32_t listed_way_steps = 12;

Direction turned_by(Direction direction, std::size_t eighths) {
    return static_cast<Direction>((std::to_underlying(direction) + eighths) % compass_points);
}

class ExitFinder {
public:
    ExitFinder(const World& world, const Place& place)
        : world_(&world),
          space_(&world.definition(place.space)),
          ground_(world.ground(place.space)),
          survey_(world, place),
          here_(survey_.at(place.cell())),
          wild_(wild_at(*world.catalog, place.space, place.cell())) {
        const Room* room = here_->room;
        in_small_room_ = room != nullptr && std::max(room->area.width(), room->area.height()) <= small_room_cells;
    }

    [[nodiscard]] std::vector<Way> directions() const {
        std::array<Run, compass_points> runs;
        for (std::size_t i = 0; i < compass_points; ++i) {
            runs.at(i) = run(static_cast<Direction>(i));
        }
        for (const LocalArea::Crossing& crossing : survey_.crossings()) {
            offer(runs, crossing);
        }
        std::vector<Way> ways;
        for (std::size_t i = 0; i < compass_points; ++i) {
            const Run& found = runs.at(i);
            const bool is_aimless = found.end == Run::End::obstacle && in_small_room_;
            if (found.length >= (is_aimless ? least_useful_run : 1)) {
                ways.push_back(way_of(static_cast<Direction>(i), found));
                ways.back().listed = !is_aimless && (i % 2 == 0 || !repeats_a_neighbour(runs, i));
            }
        }
        add_stairs(ways, Direction::up, Cell::stairs_up);
        add_stairs(ways, Direction::down, Cell::stairs_down);
        return ways;
    }

    [[nodiscard]] std::vector<Way> named_ways() const {
        std::vector<std::pair<std::int32_t, Way>> found;
        const auto add = [&](Way::Kind kind, std::string_view name, const Place& via, const Place& to,
                             PassageId texts) {
            if (const LocalArea::Spot* spot = nearest_spot(via)) {
                found.emplace_back(spot->steps, Way{.kind = kind,
                                                    .name = std::string{name},
                                                    .via = via,
                                                    .leads_to = to,
                                                    .texts = texts,
                                                    .listed = is_at_hand(*spot)});
            }
        };
        for (const Exit& exit : space_->exits) {
            if (!exit.name.empty()) {
                add(Way::Kind::exit, exit.name, place_of(exit.cell), exit.to, exit.texts);
            }
        }
        for (const Doorway& doorway : space_->doorways) {
            if (nearest_spot(doorway.place) != nullptr) {
                const SpaceDefinition& inside = world_->definition(doorway.building);
                add(Way::Kind::doorway, inside.name, doorway.place, inside.entrance, doorway.texts);
            }
        }
        if (space_->outside) {
            add(Way::Kind::outside, "", space_->entrance, *space_->outside, {});
        }
        std::ranges::sort(found, {},
                          [](const auto& one) { return std::tie(one.first, one.second.kind, one.second.name); });
        std::vector<Way> ways;
        ways.reserve(found.size());
        for (auto& [steps, way] : found) {
            ways.push_back(std::move(way));
        }
        return ways;
    }

private:
    struct Run {
        enum class End : std::uint8_t { obstacle, stride, border };

        CellPos cell;
        std::int32_t length = 0;
        End end = End::obstacle;
        const Door* locked = nullptr;
    };

    [[nodiscard]] Place place_of(CellPos cell) const { return {space_->id, centre_of(cell), cell.level}; }
    [[nodiscard]] bool has(CellPos cell, Cell::Flag flag) const { return ground_.grid->at(cell).has(flag); }

    [[nodiscard]] bool is_at_hand(const LocalArea::Spot& spot) const {
        return spot.steps <= (spot.is_home           ? (in_small_room_ ? INT16_MAX : listed_way_steps)
                              : spot.door == nullptr ? 2
                                                     : 0);
    }

    /// What is in reach can be used, even across a railing.
    [[nodiscard]] const LocalArea::Spot* nearest_spot(const Place& place) const {
        const LocalArea::Spot* spot = survey_.at(place.cell());
        return spot == nullptr && in_reach(*world_, place_of(survey_.origin()), place) ? here_ : spot;
    }

    [[nodiscard]] bool is_elsewhere(CellPos cell) const {
        const LocalArea::Spot& spot = *survey_.at(cell);
        if (spot.room != nullptr || here_->room != nullptr || spot.door != nullptr || has(cell, Cell::warp)) {
            return spot.room != here_->room || spot.door != nullptr || has(cell, Cell::warp);
        }
        const WildSpot wild = wild_at(*world_->catalog, space_->id, cell);
        return wild.landmark != wild_.landmark || (wild.landmark == nullptr && wild.biome != wild_.biome);
    }

    /// What is behind a wall does not lie in that direction just because a door on another side leads round to it.
    [[nodiscard]] bool lies_ahead(const LocalArea::Spot& spot, CellPos ahead, bool is_on_line) const {
        if (spot.room == here_->room && spot.door == nullptr) {
            return true;
        }
        const CellPos exit = neighbour({}, spot.left_by);
        const bool is_diagonal = ahead.x != 0 && ahead.y != 0;
        return !spot.is_beyond && exit.x * ahead.x + exit.y * ahead.y > 0 &&
               (!is_diagonal || (is_on_line && spot.door == nullptr));
    }

    /// The cell on the line, or one to its side that still lies in that direction, if the way there is nearly straight.
    [[nodiscard]] std::optional<CellPos> footing_by(CellPos on_line, Direction direction) const {
        const CellPos from = survey_.origin();
        const CellPos ahead = neighbour({}, direction);
        for (const std::int32_t aside : {0, 1, -1, 2, -2}) {
            const CellPos cell{on_line.x - aside * ahead.y, on_line.y + aside * ahead.x, on_line.level};
            const LocalArea::Spot* spot = survey_.at(cell);
            const std::int32_t east = cell.x - from.x;
            const std::int32_t south = cell.y - from.y;
            const bool is_onward = (ahead.x == 0 || east * ahead.x > 0) && (ahead.y == 0 || south * ahead.y > 0);
            if (spot != nullptr && is_onward && spot->steps - std::abs(east) - std::abs(south) <= longest_detour &&
                (aside == 0 || !has(cell, Cell::warp)) && lies_ahead(*spot, ahead, aside == 0)) {
                return cell;
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] Run run(Direction direction) const {
        const bool is_diagonal = std::to_underlying(direction) % 2 == 1;
        const std::int32_t stride = in_small_room_ ? small_room_cells
                                    : is_diagonal  ? stride_cells * 3 / 4
                                                   : stride_cells;
        Run found{survey_.origin()};
        CellPos on_line = survey_.origin();
        for (std::int32_t length = 1; length - found.length <= widest_obstacle + 1; ++length) {
            on_line = neighbour(on_line, direction);
            const std::optional<CellPos> cell = footing_by(on_line, direction);
            if (cell && is_elsewhere(*cell)) {
                return {settle(*cell, direction), length, Run::End::border};
            }
            if (cell && length >= stride) {
                return {*cell, length, Run::End::stride};
            }
            found = cell ? Run{*cell, length} : found;
        }
        return found;
    }

    /// Goes a little past a border, so as to end neither in a doorway nor in the gap between two rooms.
    [[nodiscard]] CellPos settle(CellPos cell, Direction direction) const {
        constexpr std::int32_t longest_threshold = 3;
        CellPos best = cell;
        for (std::int32_t depth = 0; depth < longest_threshold && !has(cell, Cell::warp); ++depth) {
            const LocalArea::Spot& now = *survey_.at(cell);
            const CellPos next = neighbour(cell, direction);
            const LocalArea::Spot* then = survey_.at(next);
            const bool is_inside = now.room != nullptr && !has(cell, Cell::door);
            if (is_inside || then == nullptr || then->steps <= now.steps || then->steps > now.steps + 2 ||
                has(next, Cell::warp) || !is_elsewhere(next)) {
                break;
            }
            cell = next;
            const bool is_better = depth == 0 || then->room != nullptr || has(best, Cell::door);
            best = is_better && !has(cell, Cell::door) ? cell : best;
        }
        return best;
    }

    [[nodiscard]] bool lead_alike(const Run& left, const Run& right) const {
        if (left.end != Run::End::border || right.end != Run::End::border || left.locked != right.locked) {
            return false;
        }
        if (left.locked != nullptr) {
            return true;
        }
        const LocalArea::Spot& one = *survey_.at(left.cell);
        const LocalArea::Spot& other = *survey_.at(right.cell);
        return one.room == other.room && one.door == other.door &&
               has(left.cell, Cell::warp) == has(right.cell, Cell::warp);
    }

    /// Gives an opening to its side of the room, or if that is taken by another to the diagonal that it lies in.
    void offer(std::array<Run, compass_points>& runs, const LocalArea::Crossing& crossing) const {
        const CellPos end = crossing.locked != nullptr ? crossing.cell : settle(crossing.cell, crossing.direction);
        const Run opening{end, 1, Run::End::border, crossing.locked};
        const CellPos from = survey_.origin();
        const CellPos ahead = neighbour({}, crossing.direction);
        const std::int32_t onward = (crossing.cell.x - from.x) * ahead.x + (crossing.cell.y - from.y) * ahead.y;
        const std::int32_t to_the_right = (crossing.cell.y - from.y) * ahead.x - (crossing.cell.x - from.x) * ahead.y;
        if (!in_small_room_ && (onward <= 0 || onward > stride_cells || std::abs(to_the_right) > stride_cells / 2)) {
            return;
        }
        Run& straight = runs.at(std::to_underlying(crossing.direction));
        Run& aslant = runs.at(std::to_underlying(turned_by(crossing.direction, to_the_right > 0 ? 1 : 7)));
        if (straight.end == Run::End::obstacle ||
            (crossing.locked != nullptr && to_the_right == 0 && onward <= straight.length)) {
            straight = opening;
        } else if (aslant.end == Run::End::obstacle && !lead_alike(straight, opening)) {
            aslant = opening;
        }
    }

    /// Whether a diagonal only leads where a direction beside it does, or to no room in particular.
    [[nodiscard]] bool repeats_a_neighbour(const std::array<Run, compass_points>& runs, std::size_t index) const {
        const Run& own = runs.at(index);
        const LocalArea::Spot* end = survey_.at(own.cell);
        const bool is_plain =
            end != nullptr && end->room == nullptr && end->door == nullptr && !has(own.cell, Cell::warp);
        const auto repeats = [&](const Run& beside) {
            return lead_alike(own, beside) || (is_plain && beside.end == Run::End::border);
        };
        return in_small_room_ && (repeats(runs.at(index - 1)) || repeats(runs.at((index + 1) % compass_points)));
    }

    [[nodiscard]] Way way_of(Direction direction, const Run& found) const {
        Way way{.direction = direction, .name = std::string{name_of(direction)}, .via = place_of(found.cell)};
        way.leads_to = way.via;
        way.door = found.locked != nullptr ? found.locked : survey_.at(found.cell)->door;
        if (found.locked != nullptr) {
            const auto crossing = std::ranges::find(survey_.crossings(), found.locked, &LocalArea::Crossing::locked);
            way.leads_to = place_of(neighbour(found.cell, crossing->direction));
        } else if (has(found.cell, Cell::warp)) {
            const auto exit = std::ranges::find_if(
                space_->exits, [&](const Exit& one) { return one.name.empty() && one.cell == found.cell; });
            if (exit != space_->exits.end()) {
                way.leads_to = exit->to;
                way.texts = exit->texts;
            }
        }
        return way;
    }

    void add_stairs(std::vector<Way>& ways, Direction direction, Cell::Flag flag) const {
        const Walker walker = player_walker(*world_->catalog);
        if (ground_.grid->levels().size() == 1) {
            return;
        }
        for (const CellPos cell : survey_.cells()) {
            if (has(cell, flag) && can_step(ground_, walker, cell, neighbour(cell, direction))) {
                ways.push_back({.direction = direction,
                                .name = std::string{name_of(direction)},
                                .via = place_of(cell),
                                .leads_to = place_of(neighbour(cell, direction)),
                                .listed = is_at_hand(*survey_.at(cell))});
                return;
            }
        }
    }

    const World* world_;
    const SpaceDefinition* space_;
    Ground ground_;
    LocalArea survey_;
    const LocalArea::Spot* here_;
    WildSpot wild_;
    bool in_small_room_ = false;
};

} // namespace

std::string Way::command() const {
    switch (kind) {
    case Kind::direction:
        return name;
    case Kind::exit:
        return "go " + name;
    case Kind::doorway:
        return "enter " + name;
    case Kind::outside:
        return "exit";
    }
    std::unreachable();
}

std::vector<Way> ways_from(const World& world, const Place& place) {
    const ExitFinder finder{world, place};
    std::vector<Way> ways = finder.directions();
    std::ranges::move(finder.named_ways(), std::back_inserter(ways));
    return ways;
}

const Way* way_towards(std::span<const Way> ways, Direction direction) {
    const auto found = std::ranges::find_if(
        ways, [&](const Way& way) { return way.kind == Way::Kind::direction && way.direction == direction; });
    return found != ways.end() ? &*found : nullptr;
}

std::string_view abbreviation_of(Direction direction) {
    return direction_abbreviations.at(std::to_underlying(direction));
}

std::optional<Direction> direction_called(std::string_view name) {
    const std::string wanted = lower_case(name);
    for (std::size_t i = 0; i < direction_abbreviations.size(); ++i) {
        const auto direction = static_cast<Direction>(i);
        if (wanted == name_of(direction) || wanted == abbreviation_of(direction)) {
            return direction;
        }
    }
    return std::nullopt;
}

Direction bearing_of(Vec offset) {
    constexpr std::int32_t eighth = yaw_per_turn / 8;
    return turned_by(Direction::east, (std::to_underlying(yaw_of(offset)) + eighth / 2) / eighth);
}

DoorState state_of(const World& world, ContentId space, const Door& door) {
    return world.ground(space).doors[static_cast<std::size_t>(&door - world.definition(space).doors.data())];
}

} // namespace wildkeep

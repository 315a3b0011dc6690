// The ten directions, named exits and buildings.
#include "commands/player.hpp"
#include "wildkeep/catalog/phrases/scenery.hpp"
#include "wildkeep/catalog/wilds.hpp"

#include <algorithm>

namespace wildkeep::commands {

namespace {

action::Walk step_to(const Catalog& catalog, const Place& place, Direction direction) {
    return {.purpose = action::Walk::Purpose::step,
            .to = place,
            .text = phrase(catalog, {scenery_phrases, "you_head"}, name_of(direction))};
}

Effect take_way(const Call& call, const Way& way) {
    switch (way.kind) {
    case Way::Kind::exit:
        return after_walking(call, approach(way.via), action::Go{way.name});
    case Way::Kind::outside:
        return after_walking(call, approach(way.via), action::Exit{});
    default:
        break;
    }
    // Entering takes the nearest doorway, so with another as near the walk must go all the way.
    const Place& here = call.character().place;
    const bool has_rival = std::ranges::any_of(call.world.definition(here.space).doorways, [&](const Doorway& other) {
        return other.place != way.via && within(other.place.position, way.via.position, 2 * reach) &&
               (!in_reach(call.world, here, way.via) || distance_squared(here.position, other.place.position) <
                                                            distance_squared(here.position, way.via.position));
    });
    if (has_rival) {
        return Plan{.steps = {action::Walk{.purpose = action::Walk::Purpose::step, .to = way.via}, action::Enter{}}};
    }
    return after_walking(call, approach(way.via), action::Enter{});
}

Result<Effect> take_stairs(const Call& call, const Way* stairs, bool upwards) {
    const action::Climb climb{upwards ? action::Climb::Way::up : action::Climb::Way::down};
    if (stairs == nullptr) {
        return call.intent(climb);
    }
    // Stairs that are in reach across a railing cannot be climbed from there, so any but the nearest are walked to.
    const Place& here = call.character().place;
    if (within(here.position, stairs->via.position, 3 * metre / 2) && in_reach(call.world, here, stairs->via)) {
        return call.intent(climb);
    }
    return Plan{.steps = {action::Walk{.purpose = action::Walk::Purpose::step, .to = stairs->via}, climb}};
}

Result<Effect> head(const Call& call, Direction direction) {
    const Catalog& catalog = *call.world.catalog;
    const Character& self = call.character();
    const std::vector<Way> ways = ways_on(call);
    for (const Way& way : ways) {
        if (way.kind == Way::Kind::exit && way.listed && direction_called(way.name) == direction) {
            return take_way(call, way);
        }
    }
    const Way* way = way_towards(ways, direction);
    if (direction == Direction::up || direction == Direction::down) {
        return take_stairs(call, way, direction == Direction::up);
    }
    if (way == nullptr) {
        const std::string edge = edge_message(catalog, self.place.space, neighbour(self.place.cell(), direction));
        return edge.empty() ? refuse(catalog, Code::unreachable, {scenery_phrases, "not_that_way"}, name_of(direction))
                            : std::unexpected{Failure{Code::unreachable, edge}};
    }
    if (way->door == nullptr || state_of(call.world, self.place.space, *way->door) != DoorState::locked) {
        return call.intent(step_to(catalog, way->via, direction));
    }
    if (!way->door->key || std::ranges::count(self.pack, way->door->key, &Stack::item) == 0) {
        return refuse(catalog, Code::locked, "is_locked", way->door->name);
    }
    const bool has_floor = can_stand(call.world.ground(self.place.space), player_walker(catalog), way->leads_to.cell());
    return Plan{.steps = {approach(way->via),
                          action::UseDoor{action::UseDoor::Verb::open, std::string{way->door->id.text()}},
                          step_to(catalog, has_floor ? way->leads_to : way->via, direction)}};
}

Result<Effect> go(Call& call) {
    std::string_view name = call.arguments.rest(0);
    const std::vector<Way> ways = ways_on(call);
    const auto [way, fit] = way_called(ways, name, Way::Kind::exit);
    if (fit == Fit::whole) {
        return take_way(call, *way);
    }
    if (const std::optional<Direction> direction = direction_called(name)) {
        return head(call, *direction);
    }
    if (way != nullptr && way->listed) {
        return take_way(call, *way);
    }
    if (lower_case(call.arguments.word(0)) == "to" && call.arguments.has(1)) {
        name = call.arguments.rest(1);
    }
    Result<Effect> walk = walk_to_place(call, name);
    if (!walk && walk.error().code == Code::not_found) {
        return way != nullptr ? take_way(call, *way) : call.intent(action::Go{std::string{name}});
    }
    return walk;
}

Result<Effect> enter(Call& call) {
    const Place& here = call.character().place;
    const std::string_view name = call.arguments.rest(0);
    const auto is_in_reach = [&](const Doorway& doorway) { return in_reach(call.world, here, doorway.place); };
    if (name.empty() && std::ranges::any_of(call.world.definition(here.space).doorways, is_in_reach)) {
        return call.intent(action::Enter{});
    }
    const std::vector<Way> ways = ways_on(call);
    const Way* way = way_called(ways, name, name.empty() ? std::optional{Way::Kind::doorway} : std::nullopt).first;
    if (way != nullptr && (way->listed || !name.empty())) {
        return take_way(call, *way);
    }
    return name.empty() ? call.intent(action::Enter{}) : walk_to_place(call, name);
}

Result<Effect> leave_building(Call& call) {
    const SpaceDefinition& space = call.world.definition(call.character().place.space);
    return space.outside ? after_walking(call, approach(space.entrance), action::Exit{}) : call.intent(action::Exit{});
}

} // namespace

std::pair<const Way*, Fit> way_called(std::span<const Way> ways, std::string_view name, std::optional<Way::Kind> kind) {
    const Wanted wanted{name};
    const TypedName whole{name};
    std::vector<Fit> fits(ways.size());
    std::ranges::transform(ways, fits.begin(), [&](const Way& way) {
        if (way.name.empty() || way.kind == Way::Kind::direction || way.kind != kind.value_or(way.kind)) {
            return Fit::none;
        }
        const std::string_view id = way.kind == Way::Kind::doorway ? way.leads_to.space.text() : "";
        return name.empty() ? Fit::words
                            : std::max(whole.fit_of(way.name, id),
                                       wanted.name.empty() ? Fit::none : wanted.typed.fit_of(way.name, id));
    });
    const std::vector<std::size_t> meant = wanted.choose(fits);
    return meant.empty() ? std::pair<const Way*, Fit>{} : std::pair{&ways[meant.front()], fits[meant.front()]};
}

void add_walking_commands(Table& table) {
    constexpr auto helps = std::to_array<std::string_view>(
        {"Walks north: to the next room, a change of biome or a few metres.", "Walks northeast.", "Walks east.",
         "Walks southeast.", "Walks south.", "Walks southwest.", "Walks west.", "Walks northwest.",
         "Takes the stairs up.", "Takes the stairs down."});
    for (std::size_t i = 0; i < helps.size(); ++i) {
        const auto direction = static_cast<Direction>(i);
        add_for_players(table, name_of(direction), "", helps.at(i),
                        [direction](Call& call) { return head(call, direction); }, {abbreviation_of(direction)});
    }
    add_for_players(table, "go", "EXIT...", "Takes a named exit or a direction, or walks to a place.", go);
    add_for_players(table, "enter", "[NAME...]", "Goes into that building, or the nearest.", enter, {"in"});
    add_for_players(table, "exit", "", "Leaves a building by its entrance.", leave_building, {"out", "outside"});
}

} // namespace wildkeep::commands

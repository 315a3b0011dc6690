// Walking to a place by its name.
#include "commands/player.hpp"
#include "wildkeep/catalog/phrases/scenery.hpp"
#include "wildkeep/catalog/wilds.hpp"
#include "wildkeep/grid/queries.hpp"
#include "wildkeep/views/room_floor.hpp"
#include "wildkeep/views/surroundings.hpp"
#include "wildkeep/world/auto_walks.hpp"

#include <algorithm>

namespace wildkeep::commands {

namespace {

struct KnownPlace {
    std::string_view name;
    std::string_view id;
    Place place;
    const Room* room = nullptr;
    std::int32_t radius = 0; ///< How far from `place` there may be ground to stand on, in cells.
    bool is_building = false;
    Fit fit = Fit::none;
};

/// Those of the space that `from` is in which fit at all, nearest first.
std::vector<KnownPlace> known_places(const Call& call, const Place& from,
                                     const std::function<Fit(const KnownPlace&)>& fit_of_place) {
    const World& world = call.world;
    const SpaceDefinition& space = world.definition(from.space);
    const auto place_at = [&](CellPos cell) { return Place{from.space, centre_of(cell), cell.level}; };
    std::vector<KnownPlace> places;
    places.reserve(space.rooms.size() + space.doorways.size() + space.waypoints.size());
    for (const Room& room : space.rooms) {
        const Rect& area = room.area;
        const CellPos middle{area.x1 + area.width() / 2, area.y1 + area.height() / 2, room.level};
        places.push_back(
            {room.name, room.id.text(), place_at(middle), &room, std::max(area.width(), area.height()) / 2});
    }
    for (const Doorway& doorway : space.doorways) {
        places.push_back({.name = world.definition(doorway.building).name,
                          .id = doorway.building.text(),
                          .place = doorway.place,
                          .is_building = true});
    }
    for (const PatrolPoint& waypoint : space.waypoints) {
        places.push_back(
            {waypoint.id.text(), waypoint.id.text(), {from.space, waypoint.place.position, waypoint.place.level}});
    }
    for (const Landmark& landmark : world.catalog->wilds->landmarks) {
        if (landmark.map == from.space) {
            places.push_back({landmark.name, landmark.id.text(), place_at(landmark.centre), nullptr,
                              landmark.radius + stride_cells});
        }
    }
    call.work += work_of_names(places.size());
    for (KnownPlace& one : places) {
        one.fit = fit_of_place(one);
    }
    std::erase_if(places, [](const KnownPlace& one) { return one.fit == Fit::none; });
    call.work += work_of_names(places.size());
    std::ranges::sort(places, {}, [&](const KnownPlace& one) {
        return std::tuple{distance_squared(from.position, one.place.position), one.name, one.id};
    });
    return places;
}

std::optional<KnownPlace> place_called(const Call& call, const Place& from, std::string_view name) {
    const Wanted wanted{name};
    const TypedName whole{name};
    const bool is_qualified = !wanted.name.empty() && wanted.name.size() < name.size();
    const std::vector<KnownPlace> places = known_places(call, from, [&](const KnownPlace& one) {
        return std::max(whole.fit_of(one.name, one.id),
                        is_qualified ? wanted.typed.fit_of(one.name, one.id) : Fit::none);
    });
    std::vector<Fit> fits(places.size());
    std::ranges::transform(places, fits.begin(), &KnownPlace::fit);
    const std::vector<std::size_t> meant = wanted.choose(fits);
    return meant.empty() ? std::nullopt : std::optional{places[meant.front()]};
}

/// The ground nearest to a place's middle that is still part of it.
std::optional<Place> footing_in(const Call& call, const KnownPlace& known) {
    constexpr std::int32_t widest_search = 32;
    const World& world = call.world;
    const Ground ground = world.ground(known.place.space);
    const CellPos middle = known.place.cell();
    if (known.radius == 0 && known.room == nullptr) {
        return known.place;
    }
    const std::optional<RoomFloor> floor =
        known.room != nullptr ? std::optional{RoomFloor{world.definition(known.place.space), *known.room}}
                              : std::nullopt;
    for (const std::int32_t radius : {2, std::min(known.radius, widest_search)}) {
        const Rect square{middle.x - radius, middle.y - radius, middle.x + radius, middle.y + radius};
        std::vector<CellPos> cells = cells_in_rect(ground, player_walker(*world.catalog), square, middle.level);
        call.work += work_of_names(static_cast<std::size_t>(square.area()));
        std::ranges::sort(cells, {}, [&](CellPos cell) {
            return std::pair{distance_squared(centre_of(cell), known.place.position), cell};
        });
        for (const CellPos cell : cells) {
            const Place place{known.place.space, centre_of(cell), cell.level};
            if (!ground.grid->at(cell).has(Cell::warp) && (!floor || floor->holds(cell))) {
                return place;
            }
        }
    }
    // Smaller rooms may cover all of it.
    return can_stand(ground, player_walker(*world.catalog), middle) ? std::optional{known.place} : std::nullopt;
}

Result<action::Walk> journey_to(const Call& call, const KnownPlace& known) {
    const World& world = call.world;
    const std::optional<Place> end = footing_in(call, known);
    if (!end) {
        return refuse(*world.catalog, Code::unreachable, "no_way");
    }
    return action::Walk{.purpose = action::Walk::Purpose::journey,
                        .to = *end,
                        .enters = known.is_building,
                        .text = phrase(*world.catalog, {scenery_phrases, "you_set_out"}, known.name)};
}

Result<Effect> list_places(Call& call) {
    constexpr std::size_t most_places = 30;
    const Catalog& catalog = *call.world.catalog;
    const Place& here = call.character().place;
    const TypedName filter{call.arguments.rest(0)};
    const std::vector<KnownPlace> places = known_places(call, here, [&](const KnownPlace& one) {
        return call.arguments.has(0) ? filter.fit_of(one.name, one.id) : Fit::whole;
    });
    if (places.empty()) {
        return phrase(catalog, {scenery_phrases, "no_places"});
    }
    Prose list;
    list.add(phrase(catalog, {scenery_phrases, "places_known"}));
    for (const KnownPlace& one : std::span{places}.first(std::min(places.size(), most_places))) {
        const std::string_view storey = one.place.level > here.level   ? ", up"
                                        : one.place.level < here.level ? ", down"
                                                                       : "";
        list.add("\n  ").add(plain_text(one.name), Style::exit, fmt::format("walk {}", one.name));
        list.add(fmt::format(" ({}{})", describe_bearing(catalog, here.position, one.place.position), storey),
                 Style::dim);
    }
    if (places.size() > most_places) {
        list.add("\n  ").add(phrase(catalog, {scenery_phrases, "seen_more"}, places.size() - most_places));
    }
    return list;
}

Result<Effect> walk_somewhere(Call& call) {
    const bool has_to = lower_case(call.arguments.word(0)) == "to" && call.arguments.has(1);
    const std::string_view name = call.arguments.rest(has_to ? 1 : 0);
    if (const std::optional<Direction> direction = direction_called(name)) {
        return call.table.find(call.caller, name_of(*direction))->run(call);
    }
    return walk_to_place(call, name);
}

} // namespace

Result<Effect> walk_to_place(const Call& call, std::string_view name) {
    const World& world = call.world;
    const Place& here = call.character().place;
    if (const Arguments words{name, "X Y"};
        words.fit_usage() && parse_number(words.word(0)) && parse_number(words.word(1))) {
        const Vec to = TRY(position_argument(words));
        if (const std::string edge = edge_message(*world.catalog, here.space, cell_of(to, here.level)); !edge.empty()) {
            return std::unexpected{Failure{Code::unreachable, edge}};
        }
        const std::string spot = fmt::format("{}, {}", words.word(0), words.word(1));
        const Place aim{here.space, to, here.level};
        const bool is_clear = can_stand(world.ground(here.space), player_walker(*world.catalog), aim.cell());
        const action::Walk walk = TRY(journey_to(call, {.name = spot, .place = aim, .radius = is_clear ? 0 : 2}));
        return call.intent(walk);
    }
    if (const std::optional<KnownPlace> known = place_called(call, here, name)) {
        if (known->room != nullptr && known->room == room_at(world, here)) {
            return phrase(*world.catalog, {scenery_phrases, "already_there"});
        }
        const action::Walk walk = TRY(journey_to(call, *known));
        return call.intent(walk);
    }
    const SpaceDefinition& space = world.definition(here.space);
    if (const std::optional<KnownPlace> known =
            space.outside ? place_called(call, *space.outside, name) : std::nullopt) {
        if (known->is_building && known->id == here.space.text()) {
            return phrase(*world.catalog, {scenery_phrases, "already_there"});
        }
        const action::Walk walk = TRY(journey_to(call, *known));
        return Plan{.steps = {approach(space.entrance), action::Exit{}, walk}};
    }
    if (const Result<const Body*> body = body_called(call, name, [](const Body&) { return true; })) {
        action::Walk walk = approach(**body);
        walk.text = phrase(*world.catalog, {scenery_phrases, "you_set_out"}, display_name(world, **body));
        return is_at_hand(world, call.character(), walk)
                   ? Effect{phrase(*world.catalog, {scenery_phrases, "already_there"})}
                   : call.intent(walk);
    }
    return refuse(*world.catalog, Code::not_found, {scenery_phrases, "no_such_place"}, name);
}

void add_journey_commands(Table& table) {
    add_for_players(table, "walk", "PLACE...", "Walks to a room, building, landmark or waypoint, or to X Y.",
                    walk_somewhere, {"goto"});
    add_for_players(table, "places", "[NAME...]", "Lists the nearest places that you can walk to.", list_places);
}

} // namespace wildkeep::commands

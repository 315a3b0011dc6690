#include "sim/movement/travel.hpp"

#include "sim/actors/actors.hpp"
#include "sim/dungeons/instances.hpp"
#include "wildkeep/grid/queries.hpp"

namespace wildkeep::sim {

namespace {

/// `pass_through` by a way that may lead into a dungeon. Making an instance moves no definition.
Result<> pass_into(World& world, Actor& actor, const Place& to) {
    const Place place = TRY(way_into(world, actor, to));
    pass_through(world, actor, place);
    return {};
}

struct Flight {
    CellPos foot;
    bool upwards = true;
};

std::vector<Flight> stairs_around(const World& world, const Place& place, std::optional<action::Climb::Way> wanted) {
    const Ground ground = world.ground(place.space);
    const Walker walker = player_walker(*world.catalog);
    std::vector<Flight> flights;
    // Only stairs that can be walked to: a railing or a ledge may be seen over but not crossed.
    for (const CellPos cell : reachable_cells(ground, walker, place.cell(), 3)) {
        for (const bool up : {true, false}) {
            const CellPos other_end = neighbour(cell, up ? Direction::up : Direction::down);
            if ((!wanted || (wanted == action::Climb::Way::up) == up) && can_step(ground, walker, cell, other_end)) {
                flights.push_back({cell, up});
            }
        }
    }
    return flights;
}

} // namespace

Outcome perform(World& world, Character& character, const action::Enter& /*enter*/) {
    const Doorway* doorway = nearest_in_reach(world, character, world.definition(character.place.space).doorways,
                                              [](const Doorway& candidate) { return candidate.place; });
    if (doorway == nullptr) {
        return refuse(*world.catalog, Code::too_far, "no_doorway");
    }
    const SpaceDefinition& inside = world.definition(doorway->building);
    TRY(pass_into(world, character, inside.entrance));
    return done(world, "entered", inside.name);
}

Outcome perform(World& world, Character& character, const action::Exit& /*exit*/) {
    const SpaceDefinition& inside = world.definition(character.place.space);
    if (!inside.outside) {
        return refuse(*world.catalog, Code::not_found, "no_way_outside");
    }
    TRY(check_reach(world, character.place, inside.entrance, phrase(*world.catalog, "the_entrance")));
    pass_through(world, character, *inside.outside);
    return done(world, "left", inside.name);
}

Outcome perform(World& world, Character& character, const action::Go& go) {
    const SpaceDefinition& space = world.definition(character.place.space);
    const std::string wanted = lower_case(trimmed(go.name));
    bool exists = false;
    const Exit* exit = nearest_in_reach(world, character, space.exits, [&](const Exit& candidate) {
        const bool named = !candidate.name.empty() && lower_case(candidate.name) == wanted;
        exists = exists || named;
        return named ? std::optional{centre_place(space.id, candidate.cell)} : std::nullopt;
    });
    if (exit == nullptr) {
        return refuse(*world.catalog, exists ? Code::too_far : Code::not_found, "no_such_exit", plain_text(go.name));
    }
    TRY(pass_into(world, character, exit->to));
    return done(world, "took_exit", exit->name);
}

Outcome perform(World& world, Character& character, const action::Climb& climb) {
    const ContentId space = character.place.space;
    const std::vector<Flight> flights = stairs_around(world, character.place, climb.direction);
    const Flight* flight = nearest_in_reach(
        world, character, flights, [&](const Flight& candidate) { return centre_place(space, candidate.foot); });
    if (flight == nullptr) {
        return refuse(*world.catalog, Code::too_far, "no_stairs");
    }
    const Direction direction = flight->upwards ? Direction::up : Direction::down;
    pass_through(world, character, centre_place(space, neighbour(flight->foot, direction)));
    take_warp(world, character);
    return flight->upwards ? done(world, "went_up") : done(world, "went_down");
}

Outcome execute(World& world, const order::Teleport& order) {
    auto* actor = world.entities.find<Actor>(order.target);
    if (actor == nullptr) {
        return no_such("player or NPC", order.target);
    }
    const std::string where = fmt::format("{:.7g}, {:.7g} on level {} of {}", to_metres(order.to.position.x),
                                          to_metres(order.to.position.y), order.to.level, order.to.space);
    // Staff may go onto water though they cannot swim, or they could never place a fish.
    const Walker walker = actor->kind == EntityKind::player ? Walker{Movement::both} : walker_of(world, *actor);
    if (!world.spaces.contains(order.to.space) || !can_stand(world.ground(order.to.space), walker, order.to.cell())) {
        return fail(Code::unreachable, "{} cannot stand at {}.", display_name(world, *actor), where);
    }
    const Place place = TRY(way_into(world, *actor, order.to));
    const auto* npc = Entities::as<Npc>(*actor);
    if (npc != nullptr && npc->origin->spawner && npc->employer == EntityId::none && place.space != npc->place.space &&
        find_instance(world, npc->place.space) != nullptr) {
        return fail(Code::forbidden, "{} belongs to its instance.", sentence(std::string{display_name(world, *npc)}));
    }
    teleport(world, *actor, place);
    return done("Moved {} to {}.", display_name(world, *actor), where);
}

void take_warp(World& world, Actor& actor) {
    const SpaceDefinition& space = world.definition(actor.place.space);
    const CellPos cell = actor.place.cell();
    if (!space.grid->at(cell).has(Cell::warp)) {
        return;
    }
    for (const Exit& exit : space.exits) {
        if (exit.name.empty() && exit.cell == cell) {
            if (const Result<> passed = pass_into(world, actor, exit.to); !passed && actor.kind == EntityKind::player) {
                world.events.emplace_back(event::Notice{actor.id, passed.error().message});
            }
            return;
        }
    }
}

} // namespace wildkeep::sim

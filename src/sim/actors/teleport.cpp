// Putting an actor somewhere at once.

#include "sim/actors/actors.hpp"
#include "sim/dungeon_state/dungeon_state.hpp"
#include "wildkeep/grid/queries.hpp"

namespace wildkeep::sim {

namespace {

constexpr std::int32_t footing_radius = 16;

} // namespace

void teleport(World& world, Actor& actor, const Place& to) {
    halt(world, actor);
    if (const auto* character = Entities::as<Character>(actor)) {
        note_passage(world, *character, actor.place.space, to.space);
    }
    world.entities.note(actor, Change::motion | Change::leap);
    world.entities.relocate(actor, to);
    actor.velocity = {};
    actor.z = surface_at(world, to);
    world.save(actor);
    note_room(world, actor);
    if (actor.kind == EntityKind::npc) {
        wake_if_watched(world, static_cast<Npc&>(actor));
    }
}

void note_room(World& world, Actor& actor) {
    trip_spawners(world, actor);
    if (actor.kind != EntityKind::player || !world.scripts) {
        return;
    }
    auto& character = static_cast<Character&>(actor);
    const Room* room = room_at(world, character.place);
    const ContentId id = room != nullptr ? room->id : ContentId{};
    if (std::exchange(character.room, id) != id && room != nullptr) {
        world.events.emplace_back(event::EnteredRoom{character.id, *room});
    }
}

std::optional<Place> footing_near(const World& world, const Walker& walker, const Place& place) {
    if (!world.spaces.contains(place.space)) {
        return std::nullopt;
    }
    const Ground ground = world.ground(place.space);
    if (can_stand(ground, walker, place.cell())) {
        return place;
    }
    // The small search nearly always answers, and a reload may have thousands of entities to move.
    std::optional<CellPos> cell = nearest_cell(ground, walker, place.cell(), 2);
    if (!cell) {
        cell = nearest_cell(ground, walker, place.cell(), footing_radius);
    }
    return cell ? std::optional{centre_place(place.space, *cell)} : std::nullopt;
}

} // namespace wildkeep::sim

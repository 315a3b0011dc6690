// Putting an actor somewhere at once.

#include "sim/actors/actors.hpp"
#include "sim/dungeon_state/dungeon_state.hpp"
#include "wildkeep/grid/queries.hpp"

namespace wildkeep::sim {

namespace {

constexpr std::int32_t footing_radius = 16;

/// Triggers react later in the tick, since one may kill or move whoever set it off.
void note_triggers(World& world, const Character& character) {
    Activity& activity = world.activity;
    const auto entry = activity.standing_on.find(character.id);
    const std::vector<ContentId> before =
        entry != activity.standing_on.end() ? entry->second : std::vector<ContentId>{};
    const std::vector<ContentId> now = triggers_under(world, character);
    if (now == before) {
        return;
    }
    world.undo.keep_size(activity.footfalls);
    const auto note_missing = [&](const std::vector<ContentId>& triggers, const std::vector<ContentId>& from,
                                  bool leaves) {
        for (const ContentId trigger : triggers) {
            if (std::ranges::count(from, trigger) == 0) {
                activity.footfalls.push_back({character.id, character.place.space, trigger, leaves});
            }
        }
    };
    note_missing(before, now, true);
    note_missing(now, before, false);
    activity.standing_on[character.id] = now;
}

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

void pass_through(World& world, Actor& actor, const Place& to) {
    Motion* motion = world.activity.motions.find(actor.id);
    const Vec steering = motion != nullptr ? motion->steering : Vec{};
    teleport(world, actor, to);
    if (steering != Vec{}) {
        motion->steering = steering;
    }
}

std::vector<ContentId> triggers_under(const World& world, const Character& character) {
    const CellPos cell = character.place.cell();
    std::vector<ContentId> under;
    for (const StepTrigger& trigger : world.definition(character.place.space).triggers) {
        if (trigger.level == cell.level && trigger.area.contains(cell.x, cell.y)) {
            under.push_back(trigger.id);
        }
    }
    return under;
}

void note_room(World& world, Actor& actor) {
    trip_spawners(world, actor);
    if (actor.kind != EntityKind::player) {
        return;
    }
    auto& character = static_cast<Character&>(actor);
    note_triggers(world, character);
    if (!world.scripts) {
        return;
    }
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

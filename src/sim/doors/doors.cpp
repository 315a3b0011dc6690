#include "sim/doors/doors.hpp"

#include "sim/dungeon_state/dungeon_state.hpp"

#include <algorithm>

namespace wildkeep::sim {

namespace {

using Verb = action::UseDoor::Verb;

DoorState state_after(Verb verb, DoorState state) {
    switch (verb) {
    case Verb::open:
        return DoorState::open;
    case Verb::close:
        return state == DoorState::locked ? state : DoorState::closed;
    case Verb::lock:
        return DoorState::locked;
    case Verb::unlock:
        return state == DoorState::open ? state : DoorState::closed;
    }
    std::unreachable();
}

void record(World& world, ContentId space, const Door& door, DoorState state) {
    if (Instance* instance = edit_instance(world, space)) {
        std::erase_if(instance->doors, [&](const DoorRecord& old) { return old.id == door.id; });
        instance->doors.push_back({door.id, state, door.initial});
        world.tables.instances.save(space);
        return;
    }
    world.tables.doors[door.id] = {door.id, state, door.initial};
    world.tables.doors.save(door.id);
}

} // namespace

bool is_occupied(const World& world, const Place& doorway) {
    return std::ranges::any_of(world.entities.near(doorway, metre), [&](const Body* body) {
        return Entities::as<Actor>(*body) != nullptr && body->place.cell() == doorway.cell();
    });
}

Outcome perform(World& world, Character& character, const action::UseDoor& work) {
    const SpaceDefinition& space = world.definition(character.place.space);
    bool exists = false;
    const Door* door = nearest_in_reach(world, character, space.doors, [&](const Door& candidate) {
        const bool wanted = !work.door || *work.door == candidate.id.text();
        exists = exists || wanted;
        return wanted ? std::optional{centre_place(space.id, candidate.cell)} : std::nullopt;
    });
    if (door == nullptr) {
        return refuse(*world.catalog, exists ? Code::too_far : Code::not_found, "no_door");
    }

    const auto index = static_cast<std::size_t>(door - space.doors.data());
    const DoorState before = world.ground(space.id).doors[index];
    const DoorState after = state_after(work.verb, before);
    const bool turns_lock = (before == DoorState::locked) != (after == DoorState::locked);
    const bool has_key = door->key && std::ranges::count(character.pack, door->key, &Stack::item) > 0;
    if (turns_lock && !has_key && !work.master_key) {
        return before == DoorState::locked ? refuse(*world.catalog, Code::locked, "is_locked", door->name)
                                           : refuse(*world.catalog, Code::forbidden, "no_key", door->name);
    }
    if (before == DoorState::open && after != before && is_occupied(world, centre_place(space.id, door->cell))) {
        return refuse(*world.catalog, Code::forbidden, "doorway_occupied", door->name);
    }
    set_door(world, space.id, index, after);
    constexpr std::array<PhraseKey<1>, 3> results{"door_open", "door_closed", "door_locked"};
    return done(world, results.at(std::to_underlying(after)), door->name);
}

void set_door(World& world, ContentId space, std::size_t door, DoorState state) {
    SpaceState& live = world.spaces.at(space);
    if (std::exchange(live.doors[door], state) == state) {
        return;
    }
    const Door& definition = live.definition->doors[door];
    record(world, space, definition, state);
    // A search that is under way goes on, or a busy door could starve it. Its walker finds out at the door.
    live.paths.clear();
    world.events.emplace_back(event::DoorWorked{sector_of(space, centre_of(definition.cell)), definition.id, state});
}

std::vector<DoorState> saved_doors(World& world, const SpaceDefinition& space) {
    std::vector<DoorState> states;
    for (const Door& door : space.doors) {
        const auto saved = world.tables.doors.find(door.id);
        if (saved != world.tables.doors.end() && saved->second.initial != door.initial) {
            record(world, space.id, door, door.initial);
        }
        states.push_back(saved != world.tables.doors.end() ? saved->second.state : door.initial);
    }
    return states;
}

} // namespace wildkeep::sim

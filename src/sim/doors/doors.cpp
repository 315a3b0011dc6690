#include "sim/doors/doors.hpp"

#include "sim/dungeon_state/dungeon_state.hpp"
#include "wildkeep/catalog/dungeons.hpp"
#include "wildkeep/sim/script_api.hpp"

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
    world.undo.keep(world.tables.doors, door.id);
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
    return script_api::work_door(world, {space.id, index}, work.verb);
}

void set_door(World& world, ContentId space, std::size_t door, DoorState state) {
    SpaceState& live = world.spaces.at(space);
    const DoorState before = std::exchange(live.doors[door], state);
    if (before == state) {
        return;
    }
    world.undo.on_undo([&world, space, door, before] { world.spaces.at(space).doors[door] = before; });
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

namespace wildkeep::script_api {

std::optional<DoorPosition> find_door(const World& world, ContentId near, std::string_view id) {
    const auto in_space = [&](const SpaceDefinition& space, std::string_view name) -> std::optional<DoorPosition> {
        const auto door =
            std::ranges::find(space.doors, world.catalog->renames.doors.follow(ContentId::find(name)), &Door::id);
        return door != space.doors.end()
                   ? std::optional{DoorPosition{space.id, static_cast<std::size_t>(door - space.doors.begin())}}
                   : std::nullopt;
    };
    std::optional<DoorPosition> found;
    if (world.spaces.contains(near)) {
        const SpaceDefinition& space = world.definition(near);
        found = in_space(space, fmt::format("{}::{}", space.copy_of ? space.copy_of : space.id, id)).or_else([&] {
            return in_space(space, id);
        });
    }
    for (const SpaceDefinition& space : world.catalog->spaces) {
        if (!found && !space.doors.empty() && world.catalog->dungeons->instanced.find(space.id) == nullptr) {
            found = in_space(space, id);
        }
    }
    return found;
}

Outcome work_door(World& world, const DoorPosition& door, action::UseDoor::Verb verb) {
    const Door& definition = world.definition(door.space).doors[door.index];
    const DoorState before = world.ground(door.space).doors[door.index];
    const DoorState after = sim::state_after(verb, before);
    if (before == DoorState::open && after != before &&
        sim::is_occupied(world, sim::centre_place(door.space, definition.cell))) {
        return refuse(*world.catalog, Code::forbidden, "doorway_occupied", definition.name);
    }
    sim::set_door(world, door.space, door.index, after);
    constexpr std::array<PhraseKey<1>, 3> results{"door_open", "door_closed", "door_locked"};
    return sim::done(world, results.at(std::to_underlying(after)), definition.name);
}

} // namespace wildkeep::script_api

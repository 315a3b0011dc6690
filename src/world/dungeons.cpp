#include "wildkeep/world/dungeons.hpp"

#include "wildkeep/catalog/dungeons.hpp"
#include "wildkeep/world/parties.hpp"

#include <algorithm>

namespace wildkeep {

const Instance* find_instance(const World& world, ContentId space) {
    const auto found = world.tables.instances.find(space);
    return found != world.tables.instances.end() ? &found->second : nullptr;
}

ContentId original_space(const Catalog& catalog, ContentId space) {
    const std::string_view dungeon = dungeon_part(space.text());
    return dungeon.empty() || catalog.spaces.find(space) != nullptr ? space : ContentId{dungeon};
}

std::int32_t area_level(const World& world, const Place& place) {
    if (const Instance* instance = find_instance(world, place.space)) {
        return instance->level;
    }
    const SpaceEncounters* in_space = world.catalog->dungeons->by_space.find(place.space);
    if (in_space == nullptr) {
        return 0;
    }
    const CellPos cell = place.cell();
    const auto area = std::ranges::find_if(
        in_space->areas, [&](const SpaceEncounters::Area& one) { return one.cells.contains(cell.x, cell.y); });
    return area != in_space->areas.end() ? area->level : 0;
}

const EncounterRoomState* find_encounter_room_state(const World& world, const EncounterSite& site) {
    if (const Instance* instance = find_instance(world, site.space)) {
        const auto found = std::ranges::find(instance->encounter_rooms, site.encounter_room, &EncounterRoomState::id);
        return found != instance->encounter_rooms.end() ? &*found : nullptr;
    }
    const EncounterRoom* room = world.catalog->dungeons->encounter_rooms.find(site.encounter_room);
    const auto found = world.tables.encounter_rooms.find(site.encounter_room);
    return room != nullptr && room->space == site.space && found != world.tables.encounter_rooms.end() ? &found->second
                                                                                                       : nullptr;
}

const Instance* instance_for(const World& world, EntityId character, ContentId dungeon) {
    const Party* party = party_of(world, character);
    // The party's comes first, then the character's own, then those of the members in their order.
    const auto claim_of = [&](const Instance& instance) -> std::ptrdiff_t {
        if (party != nullptr && instance.party == party->id) {
            return -2;
        }
        if (instance.player == character) {
            return -1;
        }
        const auto members = party != nullptr ? std::span{party->members} : std::span<const PartyMember>{};
        const auto owner = std::ranges::find(members, instance.player, &PartyMember::character);
        return owner != members.end() ? owner - members.begin() : INT32_MAX;
    };
    const Instance* best = nullptr;
    std::ptrdiff_t best_claim = INT32_MAX;
    for (const auto& [id, instance] : world.tables.instances) {
        if (instance.dungeon != dungeon) {
            continue;
        }
        if (const std::ptrdiff_t claim = claim_of(instance); claim < best_claim) {
            best = &instance;
            best_claim = claim;
        }
    }
    return best;
}

void lay_out_instance(World& world, const Instance& instance) {
    auto space = std::make_shared<SpaceDefinition>(*world.catalog->spaces.find(instance.dungeon));
    space->id = instance.id;
    space->copy_of = instance.dungeon;
    space->entrance.space = instance.id;
    for (Exit& exit : space->exits) {
        exit.to.space = exit.to.space == instance.dungeon ? instance.id : exit.to.space;
    }
    for (PatrolPoint& waypoint : space->waypoints) {
        waypoint.place.space = instance.id;
    }
    std::vector<DoorState> doors;
    doors.reserve(space->doors.size());
    for (const Door& door : space->doors) {
        const auto worked = std::ranges::find(instance.doors, door.id, &DoorRecord::id);
        doors.push_back(worked != instance.doors.end() ? worked->state : door.initial);
    }
    world.spaces[instance.id] = {.definition = space.get(), .doors = std::move(doors), .own = space};
}

bool restore_instance_spaces(World& world) {
    for (const auto& [id, instance] : world.tables.instances) {
        if (world.catalog->dungeons->instanced.find(instance.dungeon) == nullptr) {
            return false;
        }
        lay_out_instance(world, instance);
    }
    bool all_placed = true;
    const auto check = [&](const Body& body) { all_placed = all_placed && world.spaces.contains(body.place.space); };
    world.entities.for_each<Character>(check);
    world.entities.for_each<Npc>(check);
    world.entities.for_each<GroundDrop>(check);
    world.entities.for_each<ResourceNode>(check);
    return all_placed;
}

} // namespace wildkeep

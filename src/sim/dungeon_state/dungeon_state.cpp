#include "sim/dungeon_state/dungeon_state.hpp"

#include <algorithm>

#include "wildkeep/catalog/dungeons.hpp"

namespace wildkeep::sim {

Instance* edit_instance(World& world, ContentId space) {
    auto* instance = const_cast<Instance*>(find_instance(world, space));
    if (instance != nullptr) {
        world.undo.keep(world.tables.instances, space);
    }
    return instance;
}

void put_on_agenda(World& world, Tick when, const EncounterSite& site) {
    world.undo.keep(world.dungeons->agenda, {when, site});
    world.dungeons->agenda.emplace(when, site);
}

Tick closing_time(const World& world, const Instance& instance) {
    return *instance.empty_since + world.catalog->dungeons->rules.linger;
}

void plan_closing(World& world, Instance& instance, Tick empty_since) {
    if (!instance.visitors.empty()) {
        return;
    }
    if (!instance.empty_since) {
        instance.empty_since = empty_since;
        instance.played += (world.now() - instance.entered_at).count();
        world.tables.instances.save(instance.id);
    }
    put_on_agenda(world, closing_time(world, instance), {instance.id, {}});
}

Tick long_ago(const World& world) {
    return world.now() - world.catalog->dungeons->rules.linger;
}

void note_guest(World& world, Instance& instance, EntityId character) {
    if (character != instance.player) {
        std::erase_if(instance.guests, [&](const InstanceGuest& guest) {
            return guest.character == character ||
                   (guest.seen_at < long_ago(world) && !instance.visitors.contains(guest.character));
        });
        instance.guests.push_back({character, world.now()});
        world.tables.instances.save(instance.id);
    }
}

void note_passage(World& world, const Character& character, ContentId from, ContentId to, Ticks late_by) {
    if (from == to) {
        return;
    }
    if (Instance* left = edit_instance(world, from); left != nullptr && left->visitors.erase(character.id) > 0) {
        note_guest(world, *left, character.id);
        left->left_at = std::max(left->left_at, world.now() - late_by);
        plan_closing(world, *left, left->left_at);
    }
    if (Instance* entered = edit_instance(world, to)) {
        if (entered->empty_since) {
            const std::pair<Tick, EncounterSite> closing{closing_time(world, *entered), {to, {}}};
            world.undo.keep(world.dungeons->agenda, closing);
            world.dungeons->agenda.erase(closing);
            put_on_agenda(world, world.now(), {to, {}}); // That entry may have been an item's too.
            entered->entered_at = world.now();
        }
        entered->visitors.insert(character.id);
        entered->empty_since.reset();
        note_guest(world, *entered, character.id);
        world.tables.instances.save(to);
    }
}

void schedule_encounter_room(World& world, const EncounterSite& site) {
    put_on_agenda(world, world.now(), site);
}

void trip_spawners(World& world, const Actor& actor) {
    if (actor.kind != EntityKind::player || world.catalog->dungeons->by_space.size() == 0) {
        return;
    }
    const SpaceDefinition& space = world.definition(actor.place.space);
    const SpaceEncounters* in_space = world.catalog->dungeons->by_space.find(space.copy_of ? space.copy_of : space.id);
    if (in_space == nullptr) {
        return;
    }
    const CellPos cell = actor.place.cell();
    for (const Trigger& wire : in_space->tripwires) {
        const EncounterSite site{space.id, wire.encounter_room};
        const bool inside = wire.level == cell.level && wire.area.contains(cell.x, cell.y);
        const EncounterRoomState* state = inside ? find_encounter_room_state(world, site) : nullptr;
        if (state != nullptr &&
            std::ranges::count(state->spawners, SpawnerState::Phase::waiting, &SpawnerState::phase) > 0) {
            schedule_encounter_room(world, site);
        }
    }
}

void note_enemy_gone(World& world, const Npc& npc) {
    const ContentId id = npc.origin->spawner;
    const EncounterRoom* room = id ? world.catalog->dungeons->encounter_rooms.find(id) : nullptr;
    if (room != nullptr) {
        const bool instanced = world.catalog->dungeons->instanced.find(room->space) != nullptr;
        schedule_encounter_room(world, {instanced ? npc.place.space : room->space, id});
    }
}

} // namespace wildkeep::sim

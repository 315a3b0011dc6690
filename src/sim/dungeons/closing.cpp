#include "sim/dungeons/closing.hpp"

#include "sim/actors/actors.hpp"
#include "sim/dungeon_state/dungeon_state.hpp"
#include "sim/dungeons/dungeons.hpp"
#include "sim/dungeons/progress.hpp"
#include "sim/item_spawns/item_spawns.hpp"
#include "sim/items/belongings.hpp"
#include "sim/items/dormancy.hpp"
#include "sim/items/drops.hpp"
#include "wildkeep/catalog/phrases/dungeon.hpp"
#include "wildkeep/world/parties.hpp"
#include "wildkeep/world/storages.hpp"

#include <algorithm>

namespace wildkeep::sim {

namespace {

/// Oldest first.
std::vector<EntityId> entities_within(const World& world, ContentId space) {
    const Rect bounds = world.ground(space).grid->bounds();
    std::vector<EntityId> ids;
    for (std::int32_t y = floor_div(bounds.y1, sector_cells); y <= bounds.y2 / sector_cells; ++y) {
        for (std::int32_t x = floor_div(bounds.x1, sector_cells); x <= bounds.x2 / sector_cells; ++x) {
            for (const Body* body : world.entities.in_sector({space, x, y})) {
                ids.push_back(body->id);
            }
        }
    }
    std::ranges::sort(ids);
    return ids;
}

/// A worker is its employer's, and outlasts the instance.
void clear_out(World& world, EntityId id, const Place& door, const Reason& why, Litter litter) {
    auto* actor = world.entities.find<Actor>(id);
    const auto* npc = world.entities.find<Npc>(id);
    if (npc != nullptr && npc->employer == EntityId::none) {
        remove_npc(world, *npc);
    } else if (npc != nullptr && world.catalog->mobiles.find(npc->mobile) == nullptr) {
        world.entities.relocate(*actor, door); // The reload is about to make it dormant.
    } else if (actor != nullptr) {
        teleport(world, *actor, door);
        if (npc == nullptr) {
            notify(world, id, {dungeon_phrases, "instance_gone"});
        }
    } else if (const auto* drop = world.entities.find<GroundDrop>(id)) {
        end_or_return(world, *drop, why, litter);
        lift(world, *drop);
    }
}

/// Ends what is in instances that are no more, among the records that are out of the world.
void clear_out_dormant(World& world, const std::map<ContentId, Place>& doors, const Reason& why, Litter litter) {
    for (auto entry = world.dormant_npcs.begin(); entry != world.dormant_npcs.end();) {
        Npc& npc = entry->second;
        const auto door = doors.find(npc.place.space);
        const bool ends = door != doors.end() && npc.employer == EntityId::none;
        if (door != doors.end()) {
            npc.place = door->second;
            world.save(npc);
        }
        entry = ends ? world.dormant_npcs.erase(entry) : std::next(entry);
    }
    std::erase_if(world.dormant_drops, [&](const auto& entry) {
        const GroundDrop& drop = entry.second;
        if (!doors.contains(drop.place.space)) {
            return false;
        }
        end_or_return(world, drop, why, litter);
        world.save(drop);
        return true;
    });
}

void forget_instance(World& world, ContentId space) {
    world.tables.instances.erase(space);
    world.spaces.erase(space);
    world.tables.instances.save(space);
    // A respawn may be due in years.
    std::erase_if(world.dungeons->agenda, [&](const auto& entry) { return entry.second.space == space; });
}

/// Sends its players to the door and what they stored to their lost and found, and ends all else in it.
void close_instance(World& world, ContentId space, const Reason& why, Litter litter) {
    const Place door = door_of(*world.catalog, find_instance(world, space)->dungeon);
    for (const EntityId id : entities_within(world, space)) {
        clear_out(world, id, door, why, litter);
    }
    clear_out_dormant(world, {{space, door}}, why, litter);
    forget_instance(world, space);
}

void carry_to_door(World& world, GroundDrop& drop, const Place& door) {
    const Place was_at = drop.place;
    world.entities.note(drop, Change::motion);
    world.entities.relocate(drop, door);
    drop.z = surface_at(world, door);
    note_shifted(world, drop, was_at);
    world.save(drop);
}

} // namespace

Place door_of(const Catalog& catalog, ContentId building) {
    if (const Dungeon* dungeon = catalog.dungeons->instanced.find(building)) {
        return dungeon->door;
    }
    const SpaceDefinition* space = catalog.spaces.find(building);
    return space != nullptr && space->outside ? *space->outside : catalog.rules.start;
}

bool may_be_in(const World& world, const Instance& instance, EntityId character) {
    const Party* party = party_of(world, character);
    return instance.player == character || (party != nullptr && instance.party == party->id);
}

void close_stranded(World& world, const std::map<ContentId, Place>& doors) {
    const Reason why{Cause::instance};

    std::map<EntityId, Place> stranded;
    const auto note = [&](const Body& body) {
        if (const auto door = doors.find(body.place.space); door != doors.end()) {
            stranded.emplace(body.id, door->second);
        }
    };
    world.entities.for_each<Character>(note);
    world.entities.for_each<Npc>(note);
    world.entities.for_each<GroundDrop>(note);
    for (const auto& [id, door] : stranded) {
        clear_out(world, id, door, why, Litter::is_returned);
    }
    clear_out_dormant(world, doors, why, Litter::is_returned);
    for (const auto& [space, door] : doors) {
        forget_instance(world, space);
    }
}

void empty_pattern(World& world, const Dungeon& dungeon) {
    for (const EntityId id : entities_within(world, dungeon.id)) {
        if (auto* actor = world.entities.find<Actor>(id)) {
            teleport(world, *actor, dungeon.door);
        } else if (auto* drop = world.entities.find<GroundDrop>(id)) {
            carry_to_door(world, *drop, dungeon.door);
        }
    }
}

bool tend_instance(World& world, ContentId space) {
    Instance* instance = edit_instance(world, space);
    if (instance == nullptr) {
        return false;
    }
    if (instance->empty_since && closing_time(world, *instance) <= world.now()) {
        close_instance(world, space, {Cause::instance}, Litter::ends);
        return true;
    }
    respawn_items(world, *instance);
    return false;
}

void make_room_for_instances(World& world) {
    const auto& instances = world.tables.instances;
    const auto worth = [](const auto& entry) {
        return std::tuple{!entry.second.empty_since, entry.second.played, entry.second.empty_since};
    };
    for (int closed = 0;
         closed < most_closings_per_tick && std::ssize(instances) > world.catalog->dungeons->rules.max_instances;
         ++closed) {
        const Instance& least = std::ranges::min_element(instances, {}, worth)->second;
        if (!least.empty_since) {
            return;
        }
        keep_progress(world, least);
        close_instance(world, least.id, {Cause::instance}, Litter::is_returned);
    }
}

void shut_out_strangers(World& world, const Instance& instance) {
    for (const EntityId id : entities_within(world, instance.id)) {
        const auto* drop = world.entities.find<GroundDrop>(id);
        if (auto* visitor = world.entities.find<Character>(id); visitor != nullptr && !may_be_in(world, instance, id)) {
            teleport(world, *visitor, door_of(*world.catalog, instance.dungeon));
            notify(world, id, {dungeon_phrases, "instance_not_yours"});
        } else if (drop != nullptr && drop->dropped_by != EntityId::none &&
                   !may_be_in(world, instance, drop->dropped_by)) {
            end_or_return(world, *drop, {Cause::instance}, Litter::is_returned);
            lift(world, *drop);
        }
    }
}

Outcome execute(World& world, const order::CloseInstance& close) {
    if (find_instance(world, close.space) == nullptr) {
        return fail(Code::not_found, "There is no instance \"{}\".", close.space);
    }
    TRY(check_can_save(world));
    close_instance(world, close.space, {Cause::instance, close.by}, Litter::is_returned);
    return done("Closed {}.", close.space);
}

} // namespace wildkeep::sim

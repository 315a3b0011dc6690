#include "sim/dungeons/instances.hpp"

#include "sim/dungeons/dungeons.hpp"
#include "sim/dungeons/encounter_rooms.hpp"
#include "sim/dungeons/progress.hpp"
#include "sim/item_spawns/item_spawns.hpp"
#include "sim/items/belongings.hpp"
#include "sim/items/dormancy.hpp"
#include "sim/items/drops.hpp"
#include "sim/movement/travel.hpp"
#include "sim/npcs/npcs.hpp"
#include "wildkeep/catalog/phrases/dungeon.hpp"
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

/// Of a building that may have gone, or may no longer be instanced.
Place door_of(const Catalog& catalog, ContentId building) {
    if (const Dungeon* dungeon = catalog.dungeons->instanced.find(building)) {
        return dungeon->door;
    }
    const SpaceDefinition* space = catalog.spaces.find(building);
    return space != nullptr && space->outside ? *space->outside : catalog.rules.start;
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
        world.unsaved.instances.insert(instance.id);
    }
    put_on_agenda(world, closing_time(world, instance), {instance.id, {}});
}

bool may_be_in(const World& world, const Instance& instance, EntityId character) {
    const Party* party = party_of(world, character);
    return instance.player == character || (party != nullptr && instance.party == party->id);
}

/// Null stands for a new one. An empty one that there is no room for is about to be closed.
bool has_room_for(const World& world, const Instance* instance) {
    const auto& instances = world.dungeons->instances;
    const std::int64_t most = world.catalog->dungeons->rules.max_instances;
    const auto is_in_use = [](const auto& entry) { return !entry.second.visitors.empty(); };
    return (instance != nullptr && !instance->visitors.empty()) || std::ssize(instances) < most ||
           std::ranges::count_if(instances, is_in_use) < most;
}

std::unexpected<Failure> no_room_in(const World& world, ContentId space) {
    return refuse(*world.catalog, Code::unavailable, {dungeon_phrases, "instances_full"},
                  sentence(world.definition(space).name), world.catalog->dungeons->rules.max_instances);
}

/// Forgets the doors that have gone, or whose first state the content has changed.
bool fit_instance_doors(const Catalog& catalog, Instance& instance) {
    const std::vector<Door>& doors = catalog.spaces.find(instance.dungeon)->doors;
    bool renamed = false;
    for (DoorRecord& record : instance.doors) {
        const ContentId present = catalog.renames.doors.follow(record.id);
        renamed = std::exchange(record.id, present) != present || renamed;
    }
    const auto is_stale = [&](const DoorRecord& record) {
        const auto door = std::ranges::find(doors, record.id, &Door::id);
        return door == doors.end() || door->initial != record.initial;
    };
    return std::erase_if(instance.doors, is_stale) > 0 || renamed;
}

Instance& make_instance(World& world, const Actor& owner, const Dungeon& dungeon, const AreaContext& wanted) {
    const ContentId id{fmt::format("{}#{}", dungeon.id, world.new_id<std::uint64_t>())};
    world.undo.keep(world.dungeons->instances, id);
    world.undo.keep(world.spaces, id);
    Instance& instance = world.dungeons->instances[id];
    instance = {.id = id,
                .dungeon = dungeon.id,
                .player = owner.id,
                .level = wanted.level > 0 ? wanted.level : dungeon.context.level,
                .encounter = wanted.encounter ? wanted.encounter : dungeon.context.encounter,
                .entered_at = world.now()};
    resume_progress(world, instance);
    fit_instance_doors(*world.catalog, instance);
    lay_out_instance(world, instance);
    fit_item_spawns(world, instance);
    fit_encounter_rooms(world, instance);
    replace_chests(world, instance);
    plan_closing(world, instance, world.now());
    return instance;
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
    world.dungeons->instances.erase(space);
    world.spaces.erase(space);
    world.unsaved.instances.insert(space);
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

/// Closes those whose dungeon has gone. Their spaces have gone too, so what was in them is found the slow way.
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

/// What lay in a building before it was instanced goes to its door, where it can still be had.
void empty_pattern(World& world, const Dungeon& dungeon) {
    for (const EntityId id : entities_within(world, dungeon.id)) {
        if (auto* actor = world.entities.find<Actor>(id)) {
            teleport(world, *actor, dungeon.door);
        } else if (auto* drop = world.entities.find<GroundDrop>(id)) {
            carry_to_door(world, *drop, dungeon.door);
        }
    }
}

} // namespace

Instance* edit_instance(World& world, ContentId space) {
    auto* instance = const_cast<Instance*>(find_instance(world, space));
    if (instance != nullptr) {
        world.undo.keep(world.dungeons->instances, space);
    }
    return instance;
}

Result<Place> way_into(World& world, const Actor& actor, Place to, const AreaContext& wanted) {
    const Dungeon* dungeon = world.catalog->dungeons->instanced.find(to.space);
    if (dungeon == nullptr) {
        const Instance* named = actor.kind == EntityKind::player ? find_instance(world, to.space) : nullptr;
        return named == nullptr || has_room_for(world, named) ? Result<Place>{to} : no_room_in(world, to.space);
    }
    if (const Instance* here = find_instance(world, actor.place.space); here != nullptr && here->dungeon == to.space) {
        to.space = here->id;
        return to;
    }
    if (actor.kind != EntityKind::player) {
        return fail(Code::forbidden, "Only a player can enter the dungeon {}.", dungeon->id);
    }
    const Instance* instance = instance_for(world, actor.id, dungeon->id);
    const bool is_new = instance == nullptr;
    if (is_new && world.saving_paused) {
        return cannot_save(world);
    }
    if (!has_room_for(world, instance)) {
        return no_room_in(world, dungeon->id);
    }
    Instance& entered = is_new ? make_instance(world, actor, *dungeon, wanted) : *edit_instance(world, instance->id);
    if (const Party* party = party_of(world, actor.id)) {
        entered.party = party->id;
        world.unsaved.instances.insert(entered.id);
    }
    to.space = entered.id;
    world.events.emplace_back(event::EnteredDungeon{actor.id, dungeon->id, is_new});
    return to;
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
        world.unsaved.instances.insert(to);
    }
}

void put_on_agenda(World& world, Tick when, const EncounterSite& site) {
    world.undo.keep(world.dungeons->agenda, {when, site});
    world.dungeons->agenda.emplace(when, site);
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

void make_room_for_instances(World& world) {
    const auto& instances = world.dungeons->instances;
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

std::optional<Place> door_for(const World& world, const Place& place) {
    const Catalog& catalog = *world.catalog;
    if (const Dungeon* dungeon = catalog.dungeons->instanced.find(place.space)) {
        return dungeon->door;
    }
    if (world.spaces.contains(place.space) || dungeon_part(place.space.text()).empty()) {
        return std::nullopt;
    }
    return door_of(catalog, catalog.renames.spaces.follow(original_space(catalog, place.space)));
}

std::optional<Place> door_at_login(World& world, const Character& character) {
    const Instance* instance = find_instance(world, character.place.space);
    if (instance == nullptr) {
        const std::optional<Place> door = door_for(world, character.place);
        if (door) {
            notify(world, character.id, {dungeon_phrases, "instance_gone"});
        }
        return door;
    }
    if (!may_be_in(world, *instance, character.id)) {
        notify(world, character.id, {dungeon_phrases, "instance_not_yours"});
    } else if (!has_room_for(world, instance)) {
        notify(world, character.id, {dungeon_phrases, "instance_gone"});
    } else {
        return std::nullopt;
    }
    return door_of(*world.catalog, instance->dungeon);
}

Place return_place(const World& world, const Character& character) {
    const Instance* instance = find_instance(world, character.place.space);
    const Dungeon* dungeon = instance != nullptr ? world.catalog->dungeons->instanced.find(instance->dungeon) : nullptr;
    if (dungeon == nullptr || dungeon->wake == Dungeon::Wake::start) {
        return world.catalog->rules.start;
    }
    return dungeon->wake == Dungeon::Wake::door ? dungeon->door : world.definition(instance->id).entrance;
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

void fit_instance_spaces(World& world) {
    const Catalog& catalog = *world.catalog;
    // The fitting puts back what is still due.
    world.dungeons->agenda.clear();
    world.dungeons->owing.clear();
    for (auto& [id, instance] : world.dungeons->instances) {
        const ContentId present = catalog.renames.spaces.follow(instance.dungeon);
        const bool renamed = std::exchange(instance.dungeon, present) != present;
        if (catalog.dungeons->instanced.find(present) != nullptr) {
            if (fit_instance_doors(catalog, instance) || renamed) {
                world.unsaved.instances.insert(id);
            }
            lay_out_instance(world, instance);
        }
    }
    std::map<ContentId, Place> stranded;
    for (const auto& [id, instance] : world.dungeons->instances) {
        if (!world.spaces.contains(id)) {
            stranded.emplace(id, door_of(catalog, instance.dungeon));
        }
    }
    if (!stranded.empty()) {
        close_stranded(world, stranded);
    }
}

void fit_dungeons(World& world) {
    fit_shared_encounter_rooms(world);
    for (auto& [id, instance] : world.dungeons->instances) {
        fit_item_spawns(world, instance);
        fit_encounter_rooms(world, instance);
        plan_closing(world, instance, world.now());
    }
    for (const Dungeon& dungeon : world.catalog->dungeons->instanced) {
        empty_pattern(world, dungeon);
    }
}

Outcome execute(World& world, const order::EnterDungeon& enter) {
    auto* character = world.entities.find<Character>(enter.target);
    if (character == nullptr) {
        return no_such("player", enter.target);
    }
    if (world.catalog->dungeons->instanced.find(enter.dungeon) == nullptr) {
        return fail(Code::not_found, "There is no dungeon \"{}\".", enter.dungeon);
    }
    const Result<Place> inside =
        way_into(world, *character, world.definition(enter.dungeon).entrance, {enter.level, enter.encounter});
    if (!inside) {
        return std::unexpected{inside.error()};
    }
    teleport(world, *character, *inside);
    return done("Moved {} into {}, of level {}.", character->name, inside->space, area_level(world, *inside));
}

Outcome execute(World& world, const order::CloseInstance& close) {
    if (find_instance(world, close.space) == nullptr) {
        return fail(Code::not_found, "There is no instance \"{}\".", close.space);
    }
    if (world.saving_paused) {
        return cannot_save(world);
    }
    close_instance(world, close.space, {Cause::instance, close.by}, Litter::is_returned);
    return done("Closed {}.", close.space);
}

} // namespace wildkeep::sim

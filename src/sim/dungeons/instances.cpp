#include "sim/dungeons/instances.hpp"

#include "sim/actors/actors.hpp"
#include "sim/dungeon_state/dungeon_state.hpp"
#include "sim/dungeons/closing.hpp"
#include "sim/dungeons/dungeons.hpp"
#include "sim/dungeons/encounter_rooms.hpp"
#include "sim/dungeons/progress.hpp"
#include "sim/item_spawns/item_spawns.hpp"
#include "wildkeep/catalog/phrases/dungeon.hpp"
#include "wildkeep/world/parties.hpp"
#include "wildkeep/world/storages.hpp"

#include <algorithm>

namespace wildkeep::sim {

namespace {

/// Null stands for a new one. An empty one that there is no room for is about to be closed.
bool has_room_for(const World& world, const Instance* instance) {
    const auto& instances = world.tables.instances;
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
    world.undo.keep(world.tables.instances, id);
    world.undo.keep(world.spaces, id);
    Instance& instance = world.tables.instances[id];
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

} // namespace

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
    if (is_new) {
        TRY(check_can_save(world));
    }
    if (!has_room_for(world, instance)) {
        return no_room_in(world, dungeon->id);
    }
    Instance& entered = is_new ? make_instance(world, actor, *dungeon, wanted) : *edit_instance(world, instance->id);
    if (const Party* party = party_of(world, actor.id)) {
        entered.party = party->id;
        world.tables.instances.save(entered.id);
    }
    to.space = entered.id;
    world.events.emplace_back(event::EnteredDungeon{actor.id, dungeon->id, is_new});
    return to;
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

void fit_instance_spaces(World& world) {
    const Catalog& catalog = *world.catalog;
    // The fitting puts back what is still due.
    world.dungeons->agenda.clear();
    world.dungeons->owing.clear();
    for (auto& [id, instance] : world.tables.instances) {
        const ContentId present = catalog.renames.spaces.follow(instance.dungeon);
        const bool renamed = std::exchange(instance.dungeon, present) != present;
        if (catalog.dungeons->instanced.find(present) != nullptr) {
            if (fit_instance_doors(catalog, instance) || renamed) {
                world.tables.instances.save(id);
            }
            lay_out_instance(world, instance);
        }
    }
    std::map<ContentId, Place> stranded;
    for (const auto& [id, instance] : world.tables.instances) {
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
    for (auto& [id, instance] : world.tables.instances) {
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
    const Place inside =
        TRY(way_into(world, *character, world.definition(enter.dungeon).entrance, {enter.level, enter.encounter}));
    teleport(world, *character, inside);
    return done("Moved {} into {}, of level {}.", character->name, inside.space, area_level(world, inside));
}

} // namespace wildkeep::sim

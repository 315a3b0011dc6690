#include "sim/dungeons/encounter_rooms.hpp"

#include "sim/actors/actors.hpp"
#include "sim/doors/doors.hpp"
#include "sim/dungeon_state/dungeon_state.hpp"
#include "sim/dungeons/dungeons.hpp"
#include "sim/items/drops.hpp"
#include "sim/items/loot_drops.hpp"
#include "wildkeep/catalog/phrases/dungeon.hpp"

#include <algorithm>
#include <numeric>

namespace wildkeep::sim {

namespace {

using SpawnerPhase = SpawnerState::Phase;

/// How far an enemy with no room strays from its spawn point, in cells.
constexpr std::int32_t encounter_room_home_radius = 3;

/// Outside instances, those within this many cells of a room hear that it is cleared.
constexpr std::int32_t clearing_earshot = 12;

Place placed_in(ContentId space, Place place) {
    place.space = space;
    return place;
}

AreaContext context_of(const World& world, const EncounterSite& site, const EncounterRoom& room) {
    const Instance* instance = find_instance(world, site.space);
    if (instance == nullptr) {
        return room.context;
    }
    const bool known = world.catalog->dungeons->encounters.find(instance->encounter) != nullptr;
    return {instance->level, known ? instance->encounter : room.context.encounter};
}

const Encounter* encounter_of(const World& world, const Spawner& spawner, const AreaContext& context) {
    return world.catalog->dungeons->encounters.find(spawner.encounter ? spawner.encounter : context.encounter);
}

/// Oldest first. It costs by the players and not by the area, which may be a whole map's.
std::vector<EntityId> players_within(const World& world, ContentId space, const Rect& area,
                                     std::optional<std::int32_t> level) {
    std::vector<EntityId> players;
    const auto consider = [&](EntityId id) {
        const Place& place = world.entities.find(id)->place;
        const CellPos cell = place.cell();
        if (place.space == space && area.contains(cell.x, cell.y) && level.value_or(cell.level) == cell.level) {
            players.push_back(id);
        }
    };
    if (const Instance* instance = find_instance(world, space)) {
        std::ranges::for_each(instance->visitors, consider);
    } else {
        std::ranges::for_each(world.players, consider, [](const auto& player) { return player.second; });
    }
    std::ranges::sort(players);
    return players;
}

bool is_set_off(const World& world, ContentId space, const Trigger& trigger) {
    const EncounterRoomState* other =
        trigger.encounter_room ? find_encounter_room_state(world, {space, trigger.encounter_room}) : nullptr;
    switch (trigger.kind) {
    case Trigger::Kind::load:
        return true;
    case Trigger::Kind::call:
        return false;
    case Trigger::Kind::enter:
        return !players_within(world, space, trigger.area, trigger.level).empty();
    case Trigger::Kind::cleared:
        return other != nullptr && other->cleared;
    case Trigger::Kind::defeated:
        return other != nullptr && std::ranges::any_of(other->spawners, [&](const SpawnerState& state) {
                   return state.id == trigger.subject && state.phase == SpawnerPhase::beaten;
               });
    }
    std::unreachable();
}

/// Rolls how many enemies come, and at which points.
void set_off(World& world, const EncounterSite& site, const EncounterRoom& room, const Spawner& spawner,
             SpawnerState& state) {
    state.phase = SpawnerPhase::active;
    world.undo.keep(world.dungeons->tallies, spawner.full_id);
    ++world.dungeons->tallies[spawner.full_id].triggered;
    if (encounter_of(world, spawner, context_of(world, site, room)) == nullptr) {
        return;
    }
    Random& random = world.random.encounters;
    const auto points = static_cast<std::int32_t>(spawner.points.size());
    const std::int32_t count = random.between(std::min(spawner.count.min, points), std::min(spawner.count.max, points));
    state.owed.resize(spawner.points.size());
    std::iota(state.owed.begin(), state.owed.end(), 0);
    for (std::int32_t i = 0; i < count; ++i) {
        std::swap(state.owed[i], state.owed[random.between(i, points - 1)]);
    }
    state.owed.resize(static_cast<std::size_t>(count));
    state.owed.shrink_to_fit();
    world.undo.keep_size(world.dungeons->owing);
    world.dungeons->owing.push_back(site);
}

/// Returns whether its state changed.
bool tend_spawner(World& world, const EncounterSite& site, const EncounterRoom& room, const Spawner& spawner,
                  SpawnerState& state) {
    const SpawnerPhase before = state.phase;
    bool changed = std::erase_if(state.members, [&](EntityId id) {
                       const auto* npc = world.entities.find<Npc>(id);
                       return npc == nullptr || npc->employer != EntityId::none;
                   }) > 0;
    const bool respawns = spawner.respawn > Ticks{};
    if (state.phase == SpawnerPhase::beaten && respawns && state.beaten_at + spawner.respawn <= world.now()) {
        state.phase = SpawnerPhase::waiting;
    }
    if (state.phase == SpawnerPhase::waiting && is_set_off(world, site.space, spawner.trigger)) {
        set_off(world, site, room, spawner, state);
        changed = true;
    }
    if (state.phase == SpawnerPhase::active && state.owed.empty() && state.members.empty()) {
        state.phase = SpawnerPhase::beaten;
        state.beaten_at = world.now();
    }
    if (state.phase == SpawnerPhase::beaten && respawns) {
        put_on_agenda(world, state.beaten_at + spawner.respawn, site);
    }
    return changed || state.phase != before;
}

void give_chest(World& world, const EncounterSite& site, const EncounterRoom& room, EncounterRoomState& state) {
    const Reason why{.cause = Cause::spawn, .source = room.id};
    if (const auto* old = world.entities.find<GroundDrop>(state.chest)) {
        destroy(world, *old, why);
    }
    const Place place = placed_in(site.space, room.reward.chest_place);
    state.chest = place_chest(world, room.reward.chest, place, std::max(1, area_level(world, place)), {}, why).id;
}

/// Opens them, or puts them back as they began. One that someone stands in stays open.
void work_reward_doors(World& world, ContentId space, const Reward& reward, bool open) {
    const std::vector<Door>& doors = world.definition(space).doors;
    for (std::size_t i = 0; i < doors.size(); ++i) {
        if (std::ranges::count(reward.doors, doors[i].id) > 0 &&
            (open || !is_occupied(world, centre_place(space, doors[i].cell)))) {
            set_door(world, space, i, open ? DoorState::open : doors[i].initial);
        }
    }
}

void clear_room(World& world, const EncounterSite& site, const EncounterRoom& encounter_room,
                EncounterRoomState& state) {
    const Room& room = *encounter_room.room;
    work_reward_doors(world, site.space, encounter_room.reward, true);
    if (encounter_room.reward.chest) {
        give_chest(world, site, encounter_room, state);
    }
    const Rect near{room.area.x1 - clearing_earshot, room.area.y1 - clearing_earshot, room.area.x2 + clearing_earshot,
                    room.area.y2 + clearing_earshot};
    const bool in_instance = find_instance(world, site.space) != nullptr;
    std::vector<EntityId> players =
        players_within(world, site.space, in_instance ? world.ground(site.space).grid->bounds() : near, std::nullopt);
    const std::string text = encounter_room.reward.message.empty()
                                 ? phrase(*world.catalog, {dungeon_phrases, "room_cleared"}, sentence(room.name))
                                 : encounter_room.reward.message;
    for (const EntityId player : players) {
        world.events.emplace_back(event::Notice{player, text});
    }
    world.events.emplace_back(event::RoomCleared{site.space, room, std::move(players)});
}

void spawn_enemy(World& world, const EncounterSite& site, const EncounterRoom& room, const Spawner& spawner,
                 SpawnerState& state) {
    const auto point = static_cast<std::size_t>(state.owed.back()) % spawner.points.size();
    state.owed.pop_back();
    const AreaContext context = context_of(world, site, room);
    const Encounter* encounter = encounter_of(world, spawner, context);
    if (encounter == nullptr) {
        return;
    }
    SpawnTally& tally = world.dungeons->tallies[spawner.full_id];
    const auto [entry, unfiltered] = choose_enemy(*encounter, spawner.filter, world.random.encounters);
    const MobileTemplate& mobile = *world.catalog->mobiles.find(entry->mobile);
    const std::optional<Place> place = footing_near(world, mobile.walker, placed_in(site.space, spawner.points[point]));
    if (!place) {
        ++tally.failed;
        return;
    }
    const CellPos cell = place->cell();
    const bool in_room = room.room && room.room->level == cell.level && room.room->area.contains(cell.x, cell.y);
    const Rect home = in_room ? room.room->area
                              : Rect{cell.x - encounter_room_home_radius, cell.y - encounter_room_home_radius,
                                     cell.x + encounter_room_home_radius, cell.y + encounter_room_home_radius};
    const std::int32_t level = std::max(1, (context.level > 0 ? context.level : mobile.level) + entry->level_offset);
    const SpawnOrigin origin{.tier = entry->tier, .archetype = entry->archetype, .spawner = room.id};
    const Npc& npc = spawn_npc(world, mobile, *place, home, {}, {level, origin});
    state.members.push_back(npc.id);
    ++tally.spawned[mobile.id];
    tally.unfiltered += unfiltered ? 1 : 0;
    world.events.emplace_back(event::EnemySpawned{npc.id, spawner.full_id});
}

} // namespace

EncounterRoomState* edit_encounter_room(World& world, const EncounterSite& site) {
    if (edit_instance(world, site.space) == nullptr) {
        world.undo.keep(world.tables.encounter_rooms, site.encounter_room);
    }
    return const_cast<EncounterRoomState*>(find_encounter_room_state(world, site));
}

void save_encounter_room(World& world, const EncounterSite& site) {
    if (find_instance(world, site.space) != nullptr) {
        world.tables.instances.save(site.space);
    } else {
        world.tables.encounter_rooms.save(site.encounter_room);
    }
}

void tend_encounter_room(World& world, const EncounterSite& site) {
    EncounterRoomState* state = edit_encounter_room(world, site);
    if (state == nullptr) {
        return;
    }
    const EncounterRoom& room = *world.catalog->dungeons->encounter_rooms.find(site.encounter_room);
    bool changed = false;
    for (std::size_t i = 0; i < room.spawners.size(); ++i) {
        changed = tend_spawner(world, site, room, room.spawners[i], state->spawners[i]) || changed;
    }
    const bool cleared =
        std::ranges::count(state->spawners, SpawnerPhase::beaten, &SpawnerState::phase) == std::ssize(state->spawners);
    if (std::exchange(state->cleared, cleared) != cleared) {
        changed = true;
        if (cleared && room.room) {
            clear_room(world, site, room, *state);
        } else if (room.reward.relock) {
            work_reward_doors(world, site.space, room.reward, false);
        }
    }
    if (changed) {
        save_encounter_room(world, site);
        for (const ContentId dependent : room.dependents) {
            schedule_encounter_room(world, {site.space, dependent});
        }
    }
}

void spawn_owed(World& world) {
    std::deque<EncounterSite>& owing = world.dungeons->owing;
    if (owing.empty()) {
        return;
    }
    const DungeonDefinitions& dungeons = *world.catalog->dungeons;
    for (std::int32_t left = dungeons.rules.spawns_per_tick; !owing.empty(); owing.pop_front()) {
        const EncounterSite site = owing.front();
        EncounterRoomState* state = edit_encounter_room(world, site);
        for (std::size_t i = 0; state != nullptr && i < state->spawners.size(); ++i) {
            const EncounterRoom& room = *dungeons.encounter_rooms.find(site.encounter_room);
            while (!state->spawners[i].owed.empty()) {
                if (left-- == 0) {
                    ++world.dungeons->capped_ticks;
                    return;
                }
                spawn_enemy(world, site, room, room.spawners[i], state->spawners[i]);
                save_encounter_room(world, site);
            }
            if (state->spawners[i].phase == SpawnerPhase::active && state->spawners[i].members.empty()) {
                schedule_encounter_room(world, site);
            }
        }
    }
}

void replace_chests(World& world, Instance& instance) {
    for (EncounterRoomState& state : instance.encounter_rooms) {
        const EncounterRoom& room = *world.catalog->dungeons->encounter_rooms.find(state.id);
        if (state.chest != EntityId::none && room.reward.chest) {
            give_chest(world, {instance.id, state.id}, room, state);
        }
    }
}

Outcome execute(World& world, const order::TriggerSpawner& trigger) {
    TRY(check_can_save(world));
    const DungeonDefinitions& dungeons = *world.catalog->dungeons;
    const Instance* instance = find_instance(world, trigger.space);
    const SpaceEncounters* in_space = dungeons.by_space.find(instance != nullptr ? instance->dungeon : trigger.space);
    std::vector<std::string_view> known;
    for (const ContentId id :
         in_space != nullptr ? std::span{in_space->encounter_rooms} : std::span<const ContentId>{}) {
        const EncounterRoom& room = *dungeons.encounter_rooms.find(id);
        const EncounterSite site{trigger.space, id};
        const EncounterRoomState* state = find_encounter_room_state(world, site);
        for (std::size_t i = 0; state != nullptr && i < room.spawners.size(); ++i) {
            const Spawner& spawner = room.spawners[i];
            known.push_back(spawner.id.text());
            if (spawner.id.text() != trigger.spawner && spawner.full_id.text() != trigger.spawner) {
                continue;
            }
            if (state->spawners[i].phase == SpawnerPhase::active) {
                return fail(Code::forbidden, "The enemies of {} are still about.", spawner.full_id);
            }
            set_off(world, site, room, spawner, edit_encounter_room(world, site)->spawners[i]);
            save_encounter_room(world, site);
            schedule_encounter_room(world, site);
            return done("Triggered {}: {} to spawn.", spawner.full_id, state->spawners[i].owed.size());
        }
    }
    return fail(Code::not_found, "There is no spawner \"{}\" in {}{}", plain_text(trigger.spawner), trigger.space,
                did_you_mean(trigger.spawner, known));
}

} // namespace wildkeep::sim

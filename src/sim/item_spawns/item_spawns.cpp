#include "sim/item_spawns/item_spawns.hpp"

#include "sim/dungeon_state/dungeon_state.hpp"
#include "sim/items/drops.hpp"
#include "sim/items/pack.hpp"
#include "wildkeep/catalog/dungeons.hpp"
#include "wildkeep/catalog/loot_context.hpp"
#include "wildkeep/world/record_json.hpp"
#include "wildkeep/world/storages.hpp"

#include <algorithm>

namespace wildkeep::sim {

namespace {

using Phase = SpawnState::Phase;

/// `space` is where the spawn's drop lies.
void save_spawn(World& world, ContentId space, ContentId spawn) {
    if (find_instance(world, space) != nullptr) {
        world.tables.instances.save(space);
    } else {
        world.tables.spawns.save(spawn);
    }
}

ItemSpawn copy_for(const World& world, const Instance& instance, ItemSpawn spawn) {
    spawn.place.space = instance.id;
    if (instance.level > 0 && world.catalog->items.find(spawn.item)->container &&
        !spawn.properties.props.contains("loot.level")) {
        set_loot_source(spawn.properties, instance.level, {});
    }
    return spawn;
}

bool is_in_dungeon(const World& world, const ItemSpawn& spawn) {
    return world.catalog->dungeons->instanced.find(spawn.place.space) != nullptr;
}

/// Changes when anything about the lying drop would.
std::uint64_t fingerprint(const World& world, const ItemSpawn& spawn) {
    return stable_hash(fmt::format("{} {} {} {} {} {} {} {} {}", to_json(spawn.properties), spawn.item, spawn.quantity,
                                   to_json(spawn.place), spawn.z, surface_at(world, spawn.place),
                                   spawn.reward_only ? "reward" : fmt::to_string(spawn.once_per_character),
                                   spawn.scatter,
                                   spawn.yaw ? std::to_string(std::to_underlying(*spawn.yaw)) : "random"));
}

/// Scatter never carries an item into a wall or through one.
Place scatter_spot(World& world, const ItemSpawn& spawn) {
    constexpr int tries = 10;
    const Ground ground = world.ground(spawn.place.space);
    for (int attempt = 0; attempt < tries; ++attempt) {
        Place spot = spawn.place;
        spot.position = scattered(world.random.scatter, spawn.place.position, spawn.scatter);
        if (spot.cell() == spawn.place.cell() ||
            (can_stand(ground, player_walker(*world.catalog), spot.cell()) &&
             line_of_sight(ground, spot.level, spawn.place.position, spot.position))) {
            return spot;
        }
    }
    return spawn.place;
}

void clear_drop(World& world, SpawnState& state, const Reason& why) {
    if (const auto* drop = world.entities.find<GroundDrop>(state.drop)) {
        save_spawn(world, drop->place.space, state.id);
        destroy(world, *drop, why);
        state.drop = EntityId::none;
    }
}

/// A container whose spawn has been edited moves with all that it holds, and is not made anew.
std::optional<StackInTransit> lift_container(World& world, const ItemSpawn& spawn, const SpawnState& state) {
    const auto* drop = world.entities.find<GroundDrop>(state.drop);
    if (drop == nullptr || drop->stack.item != spawn.item || !world.catalog->items.find(spawn.item)->container ||
        drop->stack.quantity != 1) {
        return std::nullopt;
    }
    StackInTransit container =
        take_whole(drop->stack, ground_at(drop->place), {.cause = Cause::content, .source = spawn.id});
    container.stack.properties = spawn.properties;
    lift(world, *drop);
    return container;
}

void place_drop(World& world, const ItemSpawn& spawn, SpawnState& state, const Reason& why,
                const std::optional<StackInTransit>& kept = {}) {
    // Only an edit leaves an old drop in the way of one that spawns by itself.
    clear_drop(world, state, {why.cause == Cause::spawn ? Cause::content : why.cause, why.actor, why.source});
    const Place spot = scatter_spot(world, spawn);
    GroundDrop drop =
        plain_drop(world, kept ? *kept : make_stack(world, {spawn.item, spawn.quantity}, why, spawn.properties), spot);
    drop.z = spawn.z > surface_at(world, spawn.place) ? spawn.z : drop.z;
    drop.yaw = spawn.yaw.value_or(drop.yaw);
    drop.spawn = spawn.id;
    drop.personal = spawn.once_per_character;
    drop.decays_at.reset();

    state.phase = Phase::spawned;
    state.drop = lay_down(world, drop).id;
    state.fingerprint = fingerprint(world, spawn);
    save_spawn(world, spawn.place.space, spawn.id);
}

void start_timer(World& world, ContentId space, const SpawnState& state) {
    const Tick due = std::max(state.respawns_at, world.now() + Ticks{1});
    if (find_instance(world, space) != nullptr) {
        put_on_agenda(world, due, {space, {}});
    } else {
        world.timers.schedule(due, {.kind = Timer::Kind::respawn, .site = state.id});
    }
}

void fit_item_spawn(World& world, const ItemSpawn& spawn, SpawnState& state) {
    if (state.phase == Phase::spawned &&
        (state.drop == EntityId::none || state.fingerprint != fingerprint(world, spawn))) {
        place_drop(world, spawn, state, {.cause = Cause::spawn, .source = spawn.id},
                   lift_container(world, spawn, state));
    } else if (state.phase == Phase::respawning) {
        start_timer(world, spawn.place.space, state);
    }
}

} // namespace

Outcome execute(World& world, const order::ResetSpawn& reset) {
    const ItemSpawn* spawn = world.catalog->item_spawns.find(reset.spawn);
    if (spawn == nullptr) {
        return fail(Code::not_found, "There is no item spawn \"{}\".", reset.spawn);
    }
    TRY(check_can_save(world));
    SpawnState& state = world.tables.spawns.at(spawn->id);
    if (!reset.only_consumed) {
        ++state.round;
        state.collectors = 0;
    } else if (state.phase != Phase::consumed) {
        return fail(Code::bad_request, "{} has not been consumed.", spawn->id);
    }
    world.tables.spawns.save(spawn->id);
    const Reason why{Cause::reset, reset.by, spawn->id};
    if (!is_in_dungeon(world, *spawn)) {
        place_drop(world, *spawn, state, why);
    }
    for (auto& [id, instance] : world.tables.instances) {
        if (const auto own = std::ranges::find(instance.spawns, spawn->id, &SpawnState::id);
            own != instance.spawns.end()) {
            place_drop(world, copy_for(world, instance, *spawn), *own, why);
        }
    }
    return done("Reset {}: it is there for everyone.", spawn->id);
}

StackInTransit take_spawned(World& world, Character& character, const GroundDrop& drop, const Reason& why) {
    if (!drop.personal) {
        StackInTransit whole = take_whole(drop.stack, ground_at(drop.place), why);
        vacate_spawn(world, drop);
        return whole;
    }
    SpawnState& state = world.tables.spawns.at(drop.spawn);
    std::erase_if(character.claims, [&](const Claim& claim) { return claim.spawn == state.id; });
    character.claims.push_back({state.id, state.round});
    ++state.collectors;
    world.tables.spawns.save(state.id);
    if (const auto earned = std::ranges::find(character.journal->revealed, state.id);
        earned != character.journal->revealed.end()) {
        character.journal.edit().revealed.erase(earned);
    }
    if (!may_see(world, character, drop)) {
        world.events.emplace_back(event::Claimed{character.id, drop.id});
    }
    return make_stack(world, {drop.stack.item, drop.stack.quantity}, {Cause::copy, why.actor, drop.spawn},
                      drop.stack.properties);
}

void vacate_spawn(World& world, const GroundDrop& drop) {
    const ItemSpawn& spawn = *world.catalog->item_spawns.find(drop.spawn);
    const ContentId space = drop.place.space;
    Instance* instance = edit_instance(world, space);
    world.undo.keep(world.tables.spawns, spawn.id);
    SpawnState& state = instance != nullptr ? *std::ranges::find(instance->spawns, spawn.id, &SpawnState::id)
                                            : world.tables.spawns.at(spawn.id);
    lift(world, drop);
    state.drop = EntityId::none;
    state.phase = spawn.respawn > Ticks{} ? Phase::respawning : Phase::consumed;
    if (state.phase == Phase::respawning) {
        state.respawns_at = world.now() + spawn.respawn;
        start_timer(world, space, state);
    }
    save_spawn(world, space, spawn.id);
}

void respawn_item(World& world, ContentId spawn) {
    if (!world.tables.spawns.contains(spawn)) {
        return; // It has been renamed since the timer was set.
    }
    const ItemSpawn* definition = world.catalog->item_spawns.find(spawn);
    SpawnState& state = world.tables.spawns.at(spawn);
    if (definition != nullptr && !is_in_dungeon(world, *definition) && state.phase == Phase::respawning &&
        state.respawns_at <= world.now()) {
        place_drop(world, *definition, state, {.cause = Cause::spawn, .source = spawn});
    }
}

bool awaits_its_spawn(const World& world, const GroundDrop& drop) {
    const Catalog& catalog = *world.catalog;
    return has_been_used(drop.stack) &&
           catalog.item_spawns.find(catalog.renames.item_spawns.follow(drop.spawn)) == nullptr &&
           find_instance(world, drop.place.space) == nullptr;
}

void fit_item_spawns(World& world) {
    for (auto& [id, state] : world.tables.spawns) {
        if (world.catalog->item_spawns.find(id) != nullptr) {
            continue;
        }
        if (const auto* drop = world.entities.find<GroundDrop>(state.drop);
            drop != nullptr && awaits_its_spawn(world, *drop)) {
            world.dormant_drops.emplace(drop->id, *drop);
            lift(world, *drop);
        } else {
            clear_drop(world, state, {.cause = Cause::content, .source = id});
        }
    }
    for (const ItemSpawn& spawn : world.catalog->item_spawns) {
        SpawnState& state = world.tables.spawns.try_emplace(spawn.id, SpawnState{.id = spawn.id}).first->second;
        if (is_in_dungeon(world, spawn)) {
            clear_drop(world, state, {.cause = Cause::content, .source = spawn.id});
        } else {
            fit_item_spawn(world, spawn, state);
        }
    }
}

void fit_item_spawns(World& world, Instance& instance) {
    const Catalog& catalog = *world.catalog;
    std::vector<SpawnState> old = std::exchange(instance.spawns, {});
    const std::vector<ContentId>& ids = catalog.dungeons->instanced.find(instance.dungeon)->item_spawns;
    instance.spawns.reserve(ids.size());
    for (const ContentId id : ids) {
        const auto kept = std::ranges::find_if(
            old, [&](const SpawnState& state) { return catalog.renames.item_spawns.follow(state.id) == id; });
        SpawnState& state = instance.spawns.emplace_back(kept != old.end() ? std::exchange(*kept, {}) : SpawnState{});
        if (std::exchange(state.id, id) != id) {
            world.tables.instances.save(instance.id);
            if (auto* drop = world.entities.find<GroundDrop>(state.drop)) {
                drop->spawn = id;
                world.save(*drop);
            }
        }
        fit_item_spawn(world, copy_for(world, instance, *catalog.item_spawns.find(id)), state);
    }
    for (SpawnState& gone : old) {
        if (gone.id) {
            clear_drop(world, gone, {.cause = Cause::content, .source = gone.id});
            world.tables.instances.save(instance.id);
        }
    }
}

void respawn_items(World& world, Instance& instance) {
    for (SpawnState& state : instance.spawns) {
        if (state.phase == Phase::respawning && state.respawns_at <= world.now()) {
            place_drop(world, copy_for(world, instance, *world.catalog->item_spawns.find(state.id)), state,
                       {.cause = Cause::spawn, .source = state.id});
        } else if (state.phase == Phase::respawning) {
            start_timer(world, instance.id, state);
        }
    }
}

} // namespace wildkeep::sim

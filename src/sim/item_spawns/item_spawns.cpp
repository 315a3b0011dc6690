#include "sim/item_spawns/item_spawns.hpp"

#include "sim/items/drops.hpp"
#include "sim/items/pack.hpp"
#include "wildkeep/world/record_json.hpp"

#include <algorithm>

namespace wildkeep::sim {

namespace {

using Phase = SpawnState::Phase;

/// Changes when anything about the lying drop would.
std::uint64_t fingerprint(const World& world, const ItemSpawn& spawn) {
    return stable_hash(fmt::format("{} {} {} {} {} {} {} {} {}", to_json(spawn.particulars), spawn.item, spawn.quantity,
                                   to_json(spawn.place), spawn.z, surface_at(world, spawn.place),
                                   spawn.once_per_character, spawn.scatter,
                                   spawn.yaw ? std::to_string(std::to_underlying(*spawn.yaw)) : "random"));
}

/// Scatter never carries an item into a wall or through one.
Place scatter_spot(World& world, const ItemSpawn& spawn) {
    constexpr int tries = 10;
    const Ground ground = world.ground(spawn.place.space);
    for (int attempt = 0; attempt < tries; ++attempt) {
        Place spot = spawn.place;
        spot.position = scattered(world.clockwork.scatter, spawn.place.position, spawn.scatter);
        if (spot.cell() == spawn.place.cell() ||
            (can_stand(ground, player_walker(*world.catalog), spot.cell()) &&
             line_of_sight(ground, spot.level, spawn.place.position, spot.position))) {
            return spot;
        }
    }
    return spawn.place;
}

void clear_drop(World& world, SpawnState& state) {
    if (const auto* drop = world.entities.find<GroundDrop>(state.drop)) {
        dissolve(world, *drop);
        state.drop = EntityId::none;
        world.unsaved.spawns.insert(state.id);
    }
}

/// A container whose spawn has been edited moves with all that it holds, and is not made anew.
std::optional<Stack> lift_container(World& world, const ItemSpawn& spawn, const SpawnState& state) {
    const auto* drop = world.entities.find<GroundDrop>(state.drop);
    if (drop == nullptr || drop->stack.item != spawn.item || !world.catalog->items.find(spawn.item)->container ||
        drop->stack.quantity != 1) {
        return std::nullopt;
    }
    Stack container = drop->stack;
    container.particulars = spawn.particulars;
    lift(world, *drop);
    return container;
}

void place_drop(World& world, const ItemSpawn& spawn, SpawnState& state, const std::optional<Stack>& kept = {}) {
    clear_drop(world, state);
    const Place spot = scatter_spot(world, spawn);
    GroundDrop drop =
        plain_drop(world, kept ? *kept : make_stack(world, {spawn.item, spawn.quantity}, spawn.particulars), spot);
    drop.z = spawn.z > surface_at(world, spawn.place) ? spawn.z : drop.z;
    drop.yaw = spawn.yaw.value_or(drop.yaw);
    drop.spawn = spawn.id;
    drop.personal = spawn.once_per_character;
    drop.decays_at.reset();

    state.phase = Phase::spawned;
    state.drop = lay_down(world, drop).id;
    state.fingerprint = fingerprint(world, spawn);
    world.unsaved.spawns.insert(spawn.id);
}

void start_timer(World& world, const SpawnState& state) {
    world.timers.schedule(std::max(state.respawns_at, world.now() + Ticks{1}),
                          {.kind = Timer::Kind::respawn, .site = state.id});
}

} // namespace

Outcome obey(World& world, const order::ResetSpawn& reset) {
    const ItemSpawn* spawn = world.catalog->item_spawns.find(reset.spawn);
    if (spawn == nullptr) {
        return fail(Code::not_found, "There is no item spawn \"{}\".", reset.spawn);
    }
    if (world.saving_paused) {
        return cannot_save(world);
    }
    SpawnState& state = world.spawns.at(spawn->id);
    ++state.round;
    state.collectors = 0;
    place_drop(world, *spawn, state);
    return done("Reset {}: it is there for everyone.", spawn->id);
}

Stack take_spawned(World& world, Character& character, const GroundDrop& drop) {
    Stack stack = drop.stack;
    if (!drop.personal) {
        vacate_spawn(world, drop);
        return stack;
    }
    SpawnState& state = world.spawns.at(drop.spawn);
    std::erase_if(character.claims, [&](const Claim& claim) { return claim.spawn == state.id; });
    character.claims.push_back({state.id, state.round});
    ++state.collectors;
    world.unsaved.spawns.insert(state.id);
    world.events.emplace_back(event::Claimed{character.id, drop.id});
    return make_stack(world, {stack.item, stack.quantity}, stack.particulars);
}

void vacate_spawn(World& world, const GroundDrop& drop) {
    const ItemSpawn& spawn = *world.catalog->item_spawns.find(drop.spawn);
    SpawnState& state = world.spawns.at(spawn.id);
    lift(world, drop);
    state.drop = EntityId::none;
    state.phase = spawn.respawn > Ticks{} ? Phase::respawning : Phase::consumed;
    if (state.phase == Phase::respawning) {
        state.respawns_at = world.now() + spawn.respawn;
        start_timer(world, state);
    }
    world.unsaved.spawns.insert(spawn.id);
}

void respawn_item(World& world, ContentId spawn) {
    const ItemSpawn* definition = world.catalog->item_spawns.find(spawn);
    SpawnState& state = world.spawns.at(spawn);
    if (definition != nullptr && state.phase == Phase::respawning && state.respawns_at <= world.now()) {
        place_drop(world, *definition, state);
    }
}

void fit_item_spawns(World& world) {
    for (auto& [id, state] : world.spawns) {
        if (world.catalog->item_spawns.find(id) == nullptr) {
            clear_drop(world, state);
        }
    }
    for (const ItemSpawn& spawn : world.catalog->item_spawns) {
        SpawnState& state = world.spawns.try_emplace(spawn.id, SpawnState{.id = spawn.id}).first->second;
        if (state.phase == Phase::spawned &&
            (state.drop == EntityId::none || state.fingerprint != fingerprint(world, spawn))) {
            place_drop(world, spawn, state, lift_container(world, spawn, state));
        } else if (state.phase == Phase::respawning) {
            start_timer(world, state);
        }
    }
}

} // namespace wildkeep::sim

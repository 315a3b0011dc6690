#include "wildkeep/replay/state.hpp"

#include "replay/codec.hpp"
#include "wildkeep/world/auto_walks.hpp"
#include "wildkeep/world/battle.hpp"
#include "wildkeep/world/dealings.hpp"
#include "wildkeep/world/dungeons.hpp"
#include "wildkeep/world/parties.hpp"
#include "wildkeep/world/stores.hpp"
#include "wildkeep/world/wildlife.hpp"

namespace wildkeep::replay {

namespace {

/// The members of a World that are copied as they are. Every member is named here, so that a new one does not compile
/// until it is added to the result or has a reason to be left out:
/// - `put_world` deals with the entities, spaces and timers, the catalog is stored by itself, and the index of the
/// stores is made again;
/// - the simulation never reads `unsaved`, and `events` and `undo` are empty between ticks.
auto plain_members(Is<World> auto& world) {
    auto& [catalog, scripts, clock, ids, random, entities, players, workers, spaces, tables, dormant_npcs,
           dormant_drops, undelivered, belongings, script_records, activity, battle, dungeons, parties, wildlife,
           auto_walks, store_index, dealings, timers, saving_paused, unsaved, events, undo] = world;
    return std::tie(clock, ids, random, players, workers, tables, dormant_npcs, dormant_drops, undelivered, belongings,
                    script_records, activity, *battle, *dungeons, *parties, *wildlife, *auto_walks, *dealings,
                    saving_paused);
}

static_assert(boost::pfr::tuple_size_v<SpaceState> == 4, "only a space's doors are in a starting state");

// `for_each` gives values in an order that depends on their history, which a starting state does not keep.

void put_unordered(Packer& packer, auto for_each) {
    for_each([&](const auto&... values) {
        put(packer, true);
        (put(packer, values), ...);
    });
    put(packer, false);
}

void put_unordered(Hasher& hasher, auto for_each) {
    std::uint64_t sum = 0;
    for_each([&](const auto&... values) {
        Hasher one;
        (put(one, values), ...);
        sum += one.result();
    });
    hasher.number(sum);
}

void put_world(auto& sink, const World& world) {
    put_unordered(sink, [&](auto visit) { world.entities.for_each<Character>(visit); });
    put_unordered(sink, [&](auto visit) { world.entities.for_each<Npc>(visit); });
    put_unordered(sink, [&](auto visit) { world.entities.for_each<GroundDrop>(visit); });
    put_unordered(sink, [&](auto visit) { world.entities.for_each<ResourceNode>(visit); });
    put_unordered(sink, [&](auto visit) { world.timers.for_each(visit); });
    put(sink, world.entities.newly_watched());
    for (const SpaceDefinition& space : world.catalog->spaces) {
        put(sink, world.spaces.at(space.id).doors);
    }
    put(sink, plain_members(world));
    put(sink, store_totals(world).digest);
}

bool is_on_a_map(const Body& body) {
    const auto fits = [](std::int64_t cells) { return std::abs(cells) <= max_coordinate + 2 * sector_cells; };
    return fits(body.place.position.x / metre) && fits(body.place.position.y / metre) &&
           fits(std::int64_t{body.sector.x} * sector_cells) && fits(std::int64_t{body.sector.y} * sector_cells);
}

template <typename Record>
void get_entities(Unpacker& unpacker, World& world) {
    while (unpacker.read<bool>()) {
        auto record = unpacker.read<Record>();
        require(record.id != EntityId::none && world.entities.find(record.id) == nullptr, "an id is used twice");
        require(is_on_a_map(record), "an entity is in no space");
        if constexpr (std::same_as<Record, Npc>) {
            require(world.catalog->mobiles.find(record.mobile) != nullptr, "an NPC has no template");
        }
        world.entities.restore(std::move(record));
    }
}

void get_world(Unpacker& unpacker, World& world) {
    unpacker.entities = &world.entities;
    get_entities<Character>(unpacker, world);
    get_entities<Npc>(unpacker, world);
    get_entities<GroundDrop>(unpacker, world);
    get_entities<ResourceNode>(unpacker, world);
    while (unpacker.read<bool>()) {
        const auto [due, timer] = unpacker.read<std::pair<Tick, Timer>>();
        world.timers.schedule(due, timer);
    }
    world.entities.set_newly_watched(unpacker.read<std::vector<SectorKey>>());
    for (const SpaceDefinition& space : world.catalog->spaces) {
        auto doors = unpacker.read<std::vector<DoorState>>();
        require(doors.size() == space.doors.size(), "its doors are not those of its content");
        world.spaces[space.id] = {.definition = &space, .doors = std::move(doors)};
    }
    auto members = plain_members(world);
    unpacker.get(members);
    index_stores(world);
    require(unpacker.read<std::uint64_t>() == store_totals(world).digest, "its stores are damaged");
    require(restore_instance_spaces(world), "an entity is in no space");
    require(world.now() >= Tick{} && world.now() < tick_at(std::int64_t{1} << 53U), "its tick is out of range");
    for (const auto& [account, id] : world.players) {
        require(world.entities.find<Character>(id) != nullptr, "a player has no character");
    }

    world.finish_tick();
}

} // namespace

void forget_searches(World& world) {
    for (auto& [id, space] : world.spaces) {
        space.paths.clear();
    }
    world.activity.routing.forget_searches();
}

std::string pack_state(const World& world) {
    constexpr std::size_t ample_for_an_entity = 160;
    const Entities& entities = world.entities;
    Packer packer;
    packer.reserve(ample_for_an_entity *
                   (entities.count<Character>() + entities.count<Npc>() + entities.count<GroundDrop>()));
    put_world(packer, world);
    return packer.take();
}

Result<> unpack_state(World& world, std::string_view bytes, const ScriptedContent& content) {
    world.catalog = content.catalog;
    world.scripts = content.scripts;
    return unpack("the starting state", bytes, [&](Unpacker& unpacker) { get_world(unpacker, world); });
}

std::uint64_t world_hash(const World& world) {
    Hasher hasher;
    put_world(hasher, world);
    return hasher.result();
}

} // namespace wildkeep::replay

#include "sim/reload/reload.hpp"

#include "sim/characters/characters.hpp"
#include "sim/doors/doors.hpp"
#include "sim/item_spawns/item_spawns.hpp"
#include "sim/items/drops.hpp"
#include "sim/movement/travel.hpp"
#include "sim/npcs/npcs.hpp"
#include "sim/npcs/regions.hpp"
#include "sim/resources/resources.hpp"
#include "wildkeep/sim/step.hpp"

namespace wildkeep::sim {

namespace {

/// How long a drop lies that should have decayed while nobody could take it.
constexpr Ticks grace_after_dormancy = std::chrono::minutes{10};

void fit_spaces(World& world) {
    world.spaces.clear();
    for (const SpaceDefinition& space : world.catalog->spaces) {
        world.spaces[space.id] = {.definition = &space, .doors = saved_doors(world, space)};
    }
    world.activity.routing.long_turn = 0;
}

/// Where an NPC can be under this catalog; empty if it must lie dormant.
std::optional<Place> place_for(const World& world, const Npc& npc) {
    const MobileTemplate* mobile = world.catalog->mobiles.find(npc.mobile);
    if (mobile == nullptr || (npc.region && world.catalog->npc_regions.find(npc.region) == nullptr)) {
        return std::nullopt;
    }
    const std::optional<Place> near = footing_near(world, mobile->walker, npc.place);
    // A worker goes wherever its employer is, so it needs no place of its own.
    return near || npc.employer == EntityId::none ? near : world.catalog->rules.start;
}

/// The same for a drop. One that an edit has walled in moves to where it can be picked up.
std::optional<Place> place_for(const World& world, const GroundDrop& drop) {
    const bool has_region = !drop.region || world.catalog->item_regions.find(drop.region) != nullptr;
    if (world.catalog->items.find(drop.stack.item) == nullptr || !world.spaces.contains(drop.place.space) ||
        !has_region) {
        return std::nullopt;
    }
    return footing_near(world, player_walker(*world.catalog), drop.place).value_or(world.catalog->rules.start);
}

void fit_npcs(World& world) {
    for (const auto& [id, npc] : std::exchange(world.dormant_npcs, {})) {
        if (place_for(world, npc)) {
            admit_npc(world, npc);
        } else {
            world.dormant_npcs.emplace(id, npc);
        }
    }
    for (const Npc* npc : world.entities.all<Npc>()) {
        const std::optional<Place> place = place_for(world, *npc);
        if (!place) {
            world.dormant_npcs.emplace(npc->id, *npc);
            remove_npc(world, *npc);
        } else if (*place != npc->place || surface_at(world, *place) != npc->z) {
            teleport(world, *world.entities.find<Npc>(npc->id), *place);
        }
    }
}

void fit_drops(World& world) {
    for (auto& [id, drop] : std::exchange(world.dormant_drops, {})) {
        if (drop.spawn || place_for(world, drop)) {
            if (drop.decays_at && *drop.decays_at <= world.now()) {
                drop.decays_at = world.now() + grace_after_dormancy;
                world.save(drop);
            }
            admit_drop(world, drop);
        } else {
            world.dormant_drops.emplace(id, drop);
        }
    }
    for (const GroundDrop* found : world.entities.all<GroundDrop>()) {
        if (found->spawn) {
            continue; // Its spawn decides.
        }
        GroundDrop& drop = *world.entities.find<GroundDrop>(found->id);
        const std::optional<Place> place = place_for(world, drop);
        if (!place) {
            world.dormant_drops.emplace(drop.id, drop);
            lift(world, drop);
        } else if (*place != drop.place || surface_at(world, *place) != drop.z) {
            world.entities.note(drop, Change::motion);
            world.entities.relocate(drop, *place);
            drop.z = surface_at(world, *place);
            world.save(drop);
        }
    }
}

void fit_to_catalog(World& world) {
    fit_spaces(world);
    fit_characters(world);
    fit_regions(world);
    fit_npcs(world);
    fit_drops(world);
    thin_regions(world);
    fit_item_spawns(world);
    fit_resource_nodes(world);
    world.events.emplace_back(event::CatalogApplied{});
}

/// Tells views about what is still there but is now described otherwise.
void note_new_descriptions(World& world, const Catalog& before) {
    const Catalog& after = *world.catalog;
    for (const Npc* npc : world.entities.all<Npc>()) {
        const MobileTemplate* old = before.mobiles.find(npc->mobile);
        const MobileTemplate* now = after.mobiles.find(npc->mobile);
        if (old != nullptr && (old->name != now->name || old->hire_cost != now->hire_cost)) {
            world.entities.note(*npc, Change::identity);
        }
    }
    for (const GroundDrop* drop : world.entities.all<GroundDrop>()) {
        const auto described = [&](const Catalog& catalog) {
            return std::tuple{item_name(catalog, drop->stack), container_rules(catalog, drop->stack) != nullptr,
                              is_locked(catalog, drop->stack)};
        };
        if (described(before) != described(after)) {
            world.entities.note(*drop, Change::identity);
        }
    }
}

void report_grid_changes(World& world, const Catalog& before) {
    for (const SpaceDefinition& space : world.catalog->spaces) {
        if (const SpaceDefinition* old = before.spaces.find(space.id)) {
            if (const GridChange change = compare_grids(*old->grid, *space.grid); change.area) {
                world.events.emplace_back(event::GridChanged{space.id, change});
            }
        }
    }
}

} // namespace

Outcome obey(World& world, const order::UseCatalog& use) {
    if (world.saving_paused) {
        return cannot_save(world);
    }
    const std::shared_ptr<const Catalog> before = std::exchange(world.catalog, use.catalog);
    world.scripts = use.scripts;
    fit_to_catalog(world);
    note_new_descriptions(world, *before);
    report_grid_changes(world, *before);
    return Done{};
}

Outcome obey(World& world, const order::PauseSaving& pause) {
    world.saving_paused = pause.paused;
    return Done{};
}

} // namespace wildkeep::sim

namespace wildkeep {

void begin_world(World& world, std::shared_ptr<const Catalog> catalog, Snapshot saved,
                 std::shared_ptr<Scripts> scripts) {
    const auto keep = [](auto& records, auto& kept) {
        for (auto& record : records) {
            const auto id = record.id;
            kept.emplace(id, std::move(record));
        }
    };
    world.catalog = std::move(catalog);
    world.scripts = std::move(scripts);
    world.clockwork = saved.clockwork;
    keep(saved.spawns, world.spawns);
    keep(saved.regions, world.regions);
    keep(saved.doors, world.doors);
    keep(saved.nodes, world.nodes);
    // Everything starts dormant, and what the catalog has a place for wakes.
    keep(saved.npcs, world.dormant_npcs);
    keep(saved.drops, world.dormant_drops);
    sim::fit_to_catalog(world);
}

} // namespace wildkeep

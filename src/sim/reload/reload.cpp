#include "sim/reload/reload.hpp"

#include "sim/characters/characters.hpp"
#include "sim/doors/doors.hpp"
#include "sim/item_spawns/item_spawns.hpp"
#include "sim/items/drops.hpp"
#include "sim/movement/travel.hpp"
#include "sim/npcs/npcs.hpp"
#include "sim/npcs/regions.hpp"
#include "wildkeep/sim/step.hpp"

namespace wildkeep::sim {

namespace {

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
    return footing_near(world, mobile->walker, npc.place);
}

/// The same for a drop. One that an edit has walled in moves to where it can be picked up.
std::optional<Place> place_for(const World& world, const GroundDrop& drop) {
    if (world.catalog->items.find(drop.stack.item) == nullptr || !world.spaces.contains(drop.place.space)) {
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
    for (const auto& [id, drop] : std::exchange(world.dormant_drops, {})) {
        if (drop.spawn || place_for(world, drop)) {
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
    thin_regions(world);
    fit_drops(world);
    fit_item_spawns(world);
    world.events.emplace_back(event::CatalogApplied{});
}

/// Tells views about what is still there but is now called something else.
void note_new_names(World& world, const Catalog& before) {
    const auto note_if_renamed = [&](const Body& body, const auto* old_template) {
        if (old_template != nullptr && old_template->name != display_name(world, body)) {
            world.entities.note(body, Change::identity);
        }
    };
    for (const Npc* npc : world.entities.all<Npc>()) {
        note_if_renamed(*npc, before.mobiles.find(npc->mobile));
    }
    for (const GroundDrop* drop : world.entities.all<GroundDrop>()) {
        note_if_renamed(*drop, before.items.find(drop->stack.item));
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
        return cannot_save();
    }
    const std::shared_ptr<const Catalog> before = std::exchange(world.catalog, use.catalog);
    fit_to_catalog(world);
    note_new_names(world, *before);
    report_grid_changes(world, *before);
    return Done{};
}

Outcome obey(World& world, const order::PauseSaving& pause) {
    world.saving_paused = pause.paused;
    return Done{};
}

} // namespace wildkeep::sim

namespace wildkeep {

void begin_world(World& world, std::shared_ptr<const Catalog> catalog, Snapshot saved) {
    const auto keep = [](auto& records, auto& kept) {
        for (auto& record : records) {
            const auto id = record.id;
            kept.emplace(id, std::move(record));
        }
    };
    world.catalog = std::move(catalog);
    world.clockwork = saved.clockwork;
    keep(saved.spawns, world.spawns);
    keep(saved.regions, world.regions);
    keep(saved.doors, world.doors);
    // Everything starts dormant, and what the catalog has a place for wakes.
    keep(saved.npcs, world.dormant_npcs);
    keep(saved.drops, world.dormant_drops);
    sim::fit_to_catalog(world);
}

} // namespace wildkeep

#include "sim/reload/reload.hpp"

#include "sim/actors/actors.hpp"
#include "sim/actors/condition.hpp"
#include "sim/characters/characters.hpp"
#include "sim/doors/doors.hpp"
#include "sim/dungeons/instances.hpp"
#include "sim/item_spawns/item_spawns.hpp"
#include "sim/items/dormancy.hpp"
#include "sim/items/drops.hpp"
#include "sim/npcs/regions.hpp"
#include "sim/parties/parties.hpp"
#include "sim/reload/differences.hpp"
#include "sim/renaming/renaming.hpp"
#include "sim/resources/resources.hpp"
#include "sim/scripting/requests.hpp"
#include "sim/wilds/wilds.hpp"
#include "wildkeep/catalog/story.hpp"
#include "wildkeep/sim/step.hpp"
#include "wildkeep/world/dealings.hpp"
#include "wildkeep/world/stores.hpp"

#include <boost/unordered/unordered_flat_set.hpp>

namespace wildkeep::sim {

namespace {

/// How long a drop lies that should have decayed while nobody could take it.
constexpr Ticks grace_after_dormancy = std::chrono::minutes{10};

/// The entities that `needs_work` picks, oldest first. Few do, so this spares a reload the sort of them all.
template <typename Record>
std::vector<Record*> select_entities(World& world, auto needs_work) {
    std::vector<Record*> selected;
    world.entities.for_each<Record>([&](const Record& record) {
        if (needs_work(record)) {
            selected.push_back(world.entities.find<Record>(record.id));
        }
    });
    std::ranges::sort(selected, {}, [](const Record* record) { return record->id; });
    return selected;
}

void fit_spaces(World& world) {
    world.spaces.clear();
    for (const SpaceDefinition& space : world.catalog->spaces) {
        world.spaces[space.id] = {.definition = &space, .doors = saved_doors(world, space)};
    }
    fit_instance_spaces(world);
    world.activity.routing.forget_searches();
    for (Motions::Entry& moving : world.activity.motions.entries()) {
        moving.motion.coasts = 0;
        moving.motion.speed.reset();
    }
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
    const SpaceDefinition& space = world.definition(drop.place.space);
    return footing_near(world, player_walker(*world.catalog), drop.place)
        .value_or(space.copy_of ? space.entrance : world.catalog->rules.start);
}

template <typename Record>
bool is_misplaced(const World& world, const Record& record) {
    return place_for(world, record) != record.place || surface_at(world, record.place) != record.z;
}

/// Returns whether any woke.
bool wake_dormant(World& world) {
    const std::size_t dormant = world.dormant_npcs.size() + world.dormant_drops.size();
    for (auto& [id, npc] : std::exchange(world.dormant_npcs, {})) {
        if (place_for(world, npc)) {
            admit_npc(world, std::move(npc));
        } else {
            world.dormant_npcs.emplace(id, std::move(npc));
        }
    }
    for (auto& [id, drop] : std::exchange(world.dormant_drops, {})) {
        if (drop.spawn ? !awaits_its_spawn(world, drop) : place_for(world, drop).has_value()) {
            if (drop.decays_at && *drop.decays_at <= world.now()) {
                drop.decays_at = world.now() + grace_after_dormancy;
                world.save(drop);
            }
            admit_drop(world, drop);
        } else {
            world.dormant_drops.emplace(id, drop);
        }
    }
    return world.dormant_npcs.size() + world.dormant_drops.size() < dormant;
}

void fit_npcs(World& world, const Differences& differences) {
    const auto needs_work = [&](const Npc& npc) { return differences.touch(npc) && is_misplaced(world, npc); };
    for (Npc* npc : select_entities<Npc>(world, needs_work)) {
        if (const std::optional<Place> place = place_for(world, *npc)) {
            teleport(world, *npc, *place);
        } else {
            world.dormant_npcs.emplace(npc->id, *npc);
            remove_npc(world, *npc);
        }
    }
}

void fit_drops(World& world, const Differences& differences) {
    // A spawn decides for its own drop.
    const auto needs_work = [&](const GroundDrop& drop) {
        return !drop.spawn && differences.touch(drop) && is_misplaced(world, drop);
    };
    for (GroundDrop* found : select_entities<GroundDrop>(world, needs_work)) {
        GroundDrop& drop = *found;
        const std::optional<Place> place = place_for(world, drop);
        if (!place) {
            world.dormant_drops.emplace(drop.id, drop);
            lift(world, drop);
        } else {
            const Place was_at = drop.place;
            world.entities.note(drop, Change::motion);
            world.entities.relocate(drop, *place);
            drop.z = surface_at(world, *place);
            note_shifted(world, drop, was_at);
            world.save(drop);
        }
    }
}

void fit_to_catalog(World& world, Differences differences) {
    follow_renames(world);
    fit_spaces(world);
    fit_characters(world);
    fit_regions(world);
    if (wake_dormant(world)) {
        differences = {}; // They were last fitted to some older catalog.
    }
    if (differences.any()) {
        fit_npcs(world, differences);
        fit_drops(world, differences);
        thin_regions(world);
    }
    for (Npc* npc : select_entities<Npc>(world, [](const Npc& one) { return !one.condition->empty(); })) {
        fit_condition(world, *npc);
    }
    fit_item_spawns(world);
    fit_resource_nodes(world);
    fit_wilds(world);
    fit_dungeons(world);
    forget_former_ids(world);
    note_dormancy(world);
    give_scripts_another_chance(world);
    world.events.emplace_back(event::CatalogApplied{});
}

/// Tells views about what is still there but is now described otherwise.
void note_new_descriptions(World& world, const Catalog& before) {
    const Catalog& after = *world.catalog;
    boost::unordered_flat_set<ContentId> altered;
    for (const MobileTemplate& mobile : after.mobiles) {
        const MobileTemplate* old = before.mobiles.find(mobile.id);
        if (old != nullptr &&
            (old->name != mobile.name || old->hire_cost != mobile.hire_cost ||
             talks(before, mobile.id) != talks(after, mobile.id) ||
             before.story->speakers.contains(mobile.id) != after.story->speakers.contains(mobile.id))) {
            altered.insert(mobile.id);
        }
    }
    if (!altered.empty()) {
        for (const Npc* npc :
             select_entities<Npc>(world, [&](const Npc& one) { return altered.contains(one.mobile); })) {
            world.entities.note(*npc, Change::identity);
        }
    }
    const auto looks_otherwise = [&](const GroundDrop& drop) {
        const auto described = [&](const Catalog& catalog) {
            return std::tuple{item_name(catalog, drop.stack), container_rules(catalog, drop.stack) != nullptr,
                              is_locked(catalog, drop.stack)};
        };
        return described(before) != described(after);
    };
    for (const GroundDrop* drop : select_entities<GroundDrop>(world, looks_otherwise)) {
        world.entities.note(*drop, Change::identity);
    }
}

} // namespace

Outcome execute(World& world, const order::UseCatalog& use) {
    TRY(check_can_save(world));
    const std::shared_ptr<const Catalog> before = std::exchange(world.catalog, use.catalog);
    world.scripts = use.scripts;
    Differences differences{*before, *world.catalog};
    for (const auto& [id, instance] : world.tables.instances) {
        differences.add_copy(id, world.catalog->renames.spaces.follow(instance.dungeon));
    }
    fit_to_catalog(world, std::move(differences));
    note_new_descriptions(world, *before);
    tell_of_dormancy(world, *before);
    return Done{};
}

Outcome execute(World& world, const order::PauseSaving& pause) {
    world.saving_paused = pause.paused;
    return Done{};
}

} // namespace wildkeep::sim

namespace wildkeep {

void begin_world(World& world, std::shared_ptr<const Catalog> catalog, Snapshot saved,
                 std::shared_ptr<Scripts> scripts) {
    world.catalog = std::move(catalog);
    world.scripts = std::move(scripts);
    world.set_globals(saved.globals);
    world.tables = std::move(saved.tables);
    sim::index_parties(world);
    index_stores(world);
    // Everything starts dormant, and what the catalog has a place for wakes.
    for (Npc& npc : saved.npcs) {
        const EntityId id = npc.id;
        world.dormant_npcs.emplace(id, std::move(npc));
    }
    for (GroundDrop& drop : saved.drops) {
        const EntityId id = drop.id;
        (drop.undelivered ? world.undelivered : world.dormant_drops).emplace(id, std::move(drop));
    }
    sim::fit_to_catalog(world, {});
}

} // namespace wildkeep

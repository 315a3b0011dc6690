#include "sim/npcs/regions.hpp"

#include "sim/npcs/npcs.hpp"
#include "sim/npcs/spots.hpp"

#include <algorithm>
#include <ranges>

namespace wildkeep::sim {

namespace {

constexpr Ticks check_interval = std::chrono::seconds{10};
constexpr Ticks retry_delay = std::chrono::minutes{1};
constexpr Ticks longest_first_wait = std::chrono::minutes{10};

Tick random_time(World& world, Ticks soonest, Ticks latest) {
    return world.now() + Ticks{world.clockwork.regions.between(soonest.count(), latest.count())};
}

const MobileTemplate& pick_mobile(const Catalog& catalog, std::span<const NpcChoice> pool, Random& random) {
    std::uint64_t total = 0;
    for (const NpcChoice& choice : pool) {
        total += choice.weight;
    }
    std::uint64_t roll = random.below(total);
    auto choice = pool.begin();
    for (; roll >= choice->weight; ++choice) {
        roll -= choice->weight;
    }
    return choice->mobile ? *catalog.mobiles.find(choice->mobile)
                          : pick_mobile(catalog, catalog.npc_lists.find(choice->list)->entries, random);
}

void run_region(World& world, const SpawnRegion& region, RegionState& state, event::RegionsChecked& report) {
    Random& random = world.clockwork.regions;
    const std::int32_t missing = region.max - state.live;
    const std::int32_t wanted = state.fills_next ? missing : std::min(missing, region.call);

    std::int32_t placed = 0;
    std::vector<Walker> unplaced;
    for (std::int32_t i = 0; i < wanted; ++i) {
        const MobileTemplate& mobile = pick_mobile(*world.catalog, region.pool, random);
        if (const std::optional<Spot> spot = random_spot(world, region, mobile.walker, random)) {
            spawn_npc(world, mobile, centre_place(region.map, spot->cell), spot->area, region.id);
            ++placed;
        } else if (std::ranges::count(unplaced, mobile.walker) == 0) {
            unplaced.push_back(mobile.walker);
        }
    }

    state.retrying = wanted > 0 && placed == 0;
    if (state.retrying) {
        const auto has_spot = [&](const Walker& walker) { return has_any_spot(world, region, walker); };
        state.off = !std::exchange(state.surveyed, true) && std::ranges::none_of(unplaced, has_spot);
        (state.off ? report.turned_off : report.retrying).push_back(region.id);
        state.spawns_at = world.now() + retry_delay;
    } else {
        state.fills_next = false;
        state.spawns_at = random_time(world, region.min_wait, region.max_wait);
    }
    if (placed > 0) {
        report.spawned.push_back({region.id, placed});
    }
    world.unsaved.regions.insert(region.id);
}

void turn_on(RegionState& state) {
    state.off = false;
    state.surveyed = false;
}

} // namespace

Outcome obey(World& world, const order::FillRegions& /*fill*/) {
    for (const SpawnRegion& region : world.catalog->npc_regions) {
        RegionState& state = world.regions.at(region.id);
        turn_on(state);
        state.fills_next = true;
        state.spawns_at = world.now();
        world.unsaved.regions.insert(region.id);
    }
    const Population population = region_population(world);
    return done("All {} regions fill at the next check, within 10 seconds: {} NPCs are missing.",
                world.catalog->npc_regions.size(), population.capacity - population.live);
}

void check_regions(World& world) {
    if (world.now().time_since_epoch() % check_interval != Ticks{} || world.saving_paused) {
        return;
    }
    event::RegionsChecked report;
    for (const SpawnRegion& region : world.catalog->npc_regions) {
        RegionState& state = world.regions.at(region.id);
        if (!state.off && state.spawns_at <= world.now()) {
            run_region(world, region, state, report);
        }
    }
    world.events.emplace_back(std::move(report));
}

void fit_regions(World& world) {
    for (const SpawnRegion& region : world.catalog->npc_regions) {
        const auto [entry, is_new] = world.regions.try_emplace(region.id);
        RegionState& state = entry->second;
        if (is_new) {
            state = {.id = region.id,
                     .spawns_at = random_time(world, {}, std::min(region.min_wait, longest_first_wait)),
                     .fills_next = world.catalog->rules.initial_fill};
            world.unsaved.regions.insert(region.id);
        }
        // A wait that was drawn under longer times than the region has now is cut short.
        const Tick latest = world.now() + region.max_wait;
        if (state.spawns_at > latest) {
            state.spawns_at = latest;
            world.unsaved.regions.insert(region.id);
        }
        turn_on(state);
    }
}

void thin_regions(World& world) {
    const std::vector<const Npc*> npcs = world.entities.all<Npc>();
    for (const Npc* npc : npcs) {
        const SpawnRegion* region = world.catalog->npc_regions.find(npc->region);
        const auto overlaps_home = [&](const Rect& area) { return area.overlaps(npc->home); };
        if (region != nullptr &&
            (region->map != npc->place.space || std::ranges::none_of(region->areas, overlaps_home))) {
            remove_npc(world, *npc);
        }
    }
    const std::vector<const Npc*> staying = world.entities.all<Npc>();
    for (const Npc* npc : staying | std::views::reverse) {
        const SpawnRegion* region = world.catalog->npc_regions.find(npc->region);
        if (region != nullptr && world.regions.at(region->id).live > region->max) {
            remove_npc(world, *npc);
        }
    }
}

} // namespace wildkeep::sim

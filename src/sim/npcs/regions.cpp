#include "sim/npcs/regions.hpp"

#include "sim/actors/actors.hpp"
#include "sim/items/drops.hpp"
#include "sim/items/pack.hpp"
#include "wildkeep/catalog/scenery.hpp"
#include "wildkeep/sim/region_causes.hpp"
#include "wildkeep/world/sky.hpp"
#include "wildkeep/world/storages.hpp"

#include <algorithm>
#include <ranges>

namespace wildkeep::sim {

namespace {

constexpr Ticks check_interval = std::chrono::seconds{10};
constexpr Ticks retry_delay = std::chrono::minutes{1};
constexpr Ticks longest_first_wait = std::chrono::minutes{10};

Tick random_time(World& world, Ticks soonest, Ticks latest) {
    return world.now() + Ticks{world.random.regions.between(soonest.count(), latest.count())};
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

/// Picks an NPC and places it. If there was no spot, returns what it needed.
std::optional<Walker> place_npc(World& world, const SpawnRegion& region) {
    Random& random = world.random.regions;
    const MobileTemplate& mobile = pick_mobile(*world.catalog, region.pool, random);
    const std::optional<Spot> spot = random_spot(world, region, mobile.walker, random, false);
    if (!spot) {
        return mobile.walker;
    }
    spawn_npc(world, mobile, centre_place(region.map, spot->cell), spot->area, region.id);
    return std::nullopt;
}

/// The same for an item, which always takes land.
std::optional<Walker> place_item(World& world, const SpawnRegion& region) {
    Random& random = world.random.regions;
    const ItemTemplate& item = *world.catalog->items.find(region.items[random.below(region.items.size())]);
    const std::optional<Spot> spot = random_spot(world, region, {}, random, item.container.has_value());
    if (!spot) {
        return Walker{};
    }
    const std::int32_t quantity = item.container ? 1 : std::max(1, random.between(item.amount.min, item.amount.max));
    StackInTransit made = make_stack(world, {item.id, quantity}, {.cause = Cause::region, .source = region.id});
    GroundDrop drop = plain_drop(world, std::move(made), centre_place(region.map, spot->cell));
    drop.region = region.id;
    if (!item.decay) {
        drop.decays_at.reset(); // The world's own time is for litter, and would only churn what nobody has found.
    }
    lay_down(world, drop);
    return std::nullopt;
}

void run_region(World& world, const SpawnRegion& region, RegionState& state, event::RegionsChecked& report) {
    const std::int32_t missing = region.max - state.live;
    const std::int32_t wanted = state.fills_next ? missing : std::min(missing, region.call);

    std::int32_t placed = 0;
    std::vector<Walker> unplaced;
    for (std::int32_t i = 0; i < wanted; ++i) {
        const std::optional<Walker> needed =
            region.items.empty() ? place_npc(world, region) : place_item(world, region);
        if (!needed) {
            ++placed;
        } else if (std::ranges::count(unplaced, *needed) == 0) {
            unplaced.push_back(*needed);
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
    if (placed > 0 && region.items.empty()) {
        report.spawned.push_back({region.id, placed});
    }
    world.tables.regions.save(region.id);
}

template <typename Record, typename HomeOf>
void thin(World& world, const Definitions<SpawnRegion>& regions, HomeOf home_of,
          void (*remove)(World&, const Record&)) {
    std::set<ContentId> overfull;
    for (const SpawnRegion& region : regions) {
        if (world.tables.regions.at(region.id).live > region.max) {
            overfull.insert(region.id);
        }
    }
    std::vector<const Record*> misplaced;
    std::vector<const Record*> crowded;
    world.entities.for_each<Record>([&](const Record& member) {
        const SpawnRegion* region = regions.find(member.region);
        const auto touches_home = [&](const Rect& area) { return area.overlaps(home_of(member)); };
        if (region == nullptr) {
            return;
        }
        if (region->map != member.place.space || std::ranges::none_of(region->areas, touches_home)) {
            misplaced.push_back(&member);
        } else if (overfull.contains(member.region)) {
            crowded.push_back(&member);
        }
    });
    const auto id_of = [](const Record* member) { return member->id; };
    std::ranges::sort(misplaced, {}, id_of);
    std::ranges::sort(crowded, {}, id_of);
    for (const Record* member : misplaced) {
        remove(world, *member);
    }
    for (const Record* member : crowded | std::views::reverse) {
        if (world.tables.regions.at(member->region).live > regions.find(member->region)->max) {
            remove(world, *member);
        }
    }
}

/// Of those that wait for some time, season or weather, the ones for which it is not that now.
std::set<ContentId> resting_regions(const World& world) {
    const Catalog& catalog = *world.catalog;
    std::set<ContentId> resting;
    for (const auto& [id, condition] : catalog.scenery->region_conditions) {
        const SpawnRegion* region = catalog.npc_regions.find(id);
        region = region != nullptr ? region : catalog.item_regions.find(id);
        // There is none if its map is disabled.
        if (region != nullptr && awaited_sky(world, *region)) {
            resting.insert(id);
        }
    }
    return resting;
}

/// Takes away what they have spawned, but for NPCs in a fight and containers that hold players' things.
void empty_resting_regions(World& world, const std::set<ContentId>& resting) {
    if (std::ranges::none_of(resting, [&](ContentId id) { return world.tables.regions.at(id).live > 0; })) {
        return;
    }
    std::set<EntityId> fighting;
    for (const auto& [id, fight] : world.activity.fights) {
        fighting.insert({id, fight.target});
    }
    std::map<EntityId, ContentId> leaving;
    world.entities.for_each<Npc>([&](const Npc& npc) {
        if (resting.contains(npc.region) && !fighting.contains(npc.id)) {
            leaving[npc.id] = npc.region;
        }
    });
    world.entities.for_each<GroundDrop>([&](const GroundDrop& drop) {
        if (resting.contains(drop.region) && !has_deposits(drop.stack)) {
            leaving[drop.id] = drop.region;
        }
    });
    for (const auto& [id, region] : leaving) {
        world.tables.regions.at(region).fills_next = true;
        world.tables.regions.save(region);
        if (const auto* npc = world.entities.find<Npc>(id)) {
            remove_npc(world, *npc);
        } else {
            destroy(world, *world.entities.find<GroundDrop>(id), {.cause = Cause::decay, .source = region});
        }
    }
}

void turn_on(RegionState& state) {
    state.off = false;
    state.surveyed = false;
}

} // namespace

std::optional<SkyCondition> awaited_sky(const World& world, const SpawnRegion& region) {
    const auto& conditions = world.catalog->scenery->region_conditions;
    const auto found = conditions.find(region.id);
    if (found == conditions.end()) {
        return std::nullopt;
    }
    const Rect& area = region.areas.front();
    const CellPos middle{area.x1 + area.width() / 2, area.y1 + area.height() / 2};
    const SkyState sky = sky_at(world, centre_place(region.map, middle)).sky_state();
    if (found->second.allows(sky)) {
        return std::nullopt;
    }
    SkyCondition awaited;
    for (const auto part : {&SkyCondition::times, &SkyCondition::seasons, &SkyCondition::weathers}) {
        SkyCondition alone;
        alone.*part = found->second.*part;
        if (!alone.allows(sky)) {
            awaited.*part = alone.*part;
        }
    }
    return awaited;
}

Outcome execute(World& world, const order::FillRegions& /*fill*/) {
    for (const SpawnRegion& region : all_regions(*world.catalog)) {
        RegionState& state = world.tables.regions.at(region.id);
        turn_on(state);
        state.fills_next = true;
        state.spawns_at = world.now();
        world.tables.regions.save(region.id);
    }
    const Population population = region_population(world);
    return done("All {} regions fill at the next check, within 10 seconds: {} NPCs are missing.",
                all_regions(*world.catalog).size(), population.capacity - population.live);
}

void check_regions(World& world) {
    if (world.now().time_since_epoch() % check_interval != Ticks{} || world.saving_paused) {
        return;
    }
    event::RegionsChecked report;
    const std::set<ContentId> resting = resting_regions(world);
    empty_resting_regions(world, resting);
    // One walk of the map, since looking up each of thousands of regions by name would be most of an idle world's work.
    boost::unordered_flat_map<ContentId, RegionState*> due;
    for (auto& [id, state] : world.tables.regions) {
        if (!state.off && state.spawns_at <= world.now() && !resting.contains(id)) {
            due.emplace(id, &state);
        }
    }
    for (const SpawnRegion& region : all_regions(*world.catalog)) {
        if (const auto found = due.find(region.id); found != due.end()) {
            run_region(world, region, *found->second, report);
        }
    }
    world.events.emplace_back(std::move(report));
}

void fit_regions(World& world) {
    for (const SpawnRegion& region : all_regions(*world.catalog)) {
        const auto [entry, is_new] = world.tables.regions.try_emplace(region.id);
        RegionState& state = entry->second;
        if (is_new) {
            state = {.id = region.id,
                     .spawns_at = random_time(world, {}, std::min(region.min_wait, longest_first_wait)),
                     .fills_next = world.catalog->rules.initial_fill};
            world.tables.regions.save(region.id);
        }
        // A wait that was drawn under longer times than the region has now is cut short.
        const Tick latest = world.now() + region.max_wait;
        if (state.spawns_at > latest) {
            state.spawns_at = latest;
            world.tables.regions.save(region.id);
        }
        turn_on(state);
    }
}

void thin_regions(World& world) {
    thin<Npc>(world, world.catalog->npc_regions, [](const Npc& npc) { return npc.home; }, remove_npc);
    const auto cell_under = [](const GroundDrop& drop) {
        const CellPos cell = drop.place.cell();
        return Rect{cell.x, cell.y, cell.x, cell.y};
    };
    thin<GroundDrop>(world, world.catalog->item_regions, cell_under, [](World& within, const GroundDrop& drop) {
        destroy(within, drop, {.cause = Cause::content, .source = drop.region});
    });
}

} // namespace wildkeep::sim

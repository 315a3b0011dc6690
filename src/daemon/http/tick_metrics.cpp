#include "wildkeep/daemon/tick_metrics.hpp"

#include "wildkeep/world/world.hpp"

#include <algorithm>

namespace wildkeep::daemon {

namespace {

double in_seconds(std::chrono::duration<double> time) {
    return time.count();
}

void count_region(RegionFill& fill, const SpawnRegion& region, const RegionState& state) {
    fill.live += state.live;
    fill.capacity += region.max;
    if (state.off) {
        ++fill.off;
    } else if (state.live >= region.max) {
        ++fill.full;
    } else {
        ++(state.retrying ? fill.retrying : fill.filling);
    }
}

} // namespace

void Durations::add(std::chrono::duration<double> time) {
    ++counts.at(std::ranges::lower_bound(bounds, time.count()) - bounds.begin());
    sum += time.count();
}

void Meter::time_tick(const TickProfile& profile, Ticks lost) {
    const TickProfile::Sample& sample = profile.last();
    tick_metrics_.ticks.add(sample.wall);
    tick_metrics_.tick_cpu_seconds += in_seconds(sample.cpu);
    for (std::size_t i = 0; i < profile.phase_names().size(); ++i) {
        tick_metrics_.phases.at(i).name = profile.phase_names()[i];
        tick_metrics_.phases.at(i).seconds += in_seconds(sample.phases.at(i));
    }
    tick_metrics_.lost_seconds += in_seconds(lost);
}

void Meter::read(const Host& host) {
    tick_metrics_.shedding = host.shedding();

    const World& world = host.world();
    tick_metrics_.npcs = world.entities.count<Npc>();
    tick_metrics_.drops = world.entities.count<GroundDrop>();
    tick_metrics_.nodes = world.entities.count<ResourceNode>();
    tick_metrics_.dormant = world.dormant_npcs.size() + world.dormant_drops.size();
    count_regions(world);
    tick_metrics_.script_errors = 0;
    for (const auto& [script, record] : world.script_records) {
        tick_metrics_.script_errors += record.errors;
    }

    const std::uint64_t commits_before = tick_metrics_.host.commits;
    tick_metrics_.host = host.counters();
    if (tick_metrics_.host.commits != commits_before) {
        tick_metrics_.commits.add(tick_metrics_.host.last_commit_took);
    }
}

void Meter::count_regions(const World& world) {
    const Catalog& catalog = *world.catalog;
    const std::ptrdiff_t of_npcs = std::ssize(catalog.npc_regions);
    const std::ptrdiff_t all = of_npcs + std::ssize(catalog.item_regions);
    if (counted_ == all || counting_.lock() != world.catalog) {
        counting_ = world.catalog;
        counted_ = 0;
        npc_count_ = item_count_ = {};
    }
    for (const std::ptrdiff_t end = std::min(all, counted_ + regions_per_tick); counted_ < end; ++counted_) {
        const bool npcs = counted_ < of_npcs;
        const SpawnRegion& region =
            npcs ? catalog.npc_regions.begin()[counted_] : catalog.item_regions.begin()[counted_ - of_npcs];
        count_region(npcs ? npc_count_ : item_count_, region, world.tables.regions.at(region.id));
    }
    if (counted_ == all) {
        tick_metrics_.npc_regions = npc_count_;
        tick_metrics_.item_regions = item_count_;
    }
}

} // namespace wildkeep::daemon

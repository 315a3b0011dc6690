// What the tick measures about itself for /metrics. It is of a fixed size, whatever the world's.
#pragma once

#include "wildkeep/host/host.hpp"

#include <array>
#include <cstdint>

namespace wildkeep::daemon {

/// How many times fell at or below each bound, in seconds.
struct Durations {
    static constexpr std::array bounds{0.0005, 0.001, 0.002, 0.004, 0.008, 0.016, 0.025, 0.034,
                                       0.067,  0.125, 0.25,  0.5,   1.0,   3.0,   10.0};

    std::array<std::uint64_t, bounds.size() + 1> counts{}; ///< Each in its lowest bucket only.
    double sum = 0;

    void add(std::chrono::duration<double> time);
};

struct RegionFill {
    std::int64_t live = 0;
    std::int64_t capacity = 0;
    std::int64_t full = 0;
    std::int64_t filling = 0;
    std::int64_t retrying = 0;
    std::int64_t off = 0;
};

struct TickMetrics {
    struct Phase {
        std::string_view name; ///< A literal; empty if the place is unused.
        double seconds = 0;
    };

    Durations ticks;
    double tick_cpu_seconds = 0;
    std::array<Phase, TickProfile::most_phases> phases{};
    double lost_seconds = 0;
    Shedding shedding = Shedding::none;

    std::size_t npcs = 0;
    std::size_t drops = 0;
    std::size_t nodes = 0;
    std::size_t dormant = 0;
    RegionFill npc_regions;
    RegionFill item_regions;

    std::int64_t script_errors = 0;

    HostCounters host;
    Durations commits;
};

class Meter {
public:
    /// Regions are counted this many to a tick, so that a large world costs no more than a small one.
    static constexpr std::ptrdiff_t regions_per_tick = 64;

    /// Call after each tick, with the time that the schedule gave up.
    void time_tick(const TickProfile& profile, Ticks lost);

    /// Call once a tick.
    void read(const Host& host);

    [[nodiscard]] const TickMetrics& tick_metrics() const { return tick_metrics_; }

private:
    void count_regions(const World& world);

    TickMetrics tick_metrics_;
    std::weak_ptr<const Catalog> counting_; ///< The count starts over when the catalog changes.
    std::ptrdiff_t counted_ = 0;
    RegionFill npc_count_;
    RegionFill item_count_;
};

} // namespace wildkeep::daemon

// The workloads in which players only walk: `field` and `crowd`.
#include "workloads/trial.hpp"
#include "workloads/worlds.hpp"

namespace wildkeep::bench {

namespace {

Report walk(std::string_view workload, const Options& options, Daemon* daemon) {
    Trial trial{workload, options, daemon};
    trial.gather();
    trial.warm_up(steering_period);
    trial.measure();
    trial.judge();
    return trial.report;
}

int walk_on(const Plain& plain, std::string_view workload, const Options& options) {
    const Scratch scratch;
    write_world(scratch / "world", plain);
    const std::size_t npcs = fill_regions(scratch);
    Daemon daemon{options, scratch};
    Report report = walk(workload, options, &daemon);
    report["map_side"] = plain.width;
    report["npcs"] = npcs;
    daemon.stop();
    return print_report(report, options.json);
}

} // namespace

int run_field(const Options& options) {
    if (options.server) {
        return print_report(walk("field", options, nullptr), options.json);
    }
    return walk_on(field_for(options.players), "field", options);
}

int run_crowd(const Options& options) {
    constexpr int side = 22; // Its diagonal is under 32 m, so everybody sees everybody.
    return walk_on({.width = side, .height = side}, "crowd", options);
}

} // namespace wildkeep::bench

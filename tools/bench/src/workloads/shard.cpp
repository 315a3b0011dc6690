// `shard`: a whole world from files, with players scattered over it, and how long it takes to start, reload and age.
#include "workloads/trial.hpp"
#include "workloads/worlds.hpp"

#include <fmt/format.h>

namespace wildkeep::bench {

namespace {

double time_a_first_start(const Options& options, const Scratch& scratch) {
    Daemon daemon{options, scratch};
    daemon.stop();
    return daemon.seconds_to_ready();
}

void time_a_reload(Trial& trial, Daemon& daemon) {
    daemon.reset_profile(trial.swarm.running());
    const Clock::time_point began = Clock::now();
    daemon.ask(".reload", trial.swarm.running());
    trial.report["reload_seconds"] = seconds_since(began);
    const Report profile = daemon.profile(trial.swarm.running());
    trial.report["reload_tick_ms"] = profile.at("cpu").at("max");
    trial.report["reload_tick_wall_ms"] = profile.at("wall").at("max");
}

void time_a_day(Report& report, const Options& options, const Scratch& scratch) {
    fmt::print(stderr, "running {} game minutes with no players\n", options.day_minutes);
    const Clock::time_point began = Clock::now();
    Process sim{{options.program, "sim", "--content", scratch / "world", "--minutes",
                 fmt::to_string(options.day_minutes), "--json"}};
    sim.finish(Seconds{600});
    report["day_minutes"] = options.day_minutes;
    report["day_seconds"] = seconds_since(began);
    report["day_npcs"] = Report::parse(sim.output()).at("npcs");
}

Report play(const Options& options, Daemon& daemon) {
    Trial trial{"shard", options, &daemon};
    trial.gather();
    trial.warm_up(steering_period);
    trial.measure();
    time_a_reload(trial, daemon);
    trial.judge();
    return trial.report;
}

} // namespace

int run_shard(const Options& options) {
    const Scratch scratch;
    copy_with_scattered_start(options.content, scratch / "world");
    const double first_ready = time_a_first_start(options, scratch);
    const std::size_t npcs = fill_regions(scratch);

    Daemon daemon{options, scratch};
    Report report = play(options, daemon);
    daemon.stop();
    report["npcs"] = npcs;
    report["first_ready_seconds"] = first_ready;
    report["ready_seconds"] = daemon.seconds_to_ready();
    time_a_day(report, options, scratch);
    return print_report(report, options.json);
}

} // namespace wildkeep::bench

#include "workloads/daemon.hpp"

#include "wildkeep/views/shedding.hpp"

#include <fmt/format.h>

#include <csignal>

namespace wildkeep::bench {

namespace {

constexpr Seconds daemon_patience{120};

/// Every setting but these is the default.
std::vector<std::string> serve_command(const Options& options, const Scratch& scratch) {
    constexpr int usual_connections = 10'000;
    write_text(scratch / "wildkeep.toml",
               fmt::format("content = \"world\"\ndata = \"data\"\nlisten = \"127.0.0.1:0\"\nguests = true\n"
                           "[limits]\nconnections = {}\n",
                           std::max(usual_connections, options.players + options.flooders)));
    return {options.program,           "serve",        "--config",
            scratch / "wildkeep.toml", "--frame-rate", std::to_string(options.frame_rate)};
}

/// The daemon logs each change of level, so this finds one that came and went between two looks at `.perf`.
int worst_shedding_in(std::string_view log) {
    for (const Shedding level : {Shedding::five_frames, Shedding::ten_frames, Shedding::distant_detail}) {
        if (log.contains(describe(level))) {
            return std::to_underlying(level);
        }
    }
    return 0;
}

} // namespace

Daemon::Daemon(const Options& options, const Scratch& scratch)
    : program_(options.program),
      data_(scratch / "data"),
      saves_to_disk_(scratch.is_on_disk()),
      process_(serve_command(options, scratch)),
      endpoint_(Endpoint::resolve(process_.await_line("listening on ", daemon_patience))),
      seconds_to_ready_(seconds_since(started_)) {}

std::string Daemon::ask(const std::string& command, const IdleTask& pastime) {
    process_.expect_running();
    Process console{{program_, "console", "--data", data_, command}};
    console.finish(daemon_patience, pastime);
    return console.output();
}

void Daemon::reset_profile(const IdleTask& pastime) {
    log_at_reset_ = process_.errors().size();
    shedding_at_reset_ = Report::parse(ask(".perf json", pastime)).at("shedding");
    ask(".perf reset", pastime);
}

Report Daemon::profile(const IdleTask& pastime) {
    Report figures = Report::parse(ask(".perf json", pastime));
    figures["shedding"] = std::max({figures.at("shedding").get<int>(), shedding_at_reset_,
                                    worst_shedding_in(process_.errors().substr(log_at_reset_))});
    return figures;
}

bool Daemon::has_shed() const {
    return worst_shedding_in(process_.errors()) > 0;
}

void Daemon::stop() {
    process_.signal(SIGTERM);
    process_.finish(daemon_patience);
}

std::int64_t figure_before(const std::string& text, std::string_view words) {
    const std::size_t end = text.find(words);
    if (end == std::string::npos) {
        throw std::runtime_error{fmt::format("no \"{}\" in: {}", words, text)};
    }
    return std::stoll(text.substr(text.find_last_not_of("0123456789", end - 1) + 1));
}

void add_profile(Report& report, const Report& profile) {
    report["tick_hz"] = profile.at("tick_hz");
    report["tick_mean_ms"] = profile.at("cpu").at("mean");
    report["tick_p99_ms"] = profile.at("cpu").at("p99");
    report["tick_max_ms"] = profile.at("cpu").at("max");
    report["tick_wall_p99_ms"] = profile.at("wall").at("p99");
    report["tick_wall_max_ms"] = profile.at("wall").at("max");
    report["phases"] = profile.at("phases");
    report["shedding"] = profile.at("shedding");
}

} // namespace wildkeep::bench

#include "workloads/report.hpp"

#include "wildkeep/core/text.hpp"

#include <fmt/format.h>

namespace wildkeep::bench {

namespace {

Report share(std::int64_t part, std::int64_t whole) {
    return whole > 0 ? Report(static_cast<double>(part) / static_cast<double>(whole)) : Report{};
}

void round_figures(Report& value) {
    if (value.is_number_float()) {
        value = std::round(value.get<double>() * 1000) / 1000;
    } else if (value.is_structured()) {
        std::ranges::for_each(value, round_figures);
    }
}

std::string text_of(const Report& value) {
    return plain_text(value.is_string() ? value.get<std::string>() : value.dump());
}

void print_lines(const Report& report) {
    for (const auto& [key, value] : report.items()) {
        if (!value.is_structured()) {
            fmt::print("{:<28} {}\n", key, value.is_null() ? "unknown" : text_of(value));
        } else if (!value.empty()) {
            fmt::print("{}\n", key);
            for (const auto& [name, part] : value.items()) {
                fmt::print("  {:<{}}{}\n", value.is_object() ? name : "", value.is_object() ? 27 : 0, text_of(part));
            }
        }
    }
}

} // namespace

void meter(Report& report, Swarm& swarm, Process* server, Seconds span) {
    const Traffic before = swarm.traffic();
    std::map<std::string, Seconds> threads = server != nullptr ? server->cpu_by_thread() : decltype(threads){};
    const Seconds server_before = server != nullptr ? server->cpu() : Seconds{};
    const Seconds bots_before = cpu_time(CLOCK_THREAD_CPUTIME_ID);
    const Clock::time_point began = Clock::now();

    spend(span, swarm.running());

    const double seconds = seconds_since(began);
    const auto load = [&](Seconds cpu) { return cpu.count() * 1000 / seconds; };
    const Traffic after = swarm.traffic();
    report["seconds"] = seconds;
    report["server_cpu_ms_per_s"] = nullptr;
    report["rss_mb"] = nullptr;
    if (server != nullptr) {
        server->expect_running();
        report["server_cpu_ms_per_s"] = load(server->cpu() - server_before);
        report["rss_mb"] = server->megabytes("VmRSS");
        report["peak_rss_mb"] = server->megabytes("VmHWM");
        for (const auto& [thread, cpu] : server->cpu_by_thread()) {
            if (load(cpu - threads[thread]) >= 1) {
                report["thread_cpu_ms_per_s"][thread] = load(cpu - threads[thread]);
            }
        }
    }
    report["bots_cpu_ms_per_s"] = load(cpu_time(CLOCK_THREAD_CPUTIME_ID) - bots_before);
    report["missed_turns"] = after.missed_turns - before.missed_turns;
    report["frames_per_s"] = static_cast<double>(after.frames - before.frames) / seconds;
    report["bytes_per_client_s"] =
        static_cast<double>(after.typical_bytes - before.typical_bytes) / after.typical_bots / seconds;
    report["dropped_clients"] = after.dropped;
    if (after.dropped > 0) {
        report["first_dropped_because"] = after.first_ending;
    }
}

void add_times(Report& report, const std::string& name, std::vector<double> milliseconds) {
    if (!milliseconds.empty()) {
        std::ranges::sort(milliseconds);
        report[name + "_p50_ms"] = milliseconds[milliseconds.size() / 2];
        report[name + "_p99_ms"] = milliseconds[milliseconds.size() * 99 / 100];
        report[name + "_max_ms"] = milliseconds.back();
    }
}

void add_verdict(Report& report, const Verifier& verifier, const Faults& faults) {
    const Verifier::Census& census = verifier.census();
    report["entities_within_32_m"] = share(census.within_32_m, census.views);
    report["players_walking"] = share(census.walking_players, census.players);
    report["npcs_walking"] = share(census.walking_npcs, census.npcs);
    report["views_checked"] = census.views;
    report["comparisons"] = census.comparisons;
    report["violations"] = faults.count;
    report["first_violations"] = faults.first;
}

void add_held(Report& report) {
    constexpr double least_hz = 29.5;
    const auto figure = [&](const char* key) {
        return report.contains(key) && report[key].is_number() ? report[key].get<double>() : 0;
    };
    std::vector<std::string> reasons;
    if (figure("tick_hz") < least_hz) {
        reasons.push_back(fmt::format("ran at {:.1f} Hz", figure("tick_hz")));
    }
    if (figure("shedding") > 0) {
        reasons.emplace_back("shed load");
    }
    for (const auto& [key, what] : {std::pair{"dropped_clients", "dropped clients"},
                                    {"refusals", "refused requests"},
                                    {"missed_turns", "turns missed by stalled bots"},
                                    {"violations", "violations"}}) {
        if (figure(key) > 0) {
            reasons.push_back(fmt::format("{:.0f} {}", figure(key), what));
        }
    }
    report["held"] = reasons.empty();
    if (!reasons.empty()) {
        report["not_held_because"] = fmt::format("{}", fmt::join(reasons, ", "));
    }
}

int print_report(const Report& report, bool json) {
    Report rounded = report;
    round_figures(rounded);
    if (json) {
        fmt::print("{}\n", rounded.dump(-1, ' ', false, Report::error_handler_t::replace));
    } else {
        print_lines(rounded);
    }
    if (report.value("violations", 0) > 0) {
        fmt::print(stderr, "error: the bots saw a wrong world: {}\n", text_of(report["first_violations"].front()));
        return 1;
    }
    return 0;
}

} // namespace wildkeep::bench

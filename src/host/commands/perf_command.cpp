// `.perf`: where the tick's time goes.
#include "host/commands/groups.hpp"
#include "wildkeep/core/json_writer.hpp"
#include "wildkeep/core/text.hpp"

#include <cmath>

namespace wildkeep::host {

namespace {

std::string perf_table(const TickProfile::Report& report, const World& world, Shedding shedding) {
    std::vector<std::string> lines{fmt::format("{} ticks at {:.1f} Hz; {} players, {} NPCs, {} moving; {}.",
                                               report.ticks, report.tick_hz, world.players.size(),
                                               world.entities.count<Npc>(), world.activity.motions.size(),
                                               describe(shedding)),
                                   fmt::format("{:<12}{:>8}{:>8}{:>8}{:>8}", "ms", "mean", "p50", "p99", "max")};
    const auto add = [&](std::string_view name, const TickProfile::Spread& spread) {
        lines.push_back(
            fmt::format("{:<12}{:8.2f}{:8.2f}{:8.2f}{:8.2f}", name, spread.mean, spread.p50, spread.p99, spread.max));
    };
    add("tick, wall", report.wall);
    add("tick, CPU", report.cpu);
    for (const TickProfile::Spread& phase : report.phases) {
        add(fmt::format("  {}", phase.name), phase);
    }
    return commands::join_lines(std::move(lines));
}

std::string perf_json(const TickProfile::Report& report, Shedding shedding) {
    std::string out;
    JsonWriter json{out};
    const auto rounded = [](double value) { return std::round(value * 1000) / 1000; };
    const auto write = [&](const TickProfile::Spread& spread) {
        json.key(spread.name).begin_object().field("mean", rounded(spread.mean)).field("p50", rounded(spread.p50));
        json.field("p99", rounded(spread.p99)).field("max", rounded(spread.max)).end_object();
    };
    json.begin_object().field("ticks", report.ticks).field("tick_hz", rounded(report.tick_hz));
    json.field("shedding", std::to_underlying(shedding));
    write(report.cpu);
    write(report.wall);
    json.key("phases").begin_object();
    std::ranges::for_each(report.phases, write);
    json.end_object().end_object();
    return out;
}

} // namespace

void add_perf_command(commands::Table& table, TickProfile* profile, const Shedding& shedding) {
    const auto run = [profile, &shedding](commands::Call& call) -> Result<commands::Effect> {
        const std::string how = lower_case(call.arguments.word(0));
        if (profile == nullptr) {
            return fail(Code::unavailable, "Ticks are timed only in a running daemon.");
        }
        if (how == "reset") {
            profile->reset();
            return "Timing starts again.";
        }
        if (how == "json") {
            return perf_json(profile->report(), shedding);
        }
        if (!how.empty()) {
            return fail(Code::bad_request, R"(After .perf comes "reset", "json" or nothing, not "{}".)",
                        plain_text(how));
        }
        return perf_table(profile->report(), call.world, shedding);
    };
    table.add({".perf", "[reset|json]", Role::gm, commands::Needs::nothing,
               "Shows how long each phase of the last two minutes' ticks took.", run});
}

} // namespace wildkeep::host

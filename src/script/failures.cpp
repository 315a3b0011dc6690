#include "script/failures.hpp"

#include "script/limits.hpp"
#include "wildkeep/core/text.hpp"

namespace wildkeep::script {

namespace {

/// Counts one more, by a clock that is slowed so that the count halves each minute, and returns the count.
std::int64_t count_recent(const World& world, Usage& usage) {
    const Tick slow_now = tick_at(tick_number(world.now()) / 60);
    usage.add(slow_now, 1);
    return usage.at(slow_now);
}

} // namespace

void record_log_lines(World& world, Script& script) {
    for (event::ScriptLogged& logged : std::exchange(script.sandbox.log_lines, {})) {
        Usage& lines = world.script_records[script.id].log_lines;
        const std::int64_t count = count_recent(world, lines);
        if (count == limits::log_lines + 1) {
            logged = {
                .is_warning = true,
                .line = fmt::format("{} logs too much, so the rest of this minute's lines are left out", script.file)};
        }
        if (count <= limits::log_lines + 1) {
            logged.script = script.id;
            world.events.emplace_back(std::move(logged));
        } else {
            --lines.work;
        }
    }
}

void record_failure(World& world, const Script& script, const Problem& problem, FailurePenalty penalty,
                    EntityId subject) {
    constexpr std::int32_t most_doublings = 6;
    constexpr Ticks first_pause = std::chrono::seconds{30};

    ScriptRecord& record = world.script_records[script.id];
    const std::string caller = problem.file == script.file ? "" : fmt::format(" (called from {})", script.file);
    ++record.errors;
    record.failed_at = world.now();
    record.report = plain_text(fmt::format("{}:{}: {}{}", problem.file, problem.line, problem.message, caller));
    record.traceback = problem.traceback;

    // What keeps happening for one player alone is no reason to take the script from everyone.
    const bool is_for_a_player = std::as_const(world).entities.find<Character>(subject) != nullptr;
    if (penalty == FailurePenalty::overrun && is_for_a_player &&
        std::exchange(record.last_overrun_for, subject) == subject) {
        penalty = FailurePenalty::none;
    }
    Ticks pause{};
    if (penalty == FailurePenalty::set_aside ||
        (penalty == FailurePenalty::overrun && count_recent(world, record.overruns) >= limits::overruns)) {
        pause = first_pause * (1 << record.times_set_aside);
        record.times_set_aside = std::min(record.times_set_aside + 1, most_doublings);
        record.set_aside_until = world.now() + pause;
        record.overruns = {};
    }
    const bool is_news = count_recent(world, record.reports) <= limits::error_reports;
    record.reports.work -= is_news ? 0 : 1;
    world.events.emplace_back(
        event::ScriptFailed{script.id, record.report, record.traceback, pause, is_news || pause > Ticks{}});
}

} // namespace wildkeep::script

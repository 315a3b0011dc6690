#include "host/timekeeper.hpp"

#include "host/log.hpp"
#include "wildkeep/catalog/rules.hpp"
#include "wildkeep/sim/scripts.hpp"

namespace wildkeep::host {

namespace {

/// A run that comes later than this may be the work of a clock that is far ahead.
constexpr std::int64_t long_leap = std::int64_t{2} * 24 * 60 * 60;

/// Empty if there is nothing to change. A clock that goes back only makes the schedule wait, unless it undoes a leap
/// that would silence it for days.
std::optional<order::AdvanceSchedule> advance(const ScriptSchedule& schedule, ScheduleState state, std::int64_t now,
                                              std::string_view zone) {
    if (state.cron != schedule.text) {
        return {{{schedule.name, schedule.text, std::max(state.done_until, now), state.leapt_from, state.leapt_to}}};
    }
    if (now >= state.leapt_from && now < state.leapt_to - long_leap) {
        log(Severity::warning, "The clock has gone back by days, so the schedule {} goes on from now", schedule.name);
        return {{{schedule.name, schedule.text, now}}};
    }
    const std::int64_t due = schedule.cron.next_after(state.done_until, zone);
    if (now < due) {
        return std::nullopt;
    }
    if (now - due > long_leap) {
        state.leapt_from = state.done_until;
        state.leapt_to = now;
    }
    state.done_until = now;
    return {{std::move(state), /*runs=*/true}};
}

} // namespace

void Timekeeper::tick() {
    const World& world = services_.world;

    const std::int64_t expected = world.clock.real.at(world.now() + Ticks{1});
    const std::int64_t now = services_.options.real_time ? services_.options.real_time() : expected;
    const std::string& zone = world.catalog->game->time_zone;
    const bool is_new_minute = std::exchange(minute_, now / 60) != now / 60;
    const bool looks_again = std::exchange(scripts_, world.scripts).lock() != world.scripts || is_new_minute;
    const std::int64_t offset = looks_again ? utc_offset(zone, now) : world.clock.real.utc_offset;

    for (const ScriptSchedule& schedule :
         looks_again&& world.scripts ? world.scripts->schedules() : std::span<const ScriptSchedule>{}) {
        const auto saved = world.tables.schedules.find(schedule.name);
        if (auto order =
                advance(schedule, saved != world.tables.schedules.end() ? saved->second : ScheduleState{}, now, zone)) {
            services_.inputs.submit(std::move(*order));
        }
    }
    if (now != expected || offset != world.clock.real.utc_offset) {
        services_.inputs.submit_first(order::SetRealTime{now, offset}, {});
    }
}

} // namespace wildkeep::host

// Time for the benchmarks: waits that end on Ctrl-C, and deadlines that bound every run.
#pragma once

#include <chrono>
#include <ctime>
#include <functional>
#include <string_view>

namespace wildkeep::bench {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

/// What to do over and over while waiting. It takes a few milliseconds.
using IdleTask = std::function<void()>;

/// From now on SIGINT, SIGTERM and SIGHUP make `pause_until` throw, so that destructors clean up.
void catch_interruptions();

void pause_until(Clock::time_point moment);
void doze();

/// Throws, naming `what` it waited for, if `done` is still false after `limit`.
void wait_for(std::string_view what, Seconds limit, const std::function<bool()>& done, const IdleTask& pastime = doze);
void spend(Seconds span, const IdleTask& pastime = doze);

Seconds cpu_time(clockid_t clock);

inline double seconds_since(Clock::time_point moment) {
    return Seconds{Clock::now() - moment}.count();
}

} // namespace wildkeep::bench

#include "system/clock.hpp"

#include <fmt/format.h>

#include <atomic>
#include <csignal>
#include <stdexcept>
#include <thread>

namespace wildkeep::bench {

namespace {

std::atomic<bool> interrupted = false;

} // namespace

void catch_interruptions() {
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        std::signal(number, [](int) { interrupted = true; });
    }
}

void pause_until(Clock::time_point moment) {
    std::this_thread::sleep_until(moment);
    if (interrupted) {
        throw std::runtime_error{"interrupted"};
    }
}

void doze() {
    pause_until(Clock::now() + std::chrono::milliseconds{2});
}

void wait_for(std::string_view what, Seconds limit, const std::function<bool()>& done, const IdleTask& pastime) {
    const Clock::time_point began = Clock::now();
    while (!done()) {
        if (Clock::now() - began > limit) {
            throw std::runtime_error{fmt::format("gave up after {:.0f} s of waiting for {}", limit.count(), what)};
        }
        pastime();
    }
}

void spend(Seconds span, const IdleTask& pastime) {
    const Clock::time_point began = Clock::now();
    while (Clock::now() - began < span) {
        pastime();
    }
}

Seconds cpu_time(clockid_t clock) {
    timespec time{};
    if (clock_gettime(clock, &time) != 0) {
        throw std::runtime_error{"cannot read the CPU time of a process that has ended"};
    }
    return std::chrono::seconds{time.tv_sec} + std::chrono::nanoseconds{time.tv_nsec};
}

} // namespace wildkeep::bench

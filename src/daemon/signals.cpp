#include "daemon/signals.hpp"

#include <csignal>
#include <ctime>

namespace wildkeep::daemon {

namespace {

sigset_t held_signals() {
    sigset_t signals;
    sigemptyset(&signals);
    for (const int number : {SIGTERM, SIGINT, SIGHUP}) {
        sigaddset(&signals, number);
    }
    return signals;
}

} // namespace

void hold_signals() {
    const sigset_t signals = held_signals();
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    // A closed pipe and a file size limit become failed writes, which the server outlives.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

std::optional<Signal> take_signal() {
    const sigset_t signals = held_signals();
    const timespec no_wait{};
    const int number = sigtimedwait(&signals, nullptr, &no_wait);
    if (number < 0) {
        return std::nullopt;
    }
    return number == SIGHUP ? Signal::reload : Signal::stop;
}

} // namespace wildkeep::daemon

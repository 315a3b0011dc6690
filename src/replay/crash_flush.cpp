#include "wildkeep/replay/recorder.hpp"

#include <array>
#include <csignal>
#include <ctime>

namespace wildkeep::replay {

namespace {

std::array<struct sigaction, NSIG> earlier_actions{};

void linger(int number, siginfo_t* cause, void* /*context*/) {
    const timespec moment{.tv_nsec = 250'000'000};
    ::nanosleep(&moment, nullptr);
    ::sigaction(number, &earlier_actions[static_cast<std::size_t>(number)], nullptr);
    // A fault happens again on return, so that a core dump shows its place. A signal that was sent does not.
    if (cause->si_code <= 0) {
        ::raise(number);
    }
}

} // namespace

void flush_on_crash() {
    struct sigaction action{};
    action.sa_sigaction = linger;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK;
    for (const int number : {SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGILL}) {
        struct sigaction earlier{};
        if (::sigaction(number, &action, &earlier) == 0 && earlier.sa_sigaction != linger) {
            earlier_actions.at(static_cast<std::size_t>(number)) = earlier;
        }
    }
}

} // namespace wildkeep::replay

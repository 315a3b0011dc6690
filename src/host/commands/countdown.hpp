// A timed shutdown, and the warnings that lead up to it.
#pragma once

#include "host/sessions.hpp"

namespace wildkeep::host {

class Countdown {
public:
    Countdown(const World& world, Sessions& sessions) : world_(world), sessions_(sessions) {}

    /// In place of any that is running.
    void start(std::chrono::seconds delay, std::string_view reason);

    /// False if none was running.
    bool cancel();

    /// Once a tick. True when the time has come.
    bool tick();

private:
    void announce(std::chrono::seconds left);

    const World& world_;
    Sessions& sessions_;
    std::optional<Tick> due_;
    std::string reason_;
};

} // namespace wildkeep::host

// Brings the real time into the world as inputs: the clock for `world.now()`, and each schedule's runs.
#pragma once

#include "host/services.hpp"

namespace wildkeep::host {

class Timekeeper {
public:
    explicit Timekeeper(const Services& services) : services_(services) {}

    /// Before each step.
    void tick();

private:
    const Services& services_;
    std::int64_t minute_ = -1;       ///< Schedules and the zone are looked at once in each,
    std::weak_ptr<Scripts> scripts_; ///< and when these are replaced.
};

} // namespace wildkeep::host

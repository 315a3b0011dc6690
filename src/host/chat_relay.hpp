// Passes tells, emotes and lines on channels to those who are to hear them.
//
// A line for thousands would be the slowest part of its tick, so those of `world` and of scripts' channels wait in one
// queue, of which each tick delivers a share. They arrive in the order in which they were said.
#pragma once

#include "host/sessions.hpp"

namespace wildkeep::host {

class ChatRelay {
public:
    /// Once a tick, after the step.
    void tick(const World& world, Sessions& sessions);

private:
    struct Queued {
        event::ChatLine line; ///< Its listeners are those who have yet to get it.
        std::string message;
    };

    std::deque<Queued> queue_;
    std::size_t backlog_ = 0; ///< In listeners.
};

} // namespace wildkeep::host

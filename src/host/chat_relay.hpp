// Passes tells, emotes and lines on channels to those who are to hear them.
//
// A line for thousands would be the slowest part of its tick, so those of `world` and of scripts' channels wait in one
// queue, of which each tick delivers a share. They arrive in the order in which they were said.
#pragma once

#include "host/sessions.hpp"

namespace wildkeep::host {

class ChatRelay {
public:
    ChatRelay(const World& world, Sessions& sessions, Views& views)
        : world_(world), sessions_(sessions), views_(views) {}

    /// Once a tick, after the views.
    void tick();

private:
    struct Line {
        event::ChatLine said;
        std::string message;
    };

    /// Lines that go to the same listeners together, since finding a listener costs more than adding a line.
    struct Batch {
        std::vector<Line> lines;
        std::vector<EntityId> listeners; ///< Those who have yet to get them.
        bool is_begun = false;
    };

    /// A view is the cheaper way, but what goes through it overtakes the tick's other messages.
    enum class Route : std::uint8_t { session, view };

    void enqueue(event::ChatLine line);
    void deliver(std::span<const Line> lines, std::span<const EntityId> listeners, Route route);

    const World& world_;
    Sessions& sessions_;
    Views& views_;
    std::deque<Batch> queue_;
    std::size_t backlog_ = 0; ///< In listeners.
};

} // namespace wildkeep::host

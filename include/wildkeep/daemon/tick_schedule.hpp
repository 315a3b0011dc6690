// When each tick is due. It knows only the steady clock, so setting the date changes nothing.
#pragma once

#include "wildkeep/core/tick.hpp"

#include <algorithm>
#include <chrono>

namespace wildkeep::daemon {

class TickSchedule {
public:
    using Clock = std::chrono::steady_clock;

    /// Late ticks run back to back, but no more than this many: a longer burst would be worse than the pause.
    static constexpr Ticks most_catch_up{15};

    explicit TickSchedule(Clock::time_point start) : start_(start) {}

    /// In the past when the server is behind.
    [[nodiscard]] Clock::time_point next_due() const { return start_ + std::chrono::ceil<Clock::duration>(elapsed_); }

    /// Call after each tick. Returns the time that is given up for being too far behind. No tick is skipped for it:
    /// the world just stood still that long.
    Ticks advance(Clock::time_point now) {
        ++elapsed_;
        const Ticks behind = std::chrono::floor<Ticks>(now - next_due()) + Ticks{1};
        const Ticks lost = std::max(behind - most_catch_up, Ticks{0});
        elapsed_ += lost;
        return lost;
    }

private:
    Clock::time_point start_;
    Ticks elapsed_{0}; ///< Counted from one start, as a thirtieth of a second is no whole number of nanoseconds.
};

} // namespace wildkeep::daemon

// Decides from how the ticks are going how much the views should shed: quick to shed, and slow to stop.
#pragma once

#include "wildkeep/core/tick.hpp"
#include "wildkeep/views/shedding.hpp"

#include <algorithm>

namespace wildkeep {

class LoadGovernor {
public:
    /// Call after each tick. It is `strained` if the next is overdue, or the last ones' frames have not been sent.
    Shedding observe(bool strained) {
        strained_ticks_ += strained ? 1 : 0;
        if (++watched_ticks_ < ticks_per_second) {
            return level_;
        }
        // A lone slow tick, as for a reload, is no overload, and neither is catching up after it.
        calm_seconds_ = strained_ticks_ <= ticks_per_second / 10 ? calm_seconds_ + 1 : 0;
        if (strained_ticks_ >= ticks_per_second * 2 / 3) {
            level_ =
                std::min(Shedding{static_cast<std::uint8_t>(std::to_underlying(level_) + 1)}, Shedding::five_frames);
        } else if (calm_seconds_ >= seconds_to_recover && level_ != Shedding::none) {
            level_ = Shedding{static_cast<std::uint8_t>(std::to_underlying(level_) - 1)};
            calm_seconds_ = 0;
        }
        strained_ticks_ = watched_ticks_ = 0;
        return level_;
    }

private:
    static constexpr int seconds_to_recover = 5;

    Shedding level_ = Shedding::none;
    int watched_ticks_ = 0;
    int strained_ticks_ = 0;
    int calm_seconds_ = 0;
};

} // namespace wildkeep

// How much work has lately been done for someone. Whoever has used least goes first when there is not enough for all.
#pragma once

#include "wildkeep/core/tick.hpp"

#include <algorithm>
#include <cstdint>

namespace wildkeep {

/// It halves with each second that begins.
struct Usage {
    std::int64_t work = 0;
    Tick as_of;

    [[nodiscard]] std::int64_t at(Tick now) const {
        const std::int64_t seconds = tick_number(now) / ticks_per_second - tick_number(as_of) / ticks_per_second;
        return work >> std::clamp<std::int64_t>(seconds, 0, 62);
    }

    void add(Tick now, std::int64_t more) { *this = {at(now) + more, now}; }
};

} // namespace wildkeep

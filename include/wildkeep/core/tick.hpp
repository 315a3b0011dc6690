// Game time. It is counted in ticks alone, so it stands still while the server is down and ignores the wall clock.
#pragma once

#include <chrono>
#include <cstdint>

namespace wildkeep {

inline constexpr int ticks_per_second = 30;

/// A span of game time. Seconds and minutes convert to it implicitly.
using Ticks = std::chrono::duration<std::int64_t, std::ratio<1, ticks_per_second>>;

struct GameClock {};

/// A moment of game time.
using Tick = std::chrono::time_point<GameClock, Ticks>;

constexpr Tick tick_at(std::int64_t number) {
    return Tick{Ticks{number}};
}

constexpr std::int64_t tick_number(Tick tick) {
    return tick.time_since_epoch().count();
}

} // namespace wildkeep

// Times of day, by which an operator finds a tick. They are shown and read in the local time zone.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace wildkeep::replay {

using WallTime = std::chrono::sys_time<std::chrono::milliseconds>;

/// "2026-03-01 14:05:09 CET"
std::string describe(WallTime time);

/// Reads "[YYYY-MM-DD ]HH:MM[:SS]". With no date, it is the last such time that is not after `latest`.
std::optional<WallTime> parse_wall_time(std::string_view text, WallTime latest);

} // namespace wildkeep::replay

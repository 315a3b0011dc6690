// What the program returns to whoever started it.
#pragma once

namespace wildkeep {

inline constexpr int exit_success = 0;
inline constexpr int exit_failure = 1;
inline constexpr int exit_usage = 2;

} // namespace wildkeep

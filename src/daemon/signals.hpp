// Signals as something that the tick asks about, so that no code runs in a handler.
#pragma once

#include <cstdint>
#include <optional>

namespace wildkeep::daemon {

enum class Signal : std::uint8_t { stop, reload };

/// Keeps SIGTERM, SIGINT and SIGHUP waiting for `take_signal`. Threads inherit that, so call it before any starts.
void hold_signals();

/// Never waits.
std::optional<Signal> take_signal();

} // namespace wildkeep::daemon

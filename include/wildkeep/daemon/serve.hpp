// The daemon: gives the host its threads, sockets, signals and clock.
#pragma once

#include "wildkeep/daemon/config.hpp"

namespace wildkeep::daemon {

/// Returns the exit status.
int run_serve(const Config& config);

} // namespace wildkeep::daemon

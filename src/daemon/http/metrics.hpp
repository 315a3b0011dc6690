// The page that Prometheus reads. docs/operations.md lists what is on it.
#pragma once

#include "wildkeep/daemon/routes.hpp"

#include <string>

namespace wildkeep::daemon {

/// `data` is the data folder, for the room on its disk.
std::string metrics_page(const Heartbeat& heartbeat, const std::filesystem::path& data);

} // namespace wildkeep::daemon

// The page that Prometheus reads. docs/operations.md lists what is on it.
#pragma once

#include "wildkeep/app/routes.hpp"

#include <string>

namespace wildkeep::app {

/// `data` is the data folder, for the room on its disk.
std::string metrics_page(const Pulse& pulse, const std::filesystem::path& data);

} // namespace wildkeep::app

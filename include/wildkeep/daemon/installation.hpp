// What is installed beside the program. It is found from the program's own path, so an installation can be moved.
#pragma once

#include <filesystem>

namespace wildkeep::daemon {

/// The user that the unit runs the daemon as.
inline constexpr const char* service_user = "wildkeep";

/// `name` in share/wildkeep, whether or not it is there.
std::filesystem::path shared_path(const std::filesystem::path& name);

/// The configuration that the unit names.
std::filesystem::path service_config_path();

} // namespace wildkeep::daemon

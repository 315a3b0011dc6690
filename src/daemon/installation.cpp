#include "wildkeep/daemon/installation.hpp"

namespace wildkeep::daemon {

namespace {

std::filesystem::path installation_prefix() {
    std::error_code ignored;
    return std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path().parent_path();
}

} // namespace

std::filesystem::path shared_path(const std::filesystem::path& name) {
    return installation_prefix() / "share/wildkeep" / name;
}

std::filesystem::path service_config_path() {
    const std::filesystem::path prefix = installation_prefix();
    return (prefix == "/usr" ? prefix.root_path() : prefix) / "etc/wildkeep/wildkeep.toml";
}

} // namespace wildkeep::daemon

// How a daemon is set up. docs/wildkeep.toml shows every setting at its default.
#pragma once

#include "wildkeep/content/diagnostic.hpp"
#include "wildkeep/host/host.hpp"
#include "wildkeep/net/address.hpp"
#include "wildkeep/net/limits.hpp"

#include <expected>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace wildkeep::app {

struct Config {
    std::filesystem::path content = "content";
    std::filesystem::path data = "data";
    std::optional<std::filesystem::path> web; ///< In place of the client that is installed with the program.
    net::Address listen{"127.0.0.1", 7777};
    bool guests = false;
    std::string log_level = "info";
    net::Limits net_limits;
    HostLimits host_limits;
};

/// Relative paths in the file are taken from its folder. Reports every mistake in it.
std::expected<Config, content::Diagnostics> load_config(const std::filesystem::path& file);

/// Every key of the file's [limits] table, with its value in `config`.
std::map<std::string_view, std::int64_t> limits_by_key(const Config& config);

} // namespace wildkeep::app

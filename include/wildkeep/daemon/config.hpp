// How a daemon is set up. docs/wildkeep.toml shows every setting at its default.
#pragma once

#include "wildkeep/daemon/backup_schedule.hpp"
#include "wildkeep/daemon/webhooks.hpp"
#include "wildkeep/document/diagnostic.hpp"
#include "wildkeep/host/host.hpp"
#include "wildkeep/net/address.hpp"
#include "wildkeep/net/limits.hpp"
#include "wildkeep/net/security.hpp"

#include <expected>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace wildkeep::daemon {

/// `automatic` is `journal` when standard error goes there, and otherwise `text`.
enum class LogFormat : std::uint8_t { automatic, text, journal, json };

struct Config {
    std::filesystem::path content = "content";
    std::filesystem::path data = "data";
    std::optional<std::filesystem::path> web; ///< In place of the client that is installed with the program.
    bool seed_sample = false;                 ///< Fill an empty `content` with the sample world on the first start.
    net::Address listen{"127.0.0.1", 7777};
    std::optional<net::Address> telnet;
    std::optional<net::Address> telnet_tls;
    net::Security security;
    bool guests = false;
    bool registration = true;
    bool passwords = true;
    int frame_rate = ticks_per_second;
    std::string log_level = "info";
    LogFormat log_format = LogFormat::automatic;

    std::vector<net::AddressRange> metrics_allowed;
    std::optional<std::filesystem::path> metrics_token_file;

    bool record = false;
    std::optional<std::filesystem::path> record_folder; ///< recording/ in the data folder, if not given.
    int record_megabytes = 1024;
    LedgerRetention ledger;
    BackupPlan backup;

    std::vector<Webhook> webhooks;
    int outbox_megabytes = 1024;

    net::Limits net_limits;
    HostLimits host_limits;
};

/// Relative paths in the file are taken from its folder. Reports every mistake in it.
std::expected<Config, document::Diagnostics> load_config(const std::filesystem::path& file);

Result<int> parse_frame_rate(std::string_view text);
Result<LogFormat> parse_log_format(std::string_view text);
Result<std::string> parse_log_level(std::string_view text);

/// Every key of the file's [limits] table, with its value in `config`.
std::map<std::string_view, std::int64_t> limits_by_key(const Config& config);

} // namespace wildkeep::daemon

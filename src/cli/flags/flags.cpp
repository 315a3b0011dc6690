#include "cli/flags/flags.hpp"

#include "wildkeep/daemon/installation.hpp"
#include "wildkeep/daemon/logging.hpp"
#include "wildkeep/daemon/ownership.hpp"
#include "wildkeep/daemon/terminal.hpp"

namespace wildkeep::cli {

namespace {

void override_with(const DaemonFlags& flags, daemon::Config& config) {
    config.content = flags.content.value_or(config.content);
    config.data = flags.data.value_or(config.data);
    config.listen = flags.listen.value_or(config.listen);
    config.telnet = flags.telnet ? flags.telnet : config.telnet;
    config.telnet_tls = flags.telnet_tls ? flags.telnet_tls : config.telnet_tls;
    config.guests = flags.guests.value_or(config.guests);
    config.frame_rate = flags.frame_rate.value_or(config.frame_rate);
    config.security.certificate_file = flags.certificate.value_or(config.security.certificate_file);
    config.security.key_file = flags.key.value_or(config.security.key_file);
    config.log_level = flags.log_level.value_or(config.log_level);
    config.log_format = flags.log_format.value_or(config.log_format);
    if (flags.record) {
        config.record = true;
        config.record_folder = flags.record;
    }
}

/// The service's own user means the service, unless it names something else.
std::optional<std::filesystem::path> config_file_for(const DaemonFlags& flags) {
    if (flags.config || flags.data || flags.content || !daemon::is_service_user()) {
        return flags.config;
    }
    std::error_code ignored;
    return exists(daemon::service_config_path(), ignored) ? std::optional{daemon::service_config_path()} : std::nullopt;
}

/// Anyone else who names no data folder, where there is none, may well have meant the service's.
void point_to_the_service(const daemon::Config& config) {
    if (std::error_code ignored; !exists(config.data, ignored) && exists(daemon::service_config_path(), ignored)) {
        daemon::print_plainly(
            stderr, fmt::format("wildkeep: using ./{}. For the service's world, run this as the user {} or "
                                "add --config {}",
                                config.data.string(), daemon::service_user, daemon::service_config_path().string()));
    }
}

} // namespace

Result<std::filesystem::path> parse_path(const std::string& text) {
    if (text.empty()) {
        return fail(Code::bad_request, "the path is empty");
    }
    return text;
}

void add_json(CLI::App& command, bool& json) {
    command.add_flag("--json", json, "Print the results as JSON");
}

void add_data_flags(CLI::App& command, DaemonFlags& flags) {
    add_path(command, "--config", "FILE", flags.config, "The daemon's TOML settings; flags override them");
    add_path(command, "--data", "DIR", flags.data, "Where the world is saved (default: data)");
}

Result<int> with_config(const DaemonFlags& flags, const std::function<Result<int>(const daemon::Config&)>& run) {
    if (flags.serving) {
        daemon::set_up_logging(flags.log_format.value_or(daemon::LogFormat::automatic), "info");
    }
    const std::optional<std::filesystem::path> file = config_file_for(flags);
    auto config = file ? daemon::load_config(*file) : daemon::Config{};
    if (!config) {
        daemon::log_diagnostics(config.error());
        return exit_failure;
    }
    override_with(flags, *config);
    daemon::set_up_logging(flags.serving ? config->log_format : daemon::LogFormat::text, config->log_level);
    if (!file && !flags.data && !flags.serving) {
        point_to_the_service(*config);
    }
    const daemon::HandBack hand_back{config->data};
    return run(*config);
}

} // namespace wildkeep::cli

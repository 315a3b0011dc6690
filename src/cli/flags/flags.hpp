// What the subcommands share for reading their flags, and the groups that they come in.
#pragma once

#include "cli/subcommands/server_data.hpp"
#include "wildkeep/cli/balancing.hpp"
#include "wildkeep/daemon/config.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <functional>
#include <memory>

namespace wildkeep::cli {

/// What the chosen subcommand does, once its flags are read. It gives the exit status, or a failure to print.
using Action = std::function<Result<int>()>;

/// Adds a subcommand whose flags fill the returned options.
template <typename Options, typename Run>
std::pair<CLI::App*, Options*> add_command(CLI::App& parent, Action& chosen, const std::string& name,
                                           const std::string& purpose, Run run) {
    CLI::App* command = parent.add_subcommand(name, purpose);
    auto options = std::make_shared<Options>();
    command->callback([&chosen, options, run] { chosen = [options, run] { return run(*options); }; });
    return {command, options.get()};
}

/// Adds an option that `parse` reads, since CLI11's own conversions wrap -1, take 010 as octal and allow "nan".
template <typename Target, typename Parse>
CLI::Option* add_parsed(CLI::App& command, const std::string& name, Target& target, Parse parse,
                        const std::string& purpose) {
    const auto store = [&target, parse, name](const std::string& text) {
        const auto value = parse(text);
        if (!value) {
            throw CLI::ValidationError{name, value.error().message};
        }
        target = *value;
    };
    return command.add_option_function<std::string>(name, store, purpose);
}

Result<std::filesystem::path> parse_path(const std::string& text);

template <typename Target>
CLI::Option* add_path(CLI::App& command, const std::string& name, const std::string& kind, Target& target,
                      const std::string& purpose) {
    return add_parsed(command, name, target, parse_path, purpose)->type_name(kind);
}

void add_json(CLI::App& command, bool& json);

/// The flags of the subcommands that take their settings from the daemon's configuration.
struct DaemonFlags {
    std::optional<std::filesystem::path> config;
    std::optional<std::filesystem::path> content;
    std::optional<std::filesystem::path> data;
    std::optional<net::Address> listen;
    std::optional<net::Address> telnet;
    std::optional<net::Address> telnet_tls;
    std::optional<bool> guests;
    std::optional<int> frame_rate;
    std::optional<std::filesystem::path> record;
    std::optional<std::filesystem::path> certificate;
    std::optional<std::filesystem::path> key;
    std::optional<std::string> log_level;
    std::optional<daemon::LogFormat> log_format;
    bool serving = false; ///< Only the daemon logs in the configuration's format.
    std::string account;
    Role role = Role::player;
    std::vector<std::string> words;
    bool force = false;
};

void add_data_flags(CLI::App& command, DaemonFlags& flags);

/// Runs with the settings that the flags lead to. What root makes in the data folder then goes to the folder's owner.
Result<int> with_config(const DaemonFlags& flags, const std::function<Result<int>(const daemon::Config&)>& run);

void add_daemon_commands(CLI::App& program, Action& chosen);
void add_account_commands(CLI::App& program, Action& chosen);
void add_content_commands(CLI::App& program, Action& chosen);
void add_data_commands(CLI::App& program, Action& chosen);
void add_map_commands(CLI::App& program, Action& chosen);
void add_replay_commands(CLI::App& program, Action& chosen);
void add_setup_commands(CLI::App& program, Action& chosen);

/// The flags of `loot` and `balance` that say whose loot or fight it is.
void add_loot_context_flags(CLI::App& command, LootOptions& options);
void add_balance_flags(CLI::App& command, BalanceOptions& options);

/// In roff, for section 1.
std::string manual_page(const CLI::App& program);

std::string bash_completion(const CLI::App& program);

} // namespace wildkeep::cli

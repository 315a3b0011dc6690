#include "wildkeep/app/command_line.hpp"

#include "app/daemon_commands.hpp"
#include "app/terminal.hpp"
#include "wildkeep/app/config.hpp"
#include "wildkeep/core/text.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include <charconv>
#include <functional>
#include <memory>

namespace wildkeep::app {

namespace {

/// What the chosen subcommand does, once its flags are read.
using Action = std::function<int()>;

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

Result<std::filesystem::path> parse_path(const std::string& text) {
    if (text.empty()) {
        return fail(Code::bad_request, "the path is empty");
    }
    return text;
}

Result<std::uint64_t> parse_seed(std::string_view text) {
    std::uint64_t seed = 0;
    const auto [stop, error] = std::from_chars(text.begin(), text.end(), seed);
    if (error != std::errc{} || stop != text.end()) {
        return fail(Code::bad_request, "\"{}\" is not a whole number from 0 to 2^64 - 1", text);
    }
    return seed;
}

Result<std::int64_t> parse_rolls(std::string_view text) {
    constexpr std::int64_t most = 1'000'000'000;
    const std::optional<std::int64_t> rolls = parse_integer(text);
    if (!rolls || *rolls < 0 || *rolls > most) {
        return fail(Code::bad_request, "\"{}\" is not a whole number from 0 to {}", text, most);
    }
    return *rolls;
}

Result<double> parse_minutes(std::string_view text) {
    constexpr int most = 10'000'000;
    const std::optional<double> minutes = parse_number(text);
    if (!minutes || *minutes < 0 || *minutes > most) {
        return fail(Code::bad_request, "\"{}\" is not a number from 0 to {}", text, most);
    }
    return *minutes;
}

Result<Role> parse_role(std::string_view text) {
    if (const std::optional<Role> role = role_named(text)) {
        return *role;
    }
    return fail(Code::bad_request, "\"{}\" is not player, builder, gm or admin", text);
}

template <typename Target>
CLI::Option* add_path(CLI::App& command, const std::string& name, const std::string& kind, Target& target,
                      const std::string& purpose) {
    return add_parsed(command, name, target, parse_path, purpose)->type_name(kind);
}

void add_content(CLI::App& command, std::filesystem::path& content) {
    content = Config{}.content;
    add_path(command, "--content", "DIR", content, "The world's folder (default: content)");
}

void add_seed(CLI::App& command, std::optional<std::uint64_t>& seed) {
    add_parsed(command, "--seed", seed, parse_seed, "In place of the world's own seed")->type_name("N");
}

void add_json(CLI::App& command, bool& json) {
    command.add_flag("--json", json, "Print the results as JSON");
}

/// The flags of the subcommands that take their settings from the daemon's configuration.
struct DaemonFlags {
    std::optional<std::filesystem::path> config;
    std::optional<std::filesystem::path> content;
    std::optional<std::filesystem::path> data;
    std::optional<net::Address> listen;
    std::optional<bool> guests;
    std::string account;
    Role role = Role::player;
    std::vector<std::string> words;
};

void add_data_flags(CLI::App& command, DaemonFlags& flags) {
    add_path(command, "--config", "FILE", flags.config, "The daemon's TOML settings; flags override them");
    add_path(command, "--data", "DIR", flags.data, "Where the world is saved (default: data)");
}

int with_config(const DaemonFlags& flags, const std::function<int(const Config&)>& run) {
    auto config = flags.config ? load_config(*flags.config) : Config{};
    if (!config) {
        for (const content::Diagnostic& diagnostic : config.error()) {
            print_plainly(stderr, content::describe(diagnostic));
        }
        return exit_failure;
    }
    config->content = flags.content.value_or(config->content);
    config->data = flags.data.value_or(config->data);
    config->listen = flags.listen.value_or(config->listen);
    config->guests = flags.guests.value_or(config->guests);
    spdlog::set_level(spdlog::level::from_str(config->log_level));
    return run(*config);
}

void add_serve(CLI::App& program, Action& chosen) {
    const auto run = [](const DaemonFlags& given) { return with_config(given, run_serve); };
    const auto [command, flags] = add_command<DaemonFlags>(program, chosen, "serve", "Run a world", run);
    add_data_flags(*command, *flags);
    add_path(*command, "--content", "DIR", flags->content, "The world's folder (default: content)");
    add_parsed(*command, "--listen", flags->listen, net::parse_address,
               "Port 0 picks a free one (default: 127.0.0.1:7777)")
        ->type_name("HOST:PORT");
    command
        ->add_flag_function(
            "--guests,!--no-guests", [&guests = flags->guests](std::int64_t given) { guests = given > 0; },
            "Let people play without an account")
        ->take_last();
    command->footer("SIGTERM and SIGINT save and stop. SIGHUP reloads the content.");
}

void add_accounts(CLI::App& program, Action& chosen) {
    const auto run = [](const DaemonFlags& given) {
        return with_config(
            given, [&](const Config& config) { return run_account_add(config.data, given.account, given.role); });
    };
    CLI::App& account = *program.add_subcommand("account", "Work with accounts");
    const auto [command, flags] =
        add_command<DaemonFlags>(account, chosen, "add", "Make an account, whether or not the daemon runs", run);
    command->add_option("name", flags->account, "1 to 32 letters, digits, _ or -")->required();
    add_parsed(*command, "--role", flags->role, parse_role, "player (the default), builder, gm or admin")
        ->type_name("ROLE");
    add_data_flags(*command, *flags);
    command->footer("The password is asked for, or is the first line of standard input.");
}

void add_console(CLI::App& program, Action& chosen) {
    const auto run = [](const DaemonFlags& given) {
        return with_config(given, [&](const Config& config) { return run_console(config.data, given.words); });
    };
    const auto [command, flags] =
        add_command<DaemonFlags>(program, chosen, "console", "Run staff commands in a running daemon", run);
    add_data_flags(*command, *flags);
    command->add_option("command", flags->words, "One command; without it, each line of standard input is one")
        ->take_all();
    command->footer("Put -- before a command that has a word starting with a dash.");
}

void add_check(CLI::App& program, Action& chosen) {
    const auto [command, options] =
        add_command<CheckOptions>(program, chosen, "check", "List every mistake in a world's files", run_check);
    add_path(*command, "world", "DIR", options->content, "The world's folder")->required();
    add_json(*command, options->json);
    command->add_flag("--strict", options->strict, "Fail on warnings too");
}

void add_test(CLI::App& program, Action& chosen) {
    const auto [command, options] =
        add_command<TestOptions>(program, chosen, "test", "Run YAML scenarios, with no sockets or waiting", run_test);
    const auto store = [&scenarios = options->scenarios](const std::vector<std::string>& paths) {
        scenarios.assign(paths.begin(), paths.end());
    };
    command->add_option_function<std::vector<std::string>>("scenario", store, "Files, or folders to search")
        ->type_name("PATH")
        ->take_all()
        ->required();
    add_path(*command, "--junit", "FILE", options->junit, "Write a JUnit XML report there");
}

void add_sim(CLI::App& program, Action& chosen) {
    const auto [command, options] =
        add_command<SimOptions>(program, chosen, "sim", "Fast-forward a fresh world and report on it", run_sim);
    add_content(*command, options->content);
    add_parsed(*command, "--minutes", options->minutes, parse_minutes, "How much game time")
        ->type_name("N")
        ->required();
    add_seed(*command, options->seed);
    add_json(*command, options->json);
}

void add_loot(CLI::App& program, Action& chosen) {
    const auto [command, options] =
        add_command<LootOptions>(program, chosen, "loot", "Show the exact odds of what something drops", run_loot);
    command->add_option("name", options->name, "A mobile, a loot table or a drop script")->required();
    add_content(*command, options->content);
    add_parsed(*command, "--rolls", options->rolls, parse_rolls,
               fmt::format("How many real rolls to count beside the odds (default: {})", options->rolls))
        ->type_name("N");
    add_seed(*command, options->seed);
    add_json(*command, options->json);
}

void add_path_solver(CLI::App& program, Action& chosen) {
    const auto [command, options] = add_command<PathOptions>(
        program, chosen, "path", "Solve Moving AI problems with the daemon's pathfinder", run_path);
    add_path(*command, "--map", "FILE", options->map, "A .map file")->required();
    add_path(*command, "--scen", "FILE", options->scenario, "Its .scen file")->required();
    add_json(*command, options->json);
}

void add_import(CLI::App& program, Action& chosen) {
    CLI::App& formats = *program.add_subcommand("import", "Make a world from another tool's files");
    const auto add_format = [&](const std::string& name, const std::string& what, const std::string& source, auto run) {
        const auto added = add_command<ImportOptions>(formats, chosen, name, "Make a world from " + what, run);
        const auto [command, options] = added;
        add_path(*command, "source", "SRC", options->source, source)->required();
        add_path(*command, "--out", "DIR", options->out, "The new world's folder")->required();
        command->add_flag("--force", options->force, "Write there even if the folder is not empty");
        return added;
    };
    add_format("movingai", "a Moving AI .map file", "The .map file", run_import_movingai);
    add_format("uox3", "UOX3's regions, NPCs and loot", "dfndata, the folder that holds it, or a UOX3 checkout",
               run_import_uox3);
    const auto [command, options] = add_format("modernuo", "ModernUO's spawners",
                                               "Spawns, the folder that holds it, or a checkout", run_import_modernuo);
    command->add_option("--era", options->era, "The folder to take beside shared (default: post-uoml)")
        ->type_name("NAME");
    command->add_option("--only", options->only, "Take only the entries whose names match, as in '*Guildmaster'")
        ->type_name("PATTERN");
    add_path(*command, "--templates", "WORLD", options->templates, "A world whose creatures and items to use");
    add_format("moongate", "a Moongate root", "The root, or its templates folder", run_import_moongate);
}

/// Says what is wrong, and where the help for the subcommand that was meant is.
int report_usage(const CLI::App& program, std::string reason) {
    const CLI::App* command = &program;
    std::string spelling = program.get_name();
    while (!command->get_subcommands().empty()) {
        command = command->get_subcommands().front();
        spelling += " " + command->get_name();
    }
    std::vector<std::string_view> choices;
    for (const CLI::App* choice : command->get_subcommands({})) {
        choices.push_back(choice->get_name());
    }
    const std::vector<std::string> unknown = command->remaining();
    if (!choices.empty() && !unknown.empty() && !unknown.front().starts_with('-')) {
        reason = fmt::format("\"{}\" is not one of: {}{}", unknown.front(), fmt::join(choices, ", "),
                             did_you_mean(unknown.front(), choices));
    } else if (!choices.empty() && unknown.empty()) {
        reason = fmt::format("choose one of: {}", fmt::join(choices, ", "));
    }
    print_plainly(stderr, fmt::format("{0}: {1}\nRun `{0} --help` for more.", spelling, plain_text(reason)));
    return exit_usage;
}

} // namespace

int run_command_line(int argc, const char* const* argv) {
    spdlog::set_default_logger(spdlog::stderr_color_mt("wildkeep"));
    spdlog::set_pattern("%Y-%m-%dT%H:%M:%S.%e%z %^%l%$ %v");

    CLI::App program{"Wildkeep runs a persistent online world that is written as text files.", "wildkeep"};
    program.set_version_flag("--version", "wildkeep " WILDKEEP_VERSION);
    // Subcommands inherit both. A repeated flag overrides the earlier one, so that a script can set defaults.
    program.require_subcommand(0, 1);
    program.option_defaults()->take_last();

    Action chosen;
    for (const auto add :
         {add_serve, add_accounts, add_console, add_check, add_test, add_sim, add_loot, add_path_solver, add_import}) {
        add(program, chosen);
    }
    try {
        program.parse(argc, argv);
    } catch (const CLI::Success& request) {
        return program.exit(request);
    } catch (const CLI::ParseError& error) {
        return report_usage(program, error.what());
    }
    if (!chosen) {
        return report_usage(program, {});
    }
    const int status = chosen();
    if (std::fflush(stdout) != 0 && status == exit_success) {
        return report_failure("could not write the results to standard output");
    }
    return status;
}

} // namespace wildkeep::app

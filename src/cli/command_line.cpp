#include "wildkeep/cli/command_line.hpp"

#include "cli/flags/flags.hpp"
#include "wildkeep/core/text.hpp"
#include "wildkeep/daemon/logging.hpp"
#include "wildkeep/daemon/terminal.hpp"

#include <fmt/format.h>

namespace wildkeep::cli {

namespace {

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
    daemon::print_plainly(stderr, fmt::format("{0}: {1}\nRun `{0} --help` for more.", spelling, plain_text(reason)));
    return exit_usage;
}

} // namespace

int run_command_line(int argc, const char* const* argv) {
    daemon::set_up_logging(daemon::LogFormat::text, "info");

    CLI::App program{"Wildkeep runs a persistent online world that is written as text files.", "wildkeep"};
    program.set_version_flag("--version", "wildkeep " WILDKEEP_VERSION);
    // Subcommands inherit both. A repeated flag overrides the earlier one, so that a script can set defaults.
    program.require_subcommand(0, 1);
    program.option_defaults()->take_last();

    Action chosen;
    for (const auto add : {add_daemon_commands, add_account_commands, add_data_commands, add_replay_commands,
                           add_content_commands, add_map_commands, add_setup_commands}) {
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
    const Result<int> status = chosen();
    if (std::fflush(stdout) != 0 && status == exit_success) {
        return daemon::report_failure("could not write the results to standard output");
    }
    return status ? *status : daemon::report_failure(status.error().message);
}

} // namespace wildkeep::cli

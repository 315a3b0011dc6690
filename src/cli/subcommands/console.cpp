#include "cli/subcommands/server_data.hpp"
#include "wildkeep/core/text.hpp"
#include "wildkeep/daemon/console_socket.hpp"
#include "wildkeep/daemon/terminal.hpp"

#include <fmt/format.h>

namespace wildkeep::cli {

namespace {

int run_one(const std::filesystem::path& data, std::string_view text) {
    const Result<Descriptor> daemon = daemon::connect_to_daemon(data);
    if (!daemon) {
        return daemon::report_failure(daemon.error().message);
    }
    const Result<std::string> output = daemon::ask_daemon(*daemon, daemon::RunCommand{std::string{text}});
    if (!output) {
        return daemon::report_failure(output.error().message);
    }
    daemon::print_plainly(stdout, *output);
    return exit_success;
}

int run_typed(const std::filesystem::path& data) {
    std::fputs("Type help for the commands, and quit or Ctrl-D to leave.\n> ", stderr);
    while (const std::optional<std::string> line = daemon::read_line()) {
        const std::string_view text = trimmed(*line);
        if (text == "quit" || text == "exit") {
            return exit_success;
        }
        if (!text.empty()) {
            run_one(data, text);
        }
        std::fputs("> ", stderr);
    }
    std::fputs("\n", stderr);
    return exit_success;
}

/// Stops at the first failure, since a later line may count on the earlier ones.
int run_piped(const std::filesystem::path& data) {
    for (int number = 1; const std::optional<std::string> line = daemon::read_line(); ++number) {
        const std::string_view text = trimmed(*line);
        if (!text.empty() && !text.starts_with('#') && run_one(data, text) != exit_success) {
            return daemon::report_failure(fmt::format("stopped at line {} of standard input", number));
        }
    }
    return exit_success;
}

} // namespace

int run_console(const std::filesystem::path& data, const std::vector<std::string>& words) {
    if (!words.empty()) {
        return run_one(data, fmt::format("{}", fmt::join(words, " ")));
    }
    if (const Result<Descriptor> daemon = daemon::connect_to_daemon(data); !daemon) {
        return daemon::report_failure(daemon.error().message);
    }
    return daemon::input_is_terminal() ? run_typed(data) : run_piped(data);
}

} // namespace wildkeep::cli

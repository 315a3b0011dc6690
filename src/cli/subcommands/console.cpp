#include "cli/subcommands/server_data.hpp"
#include "wildkeep/core/text.hpp"
#include "wildkeep/daemon/console_socket.hpp"
#include "wildkeep/daemon/terminal.hpp"

#include <fmt/format.h>

namespace wildkeep::cli {

namespace {

Result<std::string> ask(const std::filesystem::path& data, std::string_view text) {
    const Descriptor daemon = TRY(daemon::connect_to_daemon(data));
    return daemon::ask_daemon(daemon, daemon::RunCommand{std::string{text}});
}

int run_one(const std::filesystem::path& data, std::string_view text) {
    const Result<std::string> output = ask(data, text);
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
Result<int> run_piped(const std::filesystem::path& data) {
    for (int number = 1; const std::optional<std::string> line = daemon::read_line(); ++number) {
        const Result<std::string> decoded = daemon::decode_line(*line);
        if (!decoded) {
            return fail(Code::bad_request, "stopped at line {}: {}", number, decoded.error().message);
        }
        const std::string_view text = trimmed(*decoded);
        if (!text.empty() && !text.starts_with('#') && run_one(data, text) != exit_success) {
            return fail(Code::bad_request, "stopped at line {} of standard input", number);
        }
    }
    return exit_success;
}

} // namespace

Result<int> run_console(const std::filesystem::path& data, const std::vector<std::string>& words) {
    if (!words.empty()) {
        return run_one(data, fmt::format("{}", fmt::join(words, " ")));
    }
    TRY(daemon::connect_to_daemon(data));
    return daemon::input_is_terminal() ? run_typed(data) : run_piped(data);
}

} // namespace wildkeep::cli

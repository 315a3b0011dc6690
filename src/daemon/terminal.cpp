#include "wildkeep/daemon/terminal.hpp"

#include "wildkeep/core/exit_status.hpp"
#include "wildkeep/core/text.hpp"
#include "wildkeep/document/text_file.hpp"

#include <termios.h>
#include <unistd.h>

#include <csignal>
#include <iostream>

namespace wildkeep::daemon {

namespace {

termios usual_terminal; // Global because a signal handler needs it.

/// Turns the echo off for as long as it lives, and back on even if Ctrl-C ends the program.
class HiddenTyping {
public:
    HiddenTyping() {
        tcgetattr(STDIN_FILENO, &usual_terminal);
        usual_handler_ = std::signal(SIGINT, [](int number) {
            tcsetattr(STDIN_FILENO, TCSANOW, &usual_terminal);
            std::signal(number, SIG_DFL);
            std::raise(number);
        });
        termios hidden = usual_terminal;
        hidden.c_lflag = (hidden.c_lflag & ~ECHO) | ECHONL;
        tcsetattr(STDIN_FILENO, TCSANOW, &hidden);
    }

    HiddenTyping(const HiddenTyping&) = delete;
    HiddenTyping& operator=(const HiddenTyping&) = delete;

    ~HiddenTyping() {
        tcsetattr(STDIN_FILENO, TCSANOW, &usual_terminal);
        std::signal(SIGINT, usual_handler_);
    }

private:
    void (*usual_handler_)(int);
};

Result<std::string> ask_for_password() {
    const HiddenTyping hidden;
    std::fputs("Password: ", stderr);
    const std::optional<std::string> password = read_line();
    if (!password) {
        return fail(Code::bad_request, "no password was given");
    }
    std::fputs("Once more: ", stderr);
    if (read_line() != password) {
        return fail(Code::bad_request, "the two passwords differ");
    }
    return decode_line(*password);
}

} // namespace

void print_plainly(std::FILE* stream, std::string_view text) {
    while (!text.empty()) {
        std::fputs((plain_text(take_until(text, "\n")) + '\n').c_str(), stream);
    }
    std::fflush(stream);
}

int report_failure(std::string_view reason) {
    print_plainly(stderr, fmt::format("wildkeep: {}", reason));
    return exit_failure;
}

bool input_is_terminal() {
    return isatty(STDIN_FILENO) == 1;
}

std::optional<std::string> read_line() {
    std::string line;
    if (!std::getline(std::cin, line)) {
        return std::nullopt;
    }
    if (line.ends_with('\r')) {
        line.pop_back();
    }
    return line;
}

Result<std::string> decode_line(const std::string& line) {
    document::Diagnostics unused;
    // In any other encoding, the byte that ended the line may be part of a letter.
    const std::string text = document::decode_text(line + '\n', {"", unused}).value_or("");
    if (text.empty() || text.find('\n') != text.size() - 1) {
        return fail(Code::bad_request,
                    "standard input is not plain text in UTF-8, with LF or CRLF at the ends of lines");
    }
    return text.substr(0, text.find('\n'));
}

Result<std::string> read_password() {
    if (input_is_terminal()) {
        return ask_for_password();
    }
    if (const std::optional<std::string> line = read_line()) {
        return decode_line(*line);
    }
    return fail(Code::bad_request, "standard input is empty; its first line should be the password");
}

} // namespace wildkeep::daemon

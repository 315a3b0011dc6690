// Talking to the person at the terminal, or the script in their place.
#pragma once

#include "wildkeep/core/failure.hpp"

#include <cstdio>
#include <optional>
#include <string>
#include <string_view>

namespace wildkeep::daemon {

/// Prints `text` line by line, with nothing in it that could steer a terminal.
void print_plainly(std::FILE* stream, std::string_view text);

/// Prints the reason on standard error and returns exit_failure.
int report_failure(std::string_view reason);

bool input_is_terminal();

/// The next line of standard input without its LF or CRLF, or nothing at the end.
std::optional<std::string> read_line();

/// Such a line as text, without a byte order mark. It fails if the line is not UTF-8 or has control characters.
Result<std::string> decode_line(const std::string& line);

/// Asks twice with no echo at a terminal, and otherwise takes one line.
Result<std::string> read_password();

} // namespace wildkeep::daemon

// The host's log lines. Only log.cpp includes the logging library, which is slow to compile.
#pragma once

#include "wildkeep/core/failure.hpp"

#include <fmt/core.h>

#include <cstdint>
#include <string_view>

namespace wildkeep::host {

enum class Severity : std::uint8_t { debug, info, warning, error };

/// Always as one line of plain text, whatever a player or a content file put into it.
void write_log(Severity severity, std::string_view text);

template <typename... Args>
void log(Severity severity, fmt::format_string<Args...> format, Args&&... args) {
    write_log(severity, fmt::format(format, std::forward<Args>(args)...));
}

/// For an answer of the store that goes to a client. A fault there names the server's files, so only the log gets it.
template <typename Value>
Result<Value> for_client(Result<Value> answer) {
    if (answer || answer.error().code != Code::unavailable) {
        return answer;
    }
    log(Severity::error, "Cannot reach an account: {}", answer.error().message);
    return fail(Code::unavailable, "The server cannot read or save that just now. Its log has the cause.");
}

} // namespace wildkeep::host

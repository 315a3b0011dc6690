// How log lines look on standard error: for a person, for the journal, or for a program.
#pragma once

#include "wildkeep/daemon/config.hpp"
#include "wildkeep/document/diagnostic.hpp"

#include <string_view>

namespace wildkeep::daemon {

/// Call before any thread starts.
void set_up_logging(LogFormat format, const std::string& level);

/// Why the daemon cannot start or go on. A person gets it bare, as from any subcommand, and the journal or a program
/// gets it as an error in the log. Returns exit_failure.
int log_failure(std::string_view reason);

/// The same for mistakes in files.
void log_diagnostics(const document::Diagnostics& diagnostics);

} // namespace wildkeep::daemon

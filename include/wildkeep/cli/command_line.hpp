// The `wildkeep` program: every subcommand and flag.
#pragma once

namespace wildkeep::cli {

/// Returns the exit status.
int run_command_line(int argc, const char* const* argv);

} // namespace wildkeep::cli

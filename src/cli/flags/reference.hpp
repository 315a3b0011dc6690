// The manual page and the shell's completion, written from the table of subcommands so that they cannot fall behind it.
#pragma once

#include <CLI/App.hpp>

#include <string>

namespace wildkeep::cli {

/// In roff, for section 1.
std::string manual_page(const CLI::App& program);

std::string bash_completion(const CLI::App& program);

} // namespace wildkeep::cli

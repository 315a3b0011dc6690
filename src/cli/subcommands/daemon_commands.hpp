// The subcommands that talk to a daemon. Each returns the exit status.
#pragma once

#include "wildkeep/cli/subcommands.hpp"
#include "wildkeep/core/role.hpp"

#include <filesystem>
#include <string>
#include <vector>

namespace wildkeep::cli {

int run_account_add(const std::filesystem::path& data, const std::string& name, Role role);
int run_account_password(const std::filesystem::path& data, const std::string& name);

/// Runs `words` as one command or, if there are none, each line of standard input.
int run_console(const std::filesystem::path& data, const std::vector<std::string>& words);

} // namespace wildkeep::cli

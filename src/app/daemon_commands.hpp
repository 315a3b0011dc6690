// The subcommands that run a daemon or talk to one. Each returns the exit status.
#pragma once

#include "wildkeep/app/subcommands.hpp"
#include "wildkeep/core/role.hpp"

#include <filesystem>
#include <string>
#include <vector>

namespace wildkeep::app {

struct Config;

int run_serve(const Config& config);

int run_account_add(const std::filesystem::path& data, const std::string& name, Role role);
int run_account_password(const std::filesystem::path& data, const std::string& name);

/// Runs `words` as one command or, if there are none, each line of standard input.
int run_console(const std::filesystem::path& data, const std::vector<std::string>& words);

} // namespace wildkeep::app

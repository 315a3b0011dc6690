// The subcommands that talk to a daemon, or work on its data folder. Each returns the exit status.
#pragma once

#include "wildkeep/cli/subcommands.hpp"
#include "wildkeep/core/failure.hpp"
#include "wildkeep/core/role.hpp"
#include "wildkeep/storage/reports.hpp"

#include <filesystem>
#include <string>
#include <vector>

namespace wildkeep::cli {

Result<int> run_account_add(const std::filesystem::path& data, const std::string& name, Role role);
Result<int> run_account_password(const std::filesystem::path& data, const std::string& name);

Result<int> run_key_add(const std::filesystem::path& data, const std::string& name,
                        const std::vector<std::string>& scopes);
Result<int> run_key_list(const std::filesystem::path& data);
Result<int> run_key_revoke(const std::filesystem::path& data, const std::string& name);

/// Runs `words` as one command or, if there are none, each line of standard input.
Result<int> run_console(const std::filesystem::path& data, const std::vector<std::string>& words);

int run_audit(const std::filesystem::path& data, bool json);
int run_trace(const std::filesystem::path& data, const TraceQuery& query, bool json);
Result<int> run_backup(const std::filesystem::path& data, const std::filesystem::path& file, bool overwrite);
Result<int> run_restore(const std::filesystem::path& file, const std::filesystem::path& data, bool with_accounts);

} // namespace wildkeep::cli

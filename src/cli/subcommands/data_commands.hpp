// The subcommands that work on a data folder. Each returns the exit status.
#pragma once

#include "wildkeep/storage/reports.hpp"

#include <filesystem>

namespace wildkeep::cli {

int run_audit(const std::filesystem::path& data, bool json);
int run_trace(const std::filesystem::path& data, const TraceQuery& query, bool json);
int run_backup(const std::filesystem::path& data, const std::filesystem::path& file, bool overwrite);
int run_restore(const std::filesystem::path& file, const std::filesystem::path& data, bool with_accounts);

} // namespace wildkeep::cli

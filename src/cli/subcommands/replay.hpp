// `wildkeep replay`.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "wildkeep/core/failure.hpp"

namespace wildkeep::cli {

struct ReplayOptions {
    std::filesystem::path folder;
    std::optional<std::int64_t> segment;
    std::optional<std::string> until; ///< A tick or a time of day.
    std::vector<std::string> commands;
    std::optional<std::string> character;
    bool list = false;
    bool any_build = false;
};

Result<int> run_replay(const ReplayOptions& options);

} // namespace wildkeep::cli

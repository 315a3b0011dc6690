// The subcommands that work on files alone. Each prints its results to standard output and all else to standard
// error, and returns the exit status, or a failure for the caller to print.
#pragma once

#include "wildkeep/core/exit_status.hpp"
#include "wildkeep/core/failure.hpp"

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace wildkeep::cli {

struct CheckOptions {
    std::filesystem::path content;
    bool json = false;
    bool strict = false;                       ///< A warning fails the check too.
    std::optional<std::filesystem::path> data; ///< A saved world, to list what the content would keep dormant in it.
};
Result<int> run_check(const CheckOptions& options);

struct PathOptions {
    std::filesystem::path map;
    std::filesystem::path scenario;
    bool json = false;
};
int run_path(const PathOptions& options);

struct ImportOptions {
    std::filesystem::path source;
    std::filesystem::path out;
    bool force = false; ///< Write into a folder that is not empty.

    std::string encoding = "UTF-8";
    // For Tiled alone.
    std::vector<std::filesystem::path> sources;
    std::filesystem::path into;
    // For ModernUO alone.
    std::string era;
    std::string only;
    std::optional<std::filesystem::path> templates;
};
int run_import_movingai(const ImportOptions& options);
int run_import_tiled(const ImportOptions& options);
int run_import_uox3(const ImportOptions& options);
int run_import_modernuo(const ImportOptions& options);
int run_import_moongate(const ImportOptions& options);

struct SimOptions {
    std::filesystem::path content;
    double minutes = 0;
    std::optional<std::uint64_t> seed;
    bool json = false;
};
Result<int> run_sim(const SimOptions& options);

struct TestOptions {
    std::vector<std::filesystem::path> scenarios; ///< Files, or folders to search.
    std::optional<std::filesystem::path> junit;
};
int run_test(const TestOptions& options);

} // namespace wildkeep::cli

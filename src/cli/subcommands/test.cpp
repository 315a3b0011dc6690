#include "wildkeep/cli/subcommands.hpp"
#include "wildkeep/core/text.hpp"
#include "wildkeep/document/document.hpp"
#include "wildkeep/scenario/scenario.hpp"

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <fstream>

namespace wildkeep::cli {

namespace {

/// The scenarios in a folder and those below it, in order. Hidden files and editors' backups are passed over.
std::vector<std::filesystem::path> scenarios_in(const std::filesystem::path& folder, std::error_code& error) {
    std::vector<std::filesystem::path> files;
    for (std::filesystem::recursive_directory_iterator entry{folder, error}, end; !error && entry != end;
         entry.increment(error)) {
        const std::string name = entry->path().filename().string();
        if (name.starts_with('.') || name.starts_with('#')) {
            entry.disable_recursion_pending();
        } else if (document::format_of(name) == document::Format::yaml) {
            files.push_back(entry->path());
        }
    }
    std::ranges::sort(files);
    return files;
}

std::optional<std::vector<std::filesystem::path>> find_scenarios(const std::vector<std::filesystem::path>& paths) {
    std::vector<std::filesystem::path> files;
    for (const std::filesystem::path& path : paths) {
        std::error_code error;
        if (!std::filesystem::is_directory(path, error)) {
            files.push_back(path);
            continue;
        }
        // A world's own folder stands for its scenarios, since its other YAML files are maps.
        const bool is_world = std::filesystem::exists(path / "world.toml", error);
        const std::filesystem::path folder = is_world ? path / "scenarios" : path;
        const std::vector<std::filesystem::path> found = scenarios_in(folder, error);
        if (error || found.empty()) {
            fmt::print(stderr, "{}: error: {}\n", plain_text(folder.string()),
                       error ? error.message() : "there are no .yaml scenarios in this folder");
            return std::nullopt;
        }
        files.insert(files.end(), found.begin(), found.end());
    }
    return files;
}

} // namespace

int run_test(const TestOptions& options) {
    using scenario::Verdict;
    const std::optional<std::vector<std::filesystem::path>> files = find_scenarios(options.scenarios);
    if (!files) {
        return exit_failure;
    }
    spdlog::set_level(spdlog::level::off);

    std::vector<Verdict> verdicts;
    for (const std::filesystem::path& file : *files) {
        const Verdict& verdict = verdicts.emplace_back(scenario::run_scenario(file));
        if (verdict.kind == Verdict::Kind::passed) {
            fmt::print("ok    {} ({} ticks)\n", verdict.name, verdict.ticks);
        } else {
            fmt::print("FAIL  {}\n{}\n", verdict.name, verdict.detail);
        }
        std::fflush(stdout);
    }
    const auto passed = std::ranges::count(verdicts, Verdict::Kind::passed, &Verdict::kind);
    fmt::print("{} passed, {} failed\n", passed, std::ssize(verdicts) - passed);

    if (options.junit && !(std::ofstream{*options.junit} << scenario::junit_report(verdicts) << std::flush)) {
        fmt::print(stderr, "{}: error: cannot write the report: {}\n", plain_text(options.junit->string()),
                   std::generic_category().message(errno));
        return exit_failure;
    }
    return passed == std::ssize(verdicts) ? exit_success : exit_failure;
}

} // namespace wildkeep::cli

// Scenario files: players act in a headless world, and expectations are checked. docs/scenarios.md has the format.
#pragma once

#include <filesystem>
#include <span>
#include <string>

namespace wildkeep::scenario {

struct Verdict {
    enum class Kind : std::uint8_t {
        passed,
        failed, ///< A step did not go as the file says.
        broken, ///< The file or its world has mistakes, so nothing ran.
    };

    std::string file;
    std::string name;
    Kind kind = Kind::passed;
    std::string detail; ///< Lines of plain text. For a failure: the step, and the expected and the actual value.
    std::int64_t ticks = 0;
    double seconds = 0;
};

Verdict run_scenario(const std::filesystem::path& file);

std::string junit_report(std::span<const Verdict> verdicts);

} // namespace wildkeep::scenario

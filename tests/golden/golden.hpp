// Comparing a text with the file that pins it.
#pragma once

#include "support/files.hpp"
#include "support/test.hpp"

#include <cstdlib>
#include <fstream>
#include <sstream>

namespace wildkeep::test {

/// `name` is a path from tests/golden. With WILDKEEP_UPDATE_GOLDEN set, the file is rewritten first.
inline void check_golden(const std::string& name, const std::string& text) {
    const std::filesystem::path file = source_dir() / "tests/golden" / name;
    if (std::getenv("WILDKEEP_UPDATE_GOLDEN") != nullptr) {
        std::ofstream{file, std::ios::binary} << text;
    }
    std::istringstream pinned{read_bytes(file)};
    std::istringstream found{text};
    for (int line = 1; pinned || found; ++line) {
        std::string pinned_line;
        std::string found_line;
        std::getline(pinned, pinned_line);
        std::getline(found, found_line);
        CAPTURE(name, line);
        REQUIRE(found_line == pinned_line);
    }
}

} // namespace wildkeep::test

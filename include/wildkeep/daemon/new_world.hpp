// Starting a world from one that is installed with the program.
#pragma once

#include "wildkeep/core/failure.hpp"

#include <cstdint>
#include <filesystem>

namespace wildkeep::daemon {

enum class Pattern : std::uint8_t { starter, sample };

/// Whether a world may be made there: it is absent, or holds nothing but a new git repository.
bool is_vacant(const std::filesystem::path& folder);

/// Copies the world, with the schemas and a line in each file that points an editor to its own. Refuses a folder that
/// is not vacant.
Result<> make_world(const std::filesystem::path& folder, Pattern pattern);

struct InitOptions {
    std::filesystem::path folder;
    bool sample = false;
};
int run_init(const InitOptions& options);

} // namespace wildkeep::daemon

// Loading a world for a subcommand that cannot go on without it.
#pragma once

#include "wildkeep/catalog/catalog.hpp"

#include <filesystem>
#include <memory>

namespace wildkeep::cli {

/// Prints every diagnostic to standard error. Null if any is an error.
std::shared_ptr<const Catalog> load_or_report(const std::filesystem::path& folder);

} // namespace wildkeep::cli

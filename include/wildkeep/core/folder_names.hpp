// Listing a folder, with no exception for one that cannot be read.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace wildkeep {

/// Sorted. They are as many as could be read, and `error` gets the reason if that is not all.
std::vector<std::string> names_in(const std::filesystem::path& folder, std::error_code* error = nullptr);

} // namespace wildkeep

// Files for tests: scratch folders, the checkout, and third-party data.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace wildkeep::test {

/// A new empty folder that is removed with this object.
class ScratchDir {
public:
    ScratchDir();
    ScratchDir(const ScratchDir&) = delete;
    ScratchDir& operator=(const ScratchDir&) = delete;
    ~ScratchDir();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

    /// Writes a file below the folder, making its parents, and returns its path.
    std::filesystem::path write(const std::filesystem::path& relative, std::string_view bytes) const;

private:
    std::filesystem::path path_;
};

std::string read_bytes(const std::filesystem::path& file);

/// The checkout: WILDKEEP_SOURCE_DIR, or else the current folder.
std::filesystem::path source_dir();

/// A path below WILDKEEP_EXTERNAL_DIR, for cases tagged [external]. Ends the program as skipped when it is absent.
std::filesystem::path external_path(const std::filesystem::path& relative);

} // namespace wildkeep::test

// The names in a recording's folder: 00000012.segment, and 00000012.DIGEST.content for a version of the content. That
// one has the number of the last segment that needs it, so the two are pruned together with no need to read either.
#pragma once

#include "wildkeep/content/load.hpp"
#include "wildkeep/core/failure.hpp"

#include <filesystem>
#include <vector>

namespace wildkeep::replay {

struct StoredFile {
    std::int64_t number = 0;
    std::string digest; ///< Empty for a segment.
    std::uint64_t size = 0;

    [[nodiscard]] std::string name() const;

    friend auto operator<=>(const StoredFile&, const StoredFile&) = default;
};

/// Oldest first, each segment before its content. Files with other names are none of ours.
Result<std::vector<StoredFile>> list_files(const std::filesystem::path& folder);

/// Checks that the files are those that `digest` stands for.
Result<content::SourceFiles> read_content(const std::filesystem::path& folder, const std::string& digest);

} // namespace wildkeep::replay

// A world's folder as something to change: several files at once, wholly or not at all.
#pragma once

#include "wildkeep/content/load.hpp"
#include "wildkeep/core/failure.hpp"

#include <cstdint>

namespace wildkeep::content {

/// Where builders' exports go. The loader passes over it.
inline constexpr std::string_view exports_folder = "exports/";

enum class FileUse : std::uint8_t { data, script, sprite, tiled_map, exported, scenario };

/// What the file at a path would be. Fails for a path that is not plainly inside the folder, or that nothing reads.
Result<FileUse> use_of_path(std::string_view path);

/// A short name for these bytes.
std::string version_of(std::string_view bytes);

struct Replacement {
    std::string path;
    std::optional<std::string> before; ///< Empty for a new file.
    std::optional<std::string> after;  ///< Empty for a deleted one.
};

/// One publish, with all that is needed to undo it.
struct Revision {
    std::string who;
    std::string what;
    std::int64_t when = 0; ///< Seconds since 1970. The folder sets it.
    std::vector<Replacement> files;

    [[nodiscard]] std::string id() const;
};

/// Calls may wait for the disk, and come from one thread at a time.
class WorldFolder {
public:
    virtual ~WorldFolder() = default;

    /// What the loader would read.
    virtual Result<SourceFiles> read_all() = 0;

    /// The files of scenarios/ that `read` would give, which the loader passes over.
    virtual SourceFiles read_scenarios() = 0;

    /// Empty if there is no such file. Fails for a path that leads through a link.
    virtual Result<std::optional<std::string>> read(const std::string& path) = 0;

    /// Makes all the replacements, durably, and keeps the revision as the last one. Fails with `Code::locked`, and
    /// changes nothing, if a file is no longer as `before`.
    virtual Result<> write(Revision revision) = 0;

    /// Undoes the `write` just made, so that the revision before it is the last one again.
    virtual Result<> take_back() = 0;

    virtual Result<std::optional<Revision>> last() = 0;

    /// Fails with the reason that nothing can be written.
    virtual Result<> check_writable() = 0;
};

/// Also undoes a write that a crash cut short.
std::shared_ptr<WorldFolder> folder_on_disk(const std::filesystem::path& folder);

/// Changes `files`, which must outlive it, and never the disk.
std::shared_ptr<WorldFolder> folder_in_memory(SourceFiles& files);

} // namespace wildkeep::content

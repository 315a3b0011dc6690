// The files below one folder, reached a step at a time by descriptor, so that no link is ever followed out of it.
#pragma once

#include "wildkeep/core/descriptor.hpp"
#include "wildkeep/core/failure.hpp"

#include <filesystem>
#include <optional>

namespace wildkeep::content {

/// Paths are relative, and have no empty part and no "..". Each change is atomic, and synced before it returns.
class FilesBelow {
public:
    static Result<FilesBelow> open(const std::filesystem::path& root);

    /// Keeps other servers from writing here for as long as this object lasts. False if one is.
    [[nodiscard]] bool lock() const;

    [[nodiscard]] Result<> check_writable() const;

    /// Empty if there is no such file.
    [[nodiscard]] Result<std::optional<std::string>> read(std::string_view path, std::size_t max_size) const;

    /// Makes any folders that are missing, and keeps the mode of a file that was there. No bytes remove it.
    [[nodiscard]] Result<> put(std::string_view path, const std::optional<std::string>& bytes) const;

    /// Removes what a `put` of this path left behind, if a crash cut it short.
    void forget_unfinished(std::string_view path) const;

    /// Removes the folders on the way to a path, as far up as they are empty.
    void prune_folders_of(std::string_view path) const;

    /// Within one folder.
    [[nodiscard]] Result<> rename(std::string_view path, const char* new_name) const;

private:
    struct Spot {
        Descriptor folder; ///< Not open if it does not exist.
        std::string name;
    };

    explicit FilesBelow(Descriptor root) : root_(std::move(root)) {}

    [[nodiscard]] Result<Spot> locate(std::string_view path, bool making) const;

    Descriptor root_;
};

} // namespace wildkeep::content

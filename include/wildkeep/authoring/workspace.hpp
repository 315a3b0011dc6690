// The content folder as builders see it: files, their trees, and the versions that someone may still be editing.
#pragma once

#include "wildkeep/authoring/snapshot.hpp"
#include "wildkeep/content/folder.hpp"
#include "wildkeep/document/tree.hpp"

#include <deque>

namespace wildkeep::authoring {

/// Only jobs on JobQueue::content use it.
class Workspace {
public:
    explicit Workspace(std::shared_ptr<content::WorldFolder> folder) : folder_(std::move(folder)) {}

    [[nodiscard]] content::WorldFolder& folder() const { return *folder_; }

    /// Reads the folder again.
    Result<> refresh();

    /// As of the last refresh, with the scenarios.
    [[nodiscard]] const content::SourceFiles& files() const { return files_; }

    /// The data files below one of the world's folders, such as "segments/", or all of them.
    [[nodiscard]] std::vector<std::string> data_files(std::string_view below = "") const;

    /// One of `files`, which is parsed once for each version. It lasts until the next refresh.
    const Result<document::Node>& tree(const std::string& path);

    /// Of `files`. It is made once for each state of them.
    std::shared_ptr<const Snapshot> snapshot();

    /// The same one if `files` are the workspace's own.
    std::shared_ptr<const Snapshot> snapshot_of(content::SourceFiles files);

    /// `files` with one side of a revision laid over them: its `before` or its `after`.
    [[nodiscard]] content::SourceFiles files_with(const content::Revision& revision,
                                                  std::optional<std::string> content::Replacement::* side) const;

    /// The bytes of a version that has been replaced, if that was lately.
    [[nodiscard]] const std::string* former(std::string_view version) const;

private:
    std::shared_ptr<content::WorldFolder> folder_;
    content::SourceFiles files_;
    std::map<std::string, Result<document::Node>> trees_;
    std::shared_ptr<const Snapshot> snapshot_;
    std::deque<std::pair<std::string, std::string>> former_; ///< Versions and their bytes, oldest first.
    std::size_t former_bytes_ = 0;
};

} // namespace wildkeep::authoring

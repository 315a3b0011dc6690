#include "wildkeep/authoring/workspace.hpp"

#include "authoring/documents.hpp"
#include "wildkeep/authoring/rewrite.hpp"
#include "wildkeep/document/text_file.hpp"

#include <algorithm>

namespace wildkeep::authoring {

Result<> Workspace::refresh() {
    constexpr std::size_t most_former_bytes = 32 * mebibyte;
    constexpr std::size_t most_former_versions = 2000;
    content::SourceFiles now = TRY(folder_->read_all());
    now.merge(folder_->read_scenarios());
    if (now != files_) {
        snapshot_.reset();
    }
    for (auto& [path, bytes] : files_) {
        if (const auto found = now.find(path); found == now.end() || found->second != bytes) {
            trees_.erase(path);
            former_bytes_ += bytes.size();
            std::string version = content::version_of(bytes);
            former_.emplace_back(std::move(version), std::move(bytes));
        }
    }
    files_ = std::move(now);
    for (; former_bytes_ > most_former_bytes || former_.size() > most_former_versions; former_.pop_front()) {
        former_bytes_ -= former_.front().second.size();
    }
    return {};
}

std::vector<std::string> Workspace::data_files(std::string_view below) const {
    std::vector<std::string> paths;
    for (auto file = files_.lower_bound(below); file != files_.end() && file->first.starts_with(below); ++file) {
        if (content::use_of_path(file->first) == content::FileUse::data) {
            paths.push_back(file->first);
        }
    }
    return paths;
}

const Result<Node>& Workspace::tree(const std::string& path) {
    auto found = trees_.find(path);
    if (found == trees_.end()) {
        found = trees_.emplace(path, parse_or_fail(path, files_.at(path))).first;
    }
    return found->second;
}

std::shared_ptr<const Snapshot> Workspace::snapshot() {
    if (!snapshot_) {
        snapshot_ = std::make_shared<Snapshot>(files_);
    }
    return snapshot_;
}

std::shared_ptr<const Snapshot> Workspace::snapshot_of(content::SourceFiles files) {
    return files == files_ ? snapshot() : std::make_shared<Snapshot>(std::move(files));
}

content::SourceFiles Workspace::files_with(const content::Revision& revision,
                                           std::optional<std::string> content::Replacement::* side) const {
    content::SourceFiles files = files_;
    for (const content::Replacement& file : revision.files) {
        const std::optional<std::string>& bytes = file.*side;
        if (bytes && !file.path.starts_with(content::exports_folder)) {
            files.insert_or_assign(file.path, *bytes);
        } else {
            files.erase(file.path);
        }
    }
    return files;
}

const std::string* Workspace::former(std::string_view version) const {
    const auto found =
        std::ranges::find(former_, version, [](const auto& entry) -> std::string_view { return entry.first; });
    return found != former_.end() ? &found->second : nullptr;
}

} // namespace wildkeep::authoring

// What an editor asks about a draft before it publishes: who names a definition, a rename, and a merge with what others
// have published. All three go through the loader's index of references.
#pragma once

#include "wildkeep/authoring/merge.hpp"
#include "wildkeep/authoring/publishing.hpp"

namespace wildkeep::authoring {

/// Whether it is a data file in YAML, TOML or JSON. Only those are merged, and rewritten by a rename.
bool holds_a_tree(std::string_view path);

/// A data file as the draft's author last read it.
struct SeenFile {
    std::string path;
    std::string version;
    std::optional<document::Node> tree; ///< For a version that the server may have forgotten.
};

struct OpenDraft {
    std::shared_ptr<const Snapshot> base; ///< What its author began from.
    std::shared_ptr<const Snapshot> edited;
};

/// Without `seen`, the files that the draft does not change count as they are now. Fails with `Code::locked` for a
/// version that is neither given nor remembered.
Result<OpenDraft> open_draft(Workspace& workspace, std::span<const FileEdit> edits,
                             const std::optional<std::vector<SeenFile>>& seen);

struct TreeChange {
    std::string path;
    std::optional<document::Node> tree; ///< Empty deletes the file.
    std::string from;                   ///< The path that it was moved from, if it was.
};

struct Renamed {
    std::vector<TreeChange> changes; ///< To the draft's data files. Sprites and scenarios follow at the publish.
    std::map<std::string, std::string> moves; ///< Of sprites: the new path by the old.
    std::vector<content::Reference> left;     ///< Those that keep the old id.
};

/// Gives the definition at `table` another id.
Result<Renamed> rename_symbol(const OpenDraft& draft, const content::Location& table, const std::string& id);

struct FileClash {
    std::string path;
    Clash clash;
};

struct MergedWorld {
    std::vector<TreeChange> changes; ///< To their files.
    std::vector<FileClash> clashes;
    std::vector<std::string> notes; ///< For the author, of each id of theirs that had to change.
    /// The new path by the old, of each sprite in your world whose subject gets another id.
    std::map<std::string, std::string> moves;
};

/// Joins two edits of a world, so that each side's references follow the other's renames. `choices` settle the clashes
/// in their order. One without a choice keeps both if it can, and otherwise yours.
Result<MergedWorld> merge_worlds(const Snapshot& base, const Snapshot& yours, const Snapshot& theirs,
                                 std::span<const Choice> choices = {});

} // namespace wildkeep::authoring

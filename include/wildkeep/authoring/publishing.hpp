// Changing the content while the server runs. The editor and the builders' commands both go through here.
#pragma once

#include "wildkeep/authoring/workspace.hpp"
#include "wildkeep/commands/table.hpp"
#include "wildkeep/core/role.hpp"

#include <functional>

namespace wildkeep::authoring {

struct FileEdit {
    struct Deletion {};

    std::string path;
    std::optional<std::string> version; ///< That was edited; empty for a new file.
    std::variant<Deletion, document::Node, std::string> wanted;
    std::optional<document::Node> base; ///< The tree of that version, for a merge.
    std::string from;                   ///< The file that a new one was moved from, whose comments it keeps.
};

struct Draft {
    std::vector<FileEdit> edits;
    std::string what = "publish"; ///< For the log, and for whoever thinks of rolling it back.
    std::string summary;          ///< What it does, as sentences for its author.
    bool force = false;           ///< Even if players' items would go dormant.
    bool is_rollback = false;     ///< Only that may change scenarios, which a rename has rewritten.

    /// Brings back the consumed one-time items of the edited segments and blueprints, and of those that are listed.
    bool restore_edited = false;
    std::vector<std::string> restore;
};

/// Runs on JobQueue::content, with a fresh workspace, after every earlier publish has ended.
using Drafter = std::move_only_function<Result<Draft>(Workspace&)>;

struct Author {
    std::string name;
    Role role = Role::builder;
};

struct Publication {
    enum class Verdict : std::uint8_t { ok, conflict, invalid, strands_items, failed };

    struct Diff {
        std::string path;
        std::optional<std::string> version; ///< The new one; empty for a deleted file.
        bool merged = false;
        std::string text;
    };

    struct Conflict {
        std::string path;
        std::optional<std::string> version; ///< On disk now.
        std::optional<document::Node> theirs;
        std::optional<document::Node> yours;
        std::vector<document::Pointer> pointers;
    };

    Verdict verdict = Verdict::ok;
    Result<std::string> outcome; ///< For people.
    std::vector<Diff> diffs;
    std::vector<document::PinnedDiagnostic> diagnostics;
    std::size_t relevant = 0; ///< How many, from the first, are errors or are about or caused by the draft.
    std::vector<Conflict> conflicts;
    std::int32_t restored = 0;
};

/// Gets the outcome on the tick's thread.
using PublicationAnswer = std::move_only_function<void(Publication)>;

/// Calls come from the tick's thread. `bytes` is how much the request holds on to while it waits: past a limit on the
/// sum of those, it is refused.
class Publishing {
public:
    virtual ~Publishing() = default;

    /// Merges, rewrites, validates, writes and reloads, all or nothing.
    virtual void publish(Author author, std::size_t bytes, Drafter drafter, PublicationAnswer answer) = 0;

    /// The same as far as validating and looking for stranded items, so it changes nothing.
    virtual void preview(Author author, std::size_t bytes, Drafter drafter, PublicationAnswer answer) = 0;

    /// Runs `work` off the tick, and reads no file for it.
    virtual void compute(std::size_t bytes, std::move_only_function<Result<std::string>()> work,
                         std::move_only_function<void(Result<std::string>)> answer) = 0;

    /// The same with a fresh workspace.
    virtual void consult(std::size_t bytes, std::move_only_function<Result<std::string>(Workspace&)> look,
                         std::move_only_function<void(Result<std::string>)> answer) = 0;

    /// Finishes a request off the tick. It is never refused, as the request has been admitted already.
    virtual void finish_aside(std::move_only_function<void()> work) = 0;
};

/// Undoes the last publish, provided that `id` is empty or names it.
Result<Draft> draft_rollback(Workspace& workspace, std::string_view id);

/// `@grid`, `@room` and the other commands that edit the world's files from inside it.
void add_builder_commands(commands::Table& table, Publishing& publishing);

} // namespace wildkeep::authoring

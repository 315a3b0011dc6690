#include "wildkeep/authoring/staging.hpp"

#include "authoring/documents.hpp"
#include "authoring/references/following.hpp"
#include "wildkeep/authoring/merge.hpp"
#include "wildkeep/authoring/rewrite.hpp"
#include "wildkeep/core/text.hpp"
#include "wildkeep/document/text_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <set>

namespace wildkeep::authoring {

namespace {

using Verdict = Publication::Verdict;
using FileBytes = std::optional<std::string>;

constexpr std::size_t most_pinned = 500;
constexpr std::size_t most_spelled_out = 20;

std::optional<Node> tree_of_bytes(const std::string& path, const std::string* bytes) {
    Result<Node> tree = bytes != nullptr ? parse_or_fail(path, *bytes) : std::unexpected{Failure{}};
    return tree ? std::optional{std::move(*tree)} : std::nullopt;
}

const std::string* address_of(const FileBytes& bytes) {
    return bytes ? &*bytes : nullptr;
}

std::optional<std::string> version_of_file(const FileBytes& bytes) {
    return bytes ? std::optional{content::version_of(*bytes)} : std::nullopt;
}

/// Each with the keys that lead to it.
void gather_ids(const Node& node, const std::string& keys, std::multiset<std::string>& ids) {
    if (node.key == "id") {
        ids.insert(keys + node.text);
    }
    for (const Node& child : node.children) {
        gather_ids(child, keys + child.key + ".", ids);
    }
}

/// Whether a definition may have been renamed, moved or removed. If none was, a publish is spared making an index.
bool may_lose_an_id(const content::Replacement& file) {
    const std::optional<Node> before = tree_of_bytes(file.path, address_of(file.before));
    const std::optional<Node> after = tree_of_bytes(file.path, address_of(file.after));
    if (!before || !after) {
        return before.has_value();
    }
    std::array<std::multiset<std::string>, 2> ids;
    gather_ids(*before, "", ids[0]);
    gather_ids(*after, "", ids[1]);
    return !std::ranges::includes(ids[1], ids[0]);
}

Result<> check_may_edit(const Author& author, const FileEdit& edit, bool is_rollback) {
    const content::FileUse use = TRY(content::use_of_path(edit.path));
    if (use == content::FileUse::scenario && !is_rollback) {
        return fail(Code::bad_request, "{} is a scenario, which only a rename changes. Edit it by hand.", edit.path);
    }
    if (use == content::FileUse::script && author.role < Role::admin) {
        return fail(Code::forbidden, "Only an admin may change a script, and {} is one.", edit.path);
    }
    if (std::holds_alternative<Node>(edit.wanted) && !format_of(edit.path)) {
        return fail(Code::bad_request, "{} is not YAML, TOML or JSON, so give its text.", edit.path);
    }
    if (const auto* text = std::get_if<std::string>(&edit.wanted); text != nullptr && text->size() > max_file_size) {
        return fail(Code::bad_request, "{} would be larger than the limit of {} MiB.", edit.path,
                    max_file_size / mebibyte);
    }
    return {};
}

class Staging {
public:
    Staging(Workspace& workspace, const Author& author) : workspace_(&workspace), author_(&author) {}

    Result<> run(Draft draft) {
        staged.revision = {.who = author_->name, .what = std::move(draft.what)};
        staged.summary = std::move(draft.summary);
        staged.force = draft.force;
        std::set<std::string> paths;
        for (const FileEdit& edit : draft.edits) {
            if (!paths.insert(edit.path).second) {
                return fail(Code::bad_request, "{} is listed twice.", plain_text(edit.path));
            }
            TRY(check_may_edit(*author_, edit, draft.is_rollback));
            TRY(take(edit));
        }
        if (!staged.publication.conflicts.empty()) {
            staged.publication.verdict = Verdict::conflict;
            return describe_conflicts();
        }
        if (unwritable_.empty() && std::ranges::any_of(staged.revision.files, may_lose_an_id)) {
            TRY(follow());
        }
        if (Result<> valid = validate(); !valid) {
            staged.publication.verdict = Verdict::invalid;
            return valid;
        }
        return find_one_time_spawns(draft);
    }

    Staged staged;

private:
    Result<> take(const FileEdit& edit) {
        FileBytes now = TRY(workspace_->folder().read(edit.path));
        // The workspace looks past a write that was cut short.
        if (!edit.path.starts_with(content::exports_folder)) {
            now = published(edit.path);
        }
        const bool stale = version_of_file(now) != edit.version;
        FileBytes after = stale ? merged(edit, now) : as_wanted(edit, now);
        record(edit.path, std::move(now), std::move(after), stale);
        return {};
    }

    void record(const std::string& path, FileBytes now, FileBytes after, bool stale) {
        if (after != now || (stale && staged.publication.conflicts.empty())) {
            staged.publication.diffs.push_back(
                {path, version_of_file(after), stale,
                 after != now ? unified_diff(path, address_of(now), address_of(after)) : ""});
        }
        if (after != now) {
            edited_.insert(path);
            staged.revision.files.push_back({path, std::move(now), std::move(after)});
        }
    }

    [[nodiscard]] FileBytes published(const std::string& path) const {
        const auto found = workspace_->files().find(path);
        return found != workspace_->files().end() ? FileBytes{found->second} : std::nullopt;
    }

    [[nodiscard]] content::SourceFiles files_after() const {
        return workspace_->files_with(staged.revision, &content::Replacement::after);
    }

    Result<> follow() {
        Following following = TRY(follow_definitions(*workspace_, files_after()));
        left_behind_ = std::move(following.warnings);
        for (auto& file : following.files) {
            const std::string& path = file.first;
            std::vector<Publication::Diff>& diffs = staged.publication.diffs;
            const auto earlier = std::ranges::find(diffs, path, &Publication::Diff::path);
            const bool stale = earlier != diffs.end() && earlier->merged;
            std::erase_if(diffs, [&](const Publication::Diff& diff) { return diff.path == path; });
            std::erase_if(staged.revision.files, [&](const content::Replacement& one) { return one.path == path; });
            record(path, published(path), std::move(file.second), stale);
        }
        return {};
    }

    /// The file as it is, after an error, if it cannot be made to hold the tree.
    FileBytes rewritten(const std::string& path, const FileBytes& now, const Node& tree) {
        Result<std::string> text = rewrite_document(now.value_or(""), *format_of(path), tree);
        if (!text) {
            Report{path, unwritable_}.error(1, "the file cannot be rewritten: {}", text.error().message);
            return now;
        }
        return std::move(*text);
    }

    FileBytes as_wanted(const FileEdit& edit, const FileBytes& now) {
        if (const auto* tree = std::get_if<Node>(&edit.wanted)) {
            const bool was_moved = format_of(edit.from) == format_of(edit.path) && published(edit.from) &&
                                   workspace_->folder().read(edit.from);
            return rewritten(edit.path, was_moved ? published(edit.from) : now, *tree);
        }
        const auto* text = std::get_if<std::string>(&edit.wanted);
        return text != nullptr ? FileBytes{*text} : std::nullopt;
    }

    /// For a file that someone else has changed. It stays as it is if the edits touch.
    FileBytes merged(const FileEdit& edit, const FileBytes& now) {
        const auto* tree = std::get_if<Node>(&edit.wanted);
        const auto* text = std::get_if<std::string>(&edit.wanted);
        if (tree == nullptr && (text != nullptr ? now == *text : !now)) {
            return now;
        }
        Publication::Conflict conflict{edit.path, version_of_file(now), tree_of_bytes(edit.path, address_of(now)),
                                       tree != nullptr ? *tree : tree_of_bytes(edit.path, text)};
        const std::string* former = edit.version ? workspace_->former(*edit.version) : nullptr;
        const std::optional<Node> base = !edit.version       ? table_node()
                                         : former != nullptr ? tree_of_bytes(edit.path, former)
                                                             : edit.base;
        // Whole text may differ in its comments, which a merge of trees would lose.
        if (base && conflict.theirs && conflict.yours && (tree != nullptr || edit.base)) {
            const Merged both = merge_trees(edit.version ? &*base : nullptr, &*conflict.yours, &*conflict.theirs);
            if (both.clashes.empty()) {
                return rewritten(edit.path, now, *both.tree);
            }
            std::ranges::unique_copy(both.clashes | std::views::transform(&Clash::pointer),
                                     std::back_inserter(conflict.pointers));
        }
        staged.publication.conflicts.push_back(std::move(conflict));
        return now;
    }

    [[nodiscard]] Result<> describe_conflicts() const {
        std::string lines;
        for (const Publication::Conflict& conflict : staged.publication.conflicts) {
            lines += fmt::format("\n  {}{}", conflict.path, conflict.version ? "" : ", which was deleted");
            for (std::size_t at = 0; at < std::min(conflict.pointers.size(), most_spelled_out); ++at) {
                lines += (at == 0 ? ": " : ", ") + plain_text(describe(conflict.pointers[at]));
            }
        }
        return fail(Code::locked, "Nothing was changed, because someone else has changed the same things meanwhile:{}",
                    lines);
    }

    [[nodiscard]] bool is_edited(const std::string& path) const { return edited_.contains(path); }

    /// Takes out the warnings about other files that the world has without the draft too.
    Diagnostics take_standing_warnings(Diagnostics& diagnostics) {
        const auto is_elsewhere = [&](const Diagnostic& one) {
            return one.severity == Severity::warning && !is_edited(one.file);
        };
        std::set<std::tuple<std::string, int, std::string>> before;
        if (std::ranges::any_of(diagnostics, is_elsewhere)) {
            for (const Diagnostic& one : workspace_->snapshot()->index().diagnostics) {
                before.emplace(one.file, one.line, one.message);
            }
        }
        const auto stands = [&](const Diagnostic& one) {
            return is_elsewhere(one) && before.contains({one.file, one.line, one.message});
        };
        Diagnostics taken;
        std::ranges::copy_if(diagnostics, std::back_inserter(taken), stands);
        std::erase_if(diagnostics, stands);
        return taken;
    }

    void pin(Diagnostics diagnostics, const content::SourceFiles& files) {
        diagnostics.insert(diagnostics.end(), left_behind_.begin(), left_behind_.end());
        sort_diagnostics(diagnostics);
        const Diagnostics standing = take_standing_warnings(diagnostics);
        std::ranges::sort(diagnostics, {}, [&](const Diagnostic& one) {
            return std::tuple<Severity, bool, std::string_view, int, std::string_view>{
                one.severity, !is_edited(one.file), one.file, one.line, one.message};
        });
        staged.publication.relevant = std::min(diagnostics.size(), most_pinned);
        diagnostics.insert(diagnostics.end(), standing.begin(), standing.end());
        diagnostics.resize(std::min(diagnostics.size(), most_pinned));
        std::map<std::string, std::optional<Node>> trees;
        for (Diagnostic& diagnostic : diagnostics) {
            const auto [tree, is_new] = trees.try_emplace(diagnostic.file);
            if (const auto file = files.find(diagnostic.file); is_new && file != files.end()) {
                tree->second = tree_of_bytes(file->first, &file->second);
            }
            Pin found = tree->second ? pin_diagnostic(*tree->second, diagnostic) : Pin{};
            staged.publication.diagnostics.push_back({std::move(diagnostic), std::move(found)});
        }
    }

    Result<> validate() {
        content::SourceFiles files = files_after();
        std::erase_if(files, [](const auto& file) { return file.first.starts_with(content::scenarios_folder); });
        if (unwritable_.empty()) {
            staged.content = with_scripts(content::load_world(files));
            pin(std::move(staged.content.diagnostics), files);
        } else {
            pin(std::move(unwritable_), {});
        }
        const bool valid = staged.content.catalog != nullptr;
        std::size_t count = 0;
        std::string lines;
        for (const auto& [diagnostic, place] :
             std::span{staged.publication.diagnostics}.first(staged.publication.relevant)) {
            if ((valid || diagnostic.severity == Severity::error) && ++count <= most_spelled_out) {
                lines += "\n" + describe(diagnostic);
            }
        }
        lines += count > most_spelled_out ? "\n... and more." : "";
        if (!valid) {
            return fail(Code::bad_request, "Nothing was changed, because the content would have errors:{}", lines);
        }
        staged.publication.outcome = std::move(lines);
        return {};
    }

    Result<> find_one_time_spawns(const Draft& draft) {
        std::set<std::string, std::less<>> sources{draft.restore.begin(), draft.restore.end()};
        std::set<std::string, std::less<>> unknown = sources;
        for (const std::string_view folder : {"segments/", "interiors/"}) {
            for (const std::string& path :
                 unknown.empty() ? std::vector<std::string>{} : workspace_->data_files(folder)) {
                const Result<Node>& tree = workspace_->tree(path);
                unknown.erase(std::string{tree ? text_of(*tree, "id") : ""});
            }
            for (const FileEdit& edit : draft.edits) {
                const auto* text = std::get_if<std::string>(&edit.wanted);
                const auto* given = std::get_if<Node>(&edit.wanted);
                if (!edit.path.starts_with(folder) || (!draft.restore_edited && unknown.empty())) {
                    continue;
                }
                const std::optional<Node> tree = given != nullptr ? *given : tree_of_bytes(edit.path, text);
                const std::string id{tree ? text_of(*tree, "id") : ""};
                unknown.erase(id);
                if (draft.restore_edited) {
                    sources.insert(id);
                }
            }
        }
        if (!unknown.empty()) {
            return fail(Code::not_found, "There is no segment or blueprint \"{}\".", plain_text(*unknown.begin()));
        }
        for (const ItemSpawn& spawn : staged.content.catalog->item_spawns) {
            if (sources.contains(spawn.source.text())) {
                staged.one_time_spawns.push_back(spawn.id);
            }
        }
        return {};
    }

    Workspace* workspace_;
    const Author* author_;
    std::set<std::string> edited_;
    Diagnostics unwritable_;
    Diagnostics left_behind_;
};

} // namespace

Staged stage_draft(Workspace& workspace, const Author& author, Drafter& drafter) {
    Staging staging{workspace, author};
    Result<> done = workspace.refresh();
    if (done) {
        Result<Draft> draft = drafter(workspace);
        done = draft ? staging.run(std::move(*draft)) : std::unexpected{draft.error()};
    }
    if (Publication& publication = staging.staged.publication; !done) {
        publication.outcome = std::unexpected{done.error()};
        if (publication.verdict == Verdict::ok) {
            publication.verdict = done.error().code == Code::locked ? Verdict::conflict : Verdict::failed;
        }
        staging.staged.content = {};
    }
    return std::move(staging.staged);
}

} // namespace wildkeep::authoring

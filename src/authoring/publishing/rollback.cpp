// A rollback is a merge of worlds: the base is what the last publish left, yours is what it replaced, and theirs is the
// folder as it is now. So what was edited by hand since stays, and a rename is undone by a rename.
#include "authoring/references/successors.hpp"
#include "authoring/rewrite/comments.hpp"
#include "wildkeep/authoring/open_draft.hpp"
#include "wildkeep/core/text.hpp"

#include <set>

namespace wildkeep::authoring {

namespace {

std::unexpected<Failure> refuse_clashes(std::span<const FileClash> clashes) {
    constexpr std::size_t most_listed = 20;
    std::string lines;
    for (const auto& [path, clash] : clashes.first(std::min(clashes.size(), most_listed))) {
        lines +=
            fmt::format("\n  {}{}{}", path, clash.pointer.empty() ? "" : ": ", plain_text(describe(clash.pointer)));
    }
    return fail(Code::locked, "Nothing was changed, because someone else has changed the same things meanwhile:{}",
                lines);
}

struct RollbackWorlds {
    const Snapshot& published;
    const Snapshot& replaced;
    const Snapshot& now;
};

/// `from` is where the file is now.
Result<FileEdit> edit_to_hold(const RollbackWorlds& worlds, const std::string& path, const std::string& from,
                              const Node* tree) {
    const auto text_in = [](const Snapshot& world, const std::string& file) {
        return world.bytes(file) != nullptr ? std::string_view{*world.bytes(file)} : std::string_view{};
    };
    FileEdit edit{.path = path};
    if (const std::string* now = worlds.now.bytes(path)) {
        edit.version = content::version_of(*now);
    }
    if (tree != nullptr) {
        Result<std::string> text = merge_texts(path, text_in(worlds.published, from), text_in(worlds.replaced, path),
                                               text_in(worlds.now, from), *tree);
        if (!text) {
            return fail(Code::bad_request, "{} cannot be rolled back: {}.", path, text.error().message);
        }
        edit.wanted = std::move(*text);
    }
    return edit;
}

/// Where the publish only moved a sprite to a new id, makes it as if it had moved the sprite as that is now.
Result<> carry_edits_of_sprites(Workspace& workspace, content::Revision& revision) {
    const auto is_edited_sprite = [&](const content::Replacement& file) {
        const auto now = workspace.files().find(file.path);
        return file.path.starts_with("sprites/") && now != workspace.files().end() && file.after != now->second;
    };
    if (std::ranges::none_of(revision.files, is_edited_sprite)) {
        return {};
    }
    const Snapshot before{workspace.files_with(revision, &content::Replacement::before)};
    const Snapshot after{workspace.files_with(revision, &content::Replacement::after)};
    const ChangedFiles renamed = TRY(change_ids(before, id_changes_of(before, after, find_successors(before, after))));
    for (const auto& [from, to] : renamed.sprite_moves()) {
        const auto source = std::ranges::find(revision.files, from, &content::Replacement::path);
        const auto target = std::ranges::find(revision.files, to, &content::Replacement::path);
        if (source != revision.files.end() && target != revision.files.end() && source->before == target->after &&
            is_edited_sprite(*target)) {
            source->before = target->after = workspace.files().at(to);
        }
    }
    return {};
}

Result<std::vector<FileEdit>> edits_to_undo(Workspace& workspace, content::Revision revision) {
    TRY(carry_edits_of_sprites(workspace, revision));
    const std::array snapshots{workspace.snapshot_of(workspace.files_with(revision, &content::Replacement::after)),
                               workspace.snapshot_of(workspace.files_with(revision, &content::Replacement::before)),
                               workspace.snapshot()};
    const RollbackWorlds worlds{*snapshots[0], *snapshots[1], *snapshots[2]};
    const MergedWorld merged = TRY(merge_worlds(worlds.published, worlds.replaced, worlds.now));
    if (!merged.clashes.empty()) {
        return refuse_clashes(merged.clashes);
    }
    std::vector<FileEdit> edits;
    std::set<std::string> done;
    for (const auto& [path, tree, from] : merged.changes) {
        const bool has_moved = std::ranges::count(merged.changes, path, &TreeChange::from) > 0;
        if (tree || has_moved) {
            edits.push_back(TRY(edit_to_hold(worlds, path, from.empty() ? path : from, tree ? &*tree : nullptr)));
            done.insert(path);
        }
    }
    for (content::Replacement& file : revision.files) {
        if (done.contains(file.path)) {
            continue;
        }
        // Its data needs no change, but its comments may.
        if (const Node* tree = worlds.now.tree(file.path);
            tree != nullptr && worlds.replaced.tree(file.path) != nullptr) {
            edits.push_back(TRY(edit_to_hold(worlds, file.path, file.path, tree)));
            continue;
        }
        // Nothing else is merged, so it must be as the publish left it.
        FileEdit& edit = edits.emplace_back(file.path, file.after.transform(content::version_of));
        if (file.before) {
            edit.wanted = std::move(*file.before);
        }
    }
    return edits;
}

} // namespace

Result<Draft> draft_rollback(Workspace& workspace, std::string_view id) {
    std::optional<content::Revision> last = TRY(workspace.folder().last());
    if (!last) {
        return fail(Code::not_found, "Nothing has been published, so there is nothing to roll back.");
    }
    if (!id.empty() && id != last->id()) {
        return fail(Code::locked, "Nothing was changed, because {} has published since.", last->who);
    }
    Draft draft{.what = "rollback",
                .summary = plain_text(fmt::format("Rolled back {}'s {}.", last->who, last->what)),
                .is_rollback = true};
    draft.edits = TRY(edits_to_undo(workspace, std::move(*last)));
    return draft;
}

} // namespace wildkeep::authoring

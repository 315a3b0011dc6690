#include "wildkeep/authoring/open_draft.hpp"

#include "authoring/references/id_changes.hpp"
#include "authoring/references/successors.hpp"
#include "wildkeep/authoring/rewrite.hpp"

namespace wildkeep::authoring {

namespace {

/// The index needs a file's data and not its comments.
Result<std::string> text_of_tree(const std::string& path, const Node& tree) {
    const std::optional<Format> format = format_of(path);
    if (!format) {
        return fail(Code::bad_request, "{} is not YAML, TOML or JSON, so give its text.", path);
    }
    Result<std::string> text = rewrite_document("", *format, tree);
    return text ? text : fail(Code::bad_request, "{} cannot be written: {}.", path, text.error().message);
}

Result<std::string> bytes_as_seen(const Workspace& workspace, const std::string& path, const std::string& version,
                                  const std::optional<Node>& tree) {
    const auto now = workspace.files().find(path);
    if (now != workspace.files().end() && content::version_of(now->second) == version) {
        return now->second;
    }
    if (const std::string* former = workspace.former(version)) {
        return *former;
    }
    if (!tree) {
        return fail(Code::locked, "{} has changed since it was read. Send the tree that you read.", path);
    }
    return text_of_tree(path, *tree);
}

Result<content::SourceFiles> files_as_seen(const Workspace& workspace, std::span<const FileEdit> edits,
                                           const std::optional<std::vector<SeenFile>>& seen) {
    content::SourceFiles files = workspace.files();
    if (seen) {
        std::erase_if(files, [](const auto& file) { return holds_a_tree(file.first); });
        for (const SeenFile& file : *seen) {
            if (holds_a_tree(file.path)) {
                files[file.path] = TRY(bytes_as_seen(workspace, file.path, file.version, file.tree));
            }
        }
    }
    for (const FileEdit& edit : edits) {
        std::ignore = TRY(content::use_of_path(edit.path));
        if (!holds_a_tree(edit.path)) {
            continue;
        }
        if (edit.version) {
            files[edit.path] = TRY(bytes_as_seen(workspace, edit.path, *edit.version, edit.base));
        } else {
            files.erase(edit.path);
        }
    }
    return files;
}

/// What saved state may know it by: the ids that it has had in the published world.
std::vector<std::string> published_ids(const OpenDraft& draft, std::size_t symbol) {
    std::vector<std::string> ids = draft.edited->index().symbols[symbol].former_ids;
    const Origins successors = find_successors(*draft.base, *draft.edited);
    if (const auto found = std::ranges::find(successors, symbol); found != successors.end()) {
        const content::Symbol& published = draft.base->index().symbols[found - successors.begin()];
        std::vector<std::string> older = published.former_ids;
        older.push_back(published.id);
        std::erase_if(ids, [&](const std::string& id) { return std::ranges::count(older, id) > 0; });
        ids.insert(ids.begin(), older.begin(), older.end());
    }
    return ids;
}

Result<> check_id_is_free(std::span<const content::Symbol> symbols, const content::Symbol& symbol,
                          const std::string& id) {
    if (const std::string problem = id_problem(id); !problem.empty()) {
        return fail(Code::bad_request, "An id {}.", problem);
    }
    for (const content::Symbol& other : symbols) {
        if (&other == &symbol || other.kind != symbol.kind || other.owner != symbol.owner) {
            continue;
        }
        if (other.id == id) {
            return fail(Code::bad_request, "Another {} has the id {}, in {}.", other.kind, in_quotes(id),
                        other.table.path);
        }
        if (std::ranges::count(other.former_ids, id) > 0) {
            return fail(Code::bad_request, "The {} {} used to be {}, and what is saved under that id belongs to it.",
                        other.kind, in_quotes(other.id), in_quotes(id));
        }
    }
    return {};
}

} // namespace

bool holds_a_tree(std::string_view path) {
    return format_of(path) && content::use_of_path(path) == content::FileUse::data;
}

Result<OpenDraft> open_draft(Workspace& workspace, std::span<const FileEdit> edits,
                             const std::optional<std::vector<SeenFile>>& seen) {
    content::SourceFiles files = TRY(files_as_seen(workspace, edits, seen));
    OpenDraft draft{.base = workspace.snapshot_of(files)};
    Snapshot::Origins origins;
    for (const FileEdit& edit : edits) {
        if (const auto* tree = std::get_if<Node>(&edit.wanted)) {
            files[edit.path] = TRY(text_of_tree(edit.path, *tree));
        } else if (const auto* text = std::get_if<std::string>(&edit.wanted)) {
            files[edit.path] = *text;
        } else {
            files.erase(edit.path);
        }
        if (!edit.from.empty()) {
            origins.emplace(edit.path, edit.from);
        }
    }
    draft.edited = edits.empty() ? draft.base : std::make_shared<Snapshot>(std::move(files), std::move(origins));
    return draft;
}

Result<Renamed> rename_symbol(const OpenDraft& draft, const content::Location& table, const std::string& id) {
    const Snapshot& world = *draft.edited;
    const std::vector<content::Symbol>& symbols = world.index().symbols;
    const auto symbol = std::ranges::find_if(symbols, [&](const content::Symbol& one) {
        return one.table.path == table.path && one.table.pointer == table.pointer;
    });
    if (symbol == symbols.end() || world.table_of(*symbol) == nullptr) {
        return fail(Code::not_found, "{} has no definition with an id at {} that can be renamed.",
                    in_quotes(table.path), table.pointer.empty() ? "its top" : in_quotes(describe(table.pointer)));
    }
    TRY(check_id_is_free(symbols, *symbol, id));
    const auto at = static_cast<std::size_t>(symbol - symbols.begin());
    IdChange change{.id = id};
    if (symbol->takes_former_ids) {
        std::erase(change.former_ids.emplace(published_ids(draft, at)), id);
    }
    const ChangedFiles files = TRY(change_ids(world, {{at, std::move(change)}}));

    Renamed renamed;
    for (const std::string& path : files.touched_paths()) {
        if (holds_a_tree(path) && !path.starts_with("sprites/")) {
            const Node* tree = files.tree_at(path);
            const std::string source = files.source_of(path);
            renamed.changes.push_back(
                {path, tree != nullptr ? std::optional{*tree} : std::nullopt, source != path ? source : ""});
        }
    }
    renamed.moves = files.sprite_moves();
    std::ranges::copy_if(world.index().references, std::back_inserter(renamed.left),
                         [&](const content::Reference& one) {
                             using enum content::ReferenceForm;
                             return one.symbol == at && (one.form == text || one.form == shared);
                         });
    return renamed;
}

} // namespace wildkeep::authoring

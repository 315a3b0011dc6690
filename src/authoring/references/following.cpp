#include "authoring/references/following.hpp"

#include "authoring/references/id_changes.hpp"
#include "authoring/references/successors.hpp"
#include "authoring/rewrite/comments.hpp"
#include "wildkeep/authoring/rewrite.hpp"

#include <ranges>

namespace wildkeep::authoring {

namespace {

int last_line_of(const Node& node) {
    int last = node.line;
    for (const Node& child : node.children) {
        last = std::max(last, last_line_of(child));
    }
    return last;
}

/// Of a file's comments, those within a table and right above it.
std::vector<Comment> comments_about(const Node& table, std::vector<Comment> comments) {
    int first = table.line;
    for (const Comment& comment : comments | std::views::reverse) {
        first -= comment.line == first - 1 && !comment.ends_a_line ? 1 : 0;
    }
    const int last = last_line_of(table);
    std::erase_if(comments, [&](const Comment& comment) { return comment.line < first || comment.line > last; });
    return comments;
}

class Follower {
public:
    Follower(Workspace& workspace, const content::SourceFiles& after)
        : workspace_(&workspace),
          files_(&after),
          before_(workspace.snapshot()),
          after_(after),
          successors_(find_successors(*before_, after_)) {}

    Result<Following> run() {
        const ChangedFiles changed = TRY(change_ids(*before_, id_changes_of(*before_, after_, successors_)));
        move_sprites(changed.moves);
        for (const auto& [path, tree] : changed.trees) {
            if (tree && path.starts_with(content::scenarios_folder) && is_untouched(path)) {
                rewrite_scenario(path, *tree);
            }
        }
        carry_comments();
        std::ranges::for_each(before_->index().references, [&](const auto& reference) { warn_if_left(reference); });
        return std::move(following_);
    }

private:
    [[nodiscard]] const content::Symbol* successor_of(std::size_t symbol) const {
        const std::optional<std::size_t> now = successors_[symbol];
        return now ? &after_.index().symbols[*now] : nullptr;
    }

    [[nodiscard]] bool is_untouched(const std::string& path) const {
        const auto now = files_->find(path);
        return now != files_->end() && now->second == workspace_->files().at(path);
    }

    [[nodiscard]] Report report_on(const std::string& path) { return {path, following_.warnings}; }

    /// A sprite that already has the new name, in any format, is the one that was meant. If it is uploaded now, it
    /// replaces the old one.
    void move_sprites(const std::map<std::string, std::string>& moves) {
        std::map<std::string, bool> staying; // Whether it is new, by its path with no extension.
        for (const auto& [path, bytes] : *files_) {
            if (path.starts_with("sprites/") && !moves.contains(path)) {
                staying[path.substr(0, path.rfind('.'))] |= !workspace_->files().contains(path);
            }
        }
        for (const auto& [from, to] : moves) {
            if (!from.starts_with("sprites/") || !files_->contains(from)) {
                continue;
            }
            if (const auto readable = workspace_->folder().read(from); !readable) {
                report_on(from).warning(1, "rename this to {} by hand: {}", to, readable.error().message);
            } else if (const auto other = staying.find(to.substr(0, to.rfind('.'))); other == staying.end()) {
                following_.files.try_emplace(from);
                following_.files[to] = files_->at(from);
            } else if (other->second && is_untouched(from)) {
                following_.files.try_emplace(from);
            } else {
                report_on(from).warning(1, "this is no longer shown, since there is a sprite for the new id already");
            }
        }
    }

    void rewrite_scenario(const std::string& path, const Node& tree) {
        if (Result<std::string> text = rewrite_document(files_->at(path), *format_of(path), tree)) {
            following_.files[path] = std::move(*text);
        } else {
            report_on(path).warning(1, "this names an id that changes, and cannot be rewritten: {}",
                                    text.error().message);
        }
    }

    void carry_comments() {
        std::map<std::string, std::vector<Comment>> arriving;
        std::map<std::string, std::vector<Comment>> leaving;
        for (std::size_t at = 0; at < successors_.size(); ++at) {
            const content::Symbol& was = before_->index().symbols[at];
            const content::Symbol* now = successor_of(at);
            const Node* table = now != nullptr && now->table.path != was.table.path ? before_->table_of(was) : nullptr;
            if (table == nullptr || was.table.pointer.empty() || after_.table_of(*now) == nullptr ||
                format_of(now->table.path) == Format::json) {
                continue;
            }
            const auto& [path, pointer, line] = now->table;
            const std::vector<Comment> had =
                comments_of(path, before_->bytes(path) != nullptr ? *before_->bytes(path) : "");
            const std::vector<Comment> has = comments_of(path, *after_.bytes(path));
            for (const Comment& comment :
                 comments_about(*table, comments_of(was.table.path, *before_->bytes(was.table.path)))) {
                // A draft that came as text may have moved it already.
                if (std::ranges::count(has, comment.text, &Comment::text) <=
                    std::ranges::count(had, comment.text, &Comment::text)) {
                    arriving[path].push_back({line, comment.text, comment.ends_a_line && comment.line == table->line});
                    leaving[was.table.path].push_back(comment);
                }
            }
        }
        for (const auto& [path, comments] : arriving) {
            following_.files[path] = with_comments(path, files_->at(path), comments);
        }
        std::erase_if(leaving, [&](const auto& file) { return !files_->contains(file.first); });
        for (const auto& [path, comments] : leaving) {
            const auto changed = following_.files.try_emplace(path, files_->at(path)).first;
            changed->second = without_comments(path, changed->second.value_or(""), comments);
        }
    }

    /// The loader itself reports an id that is gone from a data file or a Tiled map.
    void warn_if_left(const content::Reference& reference) {
        const content::Symbol& was = before_->index().symbols[reference.symbol];
        const content::Symbol* now = successor_of(reference.symbol);
        const auto& [path, pointer, line] = reference.where;
        const bool is_scenario = path.starts_with(content::scenarios_folder);
        const bool is_unchecked = is_scenario || path.starts_with("scripts/");
        const bool is_shared = reference.form == content::ReferenceForm::shared;
        const bool is_text = reference.form == content::ReferenceForm::text;
        if ((now != nullptr && now->id == was.id) || !(is_unchecked || is_text) || !is_untouched(path)) {
            return;
        }
        // A Tiled map was never rewritten, so there is nothing to change in it when a rename is undone.
        if (is_text && !is_unchecked && now != nullptr && std::ranges::count(was.former_ids, now->id) > 0) {
            return;
        }
        const std::string what =
            fmt::format("this {} the {} {}", is_text || is_shared ? "may name" : "names", was.kind, in_quotes(was.id));
        if (now == nullptr && is_unchecked && !is_shared) {
            report_on(path).warning(line, "{}, which is removed", what);
        } else if (now != nullptr && (is_text || is_shared)) {
            report_on(path).warning(line, "{}, which is now {}; change it by hand", what, in_quotes(now->id));
        }
    }

    Workspace* workspace_;
    const content::SourceFiles* files_;
    std::shared_ptr<const Snapshot> before_;
    Snapshot after_;
    Origins successors_;
    Following following_;
};

} // namespace

Result<Following> follow_definitions(Workspace& workspace, const content::SourceFiles& after) {
    return Follower{workspace, after}.run();
}

} // namespace wildkeep::authoring

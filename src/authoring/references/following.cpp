#include "authoring/references/following.hpp"

#include "authoring/references/id_changes.hpp"
#include "authoring/references/successors.hpp"
#include "authoring/rewrite/comments.hpp"
#include "wildkeep/authoring/rewrite.hpp"

namespace wildkeep::authoring {

namespace {

int last_line_of(const Node& node) {
    int last = node.line;
    for (const Node& child : node.children) {
        last = std::max(last, last_line_of(child));
    }
    return last;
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
        IdChanges changes;
        for (std::size_t at = 0; at < successors_.size(); ++at) {
            const content::Symbol* now = successor_of(at);
            if (now != nullptr && now->id != before_->index().symbols[at].id) {
                changes[at].id = now->id;
            }
        }
        const ChangedFiles changed = TRY(change_ids(*before_, changes));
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

    /// A sprite that already has the new name, in any format, is the one that was meant.
    void move_sprites(const std::map<std::string, std::string>& moves) {
        std::set<std::string> staying;
        for (const auto& [path, bytes] : *files_) {
            if (path.starts_with("sprites/") && !moves.contains(path)) {
                staying.insert(path.substr(0, path.rfind('.')));
            }
        }
        for (const auto& [from, to] : moves) {
            if (!from.starts_with("sprites/") || !files_->contains(from)) {
                continue;
            }
            if (const auto readable = workspace_->folder().read(from); !readable) {
                report_on(from).warning(1, "rename this to {} by hand: {}", to, readable.error().message);
            } else if (staying.contains(to.substr(0, to.rfind('.')))) {
                report_on(from).warning(1, "this is no longer shown, since there is a sprite for the new id already");
            } else {
                following_.files.try_emplace(from);
                following_.files[to] = files_->at(from);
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
        for (std::size_t at = 0; at < successors_.size(); ++at) {
            const content::Symbol& was = before_->index().symbols[at];
            const content::Symbol* now = successor_of(at);
            if (now == nullptr || was.owner || was.table.pointer.empty() || now->table.path == was.table.path ||
                before_->table_of(was) == nullptr || after_.table_of(*now) == nullptr) {
                continue;
            }
            const std::vector<Comment> there = comments_of(now->table.path, *after_.bytes(now->table.path));
            const int last_line = last_line_of(*before_->table_of(was));
            for (const Comment& comment : comments_of(was.table.path, *before_->bytes(was.table.path))) {
                if (comment.line >= was.table.line && comment.line <= last_line &&
                    std::ranges::count(there, comment.text, &Comment::text) == 0) {
                    arriving[now->table.path].push_back({now->table.line, comment.text});
                }
            }
        }
        for (const auto& [path, comments] : arriving) {
            following_.files[path] = with_comments(path, files_->at(path), comments);
        }
    }

    /// The loader reports what it resolves itself.
    void warn_if_left(const content::Reference& reference) {
        const content::Symbol& was = before_->index().symbols[reference.symbol];
        const content::Symbol* now = successor_of(reference.symbol);
        const auto& [path, pointer, line] = reference.where;
        const bool is_scenario = path.starts_with(content::scenarios_folder);
        const bool is_unchecked = is_scenario || path.starts_with("scripts/");
        const bool is_shared = reference.form == content::ReferenceForm::shared;
        const bool is_text = reference.form == content::ReferenceForm::text;
        if ((now != nullptr && now->id == was.id) || !is_unchecked || !is_untouched(path)) {
            return;
        }
        const std::string what =
            fmt::format("this {} the {} {}", is_text || is_shared ? "may name" : "names", was.kind, in_quotes(was.id));
        if (now == nullptr && !is_shared) {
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

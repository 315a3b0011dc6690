// Each definition that is needed becomes a small JSON file of a small world, and that goes through the usual loader.
#include "wildkeep/content/excerpt.hpp"

#include "content/folder/sources.hpp"
#include "wildkeep/core/text.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>

namespace wildkeep::content {

namespace {

/// Keys of templates that name what an excerpt lacks, or would draw in much, and that have no bearing on odds.
constexpr auto keys_beside_loot =
    std::to_array<std::string_view>({"patrol", "avoid", "script_id", "equipment", "renamed_from", "abilities", "add",
                                     "multiply", "requires", "effect", "stats"});

struct ExcerptPart {
    const std::string* path = nullptr;
    std::string_view list; ///< Empty for a definition that is the whole of its file.
    std::size_t position = 0;
    const Node* table = nullptr;
};

std::string_view list_key_for(FileKind kind) {
    return kind == FileKind::item ? "item" : kind == FileKind::mobile ? "mobile" : kind == FileKind::loot ? "loot" : "";
}

std::string compact_json(const Node& tree) {
    std::string text;
    JsonWriter json{text};
    write_json(json, tree);
    return text;
}

/// The line that a pointer leads to, or as near as it gets.
int line_along(const Node& root, std::span<const Pointer::value_type> pointer) {
    if (pointer.empty()) {
        return root.line;
    }
    const auto* key = std::get_if<std::string>(&pointer.front());
    const auto* position = std::get_if<std::size_t>(&pointer.front());
    const Node* next = key != nullptr                     ? root.find(*key)
                       : *position < root.children.size() ? &root.children[*position]
                                                          : nullptr;
    return next != nullptr ? line_along(*next, pointer.subspan(1)) : root.line;
}

class LootExcerpt {
public:
    explicit LootExcerpt(const SourceTrees& trees) : trees_(&trees) {
        Diagnostics unused;
        for (const auto& [path, tree] : trees) {
            const std::optional<FileKind> kind = kind_of(path, unused);
            if (kind == FileKind::world) {
                currency_ = text_of(*tree, "currency").empty() ? currency_ : text_of(*tree, "currency");
            } else if (kind == FileKind::balance) {
                add({.path = &path, .table = tree});
            } else if (kind == FileKind::drops || (kind && !list_key_for(*kind).empty())) {
                index(path, *kind, *tree);
            }
        }
    }

    Excerpt load(std::string_view id) {
        wanted_ = {std::string{id}, std::string{currency_}};
        while (!wanted_.empty()) {
            const auto found = unused_.find(wanted_.back());
            wanted_.pop_back();
            for (const ExcerptPart& part :
                 found != unused_.end() ? std::exchange(found->second, {}) : std::vector<ExcerptPart>{}) {
                add(part);
            }
        }
        const Node map =
            table_node({{"id", text_node("map")}, {"width", integer_node(1)}, {"height", integer_node(1)}});
        files_["world.json"] =
            compact_json(table_node({{"currency", text_node(currency_)}, {"map", list_node({map})}}));
        LoadResult loaded = load_world(files_);
        Excerpt excerpt{std::move(loaded.catalog)};
        for (Diagnostic& diagnostic : loaded.diagnostics) {
            if (parts_.contains(diagnostic.file) || diagnostic.severity == Severity::error) {
                excerpt.diagnostics.push_back(traced(std::move(diagnostic)));
            }
        }
        return excerpt;
    }

private:
    void index(const std::string& path, FileKind kind, const Node& tree) {
        const std::string_view list = list_key_for(kind);
        const Node* entries = list.empty() ? nullptr : tree.find(list);
        if (entries == nullptr) {
            const bool has_id = kind != FileKind::drops && tree.find("id") != nullptr;
            unused_[has_id ? text_of(tree, "id") : stem_of(path)].push_back({.path = &path, .table = &tree});
            return;
        }
        for (std::size_t at = 0; at < entries->children.size(); ++at) {
            unused_[text_of(entries->children[at], "id")].push_back({&path, list, at, &entries->children[at]});
        }
    }

    /// Any text may be an id, or an entry of a drop script that starts with one.
    void want_all_in(const Node& node) {
        if (node.is_scalar()) {
            const std::string_view first = trimmed(std::string_view{node.text}.substr(0, node.text.find(',')));
            wanted_.push_back(node.text);
            wanted_.emplace_back(trimmed(first.substr(first.starts_with('!') ? 1 : 0)));
        }
        for (const Node& child : node.children) {
            if (child.key != "name") {
                want_all_in(child);
            }
        }
    }

    void add(const ExcerptPart& part) {
        Node table = *part.table;
        std::erase_if(table.children,
                      [](const Node& member) { return std::ranges::count(keys_beside_loot, member.key) > 0; });
        want_all_in(table);
        const std::string& path = *part.path;
        const std::string name =
            fmt::format("{}/{}/{}.json", path.substr(0, path.find('/')), parts_.size(), stem_of(path));
        files_[name] = compact_json(part.list.empty() ? table : table_node({{part.list, list_node({table})}}));
        parts_[name] = part;
    }

    /// Back from the small file to the one that it came from.
    PinnedDiagnostic traced(Diagnostic diagnostic) {
        const auto found = parts_.find(diagnostic.file);
        if (found == parts_.end()) {
            return {std::move(diagnostic)};
        }
        const ExcerptPart& part = found->second;
        Diagnostics unused;
        Pin pin =
            pin_diagnostic(parse_document(files_[found->first], {found->first, unused}).value_or(Node{}), diagnostic);
        if (!part.list.empty()) {
            pin.pointer.resize(std::max<std::size_t>(pin.pointer.size(), 2));
            pin.pointer[0] = std::string{part.list};
            pin.pointer[1] = part.position;
        }
        for (const auto& [name, other] : parts_) {
            if (const std::size_t at = diagnostic.message.find(name + ":1"); at != std::string::npos) {
                diagnostic.message.replace(at, name.size() + 2, *other.path);
            }
        }
        diagnostic.file = *part.path;
        diagnostic.line = line_along(*trees_->at(*part.path), pin.pointer);
        return {std::move(diagnostic), std::move(pin)};
    }

    const SourceTrees* trees_;
    std::string_view currency_ = "gold";
    std::unordered_map<std::string_view, std::vector<ExcerptPart>> unused_; ///< By id.
    std::vector<std::string> wanted_;
    SourceFiles files_;
    std::map<std::string, ExcerptPart> parts_; ///< By the name of its small file.
};

} // namespace

Excerpt load_loot_excerpt(const SourceTrees& trees, std::string_view id) {
    return LootExcerpt{trees}.load(id);
}

} // namespace wildkeep::content

// Changing ids in a snapshot's trees, with every reference to them.
#pragma once

#include "authoring/documents.hpp"
#include "wildkeep/authoring/snapshot.hpp"
#include "wildkeep/core/failure.hpp"

#include <algorithm>
#include <set>

namespace wildkeep::authoring {

/// Null if nothing is there. `AnyNode` is Node or const Node.
template <typename AnyNode>
AnyNode* node_at(AnyNode* node, std::span<const Pointer::value_type> pointer) {
    for (const Pointer::value_type& step : pointer) {
        if (node == nullptr) {
            return nullptr;
        }
        const auto* key = std::get_if<std::string>(&step);
        const std::size_t at = key != nullptr
                                   ? std::ranges::find(node->children, *key, &Node::key) - node->children.begin()
                                   : std::get<std::size_t>(step);
        node = at < node->children.size() ? &node->children[at] : nullptr;
    }
    return node;
}

struct IdChange {
    std::string id;
    std::optional<std::vector<std::string>> former_ids; ///< Empty leaves `renamed_from` as it is.
};

/// By symbol.
using IdChanges = std::map<std::size_t, IdChange>;

/// A snapshot's files, with some changed or moved.
struct ChangedFiles {
    const Snapshot* snapshot = nullptr;
    std::map<std::string, std::optional<Node>> trees; ///< By their paths in the snapshot. Empty for a removed file.
    std::map<std::string, std::string> moves;         ///< The new path by the old.

    /// Null if nothing is there.
    Node* edit(const std::string& path, std::span<const Pointer::value_type> pointer);

    /// Adds an entry of a list to the end of the list that `neighbour` is in, in another file. False if either is no
    /// entry of a list at the top of its file.
    bool copy_entry(const content::Location& entry, const content::Location& neighbour);

    /// Of entries of lists, or whole files. The snapshot's pointers into those lists no longer hold afterwards.
    void remove(std::vector<content::Location> tables);

    /// The path in the snapshot of the file that is now at `path`; empty if that one has moved away.
    [[nodiscard]] std::string source_of(const std::string& path) const;

    /// Of the file that is now at `path`.
    [[nodiscard]] const Node* tree_at(const std::string& path) const;

    /// Those that are changed, and both ends of each move.
    [[nodiscard]] std::set<std::string> touched_paths() const;

    [[nodiscard]] std::map<std::string, std::string> sprite_moves() const;
};

/// Makes all the changes at once, so two ids may swap. Fails for an id that one of its references cannot hold.
Result<ChangedFiles> change_ids(const Snapshot& snapshot, const IdChanges& changes);

/// The path with another name before its extension.
std::string with_stem(std::string_view path, std::string_view stem);

} // namespace wildkeep::authoring

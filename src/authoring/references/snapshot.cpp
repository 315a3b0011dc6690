#include "wildkeep/authoring/snapshot.hpp"

#include "authoring/references/id_changes.hpp"
#include "wildkeep/authoring/rewrite.hpp"

namespace wildkeep::authoring {

Snapshot::Snapshot(content::SourceFiles files, Origins origins)
    : index_(content::index_world(files)), files_(std::move(files)), origins_(std::move(origins)) {
    for (auto& [path, bytes] : files_) {
        if (!format_of(path)) {
            std::string{}.swap(bytes);
        }
    }
}

const std::string* Snapshot::bytes(std::string_view path) const {
    const auto found = files_.find(path);
    return found != files_.end() ? &found->second : nullptr;
}

const Node* Snapshot::tree(const std::string& path) const {
    const auto [known, is_new] = trees_.try_emplace(path);
    if (const std::string* text = bytes(path); is_new && text != nullptr) {
        if (Result<Node> parsed = parse_or_fail(path, *text)) {
            known->second = std::move(*parsed);
        }
    }
    const std::optional<Node>& root = known->second;
    return root ? &*root : nullptr;
}

const Node* Snapshot::table_of(const content::Symbol& symbol) const {
    return node_at(tree(symbol.table.path), symbol.table.pointer);
}

std::string_view Snapshot::origin_of(std::string_view path) const {
    const auto found = origins_.find(path);
    return found != origins_.end() ? std::string_view{found->second} : path;
}

} // namespace wildkeep::authoring

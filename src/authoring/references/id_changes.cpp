#include "authoring/references/id_changes.hpp"

#include "wildkeep/content/folder.hpp"

#include <ranges>

namespace wildkeep::authoring {

namespace {

using content::Reference;
using content::ReferenceForm;
using content::Symbol;

void set_text(Node& node, std::string_view text) {
    Node replacement = text_node(text);
    replacement.key = std::move(node.key);
    node = std::move(replacement);
}

Result<> check_fits_path(const Symbol& symbol, const std::string& id, const std::string& path) {
    if (id.contains('/') || !content::use_of_path(path)) {
        return fail(Code::bad_request, "The id of the {} {} is part of a file's name, so it cannot be {}.", symbol.kind,
                    in_quotes(symbol.id), in_quotes(id));
    }
    return {};
}

Result<> change_reference(ChangedFiles& files, const Reference& reference, const Symbol& symbol,
                          const std::string& id) {
    const auto& [path, pointer, line] = reference.where;
    const auto with_id = [&](std::string text) { return text.replace(reference.offset, symbol.id.size(), id); };
    if (reference.form == ReferenceForm::path) {
        files.moves[path] = with_id(path);
        return check_fits_path(symbol, id, files.moves[path]);
    }
    if (reference.form == ReferenceForm::implied || reference.form == ReferenceForm::borrowed) {
        if (Node* table = files.edit(path, std::span{pointer}.first(pointer.size() - 1))) {
            set_member(*table, std::get<std::string>(pointer.back()),
                       text_node(reference.form == ReferenceForm::implied ? id : symbol.id));
        }
        return {};
    }
    const bool is_key = reference.form == ReferenceForm::key;
    Node* node = is_key || reference.form == ReferenceForm::value ? files.edit(path, pointer) : nullptr;
    if (node == nullptr) {
        return {};
    }
    const std::string& text = is_key ? node->key : node->text;
    if (text != symbol.id && (id.contains(',') || id.starts_with('!'))) {
        return fail(Code::bad_request, "{} has this id in {}, so it cannot hold a comma or start with \"!\".", path,
                    in_quotes(text));
    }
    // YAML may spell a number in another way than its id does.
    const std::string after = text.size() >= reference.offset + symbol.id.size() ? with_id(text) : id;
    if (is_key) {
        node->key = after;
    } else {
        set_text(*node, after);
    }
    return {};
}

void set_former_ids(Node& table, const std::vector<std::string>& ids) {
    Node list = list_node();
    std::ranges::transform(ids, std::back_inserter(list.children), text_node);
    const Node* present = table.find("renamed_from");
    if (ids.empty()) {
        erase_member(table, "renamed_from");
    } else if (present == nullptr || !same_value(*present, list)) {
        set_member(table, "renamed_from", ids.size() == 1 ? list.children.front() : list);
    }
}

Result<> change_definition(ChangedFiles& files, const Symbol& symbol, const IdChange& change) {
    Node* table = files.edit(symbol.table.path, symbol.table.pointer);
    if (table == nullptr) {
        return {};
    }
    if (change.former_ids) {
        set_former_ids(*table, *change.former_ids);
    }
    if (change.id != symbol.id && (!symbol.named_by_file || table->find("id") != nullptr)) {
        set_member(*table, "id", text_node(change.id));
    }
    if (change.id != symbol.id && symbol.named_by_file) {
        files.moves[symbol.table.path] = with_stem(symbol.table.path, change.id);
        return check_fits_path(symbol, change.id, files.moves[symbol.table.path]);
    }
    return {};
}

} // namespace

Node* ChangedFiles::edit(const std::string& path, std::span<const Pointer::value_type> pointer) {
    if (snapshot->tree(path) == nullptr) {
        return nullptr;
    }
    auto changed = trees.find(path);
    if (changed == trees.end()) {
        changed = trees.emplace(path, *snapshot->tree(path)).first;
    }
    std::optional<Node>& tree = changed->second;
    // Keys may have been changed, so the way goes by their positions in the snapshot.
    Pointer positions;
    const Node* node = snapshot->tree(path);
    for (const Pointer::value_type& step : pointer) {
        const Node* child = node_at(node, {&step, 1});
        if (child == nullptr) {
            return nullptr;
        }
        positions.emplace_back(static_cast<std::size_t>(child - node->children.data()));
        node = child;
    }
    return tree ? node_at(&*tree, positions) : nullptr;
}

bool ChangedFiles::copy_entry(const content::Location& entry, const content::Location& neighbour) {
    const Node* table = entry.pointer.size() == 2 ? edit(entry.path, entry.pointer) : nullptr;
    Node* root = table != nullptr && neighbour.pointer.size() == 2 ? edit(neighbour.path, {}) : nullptr;
    if (root != nullptr) {
        ensure_member(*root, std::get<std::string>(neighbour.pointer.front()), Node::Kind::list)
            .children.push_back(*table);
    }
    return root != nullptr;
}

void ChangedFiles::remove(std::vector<content::Location> tables) {
    // From the end, so that removing one entry does not shift the next.
    std::ranges::sort(tables, std::greater{}, &content::Location::pointer);
    for (const auto& [path, pointer, line] : tables) {
        const std::size_t* position = pointer.empty() ? nullptr : std::get_if<std::size_t>(&pointer.back());
        if (pointer.empty()) {
            trees[path] = std::nullopt;
        } else if (Node* list = edit(path, std::span{pointer}.first(pointer.size() - 1));
                   list != nullptr && position != nullptr) {
            list->children.erase(list->children.begin() + static_cast<std::ptrdiff_t>(*position));
        }
    }
}

std::string ChangedFiles::source_of(const std::string& path) const {
    const auto arrival = std::ranges::find_if(moves, [&](const auto& move) { return move.second == path; });
    return arrival != moves.end() ? arrival->first : moves.contains(path) ? "" : path;
}

const Node* ChangedFiles::tree_at(const std::string& path) const {
    const std::string source = source_of(path);
    const auto changed = trees.find(source);
    if (changed == trees.end()) {
        return snapshot->tree(source);
    }
    const std::optional<Node>& tree = changed->second;
    return tree ? &*tree : nullptr;
}

std::set<std::string> ChangedFiles::touched_paths() const {
    std::set<std::string> paths;
    for (const auto& [path, tree] : trees) {
        paths.insert(path);
    }
    for (const auto& [from, to] : moves) {
        paths.insert({from, to});
    }
    return paths;
}

std::map<std::string, std::string> ChangedFiles::sprite_moves() const {
    std::map<std::string, std::string> sprites = moves;
    std::erase_if(sprites, [](const auto& move) { return !move.first.starts_with("sprites/"); });
    return sprites;
}

std::string with_stem(std::string_view path, std::string_view stem) {
    return fmt::format("{}{}{}", path.substr(0, path.rfind('/') + 1), stem, path.substr(path.rfind('.')));
}

Result<ChangedFiles> change_ids(const Snapshot& snapshot, const IdChanges& changes) {
    const content::ReferenceIndex& index = snapshot.index();
    ChangedFiles files{.snapshot = &snapshot};
    std::vector<Reference> references;
    std::ranges::copy_if(index.references, std::back_inserter(references), [&](const Reference& reference) {
        const auto change = changes.find(reference.symbol);
        return change != changes.end() && change->second.id != index.symbols[reference.symbol].id;
    });
    // Each text is changed from its end, so that one which holds two ids keeps the offset of the first.
    std::ranges::sort(references, std::greater{}, &Reference::offset);
    for (const Reference& reference : references) {
        TRY(change_reference(files, reference, index.symbols[reference.symbol], changes.at(reference.symbol).id));
    }
    // Inner ones first, since removing `renamed_from` shifts the keys that follow it.
    for (const auto& [symbol, change] : changes | std::views::reverse) {
        TRY(change_definition(files, index.symbols[symbol], change));
    }
    return files;
}

} // namespace wildkeep::authoring

#include "content/loading.hpp"

namespace wildkeep::content {

bool Loading::allow_copies(std::size_t count, const Value& where) {
    constexpr std::size_t max_copies = 2'000'000;
    if (copies <= max_copies && copies + count > max_copies) {
        where.error("base_id, macros, NPC lists and buildings together copy more than the limit of {} entries",
                    max_copies);
    }
    copies += count;
    return copies <= max_copies;
}

std::vector<const ParsedFile*> Loading::files_of(FileKind kind) const {
    std::vector<const ParsedFile*> found;
    for (const ParsedFile& file : files) {
        if (file.kind == kind) {
            found.push_back(&file);
        }
    }
    return found;
}

void declare_list(const ParsedFile& file, std::string_view key, Severity unknown_keys, Names& names,
                  std::vector<Definition>& definitions) {
    Fields fields{file.value(), unknown_keys};
    const Value list = fields.require(key);
    fields.finish();
    if (!list.is(Node::Kind::list)) {
        doubt_ids_in(file.root, names);
    }
    for (const Value& table : list.list()) {
        definitions.push_back({.id = names.declare(table), .table = table, .unknown_keys = unknown_keys});
    }
}

void doubt_ids_in(const Node& node, Names& names) {
    if (node.key == "id") {
        names.doubt(node.text);
    }
    for (const Node& child : node.children) {
        doubt_ids_in(child, names);
    }
}

} // namespace wildkeep::content

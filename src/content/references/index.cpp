// From the decoders' notes to symbols and references with their places, and then what the loader does not resolve:
// the names of sprites, scenarios and scripts.
#include "content/loading.hpp"
#include "content/references/index_builder.hpp"

#include <algorithm>

namespace wildkeep::content {

namespace {

using NodeLocations = boost::unordered_flat_map<const Node*, Location>;

void locate_below(const Node& node, Location& here, NodeLocations& wanted) {
    if (const auto found = wanted.find(&node); found != wanted.end()) {
        found->second = {here.path, here.pointer, node.line};
    }
    for (std::size_t at = 0; at < node.children.size(); ++at) {
        const Node& child = node.children[at];
        here.pointer.push_back(node.kind == Node::Kind::table ? Pointer::value_type{child.key} : at);
        locate_below(child, here, wanted);
        here.pointer.pop_back();
    }
}

/// A node that is in no file keeps an empty path.
NodeLocations locate_noted(const Loading& loading) {
    NodeLocations locations;
    for (const ReferenceLog::Declared& declared : loading.references.declared) {
        locations[declared.table];
    }
    for (const ReferenceLog::Named& named : loading.references.named) {
        locations[named.node];
    }
    for (const ParsedFile& file : loading.files) {
        Location here{.path = file.report.file()};
        locate_below(file.root, here, locations);
    }
    return locations;
}

/// In the order of the files. A table that declares several ids is the symbol of the first.
std::vector<const ReferenceLog::Declared*> distinct_declared(const ReferenceLog& log, const NodeLocations& locations) {
    std::vector<const ReferenceLog::Declared*> distinct;
    std::set<const Node*> seen;
    for (const ReferenceLog::Declared& declared : log.declared) {
        if (!locations.at(declared.table).path.empty() && seen.insert(declared.table).second) {
            distinct.push_back(&declared);
        }
    }
    std::ranges::sort(distinct, {}, [&](const ReferenceLog::Declared* declared) {
        const Location& table = locations.at(declared->table);
        return std::tie(table.path, table.pointer);
    });
    return distinct;
}

std::vector<Symbol> symbols_of(const ReferenceLog& log, std::span<const ReferenceLog::Declared* const> distinct,
                               const NodeLocations& locations) {
    std::vector<Symbol> symbols;
    symbols.reserve(distinct.size());
    std::optional<std::size_t> outermost;
    for (const ReferenceLog::Declared* declared : distinct) {
        const Location& table = locations.at(declared->table);
        const bool is_inner = outermost && is_within(table, symbols[*outermost].table);
        const bool takes_former_ids = log.kinds_with_former_ids.contains(declared->kind);
        symbols.push_back({.kind = std::string{declared->kind},
                           .id = declared->id,
                           .table = table,
                           .owner = is_inner && declared->scope == IdScope::owner ? outermost : std::nullopt,
                           .named_by_file = declared->named_by_file,
                           .takes_former_ids = takes_former_ids});
        if (takes_former_ids) {
            symbols.back().former_ids = former_ids_in(*declared->table);
        }
        outermost = is_inner ? outermost : symbols.size() - 1;
    }
    return symbols;
}

Reference reference_of(const ReferenceLog::Named& named, const Location& where) {
    Reference reference{.where = where};
    const Node& node = *named.node;
    if (!format_of(where.path)) {
        reference.form = ReferenceForm::text;
    } else if (named.form == ReferenceForm::implied) {
        reference.form = ReferenceForm::implied;
        reference.where.pointer.emplace_back(named.detail);
    } else if (named.form == ReferenceForm::path) {
        reference = {.form = ReferenceForm::path, .where = {where.path}, .offset = where.path.find('/') + 1};
    } else if (named.form) {
        reference.form = *named.form;
    } else if (node.is_scalar() && node.text.contains(named.id)) {
        reference.offset = node.text.find(named.id);
    } else {
        reference.form = ReferenceForm::indirect;
    }
    return reference;
}

void add_named(IndexBuilder& builder, const ReferenceLog::Named& named, const Location& where) {
    using Kinds = std::initializer_list<std::string_view>;
    const Reference reference = reference_of(named, where);
    if (named.kind == place_kind) {
        builder.add_anywhere(Kinds{"map", "building", "room", "trigger"}, named.id, reference);
    } else if (named.kind == reward_spawn_kind && named.id.contains("::")) {
        builder.add_anywhere(Kinds{"item spawn"}, named.id, reference);
    } else if (named.kind == reward_spawn_kind) {
        builder.add("item spawn", named.id, reference);
    } else if (named.kind == station_kind || named.kind == "waypoint") {
        builder.add_anywhere(Kinds{named.kind == station_kind ? "object" : "waypoint"}, named.id, reference);
    } else if (named.kind == "stage") {
        builder.add_stage(named.detail, named.id, reference);
    } else {
        builder.add(named.kind, named.id, reference);
    }
}

/// A sprite's name is a prefix and an id. The first kind that has the id is the one drawn.
void index_sprite(IndexBuilder& builder, const std::string& path) {
    constexpr auto subjects = std::to_array<std::pair<std::string_view, std::string_view>>({
        {"item.", "item"},
        {"resource.", "item"},
        {"container.", "item"},
        {"mobile.", "mobile"},
        {"terrain.", "terrain"},
        {"building.", "building"},
        {"projectile.", "projectile"},
        {"projectile.", "ability"},
    });
    const std::string_view name = stem_of(path);
    for (const auto& [prefix, kind] : subjects) {
        if (name.starts_with(prefix) && builder.find(kind, name.substr(prefix.size()))) {
            const std::size_t offset = path.rfind('/') + 1 + prefix.size();
            builder.add(kind, name.substr(prefix.size()),
                        {.form = ReferenceForm::path, .where = {path}, .offset = offset});
            return;
        }
    }
}

/// Other objects may show the same sprite, so the one that lends its id keeps the picture by naming it.
void index_object_sprites(ReferenceIndex& index, std::span<const ReferenceLog::Declared* const> declared,
                          const Loading& loading) {
    for (std::size_t at = 0; at < declared.size(); ++at) {
        const Symbol& symbol = index.symbols[at];
        if (symbol.kind == "object" && declared[at]->table->find("sprite") == nullptr && format_of(symbol.table.path) &&
            loading.sprite_files.contains("object." + symbol.id)) {
            index.references.push_back({.symbol = at, .form = ReferenceForm::borrowed, .where = symbol.table});
            index.references.back().where.pointer.emplace_back("sprite");
        }
    }
}

} // namespace

std::vector<std::string> former_ids_in(const Node& table) {
    std::vector<std::string> ids;
    if (const Node* key = table.find("renamed_from")) {
        for (const Node& entry : key->is_scalar() ? std::span{key, 1} : std::span{key->children}) {
            ids.push_back(entry.text);
        }
    }
    return ids;
}

ReferenceIndex make_index(const Loading& loading, const SourceFiles& files) {
    const ReferenceLog& log = loading.references;
    const NodeLocations locations = locate_noted(loading);
    const std::vector<const ReferenceLog::Declared*> distinct = distinct_declared(log, locations);
    ReferenceIndex index{.symbols = symbols_of(log, distinct, locations)};
    IndexBuilder builder{index};

    std::map<const Node*, std::size_t> by_table;
    for (std::size_t at = 0; at < distinct.size(); ++at) {
        by_table.emplace(distinct[at]->table, at);
    }
    for (const ReferenceLog::Declared& declared : log.declared) {
        const auto first = by_table.find(declared.table);
        if (first != by_table.end() && distinct[first->second] != &declared &&
            declared.id.contains(distinct[first->second]->id)) {
            builder.add_alias(declared.kind, declared.id, first->second);
        }
    }
    // A value may be read more than once.
    std::set<std::tuple<const Node*, std::string_view, std::string_view>> seen;
    for (const ReferenceLog::Named& named : log.named) {
        if (!locations.at(named.node).path.empty() && seen.emplace(named.node, named.kind, named.id).second) {
            add_named(builder, named, locations.at(named.node));
        }
    }
    index_object_sprites(index, distinct, loading);
    for (const auto& [path, bytes] : files) {
        if (kind_of_folder(path) == FileKind::sprite) {
            index_sprite(builder, path);
        } else if (path.starts_with(scenarios_folder) && format_of(path)) {
            index_scenario(builder, path, bytes);
        }
    }
    for (const ScriptSource& script : loading.catalog.scripts) {
        index_script(builder, script.file, script.text);
    }
    return index;
}

} // namespace wildkeep::content

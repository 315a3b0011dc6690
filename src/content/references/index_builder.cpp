#include "content/references/index_builder.hpp"

#include <algorithm>

namespace wildkeep::content {

bool is_within(const Location& inner, const Location& outer) {
    return inner.path == outer.path && std::ranges::mismatch(outer.pointer, inner.pointer).in1 == outer.pointer.end();
}

IndexBuilder::IndexBuilder(ReferenceIndex& index) : index_(&index) {
    for (std::size_t at = 0; at < index.symbols.size(); ++at) {
        const Symbol& symbol = index.symbols[at];
        by_id_.emplace(symbol.id, Entry{symbol.kind, at});
        for (const std::string& former : symbol.former_ids) {
            by_id_.emplace(former, Entry{symbol.kind, at, /*is_former=*/true});
        }
    }
}

void IndexBuilder::add_alias(std::string_view kind, const std::string& id, std::size_t symbol) {
    by_id_.emplace(id, Entry{std::string{kind}, symbol});
}

std::vector<std::size_t> IndexBuilder::find_all(std::span<const std::string_view> kinds, std::string_view id) const {
    std::vector<std::size_t> found;
    for (auto [entry, end] = by_id_.equal_range(id); entry != end; ++entry) {
        if (!entry->second.is_former && std::ranges::find(kinds, entry->second.kind) != kinds.end()) {
            found.push_back(entry->second.symbol);
        }
    }
    return found;
}

std::optional<std::size_t> IndexBuilder::find(std::string_view kind, std::string_view id) const {
    const std::vector<std::size_t> found = find_all({&kind, 1}, id);
    const auto first = std::ranges::find_if(found, [&](std::size_t at) { return !index_->symbols[at].owner; });
    return first != found.end() ? std::optional{*first} : std::nullopt;
}

void IndexBuilder::push(std::size_t symbol, std::string_view id, Reference reference) {
    reference.symbol = symbol;
    reference.offset += id.rfind(index_->symbols[symbol].id);
    if (index_->symbols[symbol].kind == "blueprint" && !reference.where.pointer.empty()) {
        const Pointer& pointer = reference.where.pointer;
        blueprints_[reference.where.path].emplace(Pointer{pointer.begin(), pointer.end() - 1}, symbol);
    }
    index_->references.push_back(std::move(reference));
}

void IndexBuilder::add(std::string_view kind, std::string_view id, const Reference& reference) {
    for (const std::size_t at : find_all({&kind, 1}, id)) {
        const std::optional<std::size_t> owner = index_->symbols[at].owner;
        if (owner && is_within(reference.where, index_->symbols[*owner].table)) {
            push(at, id, reference);
            return;
        }
    }
    if (const std::optional<std::size_t> symbol = find(kind, id)) {
        push(*symbol, id, reference);
    }
}

void IndexBuilder::add_anywhere(std::span<const std::string_view> kinds, std::string_view id,
                                const Reference& reference) {
    const std::size_t joint = id.find("::");
    const std::optional<std::size_t> building =
        joint != std::string_view::npos ? find("building", id.substr(0, joint)) : std::nullopt;
    std::vector<std::size_t> found = find_all(kinds, building ? id.substr(joint + 2) : id);
    if (building) {
        push(*building, id.substr(0, joint), reference);
        const Location& table = index_->symbols[*building].table;
        const auto& in_file = blueprints_[table.path];
        const auto blueprint = in_file.find(table.pointer);
        std::erase_if(found, [&](std::size_t at) {
            return blueprint == in_file.end() || index_->symbols[at].owner != blueprint->second;
        });
    }
    Reference each = reference;
    if (found.size() > 1 && each.form != ReferenceForm::text) {
        each.form = ReferenceForm::shared;
    }
    for (const std::size_t symbol : found) {
        push(symbol, id, each);
    }
}

void IndexBuilder::add_stage(std::string_view quest, std::string_view stage, const Reference& reference) {
    const std::optional<std::size_t> owner = find("quest", quest);
    for (const std::size_t at : find_all(std::array<std::string_view, 1>{"stage"}, stage)) {
        if (index_->symbols[at].owner == owner) {
            push(at, stage, reference);
        }
    }
}

void IndexBuilder::add_mention(std::string_view id, const Location& where) {
    for (auto [entry, end] = by_id_.equal_range(id); entry != end; ++entry) {
        index_->references.push_back({.symbol = entry->second.symbol, .form = ReferenceForm::text, .where = where});
    }
    if (const std::size_t joint = id.find("::"); joint != std::string_view::npos) {
        add_mention(id.substr(0, joint), where);
        add_mention(id.substr(joint + 2), where);
    }
}

} // namespace wildkeep::content

// Finds the symbols that an id stands for, and adds the references to an index.
#pragma once

#include "content/references/reference_log.hpp"

#include <span>

namespace wildkeep::content {

class IndexBuilder {
public:
    /// The index has all its symbols.
    explicit IndexBuilder(ReferenceIndex& index);

    /// Has `id` of `kind` stand for a symbol whose own id is part of it, as "max_mana" does for the resource.
    void add_alias(std::string_view kind, const std::string& id, std::size_t symbol);

    /// From inside an owner, its own symbol comes first. `reference` says where the whole of `id` stands.
    void add(std::string_view kind, std::string_view id, const Reference& reference);

    /// To a symbol of any of these kinds and of any owner. `id` may be "building::id".
    void add_anywhere(std::span<const std::string_view> kinds, std::string_view id, const Reference& reference);

    void add_stage(std::string_view quest, std::string_view stage, const Reference& reference);

    /// To whatever has this id, or had it.
    void add_mention(std::string_view id, const Location& where);

    /// Of a kind whose ids are unique in the world.
    [[nodiscard]] std::optional<std::size_t> find(std::string_view kind, std::string_view id) const;

private:
    struct Entry {
        std::string kind;
        std::size_t symbol = 0;
        bool is_former = false;
    };

    /// Of any owner.
    [[nodiscard]] std::vector<std::size_t> find_all(std::span<const std::string_view> kinds, std::string_view id) const;

    void push(std::size_t symbol, std::string_view id, Reference reference);

    ReferenceIndex* index_;
    std::multimap<std::string, Entry, std::less<>> by_id_;
    std::map<std::string, std::map<document::Pointer, std::size_t>> blueprints_; ///< By where a building names it.
};

bool is_within(const Location& inner, const Location& outer);

void index_scenario(IndexBuilder& builder, const std::string& path, std::string_view bytes);

/// The strings and the keys of tables in a Lua script.
void index_script(IndexBuilder& builder, const std::string& path, std::string_view text);

} // namespace wildkeep::content

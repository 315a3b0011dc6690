#include "wildkeep/catalog/loot_sources.hpp"

#include "wildkeep/catalog/balance.hpp"

#include <array>

namespace wildkeep {

namespace {

/// Takes a prefix such as "mobile:" off `name`, and returns the kind that it picks; empty for any.
std::string_view take_kind(std::string_view& name) {
    using Prefix = std::pair<std::string_view, std::string_view>;
    constexpr std::array<Prefix, 4> prefixes{
        {{"mobile:", "mobile"}, {"item:", "item"}, {"table:", "table"}, {"!", "table"}}};
    for (const auto& [prefix, kind] : prefixes) {
        if (name.starts_with(prefix)) {
            name.remove_prefix(prefix.size());
            return kind;
        }
    }
    return {};
}

bool is_plain_item(const LootSource& source) {
    return source.kind == "item" && source.loot->empty();
}

} // namespace

Result<std::vector<LootSource>> find_loot_sources(const Catalog& catalog, std::string_view name) {
    const std::string_view wanted = take_kind(name);
    std::vector<LootSource> sources;
    std::vector<std::string_view> other_ids;
    const auto search = [&](std::string_view kind, const auto& definitions) {
        if (!wanted.empty() && wanted != kind) {
            return;
        }
        for (const auto& definition : definitions) {
            if (definition.id.text() == name) {
                sources.push_back({kind, definition.id, &definition.loot});
            } else {
                other_ids.push_back(definition.id.text());
            }
        }
    };
    search("mobile", catalog.mobiles);
    search("item", catalog.items);
    search("table", catalog.loot_tables);
    if (sources.empty()) {
        return fail(Code::not_found, "there is no {} \"{}\"{}", wanted.empty() ? "mobile, item or table" : wanted,
                    plain_text(name), plain_text(did_you_mean(name, other_ids)));
    }
    if (sources.size() > 1) {
        std::erase_if(sources, is_plain_item);
    }
    return sources;
}

LootContext usual_context(const Catalog& catalog, const LootSource& source) {
    if (source.kind == "mobile") {
        const MobileTemplate& mobile = *catalog.mobiles.find(source.id);
        return enemy_context(catalog, rank_of(catalog, mobile.id, {.level = mobile.level}), mobile.tags);
    }
    return source.kind == "item" ? chest_context(*catalog.items.find(source.id), {}) : LootContext{};
}

} // namespace wildkeep

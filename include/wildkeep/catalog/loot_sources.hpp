// Finding a mobile's, a chest's or a table's loot by the name that a person types.
#pragma once

#include "wildkeep/catalog/catalog.hpp"
#include "wildkeep/catalog/loot_context.hpp"
#include "wildkeep/core/failure.hpp"

#include <string_view>
#include <vector>

namespace wildkeep {

struct LootSource {
    std::string_view kind; ///< "mobile", "item" or "table".
    ContentId id;
    const Loot* loot = nullptr;
};

/// All that `name` can mean, best first: a mobile, a chest, a table, and an item that holds nothing only if there is
/// no other. `mobile:`, `item:`, `table:` or `!` before the name picks one kind. Fails if there is none.
Result<std::vector<LootSource>> find_loot_sources(const Catalog& catalog, std::string_view name);

/// The context that the source's loot has when nothing but its template speaks for it.
LootContext usual_context(const Catalog& catalog, const LootSource& source);

} // namespace wildkeep

// Stores: world-wide keys and values, which scripts keep. The entries are a saved table, with an index beside it.
#pragma once

#include "wildkeep/core/player_name.hpp"
#include "wildkeep/world/world.hpp"

#include <ranges>

namespace wildkeep {

namespace store_limits {
inline constexpr std::size_t name_bytes = 64;
inline constexpr std::size_t key_bytes = 128;
inline constexpr std::size_t value_bytes = std::size_t{16} << 10U;
inline constexpr std::size_t stores = 100'000;
inline constexpr std::size_t keys = 2'000'000; ///< In all stores together, as are the bytes.
inline constexpr std::int64_t bytes = std::int64_t{256} << 20U;
} // namespace store_limits

using StoreTable = decltype(Tables::stores);

struct StoreTotals {
    std::map<ContentId, std::int64_t> sizes; ///< In keys. None is 0.
    std::int64_t bytes = 0;                  ///< Of all keys and values.
    std::uint64_t digest = 0;                ///< Of all entries, so that a hash of the world need not go through them.

    [[nodiscard]] std::int64_t size_of(ContentId store) const { return sizes.contains(store) ? sizes.at(store) : 0; }
};

const StoreTotals& store_totals(const World& world);

/// Empty for a value that is no number. A long double holds any 64-bit integer exactly.
std::optional<long double> number_in(std::string_view json);

/// Null if there is none.
const std::string* stored_value(const World& world, const StoreKey& id);

/// One store's entries whose keys begin with `prefix`, in order, from the key `first` on.
inline auto entries_of(const World& world, ContentId store, const std::string& prefix = {},
                       const std::string& first = {}) {
    const StoreTable& table = world.tables.stores;
    return std::ranges::subrange{table.lower_bound({store, std::max(prefix, first)}), table.end()} |
           std::views::values | std::views::take_while([store, prefix](const StoreEntry& entry) {
               return entry.id.store == store && entry.id.key.starts_with(prefix);
           });
}

enum class RankingEnd : bool { top, bottom };

/// Up to `count` of those that are numbers. From the top, that is the highest first, and equals by key.
std::vector<const StoreEntry*> ranked_entries(const World& world, ContentId store, RankingEnd from, std::size_t count);

/// Copies of those that have this guest's name in their store's name, their key or their value, in order.
std::vector<StoreEntry> entries_naming(const World& world, const std::string& guest);

/// Whether the change would move an entry to a key that is in use.
bool is_blocked(const World& world, const StoreKey& id, const NameChange& change);
bool is_blocked(const World& world, const NameChange& change);

/// With no checks, and with no value removes it.
void put_in_store(World& world, const StoreKey& id, std::optional<std::string> value);

/// For a table that has just been loaded.
void index_stores(World& world);

} // namespace wildkeep

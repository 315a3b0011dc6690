// Stores: world-wide keys and values, which scripts keep. The entries are a saved table, and the rest is its index.
#pragma once

#include "wildkeep/world/world.hpp"

#include <ranges>

namespace wildkeep {

struct StoreIndex {
    /// An entry whose value is a number.
    struct Ranked {
        long double score = 0; ///< Holds any 64-bit integer exactly.
        std::string key;

        /// The highest first, and equals by key.
        friend bool operator<(const Ranked& left, const Ranked& right) {
            return left.score != right.score ? left.score > right.score : left.key < right.key;
        }
    };

    struct Store {
        std::int64_t size = 0;
        std::set<Ranked> ranking;
    };

    std::map<ContentId, Store> stores; ///< None is empty.
    std::int64_t bytes = 0;            ///< Of all keys and values.
    std::uint64_t digest = 0;          ///< Of all entries, so that a hash of the world need not go through them.
};

namespace store_limits {
inline constexpr std::size_t name_bytes = 64;
inline constexpr std::size_t key_bytes = 128;
inline constexpr std::size_t value_bytes = std::size_t{16} << 10U;
inline constexpr std::size_t stores = 100'000;
inline constexpr std::size_t keys = 2'000'000; ///< In all stores together, as are the bytes.
inline constexpr std::int64_t bytes = std::int64_t{256} << 20U;
} // namespace store_limits

using StoreTable = decltype(Tables::stores);

/// Empty for a value that is no number.
std::optional<long double> number_in(std::string_view json);

/// Null if there is none.
const std::string* stored_value(const World& world, const StoreKey& id);
const StoreIndex::Store& store_named(const World& world, ContentId store);

/// One store's entries whose keys begin with `prefix`, in order, from the key `first` on.
inline auto entries_of(const World& world, ContentId store, std::string prefix = {}, const std::string& first = {}) {
    const StoreTable& table = world.tables.stores;
    return std::ranges::subrange{table.lower_bound({store, std::max(prefix, first)}), table.end()} |
           std::views::values | std::views::take_while([store, prefix](const StoreEntry& entry) {
               return entry.id.store == store && entry.id.key.starts_with(prefix);
           });
}

/// With no checks, and with no value removes it. `at` is the table's `lower_bound` for the id.
void put_in_store(World& world, StoreTable::iterator at, const StoreKey& id, std::optional<std::string> value);

/// For a table that has just been loaded.
void index_stores(World& world);

} // namespace wildkeep

#include "wildkeep/world/stores.hpp"

#include "wildkeep/core/random.hpp"
#include "wildkeep/core/text.hpp"

namespace wildkeep {

namespace {

/// Adds an entry to the index, or with -1 takes it out.
void count_entry(StoreIndex& index, const StoreEntry& entry, int sign) {
    const auto& [name, key] = entry.id;
    StoreIndex::Store& store = index.stores[name];
    store.size += sign;
    index.bytes += sign * (std::ssize(key) + std::ssize(entry.value));
    index.digest ^=
        mix_bits(mix_bits(stable_hash(name.text()) + mix_bits(stable_hash(key))) + stable_hash(entry.value));
    if (const std::optional<long double> score = number_in(entry.value)) {
        if (sign > 0) {
            store.ranking.insert({*score, key});
        } else {
            store.ranking.erase(store.ranking.find({*score, key}));
        }
    }
    if (store.size == 0) {
        index.stores.erase(name);
    }
}

} // namespace

std::optional<long double> number_in(std::string_view json) {
    if (const std::optional<std::int64_t> whole = parse_integer(json)) {
        return *whole;
    }
    return parse_number(json);
}

const std::string* stored_value(const World& world, const StoreKey& id) {
    const auto found = world.tables.stores.find(id);
    return found != world.tables.stores.end() ? &found->second.value : nullptr;
}

const StoreIndex::Store& store_named(const World& world, ContentId store) {
    static const StoreIndex::Store empty;
    const auto found = world.store_index->stores.find(store);
    return found != world.store_index->stores.end() ? found->second : empty;
}

void put_in_store(World& world, StoreTable::iterator at, const StoreKey& id, std::optional<std::string> value) {
    StoreTable& table = world.tables.stores;
    const bool exists = at != table.end() && at->first == id;
    if (exists) {
        count_entry(*world.store_index, at->second, -1);
    }
    if (value) {
        at = exists ? at : table.emplace_hint(at, id, StoreEntry{id});
        at->second.value = std::move(*value);
        count_entry(*world.store_index, at->second, +1);
    } else if (exists) {
        table.erase(at);
    }
    table.save(id);
}

void index_stores(World& world) {
    *world.store_index = {};
    for (const auto& [id, entry] : world.tables.stores) {
        count_entry(*world.store_index, entry, +1);
    }
}

} // namespace wildkeep

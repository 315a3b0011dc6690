#include "wildkeep/world/stores.hpp"

#include "wildkeep/core/random.hpp"
#include "wildkeep/core/text.hpp"

#include <absl/container/btree_set.h>
#include <boost/endian/conversion.hpp>
#include <boost/unordered/unordered_flat_set.hpp>

#include <cmath>

namespace wildkeep {

/// With a million keys the time goes on cache misses, so each part keeps what it compares beside its pointer.
struct StoreIndex {
    struct Located {
        std::uint64_t hash = 0;
        StoreEntry* entry = nullptr;

        friend std::size_t hash_value(const Located& located) { return located.hash; }
        friend bool operator==(const Located& left, const Located& right) {
            return left.hash == right.hash && left.entry->id == right.entry->id;
        }
    };

    struct Ranked {
        using absl_btree_prefer_linear_node_search = std::true_type; // NOLINT(readability-identifier-naming)

        double score = 0;
        std::array<std::uint64_t, 2> key_start{}; ///< Its first 16 bytes, the first the most significant.
        const StoreEntry* entry = nullptr;

        friend bool operator<(const Ranked& left, const Ranked& right) {
            if (left.score != right.score) {
                return left.score > right.score;
            }
            if (constexpr double least_inexact = 0x1p53;
                std::abs(left.score) >= least_inexact &&
                number_in(left.entry->value) != number_in(right.entry->value)) {
                return number_in(left.entry->value) > number_in(right.entry->value);
            }
            const auto order = left.key_start <=> right.key_start;
            return order != 0 ? order < 0 : left.entry != right.entry && left.entry->id.key < right.entry->id.key;
        }
    };

    /// In parts, so that growing one takes no tick long.
    std::array<boost::unordered_flat_set<Located>, 256> by_key;
    std::map<ContentId, absl::btree_set<Ranked>> rankings;
    absl::btree_set<std::pair<std::string, const StoreEntry*>> by_guest; ///< Under each guest's name that is in it.
    StoreTotals totals;
};

template class Boxed<StoreIndex>;

namespace {

std::uint64_t hash_of(const StoreKey& id) {
    return mix_bits(stable_hash(id.store.text()) + mix_bits(stable_hash(id.key)));
}

auto& part_for(Is<StoreIndex> auto& index, std::uint64_t hash) {
    return index.by_key.at(hash % index.by_key.size());
}

StoreEntry* find_entry(const StoreIndex& index, const StoreKey& id, std::uint64_t hash) {
    StoreEntry wanted{id};
    const auto& part = part_for(index, hash);
    const auto found = part.find({hash, &wanted});
    return found != part.end() ? found->entry : nullptr;
}

/// Adds an entry's value to the index, or with -1 takes it out.
void count_value(StoreIndex& index, const StoreEntry& entry, std::uint64_t hash, int sign) {
    index.totals.bytes += sign * (std::ssize(entry.id.key) + std::ssize(entry.value));
    index.totals.digest ^= mix_bits(hash + stable_hash(entry.value));
    for (const std::string_view text :
         {entry.id.store.text(), std::string_view{entry.id.key}, std::string_view{entry.value}}) {
        for (const std::string_view guest : guests_named_in(text)) {
            std::pair mention{std::string{guest}, &entry};
            sign > 0 ? void(index.by_guest.insert(std::move(mention))) : void(index.by_guest.erase(mention));
        }
    }
    if (const std::optional<long double> score = number_in(entry.value)) {
        StoreIndex::Ranked ranked{.score = static_cast<double>(*score), .entry = &entry};
        std::array<unsigned char, sizeof ranked.key_start> start{};
        std::ranges::copy(entry.id.key | std::views::take(start.size()), start.begin());
        ranked.key_start = {boost::endian::load_big_u64(start.data()), boost::endian::load_big_u64(&start[8])};
        auto& ranking = index.rankings[entry.id.store];
        sign > 0 ? void(ranking.insert(ranked)) : void(ranking.erase(ranked));
    }
}

void add_key(StoreIndex& index, StoreEntry& entry, std::uint64_t hash) {
    part_for(index, hash).insert({hash, &entry});
    ++index.totals.sizes[entry.id.store];
}

} // namespace

const StoreTotals& store_totals(const World& world) {
    return world.store_index->totals;
}

std::optional<long double> number_in(std::string_view json) {
    if (const std::optional<std::int64_t> whole = parse_integer(json)) {
        return *whole;
    }
    return parse_number(json);
}

const std::string* stored_value(const World& world, const StoreKey& id) {
    const StoreEntry* entry = find_entry(*world.store_index, id, hash_of(id));
    return entry != nullptr ? &entry->value : nullptr;
}

std::vector<const StoreEntry*> ranked_entries(const World& world, ContentId store, RankingEnd from, std::size_t count) {
    std::vector<const StoreEntry*> entries;
    const auto take = [&](auto row, const auto& end) {
        for (entries.reserve(count); row != end && entries.size() < count; ++row) {
            entries.push_back(row->entry);
        }
    };
    if (const auto found = world.store_index->rankings.find(store); found != world.store_index->rankings.end()) {
        const auto& ranking = found->second;
        from == RankingEnd::top ? take(ranking.begin(), ranking.end()) : take(ranking.rbegin(), ranking.rend());
    }
    return entries;
}

std::vector<StoreEntry> entries_naming(const World& world, const std::string& guest) {
    const auto& mentions = world.store_index->by_guest;
    std::vector<StoreEntry> entries;
    for (auto at = mentions.lower_bound({guest, nullptr}); at != mentions.end() && at->first == guest; ++at) {
        entries.push_back(*at->second);
    }
    std::ranges::sort(entries, {}, &StoreEntry::id);
    return entries;
}

bool is_blocked(const World& world, const StoreKey& id, const NameChange& change) {
    const StoreKey moved{ContentId::find(change.in(id.store.text())), change.in(id.key)};
    return moved != id && stored_value(world, moved) != nullptr;
}

bool is_blocked(const World& world, const NameChange& change) {
    return std::ranges::any_of(entries_naming(world, change.from),
                               [&](const StoreEntry& entry) { return is_blocked(world, entry.id, change); });
}

void put_in_store(World& world, const StoreKey& id, std::optional<std::string> value) {
    StoreIndex& index = *world.store_index;
    StoreTable& table = world.tables.stores;
    const std::uint64_t hash = hash_of(id);
    StoreEntry* entry = find_entry(index, id, hash);
    if (entry != nullptr) {
        count_value(index, *entry, hash, -1);
    } else if (value) {
        entry = &table.emplace(id, StoreEntry{id}).first->second;
        add_key(index, *entry, hash);
    }
    table.save(id);
    if (value) {
        entry->value = std::move(*value);
        count_value(index, *entry, hash, +1);
    } else if (entry != nullptr) {
        part_for(index, hash).erase({hash, entry});
        if (--index.totals.sizes.at(id.store) == 0) {
            index.totals.sizes.erase(id.store);
            index.rankings.erase(id.store);
        }
        table.erase(id);
    }
}

void index_stores(World& world) {
    StoreIndex& index = *world.store_index = {};
    for (auto& [id, entry] : world.tables.stores) {
        const std::uint64_t hash = hash_of(id);
        add_key(index, entry, hash);
        count_value(index, entry, hash, +1);
    }
}

} // namespace wildkeep

// The one model that drop scripts and [[loot]] tables compile to.
#pragma once

#include "wildkeep/core/content_id.hpp"
#include "wildkeep/core/dice.hpp"

#include <cstdint>
#include <vector>

namespace wildkeep {

/// The most of one item in one stack or pile.
inline constexpr std::int32_t max_quantity = 1'000'000'000;

struct ItemAmount {
    ContentId item;
    std::int32_t quantity = 1;

    friend bool operator==(const ItemAmount&, const ItemAmount&) = default;
};

/// Both ends are included, and neither is below 0.
struct Range {
    std::int32_t min = 1;
    std::int32_t max = 1;
};

/// Gives an item, rolls another table, or with neither gives nothing.
struct LootEntry {
    ContentId item;
    ContentId table;
    std::uint64_t weight = 1; ///< It comes up `weight` times in its group's `out_of`.
    Range amount;             ///< The item's quantity, or how often the table is rolled.
};

struct LootGroup {
    enum class Kind : std::uint8_t {
        any, ///< Each entry is rolled on its own.
        one, ///< One roll picks at most one entry; the weights add up to no more than `out_of`.
    };

    Kind kind = Kind::any;
    std::uint64_t out_of = 1; ///< Above 0.
    std::vector<LootEntry> entries;
};

/// Everything that a mobile, chest or table gives: each of its groups is rolled once.
struct Loot {
    std::vector<LootGroup> groups;
    Dice gold; ///< Of the world's currency item.
};

struct LootTable {
    ContentId id;
    Loot loot;
};

} // namespace wildkeep

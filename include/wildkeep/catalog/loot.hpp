// The one model that drop scripts and [[loot]] tables compile to.
#pragma once

#include "wildkeep/core/content_id.hpp"
#include "wildkeep/core/dice.hpp"
#include "wildkeep/core/scale.hpp"

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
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

struct LootCondition;

/// Gives an item, rolls another table, or with neither gives nothing.
struct LootEntry {
    ContentId item;
    ContentId table;
    std::uint64_t weight = 1; ///< It comes up `weight` times in its group's `out_of`.
    Range amount;             ///< The item's quantity, or how often the table is rolled.

    /// It takes part only where all of them hold: its own, and those of the macros that brought it here.
    std::vector<std::shared_ptr<const LootCondition>> conditions;
};

struct LootGroup {
    enum class Kind : std::uint8_t {
        any, ///< Each entry is rolled on its own.
        one, ///< One roll picks at most one entry; the weights add up to no more than `out_of`.
    };

    Kind kind = Kind::any;
    std::uint64_t out_of = 1; ///< Above 0.
    std::vector<LootEntry> entries;

    /// Set for a `one` group with conditions: in place of `out_of`, it is out of this or the weights that take part,
    /// whichever is more.
    std::uint64_t least_out_of = 0;
};

/// Everything that a mobile, chest or table gives: each of its groups is rolled once.
struct Loot {
    std::vector<LootGroup> groups;
    Dice gold; ///< Of the world's currency item.

    // The rest is for a mobile or a chest.
    std::optional<std::int32_t> level_override;
    std::vector<std::string> source_tags;
    Scale quantity_multiplier = unit_scale; ///< How often the groups and the gold are rolled, on average.
    ContentId guaranteed_item;
    bool guaranteed_drop = true;

    [[nodiscard]] ContentId guaranteed() const { return guaranteed_drop ? guaranteed_item : ContentId{}; }
    [[nodiscard]] bool empty() const { return groups.empty() && gold.max() < 1 && !guaranteed(); }
};

struct LootTable {
    ContentId id;
    Loot loot;
};

} // namespace wildkeep

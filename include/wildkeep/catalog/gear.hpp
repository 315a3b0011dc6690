// What equipment and item modifiers do, and where dropped items land.
#pragma once

#include "wildkeep/catalog/definitions.hpp"
#include "wildkeep/catalog/loot_context.hpp"
#include "wildkeep/catalog/stat_changes.hpp"

#include <array>

namespace wildkeep {

/// One item can be worn in each.
inline constexpr auto slot_names = std::to_array<std::string_view>(
    {"weapon", "offhand", "head", "neck", "back", "body", "hands", "ring", "legs", "feet"});

/// A position in slot_names.
using GearSlot = std::uint8_t;

/// No one bonus is further from 0 than this.
inline constexpr std::int32_t max_bonus = 1'000'000;

struct Bonuses {
    std::int32_t armour = 0;
    std::int32_t poise = 0;
    std::int32_t damage = 0;
    std::int32_t damage_percent = 0;
    std::int32_t health = 0;

    friend bool operator==(const Bonuses&, const Bonuses&) = default;
};

struct BonusKind {
    std::string_view key;  ///< In content files.
    std::string_view prop; ///< Of one item that has more of it than its template gives.
    std::int32_t Bonuses::* member;
};

inline constexpr auto bonus_kinds = std::to_array<BonusKind>({
    {"armour", "bonus.armour", &Bonuses::armour},
    {"poise", "bonus.poise", &Bonuses::poise},
    {"damage", "bonus.damage", &Bonuses::damage},
    {"damage_percent", "bonus.damage_percent", &Bonuses::damage_percent},
    {"health", "bonus.health", &Bonuses::health},
});

/// What a character must be to put something on.
struct Requirements {
    std::vector<ContentId> classes; ///< Empty for any.
    std::int32_t level = 0;
    StatValues stats;

    [[nodiscard]] bool empty() const { return classes.empty() && level == 0 && stats.empty(); }
};

struct Wearable {
    std::optional<GearSlot> slot; ///< Empty for a template that only passes bonuses on to its children.
    Bonuses bonuses;
    std::vector<ContentId> abilities;
    StatChanges changes;
    Requirements requirements;
};

struct Modifier {
    /// Percentages are exact to six decimal places.
    static constexpr std::uint64_t certain = 100'000'000;

    ContentId id;
    std::string words; ///< Before or after the item's name.
    bool is_suffix = false;
    std::uint64_t chance = 0;    ///< Out of `certain`.
    std::vector<GearSlot> slots; ///< Empty for all.
    TagQuery item_tags;
    LootCondition condition;
    std::array<Dice, bonus_kinds.size()> bonuses;
    std::vector<ContentId> abilities;
};

struct DropPlacement {
    // What a player drops lands in this fan, whose angles are in Yaw's units from the way that they face.
    std::int32_t angle_min = -yaw_per_turn * 85 / 360;
    std::int32_t angle_max = yaw_per_turn * 85 / 360;
    Length distance_min = metre / 10;
    Length distance_max = metre / 2;

    Length elevation = metre * 7 / 10; ///< How far above its source's feet an item may land.
    Length radius = metre;             ///< Of loot, while there is room in it.
    Length spacing = metre / 2;
};

struct Gear {
    boost::unordered_flat_map<ContentId, Wearable> wearables;
    Definitions<Modifier> modifiers;
    DropPlacement placement;

    /// Null for an item that cannot be worn.
    [[nodiscard]] const Wearable* wearable(ContentId item) const {
        const auto found = wearables.find(item);
        return found != wearables.end() && found->second.slot ? &found->second : nullptr;
    }
};

} // namespace wildkeep

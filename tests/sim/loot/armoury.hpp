// The yard world with balance files and some equipment.
#pragma once

#include "support/game.hpp"
#include "wildkeep/world/stats.hpp"

namespace wildkeep::test {

inline constexpr std::string_view armoury_items = R"(
item = [
  { id = "axe", name = "Axe", slot = "weapon", damage = 3 },
  { id = "maul", name = "Maul", base_id = "axe", damage_percent = 50 },
  { id = "mail", name = "Mail", slot = "body", armour = 20, poise = 5, health = 10 },
])";

inline constexpr std::string_view some_modifiers = R"(
modifier = [
  { id = "keen", prefix = "Keen", chance = 30, slots = ["weapon"], damage = "1d3" },
  { id = "cruel", prefix = "Cruel", chance = 10, slots = ["weapon"], min_level = 5, damage_percent = 20 },
  { id = "bear", suffix = "of the Bear", chance = 20, health = "2d4" },
  { id = "gilded", prefix = "Gilded", chance = 50, item_tags = "Jewel" },
])";

inline SourceFiles armoury(SourceFiles changes = {}) {
    changes.emplace("items/armoury.toml", armoury_items);
    changes.emplace("balance/EnemyScaling.json", R"({"max_level": 20,
"health": {"per_level": 0.5}, "damage": {"growth": 1.1},
"armour": {"points": [{"level": 3, "multiplier": 1}, {"level": 7, "multiplier": 3}]}})");
    changes.emplace("balance/ThreatTiers.json", R"({"tiers": [{"id": "normal"},
{"id": "elite", "health": 2, "poise": 3, "damage": 1.5, "loot": 3, "loot_levels": 2}]})");
    changes.emplace("balance/Archetypes.json", R"({"archetypes": [{"id": "brute", "health": 1.25, "armour": 0.5}]})");
    return changes;
}

inline std::shared_ptr<const Catalog> catalog_of(const SourceFiles& changes) {
    const content::LoadResult loaded = content::load_world(yard_world(changes));
    if (!loaded.catalog) {
        FAIL(document::describe_all(loaded.diagnostics));
    }
    return loaded.catalog;
}

/// Where the client stands.
inline void slay(Game& game, Client& staff, std::string_view mobile) {
    game.command(staff, fmt::format(".kill {}", std::to_underlying(game.spawn(staff, mobile))));
}

} // namespace wildkeep::test

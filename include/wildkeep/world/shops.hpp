// What a shop and the recipes have for a character.
#pragma once

#include "wildkeep/catalog/economy.hpp"
#include "wildkeep/protocol/panels.hpp"
#include "wildkeep/world/world.hpp"

namespace wildkeep {

inline constexpr Length station_range = 4 * metre;

/// With the restocking up to now counted in.
Shortfall shortfall_of(const World& world, const Shop& shop, const Ware& ware);

protocol::ShopMessage shop_message(const World& world, const Character& character, const Npc& keeper);
Prose describe_shop(const World& world, const Character& character, const Npc& keeper);

/// "2 x Hide, Log".
std::string describe_amounts(const Catalog& catalog, std::span<const ItemAmount> amounts);

/// The nearest in sight within a range; null if there is none.
const WorldObject* station_near(const World& world, const Place& place, ContentId station, Length range);

/// Those whose prerequisites the character meets.
protocol::RecipesMessage recipes_message(const World& world, const Character& character);
Prose describe_recipes(const World& world, const Character& character);

} // namespace wildkeep

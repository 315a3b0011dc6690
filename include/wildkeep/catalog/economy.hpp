// Shops and recipes.
#pragma once

#include "wildkeep/catalog/definitions.hpp"
#include "wildkeep/catalog/prerequisites.hpp"

namespace wildkeep {

struct Ware {
    ContentId item;
    std::int32_t price = 0;
    std::optional<std::int32_t> stock; ///< Empty for no limit.
    Ticks restock{};                   ///< One comes back this often. Zero: none ever does.
    Prerequisites prerequisites;
};

struct Shop {
    ContentId id;
    std::string name;
    ContentId currency;
    std::vector<Ware> sells;
    boost::unordered_flat_map<ContentId, std::int32_t> buys; ///< What it pays for one, by item.
    bool buys_all = false;                                   ///< Also whatever else has a `sell_price`.
    ContentId script;                                        ///< Need not exist.
};

struct Recipe {
    ContentId id;
    std::string name;
    std::vector<ItemAmount> ingredients;
    std::vector<ItemAmount> makes;
    ContentId station; ///< An object's id, or its prop `station`.
    std::string station_name;
    Prerequisites prerequisites;
    std::int64_t experience = 0;
    ContentId script; ///< Need not exist.
};

struct Economy {
    Definitions<Shop> shops;
    Definitions<Recipe> recipes;
    boost::unordered_flat_map<ContentId, ContentId> shop_by_mobile;

    [[nodiscard]] const Shop* shop_of(ContentId mobile) const {
        const auto found = shop_by_mobile.find(mobile);
        return found != shop_by_mobile.end() ? shops.find(found->second) : nullptr;
    }
};

struct ItemTemplate;
struct WorldObject;

/// Its `buy_price` or `sell_price`, if that is a whole number above 0.
std::optional<std::int32_t> listed_price(const ItemTemplate& item, std::string_view key);

/// For one; empty if the shop does not want it.
std::optional<std::int32_t> price_paid(const Shop& shop, const ItemTemplate& item);

bool is_station(const WorldObject& object, ContentId station);

} // namespace wildkeep

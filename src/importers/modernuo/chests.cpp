// The four levels of treasure chest, with their loot tables and the items in those.
#include "importers/modernuo/templates.hpp"

#include "importers/conversion/toml_text.hpp"
#include "wildkeep/core/to_vector.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <set>

namespace wildkeep::importers::modernuo {

namespace {

/// A table that gives one of some things.
struct Assortment {
    std::string_view id;
    bool stackable = false;
    std::string_view names;
};

constexpr std::array assortments{
    Assortment{"gems", true, "amber,amethyst,citrine,diamond,emerald,ruby,sapphire,star sapphire,tourmaline"},
    Assortment{"reagents", true,
               "black pearl,bloodmoss,garlic,ginseng,mandrake root,nightshade,spiders silk,sulfurous ash"},
    Assortment{"lesser_scrolls", true,
               "first circle scroll,second circle scroll,third circle scroll,fourth circle scroll,fifth circle scroll"},
    Assortment{"scrolls", true,
               "first circle scroll,second circle scroll,third circle scroll,fourth circle scroll,fifth circle scroll,"
               "sixth circle scroll"},
    Assortment{"blank_scrolls", true, "blank scroll"},
    Assortment{"potions", true, "agility potion,cure potion,heal potion,refresh potion,strength potion"},
    Assortment{"weapons", false, "broadsword,crossbow,dagger,mace,spear,war axe"},
    Assortment{"armour", false, "buckler,chain tunic,leather gloves,plate gorget,ring sleeves"},
    Assortment{"clothing", false, "boots,cloak,doublet,feathered hat,robe"},
    Assortment{"jewellery", false, "gold bracelet,gold earrings,gold ring,silver necklace"},
    Assortment{"magic_items", false, "enchanted bow,enchanted helm,enchanted shield,enchanted sword"},
};

/// Up to `rolls` piles, each of one kind from an assortment, and each there `percent` times in 100.
struct Find {
    std::string_view assortment;
    int rolls = 1;
    int percent = 50;
    int least = 1;
    int most = 1;
};

struct Chest {
    std::string_view name;
    int least_gold = 0;
    int most_gold = 0;
    std::vector<Find> finds;
};

std::vector<Chest> chest_levels() {
    return {
        {"wooden chest",
         30,
         129,
         {{"gems", 1, 50, 1, 3}, {"weapons", 1, 45}, {"armour", 1, 45}, {"clothing", 1, 45}, {"jewellery", 1, 45}}},
        {"metal chest",
         70,
         169,
         {{"reagents", 2, 50, 1, 2}, {"lesser_scrolls", 1, 50, 1, 8}, {"potions"}, {"gems", 1, 50, 1, 6}}},
        {"metal-bound chest",
         180,
         419,
         {{"reagents", 1, 100, 1, 9},
          {"reagents", 1, 50, 1, 9},
          {"scrolls", 2, 50, 1, 12},
          {"potions", 2},
          {"gems", 2, 50, 1, 9},
          {"clothing", 2, 45},
          {"jewellery", 2, 45},
          {"magic_items", 4, 20}}},
        {"golden chest",
         200,
         599,
         {{"blank_scrolls", 1, 100, 1, 4},
          {"reagents", 3, 50, 12, 12},
          {"scrolls", 3, 50, 16, 16},
          {"potions", 3},
          {"gems", 3, 50, 12, 12},
          {"clothing", 2, 45},
          {"jewellery", 2, 45},
          {"magic_items", 6, 20}}},
    };
}

class ChestWriter {
public:
    ChestWriter(Conversion& conversion, const std::function<bool(const std::string&)>& has_item,
                const Definitions<LootTable>& tables)
        : conversion_(&conversion), has_item_(&has_item), tables_(&tables) {}

    void write(const Chest& chest, int level) {
        const std::string id = fmt::format("treasure_chest_level_{}", level);
        if ((*has_item_)(id)) {
            return;
        }
        std::vector<std::string> loot;
        for (const Find& find : chest.finds) {
            loot.insert(loot.end(), find.rolls, quoted_text(table_for(find)));
        }
        conversion_->append(chests_file_,
                            fmt::format("[[item]]\nid = \"{}\"\nname = \"{}\"\nmovable = false\ndecay_minutes = 45\n"
                                        "gold = {}\n{}",
                                        id, chest.name, toml_dice(chest.least_gold, chest.most_gold),
                                        toml_list("loot", loot)));
    }

private:
    std::string table_for(const Find& find) {
        const std::string amount = range_text(find.least, find.most);
        std::string id = fmt::format("treasure_{}{}{}", find.percent < 100 ? "maybe_" : "", find.assortment,
                                     amount == "1" ? "" : '_' + amount);
        if (tables_->find(id) != nullptr || !written_.insert(id).second) {
            return id;
        }
        const Assortment& assortment = *std::ranges::find(assortments, find.assortment, &Assortment::id);
        const std::vector<std::string_view> names = split(assortment.names, ",");
        const int whole = std::gcd(find.percent, 100);
        const std::string fields = (amount == "1" ? "" : fmt::format(R"(, amount = "{}")", amount)) +
                                   (find.percent == whole ? "" : fmt::format(", weight = {}", find.percent / whole));
        auto entries = to_vector<std::string>(names, [&](const std::string_view name) {
            return fmt::format(R"({{ item_id = "{}"{} }})", item_for(name, assortment.stackable), fields);
        });
        if (find.percent < 100) {
            entries.push_back(fmt::format("{{ weight = {} }}", names.size() * (100 - find.percent) / whole));
        }
        conversion_->append(loot_file_, fmt::format("[[loot]]\nid = \"{}\"\n{}", id, toml_list("entries", entries)));
        return id;
    }

    std::string item_for(std::string_view name, bool stackable) {
        std::string id = id_from_name(name);
        if (!(*has_item_)(id) && written_.insert(id).second) {
            conversion_->append(items_file_, fmt::format("[[item]]\nid = \"{}\"\nname = \"{}\"\n{}", id, name,
                                                         stackable ? "stackable = true\n" : ""));
        }
        return id;
    }

    Conversion* conversion_;
    const std::function<bool(const std::string&)>* has_item_;
    const Definitions<LootTable>* tables_;
    std::string chests_file_ = conversion_->unused_file("items/treasure_chests");
    std::string items_file_ = conversion_->unused_file("items/treasure");
    std::string loot_file_ = conversion_->unused_file("loots/treasure_chests");
    std::set<std::string> written_;
};

} // namespace

void write_chests(Conversion& conversion, const std::function<bool(const std::string& id)>& has_item,
                  const Definitions<LootTable>& tables) {
    ChestWriter writer{conversion, has_item, tables};
    int level = 0;
    for (const Chest& chest : chest_levels()) {
        writer.write(chest, ++level);
    }
}

} // namespace wildkeep::importers::modernuo

// Loot in context, and modifiers: exact odds worked out by hand, against real rolls and real kills.
#include "sim/loot/armoury.hpp"
#include "wildkeep/catalog/loot_rolls.hpp"
#include "wildkeep/catalog/loot_sources.hpp"
#include "wildkeep/catalog/modifiers.hpp"

#include <cmath>

namespace wildkeep::test {
namespace {

constexpr std::string_view conditional_tables = R"(
[[loot]]
id = "hoard"
entries = [
  { item_id = "bone", weight = 3, max_level = 9 },
  { item_id = "ring", weight = 1, min_level = 5 },
  { item_id = "pear", weight = 4, source_tags = { any = ["Tier.elite", "Undead"], none = "Undead.Ghost" } },
])";

constexpr std::string_view conditional_mobiles = R"(
[[mobile]]
id = "miser"
level = 2
tags = ["Undead.Wight"]
quantity_multiplier = 2.5
guaranteed_item = "key"
gold = "1d4-1"
drop_table.drops = [["one", "lamp, 20", { drop = "!trinkets", min_level = 5 }], ["any", "!hoard, 50, 0-2", "axe, 30, 1-2"]]

[[mobile]]
id = "heir"
base_id = "miser"
level_override = 12
source_context_tags = ["Undead.Ghost"]
guaranteed_drop = false
quantity_multiplier = 0.4
)";

SourceFiles hoard_files() {
    return armoury({{"loots/hoard.toml", std::string{conditional_tables}},
                    {"drops/trinkets.toml", R"(drops = ["sword, 10", { drop = "anvil, 90", source_tags = "Undead" }])"},
                    {"mobiles/misers.toml", std::string{conditional_mobiles}},
                    {"modifiers/a.toml", std::string{some_modifiers}}});
}

double chance_of(const Catalog& catalog, const Loot& loot, std::string_view item, const LootContext& context) {
    return loot_odds(catalog, loot, context).value()[ContentId{item}].chance;
}

TEST_CASE("an entry whose condition fails leaves its weight to the others") {
    const auto catalog = catalog_of(hoard_files());
    const Loot& hoard = catalog->loot_tables.find("hoard")->loot;
    CHECK(chance_of(*catalog, hoard, "bone", {.level = 4}) == 1);
    CHECK(chance_of(*catalog, hoard, "bone", {.level = 5}) == 0.75);
    CHECK(chance_of(*catalog, hoard, "bone", {.level = 9, .tags = {"undead.wight"}}) == 0.375);
    CHECK(chance_of(*catalog, hoard, "ring", {.level = 10, .tags = {"Undead.Ghost"}}) == 1);
}

TEST_CASE("a script's entries keep their stated chances, and a macro passes its condition on") {
    const auto catalog = catalog_of(hoard_files());
    Loot once = catalog->mobiles.find("miser")->loot;
    once.quantity_multiplier = unit_scale;
    CHECK(chance_of(*catalog, once, "lamp", {.level = 4, .tags = {"Undead"}}) == Approx(0.2));
    CHECK(chance_of(*catalog, once, "anvil", {.level = 4, .tags = {"Undead"}}) == 0);
    CHECK(chance_of(*catalog, once, "sword", {.level = 5}) == Approx(0.1));
    CHECK(chance_of(*catalog, once, "anvil", {.level = 5, .tags = {"Undead"}}) == Approx(90.0 / 120));
}

TEST_CASE("the multiplier repeats the roll but not the guaranteed drop, and a child can override all of it") {
    const auto catalog = catalog_of(hoard_files());
    auto odds = loot_odds(*catalog, catalog->mobiles.find("miser")->loot).value();
    CHECK(odds[ContentId{"lamp"}].chance == Approx(1 - 0.8 * 0.8 * 0.9));
    CHECK(odds[ContentId{"gold"}].mean == Approx(1.5 * 2.5));
    CHECK(odds[ContentId{"key"}].chance == 1);
    CHECK(odds[ContentId{"key"}].mean == 1);

    const Loot& heir = catalog->mobiles.find("heir")->loot;
    CHECK(chance_of(*catalog, heir, "key", {}) == 0);
    CHECK(chance_of(*catalog, heir, "bone", {}) == 0);
    CHECK(chance_of(*catalog, heir, "anvil", {}) == Approx(0.4 * 0.75));
    CHECK(chance_of(*catalog, heir, "lamp", {.quantity = 0}) == 0);
}

TEST_CASE("real rolls agree with the exact odds in every context, modifiers included") {
    const auto catalog = catalog_of(hoard_files());
    const Loot& loot = catalog->mobiles.find(GENERATE("miser", "heir"))->loot;
    const LootContext context =
        GENERATE(LootContext{}, LootContext{7, {"Undead"}, 1300, 1500}, LootContext{30, {"Tier.elite"}, 700, 5000});
    constexpr int rolls = 3000;
    std::map<ContentId, double> seen;
    std::map<ContentId, double> pieces;
    std::map<ContentId, double> modified;
    Random random{7};
    for (int roll = 0; roll < rolls; ++roll) {
        std::set<ContentId> items;
        for (const RolledItem& prize : roll_items(*catalog, loot, random, context)) {
            seen[prize.amount.item] += items.insert(prize.amount.item).second ? 1 : 0;
            pieces[prize.amount.item] += prize.amount.quantity;
            for (const Modifier* modifier : modifiers_on(*catalog, prize.properties)) {
                ++modified[modifier->id];
            }
        }
    }
    const auto agrees = [](double count, double tries, double chance) {
        return std::abs(count - tries * chance) <= 4 * std::sqrt(tries * chance * (1 - chance)) + 1e-6;
    };
    const auto odds = loot_odds(*catalog, loot, context).value();
    CHECK(seen.size() == odds.size());
    for (const auto& [item, exact] : odds) {
        CAPTURE(item.text(), seen[item], exact.chance);
        CHECK(agrees(seen[item], rolls, exact.chance));
        CHECK(pieces[item] / rolls == Approx(exact.mean).margin(4 * std::sqrt(3 * exact.mean / rolls)));
    }
    const ContentId axe{"axe"};
    const auto chances = modifier_odds(*catalog, loot, axe, context);
    CHECK(chances.size() == modified.size());
    for (const auto& [modifier, chance] : chances) {
        CAPTURE(modifier.text(), modified[modifier], chance);
        CHECK(agrees(modified[modifier], pieces[axe], chance));
    }
}

TEST_CASE("a modifier has its stated chance where it fits, until the chances pass certainty") {
    const auto catalog = catalog_of(hoard_files());
    const auto odds = [&](std::string_view item, const LootContext& context) {
        std::string text;
        for (const auto& [id, chance] : modifier_odds(*catalog, {}, ContentId{item}, context)) {
            text += fmt::format("{} {:.3g}; ", id, chance);
        }
        return text;
    };
    CHECK(odds("axe", {}) == "bear 0.2; keen 0.3; ");
    CHECK(odds("mail", {}) == "bear 0.2; ");
    CHECK(odds("pear", {}).empty());
    CHECK(odds("axe", {.level = 5, .modifier_chance = 4000}) == "bear 0.8; cruel 0.25; keen 0.75; ");
}

TEST_CASE("a kill's loot has the victim's level, tier and tags") {
    Game game{armoury({{"mobiles/a.toml", R"(
level = 4
tier = "elite"
tags = ["Undead"]
drop_table.drops = [
  { drop = "bone, 100", min_level = 6, max_level = 6, source_tags = ["Undead", "Tier.elite"] },
  { drop = "lamp, 100", source_tags = "Archetype" },
])"}})};
    Client& admin = game.join("admin");
    const std::int64_t lamps = game.on_ground("lamp");
    slay(game, admin, "a");
    CHECK(game.on_ground("bone") == 3);
    CHECK(game.on_ground("lamp") == lamps);
}

TEST_CASE("a chest's loot has the level and tags in its props, and a guaranteed item makes it a chest") {
    Game game{armoury({{"items/coffer.toml", R"(
guaranteed_item = "key"
drop_table.drops = [{ drop = "bone, 100", min_level = 8, source_tags = "Crypt" }, { drop = "pear, 100", max_level = 7 }])"},
                       {"items/box.toml", "guaranteed_item = 'key'"},
                       {"segments/nook.yaml", R"(
{ id: nook, map: field, origin: { x: 40, y: 40 }, width: 3, height: 3, fill: floor, world_item_spawns: [
  { id: coffer, item_template: coffer, x: 1.5, y: 1.5, item_props: { loot: { level: 8, tags: [Damp, Crypt.Deep] } } }] })"}})};
    CHECK(game.world().catalog->items.find("box")->container);
    Client& admin = game.join("admin");
    game.teleport(admin, 41.5, 40.5);
    CHECK_THAT(game.ok(admin, targeted("open", admin.sees("coffer", game->now()).at(0).id)).json,
               mentions("\"key\"") && mentions("\"bone\"") && !mentions("\"pear\""));
}

TEST_CASE("an item keeps its modifiers through a drop, a reload and a restart, and they count when worn") {
    Game game{armoury({{"mobiles/a.toml", "guaranteed_item = 'axe'"}, {"modifiers/a.toml", R"(
modifier = [{ id = "keen", prefix = "Keen", chance = 100, damage = 5 },
            { id = "bear", suffix = "of the Bear", chance = 100, damage = 1, health = 7 }])"}})};
    Client& admin = game.join("admin");
    slay(game, admin, "a");
    game.command(admin, "get keen axe");
    game.command(admin, "drop axe");
    game.reload({{"modifiers/a.toml", "modifier = []"}});
    game.restart(Headless::Stop::clean);
    Client& back = game.join("admin");
    game.command(back, "get bear");
    CHECK(game.command(back, "equip axe") == "You equip Keen Axe of the Bear.");
    CHECK(stats_of(*game.world().catalog, game.character(back)).damage_bonus == 3 + 5 + 1);
    CHECK(game.character(back).max_health == 57);
}

TEST_CASE("a great heap of equipment is modified only up to the limit, and none of it is lost") {
    const auto catalog =
        catalog_of(armoury({{"drops/heap.toml", "drops = ['axe, 100, 5000']"},
                            {"modifiers/a.toml", "modifier = [{ id = 'a', prefix = 'A', chance = 100 }]"}}));
    Random random{1};
    const std::vector<RolledItem> prizes = roll_items(*catalog, catalog->loot_tables.find("heap")->loot, random, {});
    REQUIRE(std::ssize(prizes) == max_modified_pieces + 1);
    CHECK(prizes.back().amount.quantity == 5000 - max_modified_pieces);
}

} // namespace
} // namespace wildkeep::test

#include "support/test.hpp"
#include "wildkeep/catalog/loot_rolls.hpp"
#include "wildkeep/catalog/loot_sources.hpp"

#include <algorithm>
#include <cmath>

namespace wildkeep::test {

namespace {

using enum LootGroup::Kind;

ContentId id(std::string_view text) {
    return ContentId{text};
}

LootEntry item(std::string_view name, std::uint64_t weight = 1, Range amount = {}) {
    return {.item = id(name), .weight = weight, .amount = amount};
}

LootEntry nested(std::string_view name, std::uint64_t weight = 1, Range amount = {}) {
    return {.table = id(name), .weight = weight, .amount = amount};
}

Loot loot_of(LootGroup::Kind kind, std::uint64_t out_of, std::vector<LootEntry> entries) {
    return {.groups = {{kind, out_of, std::move(entries)}}};
}

struct Tally {
    int seen = 0;
    double sum = 0;
    double sum_of_squares = 0;
};

std::map<ContentId, Tally> tally(const Catalog& catalog, const Loot& loot, int rolls) {
    Random random{1};
    std::map<ContentId, Tally> tallies;
    for (int roll = 0; roll < rolls; ++roll) {
        for (const ItemAmount& amount : roll_loot(catalog, loot, random)) {
            Tally& counted = tallies[amount.item];
            ++counted.seen;
            counted.sum += amount.quantity;
            counted.sum_of_squares += std::pow(amount.quantity, 2);
        }
    }
    return tallies;
}

ItemOdds odds_of(const Catalog& catalog, const Loot& loot, std::string_view name) {
    return loot_odds(catalog, loot).value().at(id(name));
}

/// Names a few items many times over, and the first `tables` of "t0", "t1" and so on.
Loot random_loot(Random& random, int tables) {
    Loot loot{.gold = *Dice::parse(random.below(3) == 0 ? "2d4k1-2" : "0")};
    for (int groups = random.between(1, 2); groups > 0; --groups) {
        LootGroup group{.kind = random.below(2) == 0 ? any : one, .out_of = 9};
        for (int entries = random.between(0, 3); entries > 0; --entries) {
            const int least = random.between(0, 1);
            LootEntry entry{.weight = random.below(group.kind == any ? 10 : 4),
                            .amount = {least, least + random.between(0, 2)}};
            if (tables > 0 && random.below(2) == 0) {
                entry.table = id(fmt::format("t{}", random.below(tables)));
            } else {
                entry.item = id(std::array{"bone", "gem", "gold", ""}.at(random.below(4)));
            }
            group.entries.push_back(entry);
        }
        loot.groups.push_back(group);
    }
    return loot;
}

std::string meanings(const Catalog& catalog, std::string_view name) {
    const auto sources = find_loot_sources(catalog, name);
    if (!sources) {
        return sources.error().message;
    }
    std::string kinds;
    for (const LootSource& source : *sources) {
        kinds += fmt::format("{};", source.kind);
    }
    return kinds;
}

} // namespace

TEST_CASE("Weights of 20 and 7 pick the first entry 20 times in 27") {
    auto tallies = tally({}, loot_of(one, 27, {item("first", 20), item("second", 7)}), 100'000);
    CHECK(tallies[id("first")].seen == Approx(74'074).margin(554));
    CHECK(tallies[id("first")].seen + tallies[id("second")].seen == 100'000);
}

TEST_CASE("Chances of 0, 0.025 and 100 percent drop never, rarely and always") {
    const Loot loot = loot_of(any, 100'000, {item("never", 0), item("rare", 25), item("always", 100'000)});
    auto tallies = tally({}, loot, 1'000'000);
    CHECK(tallies[id("never")].seen == 0);
    CHECK(tallies[id("rare")].seen == Approx(250).margin(63));
    CHECK(tallies[id("always")].seen == 1'000'000);
    CHECK(odds_of({}, loot, "never").chance == 0);
    CHECK(odds_of({}, loot, "rare").chance == 0.00025);
    CHECK(odds_of({}, loot, "always").chance == 1);
}

TEST_CASE("A roll gives one amount for each item, in order, and none of nothing") {
    Catalog catalog;
    catalog.rules.currency = id("gold");
    Loot loot = loot_of(any, 1, {item("gold", 1, {2, 2}), item("dust", 1, {0, 0}), item("bone"), {}, item("bone")});
    loot.gold = Dice{5};
    Random random{1};
    CHECK(roll_loot(catalog, loot, random) == std::vector<ItemAmount>{{id("gold"), 7}, {id("bone"), 2}});
    CHECK(roll_loot(catalog, {.gold = Dice{-5}}, random).empty());
}

TEST_CASE("Quantities stop at the largest stack") {
    const LootEntry heap = item("sand", 1, {max_quantity, max_quantity});
    Random random{1};
    CHECK(roll_loot({}, loot_of(any, 1, {heap, heap, heap}), random).at(0).quantity == max_quantity);
}

TEST_CASE("An item in several entries has their chances added in a one group, and combined in an any group") {
    const std::vector entries{item("gem", 5), item("gem", 2, {0, 3})};
    CHECK(odds_of({}, loot_of(one, 10, entries), "gem").chance == Approx(0.65));
    CHECK(odds_of({}, loot_of(any, 10, entries), "gem").chance == Approx(1 - 0.5 * 0.85));
    CHECK(odds_of({}, loot_of(any, 10, entries), "gem").mean == Approx(0.8));
}

TEST_CASE("The amount of a nested table is how often it is rolled") {
    Catalog catalog;
    catalog.loot_tables.add({id("coin"), loot_of(one, 2, {item("head", 1, {4, 4})})});
    catalog.loot_tables.add({id("miracle"), loot_of(one, 1'000'000'000'000, {item("halo")})});
    const Loot loot = loot_of(any, 1, {nested("coin", 1, {0, 2}), nested("miracle", 1, {2, 4})});
    CHECK(odds_of(catalog, loot, "head").chance == Approx((0 + 0.5 + 0.75) / 3).epsilon(1e-12));
    CHECK(odds_of(catalog, loot, "head").mean == 2);
    CHECK(odds_of(catalog, loot, "halo").chance == Approx(3e-12).epsilon(1e-9));
}

TEST_CASE("Odds of tables that each name the next twice take no time") {
    Catalog catalog;
    catalog.loot_tables.add({id("t0"), loot_of(any, 4, {item("gem")})});
    for (int depth = 1; depth <= 50; ++depth) {
        const LootEntry next = nested(fmt::format("t{}", depth - 1));
        catalog.loot_tables.add({id(fmt::format("t{}", depth)), loot_of(one, 2, {next, next})});
    }
    CHECK(odds_of(catalog, catalog.loot_tables.find("t50")->loot, "gem").chance == 0.25);
}

TEST_CASE("Gold dice that cannot be counted give no odds rather than wrong ones") {
    const auto odds = loot_odds({}, {.gold = *Dice::parse("1d1000000000/3")});
    REQUIRE_FALSE(odds);
    CHECK_THAT(odds.error().message, mentions("too many outcomes"));
}

TEST_CASE("Exact odds agree with many real rolls") {
    constexpr int rolls = 10'000;
    Random random{2};
    int compared = 0;
    for (int round = 0; round < 40; ++round) {
        Catalog catalog;
        catalog.rules.currency = id("gold");
        for (int table = 0; table < 3; ++table) {
            catalog.loot_tables.add({id(fmt::format("t{}", table)), random_loot(random, table)});
        }
        const Loot loot = random_loot(random, 3);
        const std::map<ContentId, ItemOdds> all_odds = loot_odds(catalog, loot).value();
        auto tallies = tally(catalog, loot, rolls);
        for (const auto& [name, odds] : all_odds) {
            CAPTURE(round, name.text());
            const Tally counted = tallies[name];
            const double seen_deviation = std::sqrt(rolls * odds.chance * (1 - odds.chance));
            const double sum_deviation = std::sqrt(counted.sum_of_squares - counted.sum * counted.sum / rolls);
            REQUIRE(counted.seen == Approx(rolls * odds.chance).margin(4.5 * seen_deviation));
            REQUIRE(counted.sum == Approx(rolls * odds.mean).margin(4.5 * sum_deviation));
            compared += counted.seen > 0 ? 1 : 0;
        }
        REQUIRE(tallies.size() == all_odds.size());
    }
    CHECK(compared > 40);
}

TEST_CASE("A name means a mobile, then a chest, then a table, unless a prefix picks one") {
    Catalog catalog;
    catalog.mobiles.add({.id = id("mimic")});
    catalog.items.add({.id = id("mimic"), .loot = {.gold = Dice{1}}});
    catalog.items.add({.id = id("gems")});
    catalog.items.add({.id = id("apple")});
    catalog.loot_tables.add({.id = id("mimic")});
    catalog.loot_tables.add({.id = id("gems")});

    CHECK(meanings(catalog, "mimic") == "mobile;item;table;");
    CHECK(meanings(catalog, "item:mimic") == "item;");
    CHECK(meanings(catalog, "!mimic") == "table;");
    CHECK(meanings(catalog, "gems") == "table;");
    CHECK(meanings(catalog, "apple") == "item;");
    CHECK(meanings(catalog, "mobile:gems") == "there is no mobile \"gems\"");
    CHECK(meanings(catalog, "gem") == "there is no mobile, item or table \"gem\"; did you mean \"gems\"?");
}

} // namespace wildkeep::test

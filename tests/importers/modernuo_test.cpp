#include "importers/imported.hpp"
#include "wildkeep/core/random.hpp"

#include <fmt/format.h>

#include <map>

namespace wildkeep::test::modernuo_import {

namespace {

using namespace std::chrono_literals;

std::string entry(std::string_view name, std::int64_t cap, int probability = 100) {
    return fmt::format(R"({{"name": "{}", "maxCount": {}, "probability": {}}})", name, cap, probability);
}

std::string spawner(std::int64_t count, const std::vector<std::string>& entries,
                    std::string_view place = R"("map": "Malas", "location": [100, 200, -5], "homeRange": 3)") {
    return fmt::format(R"({{"$type": "Spawner", "count": {}, {}, "entries": [{}]}})", count, place,
                       fmt::join(entries, ", "));
}

struct Checkout {
    ScratchDir scratch;

    /// One spawner to a line, from line 2.
    void add(const std::vector<std::string>& spawners, const std::string& file = "shared/malas/Wild.json") const {
        scratch.write("Distribution/Data/Spawns/" + file, fmt::format("[\n{}\n]", fmt::join(spawners, ",\n")));
    }

    [[nodiscard]] importers::Import run(const importers::ModernUoOptions& options = {}) const {
        return importers::import_modernuo(scratch.path(), options);
    }

    [[nodiscard]] ImportedWorld world(const importers::ModernUoOptions& options = {}) const {
        return ImportedWorld{run(options)};
    }
};

} // namespace

TEST_CASE("A spawner's area comes from its range, its bounds or its location, in old files and new") {
    const Checkout checkout;
    const std::vector wolf{entry("DireWolf", 9)};
    checkout.add({
        spawner(2, wolf),
        spawner(2, wolf,
                R"("map": "Malas", "spawnBounds": {"start": {"x": 5, "y": 6}, "end": {"x": 9, "y": 8}}, )"
                R"("minDelay": "00:00:30", "maxDelay": "1.02:00:00")"),
        spawner(2, wolf, R"("map": "Malas", "location": [1, 50, 0], "region": "A Field")"),
        R"json({"type": "Spawner", "Map": 5, "Location": "(7, 8, 0)", "HomeRange": 0, "Entries": ["Rat"]})json",
    });
    const ImportedWorld world = checkout.world();

    CHECK(world.region("malas_shared_wild_1").areas.at(0) == Rect{97, 197, 103, 203});
    CHECK(world.region("malas_shared_wild_2").areas.at(0) == Rect{5, 6, 8, 7});
    CHECK(world.region("malas_shared_wild_2").min_wait == 30s);
    CHECK(world.region("malas_shared_wild_2").max_wait == 26h);
    CHECK(world.region("malas_shared_wild_3").areas.at(0) == Rect{0, 46, 5, 54});
    CHECK(world.region("termur_shared_wild_4").areas.at(0) == Rect{7, 8, 7, 8});
    CHECK(world.mobile("dire_wolf").name == "dire wolf");
    CHECK(world.loaded.diagnostics.empty());
    CHECK_THAT(world.report, mentions("Wild.json:2: warning: \"DireWolf\" has no template"));
    CHECK_THAT(world.report, mentions("Wild.json:4: warning: region A Field gives no area"));
}

TEST_CASE("A spawner's regions add up to its count, and let each entry reach its cap and no more") {
    Random random{11};
    for (int round = 0; round < 30; ++round) {
        const std::int64_t count = random.between(1, 12);
        std::map<std::string, std::int64_t> caps;
        std::vector<std::string> entries;
        std::int64_t all_caps = 0;
        for (std::int64_t kind = random.between(1, 5); kind > 0; --kind) {
            const std::int64_t cap = random.between(1, 8);
            entries.push_back(entry(fmt::format("beast{}", kind), cap));
            caps[fmt::format("beast{}", kind)] = std::min(cap, count);
            all_caps += cap;
        }
        const Checkout checkout;
        checkout.add({spawner(count, entries)});
        const ImportedWorld world = checkout.world();

        std::int64_t capacity = 0;
        std::map<std::string, std::int64_t> reach;
        for (const SpawnRegion& region : world->npc_regions) {
            capacity += region.max;
            for (const NpcChoice& choice : region.pool) {
                reach[std::string{choice.mobile.text()}] += region.max;
            }
        }
        CHECK(capacity == std::min(count, all_caps));
        CHECK(reach == caps);
    }
}

TEST_CASE("Unequal probabilities become weights") {
    const Checkout checkout;
    checkout.add({spawner(2, {entry("Rat", 2, 75), entry("Cat", 2, 25)})});
    CHECK(pool_text(checkout.world().region("malas_shared_wild_1").pool) == "rat:75 cat:25");
}

TEST_CASE("Chests get one region of items, and the other entries the rest of the count") {
    const Checkout checkout;
    checkout.add({spawner(5, {entry("Lich", 9), entry("TreasureChestLevel2", 1), entry("treasurechestlevel3", 2)}),
                  spawner(4, {entry("BlackPearl", 4)})});
    const ImportedWorld world = checkout.world();

    const SpawnRegion& chests = world.region("malas_chest_shared_wild_1");
    CHECK(chests.max == 3);
    CHECK(fmt::format("{}", fmt::join(chests.items, " ")) ==
          "treasure_chest_level_2 treasure_chest_level_3 treasure_chest_level_3");
    CHECK(world.region("malas_shared_wild_1").max == 2);
    CHECK(world.region("malas_items_shared_wild_2").items == std::vector{ContentId{"black_pearl"}});
    int level = 0;
    for (const auto& [least, most] : {std::pair{30, 129}, {70, 169}, {180, 419}, {200, 599}}) {
        const ItemTemplate& chest = world.item(fmt::format("treasure_chest_level_{}", ++level));
        CHECK(chest.loot.gold.min() == least);
        CHECK(chest.loot.gold.max() == most);
        CHECK_FALSE(chest.loot.groups.empty());
        CHECK_FALSE(chest.movable);
        CHECK(chest.decay == 45min);
    }
}

TEST_CASE("Chests that could fill a spawner's count leave the other entries a share") {
    const Checkout checkout;
    checkout.add({spawner(6, {entry("Newt", 6), entry("TreasureChestLevel1", 6)}),
                  spawner(2, {entry("TreasureChestLevel1", 50), entry("Newt", 1)}),
                  spawner(4, {entry("TreasureChestLevel1", 3), entry("TreasureChestLevel2", 1), entry("Newt", 4)})});
    const ImportedWorld world = checkout.world();

    int number = 0;
    for (const auto& [chests, newts] : {std::pair{3, 3}, {1, 1}, {4, 2}}) {
        CHECK(world.region(fmt::format("malas_chest_shared_wild_{}", ++number)).max == chests);
        CHECK(world.region(fmt::format("malas_shared_wild_{}", number)).max == newts);
    }
    CHECK_THAT(world.report, mentions("Wild.json:4: warning: its chests' caps fill the count of 4"));
}

TEST_CASE("An entry with no maxCount spawns once, and a bare name up to the count") {
    const Checkout checkout;
    checkout.add({spawner(5, {R"({"name": "Drake"})"}), spawner(5, {R"("Drake")"})});
    const ImportedWorld world = checkout.world();

    CHECK(world.region("malas_shared_wild_1").max == 1);
    CHECK(world.region("malas_shared_wild_2").max == 5);
    CHECK_THAT(world.report, mentions("Wild.json:2: warning: the count is 5, but the entries' caps allow only 1"));
}

TEST_CASE("A spawner that ModernUO would replace with a later one is reported") {
    const Checkout checkout;
    const std::vector rat{entry("Rat", 1)};
    checkout.add({spawner(1, rat, R"("map": "Malas", "location": [7, 7, 0])"),
                  spawner(1, rat, R"("map": "Malas", "location": [7, 7, 40], "guid": "AB")"),
                  spawner(1, rat, R"("map": "Tokuno", "location": [7, 7, 0], "guid": "ab")")});
    const ImportedWorld world = checkout.world();

    CHECK(world->npc_regions.size() == 3);
    CHECK_THAT(world.report, mentions(":2: warning: the spawner at shared/malas/Wild.json:3 has the same location"));
    CHECK_THAT(world.report, mentions(":3: warning: the spawner at shared/malas/Wild.json:4 has the same guid"));
    CHECK_FALSE(world.report.contains("Wild.json:4 has the same location"));
}

TEST_CASE("A spawner's own type, its team and the keys beside its list are reported") {
    const ScratchDir folder;
    folder.write("a.json", R"({"author": "x", "spawners": [{"type": "ProximitySpawner", "map": "Malas", "team": 2,
                               "location": [9, 9], "entries": ["Rat"]}]})");
    const ImportedWorld world{importers::import_modernuo(folder.path())};

    for (const std::string_view part : {"left out: \"author\"", "\"ProximitySpawner\" is read as", "like \"team\""}) {
        CHECK_THAT(world.report, mentions(part));
    }
}

TEST_CASE("Bad spawners and files are reported, and the rest are converted") {
    const Checkout checkout;
    const std::vector rat{entry("Rat", 1)};
    checkout.add({spawner(0, rat), spawner(1, {entry("Rat", 0)}), spawner(1, rat, R"("map": "Moon")"),
                  spawner(1, rat, R"("map": "Malas", "location": [9000, 1, 0])"), "7",
                  spawner(1, rat, R"("location": [9, 9], "minDelay": "soon", "homeRange": 1e99, "sparkle": true)")});
    checkout.add({"{"}, "shared/malas/Broken.json");
    const ImportedWorld world = checkout.world();

    CHECK(world->npc_regions.size() == 1);
    CHECK_THAT(world.result.files.at("import-report.txt"), mentions("6 spawners: 1 converted and 5 left out"));
    for (int line = 2; line <= 6; ++line) {
        CHECK_THAT(world.report, mentions(fmt::format("Wild.json:{}: warning: the spawner is left out", line)));
    }
    for (const std::string_view part : {"Broken.json:3: warning: the file is left out", "\"minDelay\" is not a time",
                                        "\"homeRange\" is not", "nothing like \"sparkle\""}) {
        CHECK_THAT(world.report, mentions(part));
    }
}

TEST_CASE("One era is taken beside the shared spawners, and a pattern narrows the entries") {
    const Checkout checkout;
    checkout.add({spawner(3, {entry("Mage", 1), entry("MageGuildmaster", 1), entry("ThiefGuildmaster", 1)})});
    checkout.add({spawner(1, {entry("New", 1)})}, "post-uoml/malas/Wild.json");
    checkout.add({spawner(1, {entry("Old", 1)})}, "uoml/malas/Wild.json");
    const auto mobiles = [&](const importers::ModernUoOptions& options) {
        const ImportedWorld world = checkout.world(options);
        std::string ids;
        for (const MobileTemplate& mobile : world->mobiles) {
            ids += fmt::format("{} ", mobile.id);
        }
        return ids;
    };

    CHECK(mobiles({}) == "new mage mage_guildmaster thief_guildmaster ");
    CHECK(mobiles({.era = "UOML", .only = "old,new"}) == "old ");
    CHECK(mobiles({.only = "*guildmaster"}) == "mage_guildmaster thief_guildmaster ");
    CHECK(mobiles({.only = "Guild"}) == "mage_guildmaster thief_guildmaster ");
    CHECK(mobiles({.only = "Mage"}) == "mage ");
    CHECK_THAT(report_of(checkout.run({.era = "t2a"})), mentions("the eras here are: post-uoml, uoml"));
    CHECK_THAT(report_of(checkout.run({.only = "Dragon"})), mentions("error: no entry's name matches"));
}

TEST_CASE("Another world's templates are used by id or by name") {
    const Checkout checkout;
    checkout.add({spawner(3, {entry("DireWolf", 3), entry("FireElemental", 3), entry("Stranger", 3)})});
    const ScratchDir other;
    other.write("world.toml", "currency = \"coin\"\n[[map]]\nid = \"vale\"\nwidth = 9\nheight = 9\n");
    other.write("items/coin.toml", "stackable = true\n");
    other.write("items/treasure_chest_level_1.toml", "name = \"own chest\"\n");
    other.write("mobiles/direwolf.toml", "hits = 77\n");
    other.write("mobiles/placeholders.toml", "id = \"fireele\"\nname = \"a fire elemental\"\n");
    const ImportedWorld world = checkout.world({.templates = other.path()});

    CHECK(pool_text(world.region("malas_shared_wild_1").pool) == "direwolf:1 fireele:1 stranger:1");
    CHECK(world.mobile("direwolf").hits.max() == 77);
    CHECK(world.item("treasure_chest_level_1").name == "own chest");
    CHECK(world->rules.currency == ContentId{"coin"});
    CHECK(world.loaded.diagnostics.empty());
    CHECK(document::has_errors(checkout.run({.templates = other.path() / "none"}).report));
}

TEST_CASE("ModernUO's own spawners are all accounted for", "[external]") {
    const ImportedWorld world{importers::import_modernuo(external_path("data/modernuo"))};
    CHECK_THAT(world.result.files.at("import-report.txt"), mentions("4891 spawners: 4890 converted and 1 left out"));
    CHECK(world.loaded.diagnostics.empty());

    int regions = 0;
    int chests = 0;
    for (const SpawnRegion& region : world->item_regions) {
        if (region.items.front().text().starts_with("treasure_chest_level_")) {
            ++regions;
            chests += region.max;
        }
    }
    CHECK(regions == 399);
    CHECK(chests == 633);
}

} // namespace wildkeep::test::modernuo_import

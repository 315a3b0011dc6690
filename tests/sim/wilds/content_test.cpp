// Biomes and landmarks as content, and the sample's land.
#include "sim/wilds/heath.hpp"
#include "support/files.hpp"
#include "wildkeep/content/load.hpp"
#include "wildkeep/grid/path.hpp"

#include <cmath>
#include <set>

namespace wildkeep::test {
namespace {

const ContentId wild_field{"field"};

content::LoadResult load_heath(SourceFiles changes, std::string_view wilderness = "") {
    changes.merge(heath_world(wilderness));
    return content::load_world(yard_world(changes));
}

std::shared_ptr<const Catalog> heath_catalog(const SourceFiles& changes, std::string_view wilderness = "") {
    const content::LoadResult loaded = load_heath(changes, wilderness);
    INFO(document::describe_all(loaded.diagnostics));
    REQUIRE(loaded.catalog);
    return loaded.catalog;
}

/// The one thing that is wrong.
std::string wild_mistake(const SourceFiles& changes, std::string_view wilderness = "") {
    const content::LoadResult loaded = load_heath(changes, wilderness);
    const std::string text = document::describe_all(loaded.diagnostics);
    INFO(text);
    CHECK(loaded.diagnostics.size() == 1);
    CHECK_FALSE(loaded.catalog);
    return text;
}

SourceFiles bog(std::string_view keys) {
    return {{"biomes/bog.toml", fmt::format("[[biome]]\nid = 'bog'\nterrain = 'mud'\n{}\n", keys)}};
}

SourceFiles tor(std::string_view keys) {
    return {{"landmarks/tor.toml", fmt::format("[[landmark]]\nid = 'tor'\nx = -100\ny = 200\n{}\n", keys)}};
}

TEST_CASE("Resources and encounters come at their biome's rates, and by their weights") {
    const auto catalog = heath_catalog(bog(R"(priority = 1
moisture = { min = 0 }
features = [{ terrain = "wall", chance = 0.2 }]
resource_chance = 0.3
resource_types = [{ item_template = "bone", weight = 3 }, { item_template = "key" }])"));
    const WildMap& map = *catalog->wilds->maps.find(wild_field);
    std::map<std::string_view, double> counts;
    Random random{3};
    for (int plot = 0; plot < 20'000; ++plot) {
        const CellPos cell{random.between(-1'000'000, 1'000'000), random.between(100, 1'000'000)};
        ++counts[wild_at(*catalog, wild_field, cell).biome->id.text()];
        if (const auto site = site_contents(*catalog, map, site_number(SiteKind::resource, cell))) {
            ++counts[site->resource->node.item.text()];
            REQUIRE(floor_div(site->cell.x, plot_cells) == floor_div(cell.x, plot_cells));
            REQUIRE(catalog->terrains[map.land->sample(site->cell.x, site->cell.y).cell.terrain].movement ==
                    Movement::land);
        }
        counts["mole"] += site_contents(*catalog, map, site_number(SiteKind::encounter, cell)) ? 1 : 0;
    }
    const auto check_rate = [&](std::string_view what, std::string_view biome, double chance) {
        INFO(what);
        REQUIRE(counts[biome] > 5000);
        CHECK(std::abs(counts[what] - counts[biome] * chance) < 4 * std::sqrt(counts[biome] * chance * (1 - chance)));
    };
    check_rate("pear", "heath", 0.1);
    check_rate("mole", "heath", 0.05);
    check_rate("bone", "bog", 0.3 * 3 / 4);
    check_rate("key", "bog", 0.3 / 4);
}

TEST_CASE("Generator 1 reads the same files as the same land and sites as it always has") {
    const auto catalog = heath_catalog(bog(R"(priority = 1
elevation = { min = "sand_level", max = 0.4 }
temperature = { max = 0.2 }
features = [{ terrain = "water", chance = 0.3, grain = { min = 0.1 } }]
resource_types = [{ item_template = "bone", weight = 3 }, { item_template = "key" }])"),
                                       "generator = 1");
    const WildMap& map = *catalog->wilds->maps.find(wild_field);
    std::uint64_t hash = 0;
    for (std::int32_t step = -1500; step < 1500; ++step) {
        const CellPos cell{step * 797, step * -311};
        hash = mix_bits(hash ^ stable_hash(catalog->terrains[map.land->sample(cell.x, cell.y).cell.terrain].id.text()));
        if (const auto site = site_contents(*catalog, map, site_number(SiteKind::resource, cell))) {
            hash = mix_bits(hash + site->cell.x) + site->cell.y + stable_hash(site->resource->node.item.text());
        }
    }
    CHECK(hash == 0x85d4f813bfd73581U);
    CHECK(site_number(SiteKind::encounter, {-9, 17}) == 0x100004ffffdU);
}

TEST_CASE("A biome's movement cost applies to its ground alone, and a mobile still avoids that ground") {
    SourceFiles files = bog("priority = 1\nmovement_cost = 7\nname_templates = ['{biome} at {x}, {y}']");
    files["mobiles/dandy.toml"] = "avoid = ['mud']";
    const auto catalog = heath_catalog(files);
    const Grid& grid = *catalog->spaces.find(wild_field)->grid;
    CHECK(grid.terrain_of(grid.at({-50, 3})).id.text() == "mud");
    CHECK(grid.terrain_of(grid.at({-50, 3})).cost == 7000);
    CHECK(grid.terrain_of(grid.at({2, 7})).cost == 3000); // The yard's mud.
    CHECK_FALSE(can_stand({&grid}, catalog->mobiles.find("dandy")->walker, {-50, 3}));
    CHECK(wild_name(wild_at(*catalog, wild_field, {-50, 3}), {-50, 3}) == "bog at -50, 3");
    CHECK(wild_at(*catalog, wild_field, {2, 7}).biome == nullptr);
}

TEST_CASE("A landmark overrides the land out to its radius, and keeps nodes and NPCs off it") {
    const auto catalog =
        heath_catalog(tor("map = 'field'\nname = 'The Tor'\nradius = 40\nterrain = 'floor'\ncentre = 'wall'"));
    const Grid& grid = *catalog->spaces.find(wild_field)->grid;
    const auto terrain_at = [&](CellPos cell) { return grid.terrain_of(grid.at(cell)).id.text(); };
    CHECK(terrain_at({-100, 200}) == "wall");
    CHECK(terrain_at({-60, 200}) == "floor");
    CHECK(terrain_at({-59, 200}) == "grass");
    CHECK(wild_name(wild_at(*catalog, wild_field, {-100, 240}), {}) == "The Tor");
    CHECK(wild_at(*catalog, wild_field, {-100, 241}).landmark == nullptr);
    for (std::int32_t plot = 0; plot < 36; ++plot) {
        const CellPos cell{-120 + plot % 6 * plot_cells, 176 + plot / 6 * plot_cells};
        REQUIRE_FALSE(
            site_contents(*catalog, *catalog->wilds->maps.find(wild_field), site_number(SiteKind::resource, cell)));
    }
}

TEST_CASE("With no start given, a world that is all wilderness starts on dry land") {
    const SourceFiles files{
        {"world.toml", "[[map]]\nid = 'isles'\nwilderness = { water_level = 0.29, sand_level = 0.3 }"},
        {"biomes/all.toml", "biome = [{ id = 'sea', terrain = 'water', elevation = { max = 0.6 } }, "
                            "{ id = 'isle', terrain = 'grass', elevation = { min = 0.6 } }]"}};
    const auto catalog = content::load_world(files).catalog;
    REQUIRE(catalog);
    CHECK(can_stand({catalog->spaces.find("isles")->grid.get()}, {}, catalog->rules.start.cell()));
}

TEST_CASE("Each mistake in a wilderness, a biome or a landmark is one error with its line") {
    CHECK_THAT(wild_mistake({}, "generator = 2"), mentions("world.toml:14: error: this release has no generator 2"));
    CHECK_THAT(wild_mistake({}, "min_x = 5\nmax_x = 4"),
               mentions("world.toml:15: error: \"max_x\" is below \"min_x\""));
    CHECK_THAT(wild_mistake({}, "sand_level = -0.5"), mentions("is below \"water_level\""));
    CHECK_THAT(wild_mistake({}, "biomes = ['heth']"), mentions("did you mean \"heath\""));
    CHECK_THAT(wild_mistake({}, "biomes = []"), mentions("needs at least one biome"));
    CHECK_THAT(wild_mistake({}, "octave = 3"), mentions("did you mean \"octaves\""));
    CHECK_THAT(wild_mistake(bog("moisture = { min = 0.5, max = 0.2 }")),
               mentions("bog.toml:4: error: \"moisture\" can never"));
    CHECK_THAT(wild_mistake(bog("elevation = { min = 'sea_level' }")), mentions("bog.toml:4"));
    CHECK_THAT(wild_mistake(bog("features = [{ terrain = 'wal' }]")), mentions("did you mean \"wall\""));
    CHECK_THAT(wild_mistake(bog("encounter_types = [{ mobile_id = 'mol' }]")), mentions("did you mean \"mole\""));
    CHECK_THAT(wild_mistake(bog("resource_types = [{ item_template = 'pear', respawn_ticks = 0 }]")),
               mentions("from 1 to"));
    CHECK_THAT(wild_mistake(bog("name_templates = ['The {z}']")), mentions("can fill in only"));
    CHECK_THAT(wild_mistake({{"biomes/heath.toml", "[[biome]\n"}}), mentions("heath.toml:1"));
    CHECK_THAT(wild_mistake(tor("map = 'cellar'")),
               mentions("tor.toml:5: error: the map \"cellar\" has no wilderness"));
    CHECK_THAT(wild_mistake(tor("map = 'field'"), "max_y = 100"),
               mentions("is outside the map \"field\", which runs from"));

    SourceFiles drowned = bog("priority = 1\nfeatures = [{ terrain = 'water' }]");
    drowned["world.toml"] = replaced(heath_world().at("world.toml"), "x = 5.5", "x = -500.5");
    CHECK_THAT(wild_mistake(drowned), mentions("is not walkable: the terrain there is \"water\""));
}

TEST_CASE("The sample has all eleven biomes near the village, and a way on foot to each landmark") {
    const auto catalog = content::load_world(source_dir() / "content").catalog;
    REQUIRE(catalog);
    const Place& start = catalog->rules.start;
    std::set<ContentId> biomes;
    for (std::int32_t y = -400; y <= 400; y += 20) {
        for (std::int32_t x = -400; x <= 400; x += 20) {
            if (const Biome* biome = wild_at(*catalog, start.space, {x, y}).biome) {
                biomes.insert(biome->id);
            }
        }
    }
    CHECK(biomes.size() == 11);

    REQUIRE(catalog->wilds->landmarks.size() >= 4);
    PathSearch search;
    for (const Landmark& landmark : catalog->wilds->landmarks) {
        INFO(landmark.name);
        std::int64_t budget = 1'000'000;
        search.start({.from = start.cell(), .to = {landmark.centre.x, landmark.centre.y + landmark.radius + 1}});
        CHECK(search.resume({catalog->spaces.find(start.space)->grid.get()}, budget) == PathStatus::found);
    }
}

} // namespace
} // namespace wildkeep::test

#include "content/worlds.hpp"
#include "support/test.hpp"

namespace wildkeep::content {
namespace {

using namespace document;
using namespace std::chrono_literals;
using test::check_mistakes;
using test::check_only;
using test::load_sound;
using test::small_world;

/// Such as "any[gold 50% 1-3][!gems 100% 1-1]".
std::string outline(const Loot& loot) {
    std::string text;
    for (const LootGroup& group : loot.groups) {
        text += group.kind == LootGroup::Kind::any ? "any" : "one";
        for (const LootEntry& entry : group.entries) {
            const double percent = 100 * static_cast<double>(entry.weight) / static_cast<double>(group.out_of);
            text += fmt::format("[{}{} {}% {}-{}]", entry.table ? "!" : "",
                                entry.table ? entry.table.text() : entry.item.text(), percent, entry.amount.min,
                                entry.amount.max);
        }
    }
    return text;
}

/// `count` lines of a pattern in which {0} is the line's number and {1} the next.
std::string numbered(std::string_view pattern, int count) {
    std::string text;
    for (int index = 0; index < count; ++index) {
        text += fmt::format(fmt::runtime(pattern), index, index + 1) + '\n';
    }
    return text;
}

const std::string town_map = "\n[[map]]\nid = 'town'\nwidth = 64\nheight = 64\n";

TEST_CASE("What a world leaves out has its default") {
    const auto catalog = load_sound();
    CHECK(catalog->rules.currency == ContentId{"gold"});
    CHECK(catalog->rules.initial_fill);
    CHECK(catalog->rules.player.damage.min() == 3);
    CHECK(catalog->rules.player.damage.max() == 6);
    CHECK(catalog->spaces.find("town")->name == "town");
    CHECK(catalog->items.find("bone")->name == "bone");
    const MobileTemplate& rat = *catalog->mobiles.find("rat");
    CHECK(rat.hits.min() == 10);
    CHECK(rat.damage.max() == 4);
    CHECK(!rat.walker.opens_doors);
}

TEST_CASE("The world file sets the rules") {
    const auto catalog = load_sound({{"world.toml", R"(
seed = 7
currency = "bone"
ultima.spawns.initial_fill = false
drops = { decay_minutes = 0.5, reserved_seconds = 2 }
[player]
speed = 6
swimming = true
tags = ["new"]
props = { guild = { rank = 2 } }
starting_items = ["key", { item = "gold", quantity = 40 }])" +
                                                        town_map}});
    const WorldRules& rules = catalog->rules;
    CHECK(rules.seed == 7);
    CHECK(!rules.initial_fill);
    CHECK(rules.drops.decay == 30s);
    CHECK(rules.drops.reserved == 2s);
    CHECK(rules.player.speed == 300);
    CHECK(rules.player.tags == std::vector<std::string>{"new"});
    CHECK(rules.player.props == Props{{"guild.rank", std::int64_t{2}}});
    CHECK(rules.player.starting_items == std::vector<ItemAmount>{{ContentId{"key"}, 1}, {ContentId{"gold"}, 40}});
}

TEST_CASE("Mistakes in the world and terrain files are errors") {
    check_mistakes("world.toml",
                   {{"name = 'x'", 1, "missing \"map\""},
                    {"sead = 1" + town_map, 1, "did you mean \"seed\"?"},
                    {town_map + town_map, 8, "duplicate map id \"town\"; it is also defined at world.toml:3"},
                    {town_map + "fill = 'gras'", 6, "unknown terrain \"gras\"; did you mean \"grass\"?"},
                    {town_map + "enabled = false", 1, "every map is disabled"},
                    {"player.speed = inf" + town_map, 1, "from 0.1 to 20"},
                    {"player.damage = '2d'" + town_map, 1, "bad dice"},
                    {"player.starting_items = [{item = 'bone', quantity = 31}]" + town_map, 1, "need 31 places"},
                    {"initial_fill = true\nultima.spawns.initial_fill = false" + town_map, 1, "disagrees"}});
    check_mistakes("terrain.toml", {{"[[terrain]]\nid = 'ice'\ncost = 0", 3, "from 0.001 to 1000"},
                                    {"[[terrain]]\nid = 'ice'\ncolor = 'blue'", 3, "a colour"},
                                    {"[[terrain]]\nid = 'grass'\nmovement = 'lnad'", 3, "did you mean \"land\"?"},
                                    {"[terrain]\nid = 'ice'", 1, "[[double brackets]]"},
                                    {numbered("[[terrain]]\nid = {0}", 260), 499, "limit of 254"}});
}

TEST_CASE("A built-in terrain keeps what is not restated") {
    const auto catalog =
        load_sound({{"terrain.toml", "terrain = [{id = 'wall', color = '#AA0000'}, {id = 'fence', movement = 'none', "
                                     "blocks_sight = false, cost = 0.5}]"}});
    REQUIRE(catalog->terrains.size() == 6);
    CHECK(catalog->terrains[4].color == "#aa0000");
    CHECK(catalog->terrains[4].blocks_sight);
    CHECK(!catalog->terrains[5].blocks_sight);
    CHECK(catalog->terrains[5].cost == 500);
}

TEST_CASE("A mobile inherits unset keys, merges sub-tables, and replaces loot and equipment") {
    const auto catalog = load_sound({{"mobiles/a.toml", R"(
[[mobile]]
id = "chief's #2"
base_id = "orc"
skills.swords = 90
tags = { angry = false, chief = "north" }
loot = []
equipment = [{ items = ["key"] }])"},
                                     {"mobiles/deep/b.yaml", R"(
mobile:
  - id: orc
    name: an orc
    strength: 1d25+95
    movement: both
    avoid: [mud]
    hair: [1, 2]
    skills: { swords: 50, magic: 5 }
    tags: { angry: true, green: true }
    loot: [junk, junk]
    gold: 2d6
    equipment: [{ items: [bone, key], hue: 3 }, { items: [gold] }])"},
                                     {"loots/a.toml", "loot = [{ id = 'junk', entries = [] }]"}});
    const MobileTemplate& orc = *catalog->mobiles.find("orc");
    CHECK(outline(orc.loot) == "any[!junk 100% 1-1][!junk 100% 1-1]");
    CHECK(orc.equipment.size() == 2);

    const MobileTemplate& chief = *catalog->mobiles.find("chief's #2");
    CHECK(chief.name == "an orc");
    CHECK(chief.hits.min() == 96);
    CHECK(chief.walker == orc.walker);
    CHECK(chief.walker.avoids.test(2));
    CHECK(chief.loot.groups.empty());
    CHECK(chief.loot.gold.max() == 12);
    CHECK(chief.equipment.size() == 1);
    CHECK(chief.tags == std::vector<std::string>{"green", "chief"});
    CHECK(chief.props.at("skills.swords") == PropValue{std::int64_t{90}});
    CHECK(chief.props.at("skills.magic") == PropValue{std::int64_t{5}});
    CHECK(chief.props.at("hair") == PropValue{"1,2"});
}

TEST_CASE("An item inherits, but not its parent's id as a name") {
    const auto catalog = load_sound({{"items/chest.json", R"({"$schema": "x", "base_id": "gold", "amount": "2 - 5",
                                       "decay_minutes": 45, "item_id": 3701, "movable": false})"},
                                     {"items/relic.toml", "base_id = 'chest'\ndecay_minutes = 0"}});
    const ItemTemplate& chest = *catalog->items.find("chest");
    CHECK(chest.name == "chest");
    CHECK(chest.stackable);
    CHECK(chest.amount.max == 5);
    CHECK(chest.decay == Ticks{45min});
    CHECK(chest.props == Props{{"item_id", std::int64_t{3701}}});
    CHECK(!catalog->items.find("relic")->decays);
    CHECK(!catalog->items.find("relic")->movable);
}

TEST_CASE("Mistakes in templates are errors, each reported once") {
    check_mistakes(
        "mobiles/x.toml",
        {{"[[mobile]]\nname = 'x'", 1, "missing \"id\""},
         {"[[mobile]]\nid = ''", 2, "must not be empty"},
         {"[[mobile]]\nid = 'rat'", 2, "also defined at mobiles/base.toml:1"},
         {"[[mobiles]]\nid = 'a'", 1, "did you mean \"mobile\"?"},
         {"mobile = [{id = 'a', base_id = 'wolff'}, {id = 'b', base_id = 'a'}]", 1, "did you mean \"wolf\"?"},
         {"mobile = [{id = 'a', base_id = 'b'},\n{id = 'b', base_id = 'a'},\n{id = 'c', base_id = 'a'}]", 2,
          "a loop in base_id: a -> b -> a"},
         {numbered("[[mobile]]\nid = {0}\nbase_id = {1}", 200) + "[[mobile]]\nid = 200", 408, "limit of 64"},
         {"name = 'x'\nhtis = 3", 2, "did you mean \"hits\"?"},
         {"hits = '999999999d6'", 1, "bad dice"},
         {"hits = 1.5", 1, "whole number"},
         {"movement = 'none'", 1, "one of land, water, both"},
         {"loot = ['nothing']", 1, "unknown loot table \"nothing\""},
         {"props.a = nan", 1, "finite"},
         {"[[equipment]]\nitems = ['bonee']", 2, "unknown item"}});
}

TEST_CASE("What is odd but harmless in a Moongate file is a warning") {
    const auto warnings = [](const std::string& keys) {
        const LoadResult result = load_world(small_world({{"mobiles/x.toml", "[[mobile]]\nid = 'a'\n" + keys}}));
        CHECK(result.catalog);
        return result.diagnostics;
    };
    check_only(warnings("wings = 2"), "mobiles/x.toml:3: warning", "unknown key \"wings\"");
    check_only(warnings("hits = '96-120'"), "mobiles/x.toml:3: warning", "subtracts");

    const LoadResult poor = load_world(small_world({{"items/base.toml", "id = 'bone'"}, {"ents/a.toml", "gold = 5"}}));
    check_only(poor.diagnostics, "ents/a.toml:1: warning", "currency item \"gold\" does not exist");
    CHECK(poor.catalog->mobiles.find("a")->loot.gold.max() == 0);
}

TEST_CASE("Drop scripts and weighted tables compile to one model") {
    const auto catalog = load_sound({
        {"items/numbered.toml", "item = [{ id = 0 }, { id = 4 }, { id = 5 }]"},
        {"drops/gems.toml", "id = 1\ndrops = ['4, 3.0', '!rare']"},
        {"drops/more/rare.yaml", "drops: ['5,0.000001']"},
        {"drops/grouped.toml", "drops = [['one', 'bone, 150e-1 %', 'key, 5']]"},
        {"loots/a.toml", "[[loot]]\nid = 'junk'\nentries = [{item_id = 4, weight = 2, amount = '1-3'}, {},\n"
                         "{loot_template_id = 'gems', amount = 2}]"},
        {"ents/king-rat.toml", R"(loot = ["junk"]
[drop_table]
drops = [["any", " 0 , 50.0 , 25 - 40 ", "!grouped", "! gems, 10, 2"], ["one", "!gems"], ["one", "4, 100", "5, 100"]])"},
    });
    CHECK(outline(catalog->loot_tables.find("gems")->loot) == "any[4 3% 1-1][5 1e-06% 1-1]");
    CHECK(outline(catalog->loot_tables.find("grouped")->loot) == "one[bone 15% 1-1][key 5% 1-1]");
    CHECK(outline(catalog->loot_tables.find("junk")->loot) == "one[4 50% 1-3][ 25% 1-1][!gems 25% 2-2]");
    CHECK(outline(catalog->mobiles.find("king-rat")->loot) == "any[!junk 100% 1-1]"
                                                              "any[0 50% 25-40][!grouped 100% 1-1][!gems 10% 2-2]"
                                                              "one[4 3% 1-1][5 1e-06% 1-1]"
                                                              "one[4 50% 1-1][5 50% 1-1]");
}

TEST_CASE("Mistakes in loot are errors, each reported once") {
    const auto entry = [](std::string_view text) { return fmt::format("drops = [\n'bone, 1',\n'{}']", text); };
    const SourceFiles user{{"ents/user.toml", "loot = ['x']"}};
    check_mistakes("drops/x.toml",
                   {{entry("bone, 100.1"), 3, "from 0 to 100"},
                    {entry("bone, -1"), 3, "from 0 to 100"},
                    {entry("bone, nan"), 3, "from 0 to 100"},
                    {entry("bone, 1e-12"), 3, "below the limit"},
                    {entry("bone, 2,5"), 3, "decimal comma"},
                    {entry("bone,2,5,1-2"), 3, "decimal comma"},
                    {entry("bone"), 3, "write \"item, chance\""},
                    {entry("bone, 5, 3-1"), 3, "reversed"},
                    {entry("bone, 5, 1-99999999999"), 3, "not a whole number"},
                    {entry("bnoe, 5"), 3, "did you mean \"bone\"?"},
                    {entry("!y"), 3, "unknown loot table"},
                    {entry("!x"), 3, "a loop in nested loot tables: x -> x"},
                    {"drops = [['all', 'bone, 1']]", 1, "must start with \"any\" or \"one\""},
                    {"drops = ['any', 'bone, 1']", 1, "starts a group"},
                    {"drops = [['any'],\n'bone, 1']", 2, "mixes"},
                    {"drops = [", 1, "invalid TOML"}},
                   user);
    check_mistakes(
        "loots/x.toml",
        {{"loot = [{id = 'x', entries = [{item_id = 'bone', loot_template_id = 'y'}]}, {id = 'y', entries = []}]", 1,
          "both"},
         {"loot = [{id = 'x', entries = [{weight = 0}]}]", 1, "\"weight\" must be"},
         {"loot = [{id = 'y', entries = [{loot_template_id = 'z', amount = 400}]},\n"
          "{id = 'x', entries = [{loot_template_id = 'y', amount = 400}]}, {id = 'z', entries = []}]",
          2, "limit of 100000 entries"}},
        user);
    check_mistakes("drops/junk.toml", {{"drops = []", 1, "also defined at loots/a.toml:1"}},
                   {{"loots/a.toml", "loot = [{id = 'junk', entries = []}]"}});
}

TEST_CASE("Macros that double at each step are refused") {
    SourceFiles files{{"drops/40.toml", "drops = ['bone, 1']"}};
    for (int index = 0; index < 40; ++index) {
        files[fmt::format("drops/{}.toml", index)] = fmt::format("drops = ['!{0}', '!{0}']", index + 1);
    }
    check_only(load_world(small_world(files)).diagnostics, "drops/26.toml:1: error", "limit of 10000 entries");
}

TEST_CASE("Small files cannot multiply into more than memory holds") {
    check_mistakes("mobiles/x.toml",
                   {{numbered("[[mobile]]\nid = {0}\nbase_id = 'rich'", 2100), 6003, "copy more than"}},
                   {{"mobiles/rich.toml", fmt::format("drop_table.drops = [{}]", numbered("'bone, 1',", 1000))}});
}

const SourceFiles lists{{"npc_lists/a.toml", R"(
[[npc_list]]
id = "woods"
entries = [{ mobile_id = "wolf", weight = 20 }, { npc_list_id = "rat", weight = 7 }]
[[npc_list]]
id = "rat"
entries = [{ mobile_id = "rat" }])"}};

TEST_CASE("Regions of NPCs and of items load, and those of a disabled map are counted") {
    SourceFiles files = lists;
    files["world.toml"] = town_map + "[[map]]\nid = 'moon'\nwidth = 9\nheight = 9\nenabled = false";
    files["spawns/moon/a.toml"] = "spawn = [{id = 'far', mobile_ids = ['rat'], areas = [{x1=0, y1=0, x2=0, y2=0}]}]";
    files["spawns/town/deep/a.toml"] = R"(
[[spawn]]
id = "den"
map = "moon"
mobile_ids = ["rat"]
npc_list_ids = ["woods"]
max = 2
call = 5
min_minutes = 480
max_minutes = 600
areas = [{ x1 = 60, y1 = 1, x2 = 70, y2 = 4 }]
exclude = [{ x1 = 90, y1 = 90, x2 = 91, y2 = 91 }]
only_outside = true
[[spawn]]
id = "hoard"
item_ids = ["bone"]
mobile_ids = []
max = 1
min_minutes = 5
max_minutes = 10
z = 36
[[spawn.areas]]
x1 = 5
y1 = 6
x2 = 7
y2 = 8)";
    const auto catalog = load_sound(files);
    CHECK(catalog->skipped_regions == 1);
    CHECK(catalog->spaces.size() == 1);
    REQUIRE(catalog->npc_regions.size() == 1);
    const SpawnRegion& den = *catalog->npc_regions.find("den");
    CHECK(den.map == ContentId{"town"});
    CHECK(den.min_wait == 8h);
    REQUIRE(den.pool.size() == 3);
    CHECK(den.pool[1].weight == 20);
    CHECK(den.pool[2].list == ContentId{"rat"});
    const SpawnRegion& hoard = *catalog->item_regions.find("hoard");
    CHECK(hoard.name == "hoard");
    CHECK(hoard.call == 1);
    CHECK(hoard.z == 36);
    CHECK(hoard.areas == std::vector<Rect>{{5, 6, 7, 8}});
}

TEST_CASE("Mistakes in NPC lists are errors, each reported once") {
    const auto list = [](std::string_view entries) {
        return fmt::format("[[npc_list]]\nid = 'x'\nentries = [{}]", entries);
    };
    check_mistakes("npc_lists/x.toml",
                   {{"[[npc_list]]\nentries = [{mobile_id = 'rat'}]", 1, "missing \"id\""},
                    {"[[npc_list]]\nid = 'woods'\nentries = [{mobile_id = 'rat'}]", 2, "duplicate NPC list"},
                    {list(""), 3, "no entries"},
                    {list("{mobile_id = 'rat', npc_list_id = 'woods'}"), 3, "both"},
                    {list("{weight = 2}"), 3, "neither"},
                    {list("{mobil_id = 'rat'}"), 3, "did you mean \"mobile_id\"?"},
                    {list("{mobile_id = 'rat', weight = 0}"), 3, "\"weight\" must be"},
                    {list("{mobile_id = 'cat'}"), 3, "unknown mobile"},
                    {list("{npc_list_id = 'wolf'}"), 3, "unknown NPC list"},
                    {list("{npc_list_id = 'x'}"), 3, "a loop in nested NPC lists: x -> x"}},
                   lists);
}

TEST_CASE("Mistakes in regions are errors, each reported once") {
    const std::string area = "areas = [{x1 = 1, y1 = 1, x2 = 2, y2 = 2}]\n";
    const std::string head = "[[spawn]]\nid = 'x'\n";
    const std::string sound = head + area + "mobile_ids = ['rat']\n";
    check_mistakes("spawns/town/x.toml",
                   {{"[[spawn]]\nmobile_ids = ['rat']\n" + area, 1, "missing \"id\""},
                    {sound + head + area + "item_ids = ['bone']", 6, "duplicate region"},
                    {head + area, 1, "nothing to spawn"},
                    {head + area + "mobile_id = ['rat']", 4, "did you mean \"mobile_ids\"?"},
                    {head + area + "mobile_ids = ['cat']", 4, "unknown mobile"},
                    {head + area + "npc_list_ids = ['cat']", 4, "unknown NPC list"},
                    {head + area + "item_ids = ['cat']", 4, "unknown item"},
                    {head + "mobile_ids = ['rat']", 1, "missing \"areas\""},
                    {head + "mobile_ids = ['rat']\nareas = []", 4, "no area"},
                    {head + "mobile_ids = ['rat']\nareas = [{x1 = 3, y1 = 1, x2 = 2, y2 = 2}]", 4, "reversed corners"},
                    {sound + "exclude = [{x1 = 1, y1 = 3, x2 = 2, y2 = 2}]", 5, "reversed corners"},
                    {sound + "item_ids = ['bone']", 5, "both NPCs and"},
                    {sound + "max = 0", 5, "\"max\" must be"},
                    {sound + "call = 0", 5, "\"call\" must be"},
                    {sound + "min_minutes = -1", 5, "\"min_minutes\" must be"},
                    {sound + "min_minutes = 3\nmax_minutes = 2", 5, "is above"}});
    check_mistakes("spawns/twon/x.toml", {{sound, 1, "not a map; did you mean \"town\"?"}});
    check_mistakes("spawns/Town/x.toml", {{sound, 1, "lower case"}});
    check_mistakes("spawns/x.toml", {{sound, 1, "spawns/<map>/"}});
}

TEST_CASE("A file that does not decode is one error, whatever refers to it") {
    using namespace std::string_literals;
    const LoadResult result = load_world(
        small_world({{"items/gems.toml", "i\0d\0=\0'\0g\0e\0m\0'\0"s}, {"drops/a.toml", "drops = ['gem, 1']"}}));
    REQUIRE(result.diagnostics.size() == 1);
    CHECK(result.diagnostics.front().message.contains("UTF-16"));
    CHECK(load_world(small_world({{"items/gem.toml", "\uFEFF\uFEFFname = 'gem'"}})).catalog != nullptr);
}

TEST_CASE("A broken file hides no error but those that it may be the cause of") {
    const LoadResult result = load_world(small_world({
        {"items/broken.toml", "[[item]]\nid = 'gem'\nname = Gem"},
        {"drops/a.toml", "drops = ['gem, 1',\n'ghost, 1']"},
        {"ents/b.toml", "hits = []\nlevel = -1"},
    }));
    std::vector<std::string> places;
    places.reserve(result.diagnostics.size());
    for (const Diagnostic& diagnostic : result.diagnostics) {
        places.push_back(fmt::format("{}:{}", diagnostic.file, diagnostic.line));
    }
    CHECK(places ==
          std::vector<std::string>{"drops/a.toml:2", "ents/b.toml:1", "ents/b.toml:2", "items/broken.toml:3"});
}

} // namespace
} // namespace wildkeep::content

#include "importers/imported.hpp"
#include "wildkeep/catalog/balance.hpp"
#include "wildkeep/catalog/gear.hpp"

namespace wildkeep::test::moongate_import {

namespace {

constexpr std::string_view sea_spawns = "# as written\r\n[[spawn]]\r\nid = \"reef\"\r\nmobile_ids = [\"eel\"]\r\n"
                                        "[[spawn.areas]]\r\nx1 = 5\r\ny1 = 5\r\nx2 = 9\r\ny2 = 9\r\n";

struct Root {
    ScratchDir scratch;

    Root() {
        scratch.write("data/maps.toml", "[[map]]\nmap = \"felucca\"\nname = \"Felucca\"\nsize = \"(300, 200)\"\n"
                                        "[[map]]\nmap = 9\nname = \"Far Isle\"\nsize = \"(40, 50)\"\n");
        add("items/coins.toml", "[[item]]\nid = \"0x0eed_coin\"\nitem_id = 0x0EED\nstackable = true\n");
        add("mobiles/beasts.toml", "[[mobile]]\nid = \"eel\"\nmovement = \"water\"\ngold = \"1d6\"\n"
                                   "[[mobile]]\nid = \"rat\"\n");
        add("spawns/felucca/sea.toml", sea_spawns);
    }

    void add(const std::string& file, std::string_view text) const { scratch.write("templates/" + file, text); }

    [[nodiscard]] ImportedWorld world() const { return ImportedWorld{importers::import_moongate(scratch.path())}; }
};

std::string spawn(std::string_view id, std::string_view keys) {
    return fmt::format("[[spawn]]\nid = \"{}\"\n{}\nareas = [{{ x1 = 20, y1 = 20, x2 = 22, y2 = 22 }}]\n", id, keys);
}

} // namespace

TEST_CASE("A Moongate root keeps its files, and gains maps, water and a currency") {
    const Root root;
    root.add("gumps/bank.xml", "<gump/>");
    root.add("Spawns/Tokuno/town.toml", spawn("alley", "mobile_ids = [\"rat\"]"));
    const ImportedWorld world = root.world();

    CHECK(world.result.files.at("spawns/felucca/sea.toml") == sea_spawns);
    CHECK(world.grid("felucca").bounds() == Rect{0, 0, 299, 199});
    CHECK(world.grid("far_isle").bounds() == Rect{0, 0, 39, 49});
    CHECK(world.grid("tokuno").bounds() == Rect{0, 0, 1447, 1447});
    CHECK(world.is_water("felucca", 7, 7));
    CHECK(world->rules.currency == ContentId{"0x0eed_coin"});
    CHECK(world->rules.start.space == ContentId{"tokuno"});
    CHECK(world.loaded.diagnostics.empty());
    CHECK_THAT(world.report, mentions("templates/gumps/bank.xml:1: warning: left out"));
    CHECK_THAT(world.report, mentions("templates/spawns/felucca/sea.toml:2: warning: water is laid under reef"));
    CHECK(ImportedWorld { importers::import_moongate(root.scratch.path() / "templates") } -> spaces.size() == 3);
}

TEST_CASE("Moongate's gold stacks, as does what it makes in piles or what has a stacking graphic") {
    const Root root;
    root.add("items/coins.toml", R"([[item]]
id = "crown"
item_id = 3821
[[item]]
id = "root"
item_id = 0x0F86
[[item]]
id = "fine_root"
base_id = "root"
item_id = 0
[[item]]
id = "carving"
base_id = "root"
item_id = 0x1224
[[item]]
id = "lone_root"
base_id = "root"
stackable = false
[[item]]
id = "nails"
amount = "5-9"
)");
    const ImportedWorld world = root.world();

    for (const std::string_view id : {"crown", "root", "fine_root", "nails"}) {
        CHECK(world.item(id).stackable);
    }
    CHECK_FALSE(world.item("carving").stackable);
    CHECK_FALSE(world.item("lone_root").stackable);

    root.add("items/coins.toml", "item = [{ id = 'golden' }, { id = 'gold', name = 'gold' }]");
    CHECK(root.world().item("gold").stackable);
    CHECK_FALSE(root.world().item("golden").stackable);

    root.add("items/coins.toml", "item = [{ id = 'thing', stackable = false }, { id = 'gold', base_id = 'thing' }]");
    CHECK(root.world().item("gold").stackable);
}

TEST_CASE("A Moongate key gets the meaning that Wildkeep has another key for") {
    const Root root;
    root.add("items/gear.toml", R"([[item]]
id = "helm"
layer = "helm"
armor_rating = 12
[[item]]
id = "buckler"
layer = "two_handed"
[[item]]
id = "pike"
base_id = "buckler"
two_handed_weapon = true
[[item]]
id = "anvil"
movable = false
decays = true
[[item]]
id = "toy_anvil"
base_id = "anvil"
movable = true
[[item]]
id = "chest"
base_id = "anvil"
decay_minutes = 45
max_weight = 400
)");
    root.add("mobiles/folk.toml", "[[mobile]]\r\nid = 'guard' # on duty\r\nnotoriety = 'Invulnerable'\r\n"
                                  "armor = '1d11+19'\r\ntitle = 'the guard'\r\n"
                                  "[[mobile]]\r\nid = 'deserter'\r\nbase_id = 'guard'\r\nnotoriety = 'murderer'\r\n"
                                  "[[mobile]]\r\nid = 'teller'\r\nscript_id = 'banker'\r\nzzz = 1");
    const ImportedWorld world = root.world();
    const auto worn = [&](std::string_view id) { return world->gear->wearables.at(ContentId{id}); };

    CHECK(slot_names.at(worn("helm").slot.value()) == "head");
    CHECK(worn("helm").bonuses.armour == 12);
    CHECK(slot_names.at(worn("buckler").slot.value()) == "offhand");
    CHECK(slot_names.at(worn("pike").slot.value()) == "weapon");
    CHECK_FALSE(world.item("anvil").decays);
    CHECK(world.item("toy_anvil").decay == std::chrono::minutes{60});
    CHECK(world.item("chest").decay == std::chrono::minutes{45});
    CHECK(world.item("chest").container);
    CHECK(world.mobile("guard").tactics.friendly);
    CHECK_FALSE(world.mobile("deserter").tactics.friendly);
    CHECK(world->balance->build_of(ContentId{"deserter"}).armour == 25);
    CHECK(world.mobile("teller").banker);
    CHECK_THAT(world.result.files.at("mobiles/folk.toml"), mentions("# on duty\r\narmour = 25\r\nfriendly = true\r\n"));
    CHECK_THAT(world.report, mentions("templates/mobiles/folk.toml:5: warning: a mobile's \"title\" has no effect"));
    CHECK_THAT(world.report, mentions("templates/mobiles/folk.toml:13: warning: unknown key \"zzz\""));
}

TEST_CASE("Moongate's scripts, its other data and a map's other keys are reported") {
    const Root root;
    root.scratch.write("scripts/mobiles/wander.lua", "");
    root.scratch.write("data/names.toml", "");
    root.scratch.write("data/maps.toml", "[[map]]\nmap = 'felucca'\nsize = '(300, 200)'\nseason = 'winter'\n");
    const ImportedWorld world = root.world();

    for (const std::string_view entry : {"scripts/mobiles/wander.lua:1: warning: not read",
                                         "data/names.toml:1: warning: not read", "maps.toml:4: warning: left out"}) {
        CHECK_THAT(world.report, mentions(entry));
    }
}

TEST_CASE("The ground is lowered for a Moongate region whose z is below 0") {
    const Root root;
    root.add("spawns/felucca/cave.toml", spawn("cave", "mobile_ids = [\"rat\"]\nz = -25"));
    const ImportedWorld world = root.world();

    for (const CellPos cell : {CellPos{21, 21}, CellPos{7, 7}, CellPos{299, 199}}) {
        CHECK(world.grid("felucca").at(cell).height == -25);
    }
}

TEST_CASE("A Moongate definition that does not load becomes a comment, as do those that need it") {
    const Root root;
    root.add("mobiles/odd.toml",
             "[[mobile]]\nid = \"orphan\"\nbase_id = \"nobody\"\n[[mobile]]\nid = \"elf\"\nname = \"ælf\"\n");
    root.add("spawns/felucca/odd.toml", spawn("a", "mobile_ids = [\"orphan\"]") + spawn("b", "mobile_ids = [\"elf\"]"));
    root.add("spawns/atlantis/lost.toml", spawn("c", "mobile_ids = [\"rat\"]"));
    root.add("loots/torn.toml", "not = = toml\n");
    const ImportedWorld world = root.world();

    CHECK(world.mobile("elf").name == "ælf");
    CHECK(world->npc_regions.size() == 2);
    CHECK_THAT(world.result.files.at("mobiles/odd.toml"), mentions("# base_id = \"nobody\""));
    for (const std::string_view entry :
         {"templates/mobiles/odd.toml:3: warning: the definition is left out",
          "templates/spawns/felucca/odd.toml:3: warning: the definition is left out",
          "torn.toml:1: warning: the file is left out", "lost.toml:1: warning: the file is left out"}) {
        CHECK_THAT(world.report, mentions(entry));
    }
}

TEST_CASE("A Moongate file that is not UTF-8 is refused, until its encoding is named") {
    const ScratchDir root;
    root.write("templates/mobiles/elf.toml", "[[mobile]]\nid = \"elf\"\nname = \"\xe6lf\"\n");

    CHECK_THAT(report_of(importers::import_moongate(root.path())),
               mentions("elf.toml:3: error: the line is not UTF-8"));
    CHECK(ImportedWorld{importers::import_moongate(root.path(), {"latin1"})}.mobile("elf").name == "ælf");
}

TEST_CASE("A folder with no Moongate templates is refused") {
    const ScratchDir empty;
    CHECK_THAT(report_of(importers::import_moongate(empty.path())), mentions("error: no Moongate templates"));
    CHECK_THAT(report_of(importers::import_moongate(empty.path() / "none")), mentions("error: no Moongate templates"));
}

} // namespace wildkeep::test::moongate_import

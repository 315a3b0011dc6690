#include "importers/imported.hpp"
#include "wildkeep/catalog/balance.hpp"
#include "wildkeep/core/random.hpp"

#include <algorithm>
#include <sstream>

namespace wildkeep::test::uox3_import {

namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

/// A small shard that each test adds to.
struct Shard {
    ScratchDir scratch;

    Shard() {
        add("npc/beasts.dfn", "[rat]\n{\nNAME=a rat\nID=0xee\n}\n[crow]\n{\n}\n"
                              "[eel]\n{\nID=0x96\n}\n[otter]\n{\nID=0xdd\n}\n");
        add("creatures/creatures.dfn",
            "[CREATURE 0x0096]\n{ Eel\nMOVEMENT=WATER\n}\n[CREATURE 221]\n{\nMOVEMENT=both\n}\n");
        add("items/goods.dfn", "[base]\n{\nname=\nmovable=1\n}\n"
                               "[0x0EED]\n{\nget=base\nname=coin\npileable=1\n}\n"
                               "[hat]\n{\nget=base\nname=a hat\nweight=150\n}\n[cap]\n{\nget=hat\n}\n[unused]\n{\n}\n"
                               "[ITEMLIST 7]\n{\nhat\ncap\n}\n[listobject7]\n{\nitemlist=7\n}\n");
    }

    void add(const std::string& file, std::string_view text) const { scratch.write("dfndata/" + file, text); }

    void add_regions(std::string_view text) const { add("spawn/trammel/wild.dfn", text); }

    [[nodiscard]] ImportedWorld world() const { return ImportedWorld{importers::import_uox3(scratch.path())}; }
};

std::string region(int number, std::string_view tags, Rect area = {10, 10, 29, 29}) {
    return fmt::format("[REGIONSPAWN {}]\n{{\nX1={}\nY1={}\nX2={}\nY2={}\nMAXNPCS=4\n{}\n}}\n", number, area.x1,
                       area.y1, area.x2, area.y2, tags);
}

std::vector<std::string> fields_of(const std::string& line, char separator) {
    std::vector<std::string> fields;
    std::istringstream stream{line};
    for (std::string field; std::getline(stream, field, separator);) {
        fields.push_back(field);
    }
    return fields;
}

/// The pool that a row's NPCs and lists stand for, less those that do not exist.
std::string expected_pool(const ImportedWorld& world, const std::string& npcs, std::string lists) {
    std::vector<NpcChoice> pool;
    for (const std::string& npc : fields_of(lower_case(npcs), ';')) {
        if (const MobileTemplate* mobile = world->mobiles.find(npc)) {
            pool.push_back({.mobile = mobile->id});
        }
    }
    std::ranges::replace(lists, ' ', '_');
    for (const std::string& name : fields_of(lower_case(lists), ';')) {
        if (const NpcList* list = world->npc_lists.find(name)) {
            pool.insert(pool.end(), list->entries.begin(), list->entries.end());
        }
    }
    return pool_text(pool);
}

std::string rects_text(const std::vector<Rect>& rects) {
    std::string text;
    for (const Rect& rect : rects) {
        text += fmt::format("{}{},{},{},{}", text.empty() ? "" : ";", rect.x1, rect.y1, rect.x2, rect.y2);
    }
    return text;
}

Rect rect_from(const std::vector<std::string>& fields, std::size_t first) {
    const auto [x1, x2] = std::minmax({std::stoi(fields.at(first)), std::stoi(fields.at(first + 2))});
    const auto [y1, y2] = std::minmax({std::stoi(fields.at(first + 1)), std::stoi(fields.at(first + 3))});
    return {x1, y1, x2, y2};
}

} // namespace

TEST_CASE("A UOX3 region keeps its tags, in any case and with comments") {
    const Shard shard;
    shard.add_regions("stray words\r\n[regionspawn 5] // five\r\n{ Cellar\r\nname = The \"Cellar\"\r\nNpc=RAT//it\r\n"
                      "MAXNPC=3\r\nx1=40\r\nY1=9\r\nX2=20\r\nY2=30\r\nEXCLUDEAREA=25,12,22,14\r\nMINTIME=7\r\n"
                      "MAXTIME=2\r\nCALL=0\r\nONLYOUTSIDE=1\r\nPREFZ=5\r\nDEFZ=-20\r\nCOLOUR=red\r\n}");
    const ImportedWorld world = shard.world();

    const SpawnRegion& cellar = world.region("trammel_5");
    CHECK(cellar.name == "The \"Cellar\"");
    CHECK(pool_text(cellar.pool) == "rat:1");
    CHECK(cellar.max == 3);
    CHECK(cellar.call == 1);
    CHECK(rects_text(cellar.areas) == "20,9,40,30");
    CHECK(rects_text(cellar.exclude) == "22,12,25,14");
    CHECK(cellar.min_wait == 2min);
    CHECK(cellar.max_wait == 7min);
    CHECK(cellar.only_outside);
    CHECK(cellar.pref_z == 5);
    CHECK_FALSE(cellar.z);
    CHECK(world.grid("trammel").bounds() == Rect{0, 0, 7167, 4095});
    CHECK(world.loaded.diagnostics.empty());
    for (const std::string_view entry :
         {"wild.dfn:1: warning: text outside", "wild.dfn:6: warning: MAXNPC=3 is read as MAXNPCS",
          "wild.dfn:2: warning: the reversed corners", "wild.dfn:2: warning: DEFZ=-20", "they are swapped",
          "CALL=0 is out of range", "wild.dfn:18: warning: left out: a region has nothing like COLOUR=red"}) {
        CHECK_THAT(world.report, mentions(entry));
    }
    CHECK_THAT(world.result.files.at("import-report.txt"), mentions("spawn/trammel/wild.dfn:6: MAXNPC=3"));
}

TEST_CASE("A region's GET brings all but the pool, the eras and the map") {
    const Shard shard;
    shard.add("spawn/felucca/a.dfn", region(1, "NPC=rat\nWORLD=0\nERAS=UO,T2A\nCALL=2\nMINTIME=9"));
    shard.add_regions("[REGIONSPAWN 2]\n{\nCALL=7\nGET=1\nMINTIME=3\nNPC=crow\n}\n" + region(3, "NPC=rat\nWORLD=2"));
    const ImportedWorld world = shard.world();

    const SpawnRegion& heir = world.region("trammel_2");
    CHECK(pool_text(heir.pool) == "crow:1");
    CHECK(heir.call == 2);
    CHECK(heir.min_wait == 3min);
    CHECK(world.region("ilshenar_3").max == 4);
    CHECK(world->npc_regions.size() == 2);
    CHECK_THAT(world.report, mentions("a.dfn:10: warning: left out: region 1 is not for the TOL era"));
}

TEST_CASE("A region that cannot work is left out and reported, and the last duplicate wins") {
    const Shard shard;
    shard.add_regions(region(1, "NPC=ghost") + region(2, "NPC=rat\nWORLD=99") + region(3, "NPC=rat\nMAXNPCS=0") +
                      region(4, "NPC=rat", {9000, 1, 9010, 5}) + "[REGIONSPAWN 5]\n{\nNPC=rat\nX1=ten\n}\n" +
                      region(6, "NPC=rat") + region(6, "NPC=crow\nGET=6\nMAXNPCS=99999999999999999999"));
    const ImportedWorld world = shard.world();

    CHECK(world->npc_regions.size() == 1);
    CHECK(pool_text(world.region("trammel_6").pool) == "crow:1");
    for (const std::string_view entry :
         {"wild.dfn:8: warning: left out: the unknown NPC \"ghost\"", "trammel_1 has nothing to spawn",
          "unknown WORLD 99", "trammel_3 has no MAXNPCS", "region 4 lies outside", "X1=ten is not a number",
          "region 5 lacks", "\"6\" is replaced", "GET=6 makes a loop", "9999 is not a number"}) {
        CHECK_THAT(world.report, mentions(entry));
    }
}

TEST_CASE("NPC lists splice a bare list, nest a weighted one, and lose loops and unknown names") {
    const Shard shard;
    shard.add("npc/lists/lists.dfn", "[NPCLIST Small_Fry]\n{\n2|rat\ncrow\n}\n"
                                     "[NPCLIST all]\n{\nNPCLIST=small fry\nrat\n5|npclist=small_fry\nNPCLIST=all\n"
                                     "ghost\n0|eel\n}\n[NPCLIST hollow]\n{\nghost\n}\n");
    const ImportedWorld world = shard.world();

    CHECK(pool_text(world.find(world->npc_lists, "all").entries) == "rat:3 crow:1 [small_fry]:5");
    CHECK(world->npc_lists.size() == 2);
    CHECK_THAT(world.report, mentions("lists.dfn:11: warning: left out: the list \"all\" makes a loop"));
    CHECK_THAT(world.report, mentions("\"hollow\" has nothing to spawn"));
}

TEST_CASE("An NPC that is an NPCLIST is one pick from it, in a region, in a list and through GET") {
    const Shard shard;
    shard.add("npc/any.dfn", "[pest]\n{\nNPCLIST=pests\nNAME=unused\n}\n[heir]\n{\nGET=pest\n}\n"
                             "[NPCLIST pests]\n{\n9|rat\ncrow\npest\n}\n[NPCLIST all]\n{\n2|heir\notter\n}\n");
    shard.add_regions(region(1, "NPC=otter\nNPC=pest"));
    const ImportedWorld world = shard.world();

    CHECK(pool_text(world.region("trammel_1").pool) == "otter:1 [pests]:1");
    CHECK(pool_text(world.find(world->npc_lists, "all").entries) == "[pests]:2 otter:1");
    CHECK(pool_text(world.find(world->npc_lists, "pests").entries) == "rat:9 crow:1");
    CHECK(world->mobiles.find("pest") == nullptr);
    CHECK_THAT(world.report, mentions("any.dfn:1: warning: \"pest\" is no mobile"));
    CHECK_THAT(world.report, mentions("any.dfn:14: warning: left out: the list \"pests\" makes a loop"));
}

TEST_CASE("Each GOLD of an NPC adds to what it inherits, and DEF is its armour") {
    const Shard shard;
    shard.add("npc/band.dfn", "[thug]\n{\nGOLD=30 50\nDEF=8\n}\n[boss]\n{\nGET=thug\nGOLD=5\nGOLD=-1\nGOLD=1 2\n}\n");
    const ImportedWorld world = shard.world();

    CHECK(world.mobile("thug").loot.gold.max() == 50);
    CHECK(world.mobile("boss").loot.gold.min() == 36);
    CHECK(world.mobile("boss").loot.gold.max() == 57);
    CHECK(world->balance->build_of(ContentId{"boss"}).armour == 8);
    CHECK_THAT(world.report, mentions("band.dfn:10: warning: left out: GOLD=-1"));
}

TEST_CASE("UOX3's tags and lists that come to nothing are reported") {
    const Shard shard;
    shard.add("npc/odd.dfn", "[a]\n{\nFAMAE=3\n}\n[b]\n{ GET=a\nFAMAE=4\n}\n[NPCLIST c]\n{\nrat,3\n}\n");
    const ImportedWorld world = shard.world();

    for (const std::string_view entry :
         {"odd.dfn:3: warning: the tag \"famae\" has no effect, and is only kept as a prop (the first of 2 uses)",
          "odd.dfn:6: warning: left out: a tag needs a line", R"(odd.dfn:11: warning: "rat,3" is read as "rat")",
          "the item list \"7\", which nothing uses"}) {
        CHECK_THAT(world.report, mentions(entry));
    }
}

TEST_CASE("An NPC inherits, takes its name from the dictionary, and keeps its stats, outfit and loot") {
    const Shard shard;
    shard.scratch.write("Dictionaries/dictionary.ENG", "[DICTIONARY CLIENTMSG]\n{\n3023=a wolf\n5000=the Grey\n}\n");
    shard.add("items/loot.dfn", "[LOOTLIST finery]\n{\n3|blank\nhat,2 4\nLOOTLIST=finery\n}\n");
    shard.add(
        "npc/wolves.dfn",
        "[wolf]\n{\nNAME=#//stale\nID=0x17\nSTR=96 120\nGOLD=5\nLOOT=finery,2\nEQUIPITEM=listobject7\n"
        "COLOR=0x21\nNPCAI=2\nTACTICS=500 700\n}\n"
        "[elder]\n{\nGETT2A=rat\nGETTOL=wolf\nTITLE=5000\nHPMAX=300\nHP=9\nPACKITEM=cap,2 3\nDAMAGE=x\n}\n"
        "[either]\n{\nGET=eel otter\n}\n[hen]\n{\nGET=egg\n}\n[egg]\n{\nGET=hen\nNAME=æg\n// by \xa7ymbiotic\n}\n");
    const ImportedWorld world = shard.world();

    const MobileTemplate& wolf = world.mobile("wolf");
    CHECK(wolf.name == "a wolf");
    CHECK(wolf.hits.min() == 96);
    CHECK(wolf.hits.max() == 120);
    CHECK(wolf.props.at("uox3.npcai") == PropValue{std::int64_t{2}});
    CHECK(wolf.props.at("skills.tactics") == PropValue{"1d21+49"});
    const MobileTemplate& elder = world.mobile("elder");
    CHECK(elder.name == "a wolf");
    CHECK(elder.props.at("title") == PropValue{"the Grey"});
    CHECK(elder.hits.min() == 300);
    CHECK(elder.loot.gold.max() == 5);
    REQUIRE(elder.equipment.size() == 1);
    CHECK(elder.equipment[0].items == std::vector{ContentId{"hat"}, ContentId{"cap"}});
    CHECK(elder.equipment[0].props.at("hue") == PropValue{std::int64_t{0x21}});
    CHECK_THAT(world.result.files.at("mobiles/wolves.toml"), mentions("loot = [\"finery\", \"finery\"]"));
    CHECK_THAT(world.result.files.at("mobiles/wolves.toml"), mentions("drops = [\"cap, 100, 2-3\"]"));
    CHECK_THAT(world.result.files.at("loots/loot.toml"),
               mentions(R"([{ weight = 3 }, { item_id = "hat", amount = "2-4" }, { weight = 1 }])"));

    CHECK(world.mobile("either").walker.movement != Movement::land);
    CHECK(world.mobile("hen").name == "æg");
    CHECK(world.item("cap").name == "a hat");
    CHECK(world->rules.currency == ContentId{"0x0eed"});
    CHECK(world->items.find("unused") == nullptr);
    for (const std::string_view entry : {"DAMAGE=x is not", "picks one at each spawn", "makes a loop"}) {
        CHECK_THAT(world.report, mentions(entry));
    }
}

TEST_CASE("A region of NPCs and items becomes two, and a stocked container holds its whole list") {
    const Shard shard;
    shard.add("items/box.dfn", "[box]\n{\nmovable=2\nspawnobjlist=stock\n}\n"
                               "[ITEMLIST stock]\n{\n0x0eed,5 9\nlootlist=7\n}\n");
    shard.add_regions(region(1, "NPC=rat\nITEMLIST=7\nMAXITEMS=6") + region(2, "ITEM=box\nMAXITEMS=1"));
    const ImportedWorld world = shard.world();

    CHECK(world.region("trammel_1").max == 4);
    CHECK(world.region("trammel_1_items").max == 6);
    CHECK(world.region("trammel_1_items").items.size() == 2);
    CHECK(world.region("trammel_2").items == std::vector{ContentId{"box"}});
    CHECK_FALSE(world.item("box").movable);
    CHECK_THAT(world.result.files.at("items/box.toml"), mentions("0x0eed, 100, 5-9"));
    CHECK_THAT(world.result.files.at("items/box.toml"), mentions("itemlist.7"));
    CHECK_THAT(world.report, mentions("box.dfn:9: warning: there is no lootlist \"7\", so the other kind"));
}

TEST_CASE("Water lies under regions of swimmers alone, and a drowned region gets an island") {
    const Shard shard;
    shard.add_regions(region(1, "NPC=eel\nNPC=otter\nEXCLUDEAREA=100,100,104,104", {100, 100, 199, 199}) +
                      region(2, "NPC=eel", {150, 150, 249, 249}) + region(3, "NPC=rat", {160, 160, 162, 162}) +
                      region(4, "NPC=eel\nNPC=rat", {300, 300, 309, 309}) + region(5, "NPC=otter") +
                      region(6, "NPC=eel", {400, 400, 409, 409}) + region(7, "NPC=rat", {400, 400, 409, 409}));
    const ImportedWorld world = shard.world();

    CHECK(world.is_water("trammel", 199, 100));
    CHECK(world.is_water("trammel", 249, 249));
    CHECK(world.is_water("trammel", 409, 409));
    for (const std::int32_t dry : {20, 99, 102, 161, 250, 305, 400}) {
        CHECK_FALSE(world.is_water("trammel", dry, dry));
    }
    CHECK_THAT(world.report, mentions("trammel_3 needs land but lies under another region's water: it gets an island"));
}

TEST_CASE("UOX3 data is found in a checkout or by its own folder, in any case and in UTF-16") {
    const ScratchDir scratch;
    std::string wide = "\xff\xfe";
    for (const char letter : std::string_view{"[a, \"rat\"!]\r\n{\r\n}\r\n"}) {
        wide += {letter, '\0'};
    }
    const fs::path dfndata = scratch.write("Data/DFNData/NPC/Rats.DFN", wide).parent_path().parent_path();
    const ImportedWorld world{importers::import_uox3(scratch.path())};

    CHECK(world->mobiles.size() == 1);
    CHECK(importers::import_uox3(dfndata).files == world.result.files);
    CHECK_THAT(report_of(importers::import_uox3(scratch.path() / "none")), mentions("error: no UOX3 data is here"));
}

TEST_CASE("UOX3 data that is not UTF-8 is refused with its file and line, until its encoding is named") {
    const ScratchDir scratch;
    scratch.write("npc/birds.dfn", "[hen]\n{\nNAME=\xe6g\n}\n");

    const importers::Import refused = importers::import_uox3(scratch.path());
    CHECK(refused.files.empty());
    CHECK_THAT(report_of(refused), mentions("npc/birds.dfn:3: error: the line is not UTF-8"));
    CHECK(ImportedWorld{importers::import_uox3(scratch.path(), {"windows-1252"})}.mobile("hen").name == "æg");
}

TEST_CASE("Any shuffle of UOX3's lines gives a world that loads") {
    const std::vector<std::string> lines = fields_of(
        "[a];[b];[c c];[NPCLIST a];[NPCLIST b];[LOOTLIST a];[ITEMLIST a];[REGIONSPAWN 1];[REGIONSPAWN 2];{;};a;b;"
        "GET=a;GET=b a;GET=1;GETTOL=b;NPCLIST=a;9|NPCLIST=b;LOOTLIST=a,900000000;ITEMLIST=a;LOOT=a,3;NPC=a;ITEM=b;"
        "EQUIPITEM=a;PACKITEM=b,-1;SPAWNOBJLIST=a;STR=-5 1000000000;HP=0;GOLD=-3;ID=0x96;NAME=\"\\;=;a.b=1;COLOR=-1;"
        "AMOUNT=0;MAXNPCS=999999;MAXITEMS=2;X1=-4\nY1=0\nX2=99999999\nY2=7;EXCLUDEAREA=1,2;DEFZ=99999;MINTIME=-1",
        ';');
    Random random{7};
    for (int round = 0; round < 25; ++round) {
        const Shard shard;
        for (const char* file : {"npc/a.dfn", "items/a.dfn", "spawn/a.dfn"}) {
            std::string text;
            for (int line = 0; line < 150; ++line) {
                text += lines[random.below(lines.size())] + '\n';
            }
            shard.add(file, text);
        }
        CHECK(shard.world()->mobiles.find("rat") != nullptr);
    }
}

TEST_CASE("A forced import removes what the last one wrote, and nothing else") {
    const Shard shard;
    const ScratchDir out;
    shard.add_regions(region(1, "NPC=eel"));
    REQUIRE(importers::write_world(shard.world().result.files, out.path() / "world", false));
    const fs::path own = out.write("world/items/own.toml", "name = \"mine\"\n");
    const fs::path outside = out.write("outside.txt", "keep");
    out.write("world/import-report.txt", read_bytes(out.path() / "world/import-report.txt") + "../outside.txt\n");
    REQUIRE(fs::exists(out.path() / "world/segments/trammel/water_001.toml"));

    shard.add_regions(region(1, "NPC=rat"));
    CHECK_FALSE(importers::write_world(shard.world().result.files, out.path() / "world", false));
    CHECK(importers::write_world(shard.world().result.files, out.path() / "world", true));
    CHECK_FALSE(fs::exists(out.path() / "world/segments/trammel/water_001.toml"));
    CHECK(fs::exists(own));
    CHECK(fs::exists(outside));
}

TEST_CASE("UOX3's own data gives the expected regions, row by row", "[external]") {
    const fs::path source = external_path("data/uox3");
    const ImportedWorld world{importers::import_uox3(source)};
    CHECK_THAT(world.result.summary, mentions("2778 NPC regions for 24805 NPCs"));
    CHECK(world->npc_lists.size() == 446);
    CHECK(world->mobiles.size() == 672);
    CHECK(world.loaded.diagnostics.empty());

    std::vector<std::string> rows = fields_of(read_bytes(source / "expected_regions.tsv"), '\n');
    rows.erase(rows.begin());
    CHECK(rows.size() == world->npc_regions.size());
    for (const std::string& row : rows) {
        INFO(row);
        std::vector<std::string> fields = fields_of(row, '\t');
        fields.resize(13);
        const SpawnRegion& found = world.find(world->npc_regions, fields[0]);
        CHECK(found.max == std::stoi(fields[2]));
        CHECK(found.min_wait == std::chrono::minutes{std::stoi(fields[3])});
        CHECK(found.max_wait == std::chrono::minutes{std::stoi(fields[4])});
        CHECK(found.call == std::stoi(fields[5]));
        CHECK(rects_text(found.areas) == rects_text({rect_from(fields, 6)}));
        std::vector<Rect> excluded;
        for (const std::string& rect : fields_of(fields[10], ';')) {
            excluded.push_back(rect_from(fields_of(rect, ','), 0));
        }
        CHECK(rects_text(found.exclude) == rects_text(excluded));
        CHECK(pool_text(found.pool) == expected_pool(world, fields[11], fields[12]));
    }
}

} // namespace wildkeep::test::uox3_import

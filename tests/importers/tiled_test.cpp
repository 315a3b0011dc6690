#include "importers/imported.hpp"
#include "support/tiled.hpp"
#include "wildkeep/importers/tiled.hpp"
#include "wildkeep/tiled/map.hpp"

#include <ranges>
#include <sodium/utils.h>
#include <zlib.h>
#include <zstd.h>

namespace wildkeep::importers {
namespace {

using test::csv_layer, test::mentions, test::object_layer, test::tiled_object, test::tmj, test::tmx;

Import import_map(const std::filesystem::path& source) {
    return import_tiled({.sources = {source}});
}

std::optional<tiled::Map> read_map(const std::string& text) {
    document::Diagnostics report;
    const tiled::Files files{{"a", text}};
    return tiled::MapReader{files, report}.read("a");
}

std::string as_base64(const std::string& bytes) {
    std::string text(sodium_base64_encoded_len(bytes.size(), sodium_base64_VARIANT_ORIGINAL), '\0');
    sodium_bin2base64(text.data(), text.size(), reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(),
                      sodium_base64_VARIANT_ORIGINAL);
    text.pop_back();
    return text;
}

std::string packed_gids(const std::vector<std::uint32_t>& gids, std::string_view compression) {
    std::string bytes;
    for (const std::uint32_t gid : gids) {
        for (const unsigned shift : {0U, 8U, 16U, 24U}) {
            bytes += static_cast<char>(gid >> shift);
        }
    }
    std::string packed(bytes.size() + 100, '\0');
    if (compression == "zstd") {
        packed.resize(ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), 1));
    } else if (!compression.empty()) {
        z_stream stream{};
        stream.next_in = reinterpret_cast<Bytef*>(bytes.data());
        stream.avail_in = static_cast<uInt>(bytes.size());
        stream.next_out = reinterpret_cast<Bytef*>(packed.data());
        stream.avail_out = static_cast<uInt>(packed.size());
        deflateInit2(&stream, 1, Z_DEFLATED, MAX_WBITS + (compression == "gzip" ? 16 : 0), 8, Z_DEFAULT_STRATEGY);
        deflate(&stream, Z_FINISH);
        packed.resize(stream.total_out);
        deflateEnd(&stream);
    }
    return as_base64(compression.empty() ? bytes : packed);
}

Import import_text(std::string_view text, const content::SourceFiles& beside = {}) {
    const test::ScratchDir folder;
    for (const auto& [name, bytes] : beside) {
        folder.write(name, bytes);
    }
    return import_map(folder.write("maps/Glen.tmx", text));
}

std::string sketch_of(const test::ImportedWorld& world) {
    return test::sketch_of(*world->spaces.begin()->grid);
}

TEST_CASE("Tiled: every encoding of both formats gives the same cells, flipped or not") {
    const std::vector<std::uint32_t> gids{0, 0x8000'0001, 0, 2, 0, 0xf000'0001};
    const std::string list = fmt::format("{}", fmt::join(gids, ",\n"));
    const std::string tiles =
        R"(<tileset firstgid="1"><tile id="0" type="water"/><tile id="1" class="wall"/></tileset>)";
    const std::string json_tiles =
        R"("tilesets": [{"firstgid": 1, "tiles": [{"id": 0, "type": "water"}, {"id": 1, "class": "wall"}]}],)";
    std::vector<std::string> maps{
        tmx(3, 2, tiles + csv_layer("a", list)),
        tmx(3, 2,
            fmt::format(R"({}<layer><data><tile/><tile gid="{}"/></data></layer>)", tiles,
                        fmt::join(std::span{gids}.subspan(1), R"("/><tile gid=")"))),
        tmj(3, 2, fmt::format(R"({{"type": "tilelayer", "data" : [{}]}})", list), json_tiles)};
    for (const std::string_view compression : {"", "zlib", "gzip", "zstd"}) {
        const std::string data = packed_gids(gids, compression);
        maps.push_back(tmx(3, 2,
                           fmt::format("{}<layer><data encoding='base64' compression='{}'>\n  {}\n</data></layer>",
                                       tiles, compression, data)));
        maps.push_back(
            tmj(3, 2,
                fmt::format(R"({{"type": "tilelayer", "encoding": "base64", "compression": "{}", "data": "{}"}})",
                            compression, data),
                json_tiles));
    }
    for (const std::string& text : maps) {
        CAPTURE(text);
        const test::ImportedWorld world{import_text(text)};
        CHECK(sketch_of(world) == ".w./#.w/");
        CHECK_THAT(world.result.summary, mentions("3 x 2, with 3 blocked cells, 2 flipped tiles"));
    }
}

TEST_CASE("Tiled: a JSON map may list more tiles than a content file may have values") {
    std::string zeros;
    for (int tile = 1; tile < 1100 * 1000; ++tile) {
        zeros += "0,";
    }
    const auto map = read_map(tmj(1100, 1000, fmt::format(R"({{"type": "tilelayer", "data": [{}7]}})", zeros)));
    REQUIRE(map);
    CHECK(map->layers.at(0).gids.back() == 7);
}

TEST_CASE("Tiled: terrain comes from an external tileset's properties, and later layers win") {
    const std::string tileset = R"(<tileset>
<tile id="0"><properties><property name="Terrain" value="bog"/><property name="cost" value="2.5"/></properties></tile>
<tile id="1"><properties><property name="terrain" value="pine"/><property name="collides" value="true"/></properties></tile>
<tile id="2"><properties><property name="terrain" value="water"/><property name="glow" value="1"/></properties></tile>
<tile id="3"><properties><property name="walkable" type="bool" value="true"/></properties></tile>
<tile id="4"><properties><property name="solid" type="bool" value="true"/></properties></tile></tileset>)";
    const test::ImportedWorld world{import_text(
        tmx(7, 1,
            R"(<tileset firstgid="11" source="../sets/a.tsx"/><tileset firstgid="99" source="gone.tsx"/>)" +
                csv_layer("low", "11,12,13,13,15,11,16") + csv_layer("high", "0,0,0,14,0,0,0") +
                "<group name='Collisions'><group>" + csv_layer("x", "14,0,99,0,0,99,0") + "</group></group>"),
        {{"sets/a.tsx", tileset}})};
    CHECK(sketch_of(world) == "bpwf##./");
    const Grid& grid = world.grid("glen");
    CHECK(grid.terrain_of(grid.at({0, 0, 0})).cost == 2500);
    CHECK(grid.terrain_of(grid.at({1, 0, 0})).movement == Movement::none);
    CHECK_THAT(world.report, mentions("sets/a.tsx:4: warning: left out: the property \"glow\" of tile 2"));
    CHECK_THAT(world.report,
               mentions("Glen.tmx:2: warning: left out: a tileset's pictures and walls, as \"gone.tsx\" is missing"));
}

TEST_CASE("Tiled: a tileset that does not decode stops the import, since its walls would be lost") {
    const Import imported = import_text(tmx(1, 1, R"(<tileset firstgid="1" source="a.tsx"/>)" + csv_layer("low", "1")),
                                        {{"maps/a.tsx", "<tileset\nname='caf\xe9'/>"}});
    REQUIRE(document::has_errors(imported.report));
    CHECK_THAT(imported.report.back().message, mentions("a.tsx:2: the line is not UTF-8"));
}

TEST_CASE("Tiled: an infinite map is cut to its tiles, and keeps Tiled's coordinates") {
    const test::ImportedWorld world{import_text(tmx(1, 1, R"(<layer name="Collision"><data encoding="csv">
<chunk x="-2" y="-2" width="2" height="2">0,0,0,1</chunk><chunk x="0" y="0" width="2" height="2">0,1,0,0</chunk></data></layer>
<layer name="empty"><data encoding="csv"/></layer>
<objectgroup><object id="1" type="start" x="-8" y="4"/></objectgroup>)",
                                                    "infinite='1'"))};
    CHECK(sketch_of(world) == "#../..#/");
    CHECK(world->rules.start.cell() == CellPos{-1, 0});
    CHECK(world.grid("glen").bounds() == Rect{-1, -1, 1, 0});
}

TEST_CASE(
    "Tiled: shapes on a collision layer block the cells whose centres they cover, and lines those that they cross") {
    const test::ImportedWorld world{import_text(tmx(6, 4, R"(<objectgroup name="Collision">
<object x="0" y="0" width="32" height="8"/>
<object x="96" y="0" width="24" height="16" rotation="90"/>
<object x="0" y="8"><polygon points="0,0 56,24 0,24"/></object>
<object x="64" y="0"><polyline points="0,0 0,30"/></object>
<object x="50" y="3"/></objectgroup>)"))};
    CHECK(sketch_of(world) == "##..##/#...##/##..##/###.#./");
    CHECK_THAT(world.report, mentions(":7: warning: left out: the object n5, as its shape covers no cell"));
}

TEST_CASE("Tiled: objects become item spawns, regions, warps, buildings, doors, rooms and the start") {
    const std::string objects = R"xml(<tileset firstgid="1"><tile id="0" type="item"><properties>
<property name="item_template" value="Pear"/></properties></tile></tileset>
<group offsetx="16"><objectgroup offsety="8">
<object id="1" gid="2147483649" x="0" y="8" width="16" height="8"><properties><property name="quantity" value="3"/>
  <property name="respawn_ticks" value="90"/><property name="shine" value="1"/></properties></object></objectgroup></group>
<objectgroup>
<object id="2" name="Dire &quot;Wolf&quot;" class="Spawn" x="32" y="16" width="48" height="900"><properties>
  <property name="max" value="4"/><property name="min_minutes" value="soon"/></properties></object>
<object id="3" type="warp" x="0" y="56" width="32" height="8"><properties><property name="target" value="4"/></properties></object>
<object id="4" x="120" y="4"><point/></object>
<object id="5" name="Inn" template="../house.tx" x="96" y="16"/>
<object id="6" name="Inn" type="door" x="0" y="24" width="16" height="8"><properties><property name="state" value="locked"/>
  <property name="key" value="inn_key"/></properties></object>
<object id="7" name="Yard" type="room" x="0" y="0" width="32" height="16"/>
<object id="8" type="Player Start" x="70" y="3"/>
<object id="9" name="Away" type="warp" x="0" y="0"><properties><property name="dest_map" value="cave"/></properties></object>
<object id="10" name="Smoke" type="effect" x="0" y="0"/>
<object id="11" name="Lost" type="item" x="-50" y="0"/>
<object id="12" type="warp" x="120" y="4"><properties><property name="target" value="8"/></properties></object>
</objectgroup>)xml";
    const test::ImportedWorld world{import_text(
        tmx(8, 8, objects), {{"house.tx", R"(<template><object type="building" width="16" height="24"><properties>
<property name="blueprint" value="tavern"/></properties></object></template>)"}})};

    const ItemSpawn& pears = *world->item_spawns.begin();
    CHECK(std::tuple{pears.item.text(), pears.quantity, pears.respawn.count()} == std::tuple{"Pear", 3, 90});
    CHECK(pears.place.position == centre_of({1, 1}));
    CHECK(world.item("Pear").stackable);

    const SpawnRegion& wolves = *world->npc_regions.begin();
    CHECK(wolves.max == 4);
    CHECK(wolves.areas == std::vector<Rect>{{2, 2, 4, 7}});
    CHECK(world.mobile("dire__wolf_").name == "Dire \"Wolf\"");

    const SpaceDefinition& glen = *world->spaces.find("glen");
    REQUIRE(glen.exits.size() == 3);
    CHECK(glen.exits[1].to.cell() == CellPos{7, 1});
    CHECK(world.grid("glen").at({1, 7, 0}).has(Cell::warp));
    CHECK(world->spaces.find("glen.5")->blueprint.text() == "tavern");
    CHECK(world->spaces.find("glen.5")->outside->cell() == CellPos{6, 4});
    CHECK(glen.doors.at(0).initial == DoorState::locked);
    CHECK(glen.rooms.at(0).name == "Yard");
    CHECK(world->rules.start.cell() == CellPos{4, 0});

    for (
        const char* part :
        {":6: warning: left out: the property \"shine\"",
         R"(:9: warning: left out: the property "min_minutes" of the "Spawn" object 2 "Dire "Wolf"": "min_minutes" must be a number)",
         R"(:17: warning: left out: the "warp" object 9 "Away", as it leads to the map "cave")",
         ":18: warning: left out: the \"effect\" object 10",
         R"(:19: warning: left out: the "item" object 11 "Lost": the item spawn at (-3.125, 0) is outside)"}) {
        CHECK_THAT(world.report, mentions(part));
    }
    CHECK_THAT(world.result.summary, mentions("12 objects (9 used)"));
}

TEST_CASE("Tiled: two warps that name each other work both ways, and end beside one another") {
    const test::ImportedWorld world{import_text(tmx(8, 1, R"(<objectgroup>
<object id="1" type="warp" x="0" y="0" width="48" height="8"><properties><property name="target" value="2"/></properties></object>
<object id="2" type="portal" x="120" y="4"><properties><property name="target" value="1"/></properties></object>
</objectgroup>)"))};
    std::vector<std::int32_t> ends;
    for (const auto& exit : world->spaces.find("glen")->exits) {
        ends.push_back(exit.to.cell().x);
    }
    CHECK(ends == std::vector{6, 6, 6, 3});
}

TEST_CASE("Tiled: an object made from a template has the class, properties and alignment of the template's tile") {
    const test::ImportedWorld world{
        import_text(tmx(4, 4, R"(<objectgroup><object id="1" template="..\kit\pear.tx" x="24" y="12"/></objectgroup>)"),
                    {{"kit/pear.tx", R"(<template><tileset firstgid="5" source="sets/fruit.tsj"/>
<object gid="7" width="16" height="8"/></template>)"},
                     {"kit/sets/fruit.tsj", R"({"objectalignment": "center", "tiles": [{"id": 2, "type": "item",
"properties": [{"name": "item_template", "value": "pear"}]}]})"}})};
    REQUIRE(world->item_spawns.size() == 1);
    CHECK(world->item_spawns.begin()->item.text() == "pear");
    CHECK(world->item_spawns.begin()->place.position == centre_of({1, 1}));
}

TEST_CASE("Tiled: a property can open a ford or make an object block, and a shape that is squared off is reported") {
    const test::ImportedWorld world{import_text(tmx(3, 1, R"(<tileset firstgid="1">
<tile id="0" type="water"><properties><property name="walkable" value="true"/></properties></tile>
<tile id="1"><properties><property name="collides" value="true"/></properties></tile></tileset>
<layer><data encoding="csv">1,0,0</data></layer><objectgroup><object gid="2" x="16" y="8" width="16" height="8"/>
<object type="room" name="Round" width="48" height="8"><ellipse/></object>
<object type="room" name="Turned" x="48" width="8" height="48" rotation="90"/></objectgroup>)"))};
    CHECK(sketch_of(world) == "f#./");
    CHECK_THAT(world.report, mentions(":6: warning: left out: the shape of the \"room\" object n2 \"Round\""));
    CHECK_THAT(world.report, !mentions("Turned"));
}

TEST_CASE("Tiled: a map opens only files of Tiled's kinds") {
    const test::ImportedWorld world{
        import_text(tmx(1, 1, R"(<tileset firstgid="1" source="../diary.txt"/>)"), {{"diary.txt", "{\"a\": secret}"}})};
    CHECK_THAT(world.report, mentions("\"../diary.txt\" does not end in .tsx") && !mentions("invalid JSON"));
    CHECK(world.result.files.size() == 4);
    CHECK_THAT(world.result.files.at("maps/imported.tiled.toml"), mentions("\"../diary.txt\""));
    CHECK_THAT(test::report_of(
                   import_text(tmx(1, 1, R"(<tileset firstgid="1" source="../b.xml"/>)"), {{"b.xml", tmx(1, 1, "")}})),
               mentions(":2: error: in b.xml:1: this is not a tileset"));
}

TEST_CASE("Tiled: a map or a building may have the name of a file that a world passes over") {
    const test::ScratchDir folder;
    const test::ImportedWorld world{import_map(folder.write(
        "#1#.tmx",
        tmx(3, 3,
            "<objectgroup><object type='building' name='License'/><object type='npc' name='bat'/></objectgroup>")))};
    CHECK(world->npc_regions.size() == 1);
    CHECK(world->spaces.find("#1#.n1")->blueprint.text() == "license");
}

TEST_CASE("Tiled: what cannot be imported is refused with its line and its cause") {
    const auto packed_layer = [](std::string_view compression, const std::string& data) {
        return tmx(
            2, 1,
            fmt::format("<layer>\n<data encoding='base64' compression='{}'>{}</data></layer>", compression, data));
    };
    const std::vector<std::uint32_t> bomb(1'000'000);
    std::string nest;
    for (int depth = 0; depth < 5000; ++depth) {
        nest = "<group>" + nest.append("</group>");
    }
    const std::vector<std::pair<std::string, std::string>> cases{
        {"<map orientation='hexagonal'/>", ":1: error: the map's orientation is \"hexagonal\"; only orthogonal"},
        {"{\n\"orientation\": \"isometric\"}", ":2: error: the map's orientation is \"isometric\""},
        {"<tileset/>", "not a Tiled map but a tileset"},
        {"", "neither Tiled's XML nor its JSON"},
        {"<map>\n<layer>\n</map>", ":3: error: invalid XML"},
        {"{\"data\": [1,\n2],\n]", ":3: error: invalid JSON"},
        {tmx(2'000'000'000, 2, ""), "\"width\" must be a whole number from 1 to 16384"},
        {tmx(16'000, 16'000, ""), "more than the limit"},
        {tmx(2, 1, csv_layer("a", "1")), ":2: error: the layer \"a\" should have 2 tiles here, but has 1"},
        {tmx(2, 1, csv_layer("a", "1,\n-1")), ":3: error: \"-1\" is not a tile's number"},
        {tmj(2, 1, R"({"type": "tilelayer", "data": [1, -1]})"), "\"data\" must hold the tiles"},
        {packed_layer("zlib", packed_gids(bomb, "zlib")),
         ":3: error: the layer \"\" should have 2 tiles here, but has more"},
        {packed_layer("zstd", packed_gids(bomb, "zstd")), "but has more"},
        {packed_layer("zstd", packed_gids({1, 2}, "zlib")), "zstd data is damaged"},
        {packed_layer("gzip", packed_gids({1, 2}, "gzip").substr(0, 28)), "gzip data is damaged"},
        {packed_layer("lzma", "AAAA"), "\"lzma\" is not zlib, gzip or zstd"},
        {packed_layer("", "AA*A"), "not valid base64"},
        {tmx(1, 1, nest), "nested deeper than the limit"},
        {tmx(1, 1, "<objectgroup><object x='nan'/></objectgroup>"), "\"x\" must be a number"},
        {tmx(1, 1, csv_layer("Collision", "1")), "there is nowhere to start"},
        {tmx(1, 1, R"(<layer><data encoding="csv"><chunk x="-900000" y="0" width="1" height="1">1</chunk>
<chunk x="900000" y="0" width="1" height="1">1</chunk></data></layer>)",
             "infinite='1'"),
         "1800001 x 1 tiles is more than"},
    };
    for (const auto& [text, complaint] : cases) {
        const Import result = import_text(text);
        CHECK(result.files.empty());
        CHECK_THAT(test::report_of(result), mentions(complaint));
    }
}

TEST_CASE("Tiled: real maps give their known figures", "[external]") {
    const auto imported = [](std::string_view path) { return import_map(test::external_path("data/tiled") / path); };
    CHECK_THAT(imported("mapeditor/examples/desert.tmx").summary, mentions("40 x 40"));
    const test::ImportedWorld island{imported("mapeditor/examples/rpg/island.tmx")};
    CHECK_THAT(island.result.summary, mentions("58 x 47") && mentions(" 4 flipped tiles and 3 objects"));
    CHECK(island->rules.start.cell() == CellPos{49, 29});
    CHECK_THAT(test::report_of(imported("mapeditor/examples/isometric_staggered_grass_and_water.tmx")),
               mentions(":2: error: the map's orientation is \"staggered\""));

    const test::ImportedWorld cave{imported("tmw/maps/011-3.tmx")};
    CHECK_THAT(cave.result.summary, mentions("60 x 60") && mentions(" 6 objects"));
    CHECK(std::ranges::count(sketch_of(cave), '#') == 3215);
    CHECK(cave->npc_regions.size() == 3);

    const test::ImportedWorld town{imported("tmw")};
    CHECK_THAT(town.result.summary, mentions("4 maps") && mentions("43 warps (36 used)"));
    CHECK(town.region("008-1.13").max_wait == std::chrono::seconds{270});
    CHECK(town.region("008-1.13").min_wait == std::chrono::seconds{180});

    for (const char* folder : {"all_layer_types", "b64", "b64_zlib", "infinite_map"}) {
        for (const char* name : {"map.tmx", "map.json"}) {
            CAPTURE(folder, name);
            const auto map = read_map(
                test::read_bytes(test::external_path("data/tiled/pytiled_parser/layer_tests") / folder / name));
            REQUIRE(map);
            CHECK(map->bounds == Rect{0, 0, 7, 5});
            CHECK(std::ranges::equal(map->layers.at(0).gids, std::views::iota(1U, 49U)));
        }
    }
}

} // namespace
} // namespace wildkeep::importers

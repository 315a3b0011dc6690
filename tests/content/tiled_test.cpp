#include "content/worlds.hpp"
#include "support/tiled.hpp"

#include <png.h>

namespace wildkeep::content {
namespace {

using test::csv_layer, test::mentions, test::object_layer, test::tiled_object, test::tmx;

/// Of the map "glen".
std::string glen_sketch(const SourceFiles& files) {
    return test::sketch_of(*test::load_sound(files)->spaces.find("glen")->grid);
}

std::string glen_report(const std::string& map, SourceFiles others = {}) {
    others["maps/glen.tmx"] = map;
    return document::describe_all(load_world(test::small_world(others)).diagnostics);
}

TEST_CASE("A Tiled map is a map of the world, and world.toml may give it rules") {
    const std::string map = tmx(3, 2,
                                R"(<properties><property name="name" value="The Glen"/></properties>)" +
                                    object_layer(tiled_object(1, "start", {2, 1})));
    const auto alone = test::load_sound({{"world.toml", ""}, {GENERATE("maps/a/Glen.TMX", "glen.tmx"), map}});
    CHECK(alone->spaces.find("glen")->name == "The Glen");
    CHECK(alone->rules.start.cell() == CellPos{2, 1});

    CHECK(test::load_sound({{"world.toml", "[[map]]\nid = 'glen'\nname = 'Ours'"}, {"maps/glen.tmx", map}})
              ->spaces.find("glen")
              ->name == "Ours");
    CHECK_THAT(glen_report(map, {{"world.toml", "[[map]]\nid = 'glen'\nwidth = 9"}}),
               mentions("world.toml:3: error: \"width\" is 3 in maps/glen.tmx"));
    CHECK_THAT(glen_report(map, {{"maps/b/glen.tmj", test::tmj(1, 1, "")}}), mentions("duplicate"));
    CHECK_THAT(glen_report(map, {{"levels/a.tmx", ""}}), mentions("move its Tiled maps into maps/"));
}

TEST_CASE("A map does not load without a tileset or a template, unless its mapping leaves that out") {
    const std::string map = tmx(2, 1, "<tileset firstgid='1' source='a.tsx'/>" + csv_layer("Ground", "0,1"));
    const std::string tileset = "<tileset><tile id='0' type='wall'/></tileset>";
    CHECK(glen_sketch({{"maps/glen.tmx", map}, {"maps/a.tsx", tileset}}) == ".#/");

    const auto lacking = mentions("maps/glen.tmx:2: error: \"a.tsx\" is missing, empty or outside");
    CHECK_THAT(glen_report(map), lacking);
    for (const char* nothing : {"", "{}", "<tileset/>", "<template/>", R"({"name": "package"})"}) {
        CHECK_THAT(glen_report(map, {{"maps/a.tsx", nothing}}), lacking);
        CHECK_THAT(glen_report(tmx(1, 1, object_layer("<object id='1' template='a.tx'/>")), {{"maps/a.tx", nothing}}),
                   mentions("error: \"a.tx\" is missing, empty"));
    }
    CHECK_THAT(glen_report(map, {{"maps/a.tsx", "<tileset tilewidth='1' tileheight='1' tilecount='0'/>"}}),
               mentions("warning: the tile 1 is in none of the map's tilesets"));
    CHECK_THAT(glen_report(tmx(1, 1, object_layer("<object id='1' template='door.tx'/>"))),
               mentions("maps/glen.tmx:2: error: \"door.tx\" is missing"));

    SourceFiles agreed{{"maps/glen.tmx", map}, {"maps/tiled.toml", "leave_out = ['a.tsx']"}};
    const LoadResult without = load_world(test::small_world(agreed));
    REQUIRE(without.catalog);
    CHECK(test::sketch_of(*without.catalog->spaces.find("glen")->grid) == "../");
    CHECK_THAT(glen_report(map, agreed), mentions("warning: left out: a tileset's pictures and walls"));
    agreed["maps/a.tsx"] = tileset;
    CHECK(glen_sketch(agreed) == ".#/");

    // The same file is missing for a map that the mapping does not cover.
    CHECK_THAT(glen_report(map, {{"maps/a/dell.tmx", tmx(1, 1, "<tileset firstgid='1' source='../a.tsx'/>")},
                                 {"maps/a/tiled.toml", "leave_out = ['../a.tsx']"}}),
               lacking);
}

TEST_CASE("A property that is left out is reported at each load, with the file that says so") {
    CHECK_THAT(glen_report(tmx(2, 1, object_layer(tiled_object(4, "door", {1, 0}, {"state=locked"}))),
                           {{"maps/a.tiled.toml", "leave_out = ['glen.4.state']"}}),
               mentions(R"(the property "state" of the "door" object 4, as "leave_out" in maps/a.tiled.toml lists)"));
}

TEST_CASE("A warp follows a map of world.toml to its new id") {
    const std::string warp = tiled_object(1, "warp", {0, 0}, {"dest_map=hill", "dest_x=1", "dest_y=1"});
    const auto world =
        test::load_sound({{"world.toml", "map = [{ id = 'downs', renamed_from = 'hill', width = 4, height = 4 }]"},
                          {"maps/glen.tmx", tmx(2, 1, object_layer(warp))}});
    CHECK(world->spaces.find("glen")->exits.at(0).to.space.text() == "downs");
}

TEST_CASE("An object's id is its number in Tiled, whatever its name and place, and follows a new id or map") {
    const auto with = [](std::string_view object, std::string_view properties = "") {
        return test::load_sound({{"maps/glen.tmx", tmx(4, 4, std::string{properties} + object_layer(object))}});
    };
    CHECK(with(tiled_object(7, "item", {1, 1}, {}, "Bone"))->item_spawns.find("glen.7")->item.text() == "bone");
    CHECK(with(tiled_object(7, "item", {3, 2}, {"item=bone"}, "Femur"))->item_spawns.find("glen.7")->label == "Femur");
    CHECK(with(tiled_object(7, "door", {1, 1}, {"id=gate"}))->renames.doors.follow(ContentId{"glen.7"}).text() ==
          "gate");

    const auto moved = with(tiled_object(7, "spawn", {1, 1}, {}, "rat"),
                            R"(<properties><property name="renamed_from" value="dell"/></properties>)");
    CHECK(moved->renames.spaces.follow(ContentId{"dell"}).text() == "glen");
    CHECK(moved->renames.regions.follow(ContentId{"dell.7"}).text() == "glen.7");
}

TEST_CASE("A mistake in a Tiled map names its file, line and object, also when the map is all on one line") {
    CHECK_THAT(
        glen_report(tmx(4, 4,
                        object_layer(tiled_object(1, "door", {0, 0}) +
                                     tiled_object(2, "item", {1, 1}, {"item=bome", "quantiy=2"}, "Prize")))),
        mentions(R"(maps/glen.tmx:3: error: the "item" object 2 "Prize": unknown item "bome"; did you mean "bone")") &&
            mentions(R"(:3: warning: left out: the property "quantiy" of the "item" object 2 "Prize"; did you mean)"));
    const std::string json = R"({"type": "objectgroup", "objects": [{"id": 4, "type": "door"}, {"id": 5, "type": "door",
        "x": 16, "properties": [{"name": "state", "value": "ajar"}]}]})";
    CHECK_THAT(glen_report(test::tmj(4, 4, json)), mentions(R"(error: the "door" object 5: "state" must be one of)"));
    CHECK_THAT(glen_report(tmx(1, 1, object_layer(tiled_object(1, "dor", {0, 0})))), mentions("did you mean \"door\""));
    CHECK_THAT(glen_report(tmx(
                   1, 1, "<objectgroup name='collision'><object width='16' height='8'><star/></object></objectgroup>")),
               mentions("the property \"@star\""));
}

TEST_CASE("Properties may be lists, members of a class, other objects, and ids that have since been renamed") {
    const auto catalog =
        test::load_sound({{"mobiles/bear.toml", "renamed_from = 'cub'"},
                          {"maps/glen.tmx", tmx(4, 4, object_layer(tiled_object(1, "door", {0, 0}) + R"(
<object id="2" type="region" width="32" height="16"><properties>
  <property name="mobile_ids" type="list"><item value="wolf"/><item value="cub"/></property></properties></object>
<object id="3" type="object" x="20" y="20"><properties><property name="doors" type="object" value="1"/>
  <property name="props" type="class"><properties><property name="Pitch" value="3"/></properties></property>
</properties></object>)"))}});
    const SpawnRegion& den = *catalog->npc_regions.find("glen.2");
    CHECK(den.pool.at(1).mobile.text() == "bear");
    const WorldObject& lever = catalog->spaces.find("glen")->objects.at(0);
    CHECK(lever.doors == std::vector{ContentId{"glen.1"}});
    CHECK(lever.props == Props{{"Pitch", std::int64_t{3}}});
}

TEST_CASE("A wide door shuts each open cell that it covers, and a lever works them all") {
    const auto catalog =
        test::load_sound({{"maps/glen.tmx", tmx(4, 2,
                                                "<tileset firstgid='1'/>" + csv_layer("Collision", "1,0,0,0,0,0,0,0") +
                                                    object_layer(R"(
<object id="1" name="Gate" type="door" width="64" height="8"><properties><property name="locked" value="true"/></properties></object>)" +
                                                                 tiled_object(2, "object", {0, 1}, {"doors=Gate"})))}});
    const SpaceDefinition& glen = *catalog->spaces.find("glen");
    CHECK(std::ranges::count(glen.doors, DoorState::locked, &Door::initial) == 3);
    CHECK(glen.objects.at(0).doors == std::vector{ContentId{"glen.1"}, ContentId{"glen.1.2"}, ContentId{"glen.1.3"}});
}

TEST_CASE("A map with other line ends or in UTF-16 has the same cells, and its mistakes the same lines") {
    const bool is_json = GENERATE(false, true);
    const std::string plain =
        is_json ? test::tmj(2, 2, R"({"type": "tilelayer", "name": "Collision", "data": [1,0,
0,1]}, {"type": "objectgroup", "objects": [
{"id": 1, "type": "what"}]})")
                : tmx(2, 2, csv_layer("Collision", "1,0,\n0,1\n") + object_layer(tiled_object(1, "what", {0, 0})));
    const std::string_view line_end = GENERATE("\n", "\r\n", "\r");
    const bool is_wide = GENERATE(false, true);
    std::string saved = is_wide ? "\xff\xfe" : "";
    for (const char letter : plain) {
        for (const char part : letter == '\n' ? line_end : std::string_view{&letter, 1}) {
            saved += is_wide ? std::string{part, '\0'} : std::string{part};
        }
    }
    const LoadResult loaded = load_world(test::small_world({{"maps/glen.tmx", saved}}));
    REQUIRE(loaded.catalog);
    CHECK(test::sketch_of(*loaded.catalog->spaces.find("glen")->grid) == "#./.#/");
    CHECK_THAT(document::describe_all(loaded.diagnostics), mentions("glen.tmx:4: warning: left out: the \"what\""));
}

TEST_CASE("A layer blocks if a word of its name says so") {
    for (const auto& [name, sketch] : {std::pair{"fence-collisions", "#./"},
                                       {"TreeColliders2", "#./"},
                                       {"no collision", "../"},
                                       {"Ground", "../"}}) {
        CHECK(glen_sketch({{"maps/glen.tmx",
                            tmx(2, 1, "<tileset firstgid='1'><tile id='0'/></tileset>" + csv_layer(name, "1,0"))}}) ==
              sketch);
    }
}

TEST_CASE("A blank first tile of collision.png marks open ground, unless the other tiles are blank too") {
    const auto with_opacities = [](unsigned char first, unsigned char second) {
        const std::array<unsigned char, 4> pixels{0, first, 0, second};
        png_image png{.version = PNG_IMAGE_VERSION, .width = 2, .height = 1, .format = PNG_FORMAT_GA};
        std::string bytes(200, '\0');
        std::size_t size = bytes.size();
        REQUIRE(png_image_write_to_memory(&png, bytes.data(), &size, 0, pixels.data(), 0, nullptr) != 0);
        const std::string tileset =
            "<tileset firstgid='1' tilewidth='1' tileheight='1'><image source='collision.png'/></tileset>";
        return glen_sketch({{"maps/collision.png", bytes.substr(0, size)},
                            {"maps/glen.tmx", tmx(3, 1, tileset + csv_layer("Collision", "1,2,1"))}});
    };
    CHECK(with_opacities(0, 128) == ".#./");
    CHECK(with_opacities(128, 128) == "###/");
    CHECK(with_opacities(0, 0) == "###/");
}

TEST_CASE("A tile's collision shapes block, flipped and placed as the tile is") {
    // Two cells wide and two high, with a shape in its top left cell.
    const std::string tileset = R"(<tileset firstgid="1" tilewidth="32" tileheight="16"><tile id="0"><objectgroup>
<object x="1" y="1" width="3" height="2"/></objectgroup></tile></tileset>)";
    const auto with_tile = [&](std::uint32_t gid) {
        return glen_sketch({{"maps/glen.tmx", tmx(3, 2, tileset + csv_layer("a", fmt::format("0,0,0,{},0,0", gid)))}});
    };
    CHECK(with_tile(1) == "#../.../");
    CHECK(with_tile(0x8000'0001) == ".#./.../");
    CHECK(with_tile(0x4000'0001) == ".../#../");
    CHECK(glen_sketch({{"maps/glen.tmx", tmx(3, 2, tileset + object_layer("<object gid='1' x='16' y='16'/>"))}}) ==
          ".#./.../");
}

TEST_CASE("A capsule has round ends, and a tile object with no size has its tile's") {
    CHECK(glen_sketch({{"maps/glen.tmx",
                        tmx(6, 8, object_layer("<object width='96' height='64'><capsule/></object>", "Collision"))}}) ==
          ".####./######/######/######/######/######/######/.####./");
    const auto catalog = test::load_sound(
        {{"maps/glen.tmx", tmx(4, 4,
                               "<tileset firstgid='1' tilewidth='16' tileheight='8'/>" +
                                   object_layer("<object id='1' type='door' gid='1' x='16' y='16'/>"))}});
    CHECK(catalog->spaces.find("glen")->doors.at(0).cell == CellPos{1, 1});
}

TEST_CASE("tiled.toml gives a game's own names our meanings, and the nearest file wins") {
    const SourceFiles files{
        {"tiled.toml",
         "[classes]\nGate = 'door'\nSmoke = 'ignore'\n[layers]\n'Wall*' = 'collision'\nBeasts = 'region'\n"
         "[properties]\ntoMap = 'dest_map'\ntoX = 'dest_pixel_x'\ntoY = 'dest_pixel_y'"},
        {"maps/tiled.yaml", "classes: { gate: warp }"},
        {"maps/glen.tmx", tmx(3, 1,
                              "<tileset firstgid='1'><tile id='0'/></tileset>" + csv_layer("Walls 2", "0,0,1") +
                                  object_layer(tiled_object(1, "Gate", {0, 0}, {"toMap=town", "toX=40", "toY=40"}) +
                                               tiled_object(2, "Smoke", {1, 0})) +
                                  object_layer(tiled_object(3, "", {1, 0}, {}, "Wolf"), "Beasts"))}};
    CHECK(glen_sketch(files) == "..#/");
    const auto catalog = test::load_sound(files);
    CHECK(catalog->spaces.find("glen")->exits.at(0).to == Place{ContentId{"town"}, centre_of({2, 5})});
    CHECK(catalog->npc_regions.find("glen.3") != nullptr);
    CHECK_THAT(glen_report(tmx(1, 1, csv_layer("Colision", "0")), {{"tiled.toml", "[properties]\nto = 'destmapp'"}}),
               mentions("did you mean \"dest_map\"") && mentions("the layer \"Colision\" blocks nothing"));
    CHECK_THAT(glen_report(tmx(1, 1, ""), {{"tiled.toml", "[layers]\nTrees = 'sortd'"}}),
               mentions("tiled.toml:2: error: \"Trees\" must be one of under, sorted"));
}

TEST_CASE("A warp may be drawn in a wall, may name an object of another map, and never ends in a wall") {
    const std::string walls = "<tileset firstgid='1'/>" + csv_layer("Collision", "1,0,0,1");
    const LoadResult loaded = load_world(test::small_world(
        {{"maps/glen.tmx",
          tmx(4, 1, walls + object_layer(tiled_object(1, "warp", {0, 0}, {"map=dell", "target=Back"})))},
         {"maps/dell.tmx",
          tmx(4, 1, object_layer(tiled_object(1, "warp", {3, 0}, {"map=glen", "dest_x=3", "dest_y=0"}, "Back")))}}));
    REQUIRE(loaded.catalog);
    const SpaceDefinition& glen = *loaded.catalog->spaces.find("glen");
    CHECK(test::sketch_of(*glen.grid) == "f..#/");
    CHECK(glen.exits.at(0).to == Place{ContentId{"dell"}, centre_of({2, 0})});
    CHECK(loaded.catalog->spaces.find("dell")->exits.at(0).to.cell() == CellPos{2, 0});
    CHECK_THAT(document::describe_all(loaded.diagnostics),
               mentions("where nobody can stand, so it ends in cell (2, 0)"));
}

TEST_CASE("A segment lies over a Tiled map: its blanks keep the map's cells, doors and warps") {
    const std::string map = tmx(
        5, 1,
        "<tileset firstgid='1'/>" + csv_layer("Collision", "0,1,0,0,0") +
            object_layer(tiled_object(1, "door", {2, 0}) + tiled_object(2, "warp", {3, 0}, {"dest_x=0", "dest_y=0"})));
    const std::string head = "id: extra\nmap: glen\norigin: { x: 1, y: 0 }\n";
    const SourceFiles painted{{"maps/glen.tmx", map},
                              {"segments/a.yaml", head + "legend: { m: mud }\ntiles: ['   m']"}};
    CHECK(glen_sketch(painted) == ".#..m/");
    CHECK(test::load_sound(painted)->spaces.find("glen")->grid->at({3, 0}).has(Cell::warp));

    const auto with = [&](std::string_view more) {
        return glen_report(map, {{"segments/a.yaml", fmt::format("{}width: 4\nheight: 1\n{}", head, more)}});
    };
    CHECK(with("world_item_spawns: [{ id: b, item_template: bone, x: 3.5, y: 0.5 }]").empty());
    CHECK_THAT(with("waypoints: [{ id: b, x: 0.5, y: 0.5 }]"), mentions("the terrain there is \"wall\""));
    CHECK_THAT(with("fill: wall"), mentions("blocks the door that maps/glen.tmx has in cell (2, 0)"));
    CHECK_THAT(with("doors: [{ id: b, x: 1, y: 0 }]"), mentions("already has a door, in the Tiled map"));
    CHECK_THAT(glen_report(map, {{"segments/a.yaml", head + "width: 9\nheight: 1"}}),
               mentions("reaches outside the map"));
}

} // namespace
} // namespace wildkeep::content

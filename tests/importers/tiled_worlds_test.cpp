#include "importers/imported.hpp"
#include "support/tiled.hpp"
#include "wildkeep/importers/tiled.hpp"

namespace wildkeep::importers {
namespace {

using test::mentions, test::object_layer, test::tiled_object, test::tmx;

std::string map_with_warp_to(std::string_view other) {
    return tmx(
        4, 1,
        R"(<tileset firstgid="1" source="../sets/a.tsx"/>)" + test::csv_layer("Ground", "1,1,1,1") +
            object_layer(tiled_object(1, "warp", {0, 0}, {fmt::format("dest_map={}", other), "dest_x=2", "dest_y=0"}) +
                         tiled_object(2, "spawn", {3, 0}, {"music=none"}, "Cave Bat")));
}

/// Two maps that lead to each other, and share a tileset.
struct TwoTiledMaps {
    test::ScratchDir source;
    test::ScratchDir out;

    TwoTiledMaps() {
        source.write("maps/east.tmx", map_with_warp_to("west"));
        source.write("maps/west.tmx", map_with_warp_to("../maps/East.tmx"));
        source.write("sets/a.tsx", R"(<tileset tilewidth="16" tileheight="8"><image source="a.png"/></tileset>)");
        source.write("sets/a.png", test::png_header(16, 8));
        source.write("sets/unused.png", test::png_header(16, 8));
    }

    /// Imports and writes.
    Import run(std::string_view name, Writing writing) const {
        Import made = import_tiled({{source.path() / name}, out.path(), writing});
        INFO(test::report_of(made));
        REQUIRE_FALSE(document::has_errors(made.report));
        REQUIRE((writing == Writing::adding
                     ? add_to_world(made.files, out.path())
                     : write_world(made.files, out.path(), writing == Writing::forced, made.kept)));
        return made;
    }

    [[nodiscard]] content::LoadResult load() const {
        content::LoadResult loaded = content::load_world(out.path());
        INFO(document::describe_all(loaded.diagnostics));
        REQUIRE(loaded.catalog);
        return loaded;
    }
};

TEST_CASE("Tiled: a folder or a .world file becomes one world, with the warps between its maps and no later warning") {
    const TwoTiledMaps maps;
    maps.source.write("all.world", R"({"maps": [{"fileName": "maps/west.tmx"}, {"fileName": "maps/east.tmx"}]})");
    maps.source.write("maps/some.world", R"({"patterns": [{"regexp": "(ea|we)st\\.tmx"}]})");
    const Import made = maps.run(GENERATE("", "maps", "all.world", "maps/some.world"), Writing::fresh);
    CHECK_THAT(test::report_of(made), mentions("maps/east.tmx:3: warning: left out: the property \"music\""));
    CHECK(made.files.at("maps/east.tmx") == map_with_warp_to("west"));
    CHECK_FALSE(made.files.contains("sets/unused.png"));

    const content::LoadResult loaded = maps.load();
    CHECK(loaded.diagnostics.empty());
    CHECK(loaded.catalog->spaces.find("east")->exits.at(0).to.space.text() == "west");
    CHECK(loaded.catalog->spaces.find("west")->exits.at(0).to.space.text() == "east");
    CHECK(loaded.catalog->art_images.size() == 1);
}

TEST_CASE("Tiled: of several maps, one that cannot be used is left out and reported") {
    const TwoTiledMaps maps;
    maps.source.write("maps/hex.tmx", "<map orientation='hexagonal'/>");
    maps.source.write("maps/rules.tmx", tmx(1, 1, test::csv_layer("input_a", "0") + test::csv_layer("output_a", "0")));
    maps.source.write("maps/old/west.json", test::tmj(2, 2, ""));
    const std::string report = test::report_of(maps.run("", Writing::fresh));
    CHECK_THAT(report, mentions("hex.tmx:1: warning: left out: the whole map") && mentions("rules for automapping") &&
                           mentions("has the id \"west_2"));
    CHECK(maps.load().catalog->spaces.size() == 3);
}

TEST_CASE("Tiled: adding maps to a world changes none of its files, and completes its warps") {
    const TwoTiledMaps maps;
    const Import first = maps.run("maps/east.tmx", Writing::fresh);
    CHECK(maps.load().catalog->spaces.find("east")->exits.empty());
    const bool differs = GENERATE(false, true);
    if (differs) {
        maps.source.write("sets/a.png", test::png_header(32, 8));
    }
    const Import second = maps.run("", Writing::adding);
    CHECK_THAT(test::report_of(second), mentions("the world has a map \"east\" already"));
    for (const auto& [path, bytes] : first.files) {
        CHECK(test::read_bytes(maps.out.path() / path) == bytes);
    }
    const content::LoadResult loaded = maps.load();
    CHECK(loaded.catalog->spaces.find("east")->exits.size() == 1);
    CHECK(loaded.catalog->art_images.size() == (differs ? 2 : 1));
    CHECK(loaded.catalog->mobiles.size() == 1);
}

TEST_CASE("Tiled: a forced import keeps a world's own files, and uses its templates") {
    const TwoTiledMaps maps;
    const std::string world = "name = 'Mine'\n[[map]]\nid = 'home'\nwidth = 9\nheight = 9\n";
    maps.out.write("world.toml", world);
    maps.out.write("mobiles/placeholders.toml", "[[mobile]]\nid = 'CaveBat'\n");
    maps.run("", Writing::forced);
    CHECK(test::read_bytes(maps.out.path() / "world.toml") == world);
    CHECK(maps.load().catalog->npc_regions.find("east.2")->pool.at(0).mobile.text() == "CaveBat");
}

TEST_CASE("Tiled: a forced import backs up what it replaces, and keeps the art of the designer's own maps") {
    const TwoTiledMaps maps;
    const Import first = maps.run("maps/east.tmx", Writing::fresh);
    maps.out.write("maps/mine.tmx", map_with_warp_to("mine"));
    maps.out.write("mobiles/placeholders.toml", "name = 'Edited'");
    maps.source.write("plain/plain.tmx", tmx(2, 2, ""));

    const Import second = import_tiled({{maps.source.path() / "plain"}, maps.out.path(), Writing::forced});
    const std::filesystem::path backup = back_up_what_changes(second, maps.out.path()).value();
    REQUIRE(write_world(second.files, maps.out.path(), true, second.kept));
    CHECK(maps.load().catalog->spaces.size() == 2);
    CHECK(maps.load().catalog->art_images.size() == 1);
    CHECK(test::read_bytes(backup / "mobiles/placeholders.toml") == "name = 'Edited'");
    for (const char* name : {"world.toml", "maps/east.tmx"}) {
        CHECK(test::read_bytes(backup / name) == first.files.at(name));
    }
    CHECK_THAT(test::report_of(import_tiled({{maps.out.path() / "maps"}, maps.out.path(), Writing::forced})),
               mentions("error: this is inside the folder that --force writes over"));
}

TEST_CASE("Tiled: where maps share a name, a warp leads to the one at its path") {
    const test::ScratchDir source;
    for (const std::string folder : {"north/", "south/"}) {
        source.write(folder + "town.tmx", map_with_warp_to("house"));
        source.write(folder + "house.tmx", map_with_warp_to("../south/town.tmx"));
    }
    const test::ImportedWorld world{import_tiled({.sources = {source.path()}})};
    std::string ways;
    for (const SpaceDefinition& map : world->spaces) {
        ways += fmt::format("{}>{} ", map.id, map.exits.at(0).to.space);
    }
    CHECK(ways == "house>town_2 town>house house_2>town_2 town_2>house_2 ");
}

TEST_CASE("Tiled: maps that share a name keep their ids through later imports") {
    const TwoTiledMaps maps;
    const auto draw = [&](const std::string& folder, int width) {
        maps.source.write("houses/" + folder + "/house.tmx", tmx(width, 1, ""));
    };
    const auto width_of = [&](std::string_view id) {
        return maps.load().catalog->spaces.find(id)->grid->bounds().width();
    };
    draw("north", 1);
    draw("south", 2);
    maps.run("houses", Writing::fresh);

    draw("east", 3);
    draw("south", 4);
    const Writing writing = GENERATE(Writing::forced, Writing::adding);
    const std::string report = test::report_of(maps.run("houses", writing));
    CHECK(width_of("house") == 1);
    CHECK(width_of("house_2") == (writing == Writing::forced ? 4 : 2));
    CHECK(width_of("house_3") == 3);
    CHECK(report.contains("a map \"house_2\" already, which differs") == (writing == Writing::adding));
}

TEST_CASE("Tiled: an import refuses to guess which of two maps the world has, until one is given its id") {
    const TwoTiledMaps maps;
    maps.source.write("houses/south/house.tmx", tmx(1, 1, ""));
    maps.run("houses", Writing::fresh);
    maps.source.write("houses/south/house.tmx", tmx(2, 1, ""));
    maps.source.write("houses/north/house.tmx", tmx(3, 1, ""));
    CHECK_THAT(test::report_of(import_tiled({{maps.source.path() / "houses"}, maps.out.path(), Writing::forced})),
               mentions("error: several maps have this name"));

    maps.source.write("houses/south/house.tmx",
                      tmx(2, 1, "<properties><property name='id' value='house'/></properties>"));
    maps.run("houses", Writing::forced);
    CHECK(maps.load().catalog->spaces.find("house")->grid->bounds().width() == 2);
    CHECK(maps.load().catalog->spaces.find("house_2")->grid->bounds().width() == 3);
}

TEST_CASE("Tiled: adding maps never moves the start of a world that names none") {
    const TwoTiledMaps maps;
    const std::string with_start = tmx(2, 1, object_layer(tiled_object(1, "start", {1, 0})));
    maps.out.write("world.toml", "");
    maps.out.write("maps/town.tmx", tmx(2, 1, ""));
    maps.source.write("more/cave.tmx", with_start);
    CHECK_THAT(test::report_of(import_tiled({{maps.source.path() / "more"}, maps.out.path(), Writing::adding})),
               mentions("world.toml:1: error: the world names no start"));

    maps.out.write("maps/town.tmx", with_start);
    CHECK_THAT(test::report_of(maps.run("more", Writing::adding)), mentions("left out: the map's start"));
    CHECK(maps.load().catalog->spaces.size() == 2);
    CHECK(maps.load().catalog->rules.start.space.text() == "town");
}

TEST_CASE("Tiled: a property that means something else in another game is left out, and its object stays") {
    const test::ScratchDir source;
    const std::string objects = tiled_object(1, "item", {0, 0}, {"id=501"}, "Pear") +
                                tiled_object(2, "item", {1, 0}, {"id=501"}, "Pear") +
                                tiled_object(3, "warp", {2, 0}, {"name=out", "dest_x=0", "dest_y=0"});
    const test::ImportedWorld world{
        import_tiled({.sources = {source.write("a.tmx", tmx(3, 1, object_layer(objects)))}})};
    CHECK(world->item_spawns.size() == 2);
    CHECK(world.grid("a").at({2, 0}).has(Cell::warp));
    CHECK_THAT(world.report, mentions("object 2 \"Pear\": duplicate") && mentions("the property \"name\""));
}

TEST_CASE("Tiled: an import takes the mapping that lies beside the maps, and converts another encoding") {
    const test::ScratchDir source;
    source.write("tiled.toml", "[classes]\nLoot = 'item'\n");
    source.write("a.tmx", tmx(2, 1, object_layer(tiled_object(1, "Loot", {1, 0}, {}, "Caf\xe9"))));
    const test::ImportedWorld world{import_tiled({.sources = {source.path() / "a.tmx"}, .encoding = "windows-1252"})};
    CHECK(world.item("café").name == "Café");
    CHECK(world->item_spawns.size() == 1);
}

} // namespace
} // namespace wildkeep::importers

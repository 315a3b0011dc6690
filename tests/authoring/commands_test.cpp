#include "support/game.hpp"
#include "wildkeep/catalog/wilds.hpp"

namespace wildkeep::test {

namespace {

const SourceFiles moor{
    {"world.toml", "start = { map = 'field', x = 5.5, y = 5.5 }\n"
                   "map = [{ id = 'cellar', width = 8, height = 8 }, { id = 'field', wilderness = { relief = 0 } }]\n"},
    {"biomes/moor.toml", "biome = [{ id = 'moor', terrain = 'grass' }]\n"}};

std::string terrain_under(Game& game, CellPos cell) {
    const Grid& grid = *game.world().catalog->spaces.find("field")->grid;
    return std::string{grid.at(cell).exists() ? grid.terrain_of(grid.at(cell)).id.text() : "none"};
}

} // namespace

TEST_CASE("a created grid is a room that can be described, and it lasts") {
    Game game;
    Client& bob = game.join("bob");
    CHECK_THAT(game.command(bob, "@grid.create 30 30 20 20"), mentions("121 cells of floor"));
    game.teleport(bob, 25.5, 25.5);
    for (const char* line : {"@room.name The Hall", "@room.desc Bare: \"stone\", # all round.",
                             "@room.desc.time morning Light falls in.", "@room.desc.time NIGHT It is dark.",
                             "@room.desc.season spring Swallows nest here.", "@room.detail.add A drip echoes."}) {
        game.command(bob, line);
    }
    game.restart(Headless::Stop::crash);
    const std::string seen = game.command(game.join("bob"), "look");
    for (const char* part :
         {"The Hall", "Bare: \"stone\", # all round.", "Light falls in.", "Swallows nest here.", "A drip echoes."}) {
        CHECK_THAT(seen, mentions(part));
    }
    CHECK_THAT(seen, !mentions("It is dark."));
    CHECK(terrain_under(game, {20, 30, 0}) == "floor");
    CHECK(terrain_under(game, {19, 30, 0}) == "grass");
}

TEST_CASE("each builder's command has an inverse that restores the files byte for byte") {
    const auto [edit, inverse] = GENERATE(Catch::Generators::table<std::string, std::string>({
        {"@grid.create 20 20 30 30 0 mud", "@grid.remove 20 20 30 30"},
        {"@grid.create 20 20 30 30 mud", "@grid.remove 20 20 30 30 0"},
        {"@grid.create 0 0 3 3 -1", "@grid.remove 0 0 3 3 -1"},
        {"@grid.create 40 40 43 43 2", "@grid.remove 40 40 43 43 2"},
        {"@grid.block 7 5", "@grid.unblock 7 5"},
        {"@grid.block -70 500", "@grid.unblock -70 500"},
        {"@grid.stairs 13 11", "@grid.stairs.remove 13 11"},
        {"@room.create nook 3 11 3 11 The Nook", "@room.remove"},
        {"@room.name Vault", "@room.name Strongroom"},
        {"@room.desc.time dusk Shadows pool.", "@room.desc.time.remove dusk"},
        {"@room.desc.season winter Frost creeps in.", "@room.desc.season.remove winter"},
        {"@room.desc.weather rain It drips.", "@room.desc.weather.remove rain"},
        {"@room.desc.mode time replace", "@room.desc.mode time append"},
        {"@room.detail.add A moth circles.", "@room.detail.remove 1"},
        {"@room.detail.add A moth circles.", "@room.detail.remove A moth circles."},
        {"@room.detail.add 1066", "@room.detail.remove 1066"},
        {"@room.remove", "@rollback"},
        {"@grid.export saved", "@rollback"},
    }));
    Game game{moor};
    Client& bob = game.join("bob");
    game.teleport(bob, 3.5, 11.5);
    const SourceFiles before = game->files();
    game.command(bob, edit);
    CHECK(game->files() != before);
    game.command(bob, inverse);
    INFO(edit << "\n" << game->files().at("segments/yard.yaml"));
    CHECK((game->files() == before));
}

TEST_CASE("a bad edit changes nothing and says why") {
    Game game;
    Client& bob = game.join("bob", Role::builder);
    const SourceFiles before = game->files();
    const auto catalog = game.world().catalog;
    const std::vector<std::pair<std::string, std::string>> refusals{
        {"@grid.create 0 0 20 20", "segments/yard.yaml covers 0, 0 to 15, 13"},
        {"@grid.create 290 290 310 310", "outside"},
        {"@grid.create 20 20 22 22 0 flor", "did you mean \"floor\""},
        {"@grid.create 20 20 x 22", "X2 must be"},
        {"@grid.create 20 20 22 22 99", "Z must be"},
        {"@grid.create 20 20 22 22 --force", "Usage"},
        {"@grid.create 12 10 13 11 1", "overlaps"},
        {"@grid.remove 0 0 15 13", "Add --force"},
        {"@grid.remove 0 0 3 3", "whole segment"},
        {"@grid.block 3 10", "the door"},
        {"@grid.block 5 5", "start"},
        {"@grid.block 900 900", "no cell at 900, 900"},
        {"@grid.unblock 1 1", "Its terrain is wall"},
        {"@grid.stairs 5 5", "top of the stairs"},
        {"@room.desc.time teatime Scones.", "one of dawn, morning"},
        {"@room.desc.time night \"\"", "empty"},
        {"@room.desc.time.remove night", "no room"},
        {"@room.create strongroom 5 5 6 6", "strongroom"},
        {"@room.create wide 5 5 60 6", "crosses the edge"},
        {"@landmark.add tor", "open wilderness"},
        {"@landmark.remove tor", "no landmark"},
        {"@grid.export ../../outside", "NAME is a file in exports/"},
        {"@grid.import /etc/passwd", "NAME is a file in exports/"},
        {"@grid.import missing", "no exports/missing.json"},
        {"@rollback", "nothing to roll back"}};
    for (const auto& [line, reason] : refusals) {
        const Reply reply = game->command(bob, line);
        INFO(line);
        CHECK_FALSE(reply.ok);
        CHECK_THAT(reply.text, mentions(reason));
    }
    CHECK(game->command(game.join("pat", Role::player), "@grid.create 20 20 22 22").code == "forbidden");
    CHECK((game->files() == before));
    CHECK(game.world().catalog == catalog);
}

TEST_CASE("builders' commands and a reload in one tick all take effect") {
    Game game;
    Client& ann = game.join("ann");
    Client& bob = game.join("bob");
    game.teleport(ann, 3.5, 11.5);
    game.teleport(bob, 3.5, 12.5);
    const auto send = [&](Client& client, std::string_view line) {
        return game->send(client, fmt::format(R"({{"op": "command", "text": "{}"}})", line));
    };
    const std::array anns{send(ann, "@room.detail.add From Ann."), send(ann, ".reload"),
                          send(ann, "@grid.create 20 20 21 21")};
    const std::array bobs{send(bob, "@room.detail.add From Bob."), send(bob, "@grid.block 6 6"),
                          send(bob, "@room.name Safe")};
    game->run(3s);
    for (std::size_t at = 0; at < anns.size(); ++at) {
        CHECK(ann.replies.at(anns.at(at)).ok);
        CHECK(bob.replies.at(bobs.at(at)).ok);
    }
    CHECK_THAT(game.command(ann, "@room.show"),
               mentions("Safe [strongroom]") && mentions("1: From Ann.") && mentions("2: From Bob."));
    CHECK(terrain_under(game, {21, 21, 0}) == "floor");
}

TEST_CASE("a blocked cell is walked round, and whoever stood on it is moved off") {
    Game game{{{"segments/pen.yaml", "{id: pen, map: field, origin: {x: 20, y: 20}, width: 5, height: 5, fill: mud, "
                                     "blocked: [{x1: 0, y1: 0, x2: 2, y2: 2}]}"}}};
    Client& bob = game.join("bob");
    CHECK(game.command(bob, "@grid.path 5,3") == "2 steps, cost 2.00: 2 north.");
    game.command(bob, "@grid.block 5 4");
    CHECK_THAT(game.command(bob, "@grid.path 5,3"), mentions("4 steps"));
    CHECK_THAT(game.command(bob, "@grid.map 1"), mentions(".XB\n"));

    game.teleport(bob, 100.5, 100.5);
    game.command(bob, "@grid.block 100 100");
    CHECK(game.character(bob).place.cell() != CellPos{100, 100, 0});

    game.command(bob, "@grid.unblock 21 21");
    game.teleport(bob, 21.5, 21.5);
    CHECK(game.command(bob, "@grid.map 1").starts_with("XXX\nX@X\nXXX"));
}

TEST_CASE("a new level is reached by new stairs") {
    Game game;
    Client& bob = game.join("bob");
    game.command(bob, "@grid.create 4 4 7 7 -1");
    game.command(bob, "@grid.stairs 7 5 -1");
    game.walk(bob, 4.5, 7.5, -1);
    CHECK(game.character(bob).place.cell() == CellPos{4, 7, -1});
}

TEST_CASE("describing a place that is no room makes one, indoors or in the wilderness") {
    Game game{moor};
    Client& bob = game.join("bob");
    const SourceFiles before = game->files();
    game.teleport(bob, 400.5, 300.5);
    CHECK_THAT(game.command(bob, "@room.desc A lone cairn."), mentions("this cell is now one"));
    CHECK_THAT(game.command(bob, "look"), mentions("A lone cairn."));
    game.command(bob, "@room.remove");
    CHECK((game->files() == before));

    game.command(bob, ".tp 2.5 1.5 barn");
    CHECK_THAT(game.command(bob, "@room.desc Straw."), mentions("every building with this blueprint"));
    game.command(bob, ".tp 2.5 1.5 stable");
    CHECK_THAT(game.command(bob, "look"), mentions("Straw."));
}

TEST_CASE("a room that was made for a text goes with its last text") {
    Game game{moor};
    Client& bob = game.join("bob");
    const SourceFiles before = game->files();
    for (const char* place : {".tp 400.5 300.5", ".tp 6.5 5.5", ".tp 2.5 1.5 barn"}) {
        game.command(bob, place);
        for (const char* line : {"@room.desc.time night Dark.", "@room.detail.add A moth.",
                                 "@room.desc.time.remove night", "@room.detail.remove 1"}) {
            game.command(bob, line);
        }
        INFO(place);
        CHECK((game->files() == before));
    }
    for (const char* line :
         {".tp 400.5 300.5 field", "@room.name The Cairn", "@room.desc Stones.", "@room.desc.remove"}) {
        game.command(bob, line);
    }
    CHECK_THAT(game.command(bob, "look"), mentions("The Cairn"));
}

TEST_CASE("what is built in the hills lies at the height of the land") {
    SourceFiles hills = moor;
    hills["world.toml"] = replaced(hills["world.toml"], "relief = 0", "relief = 40, water_level = -0.95");
    Game game{hills};
    Client& bob = game.join("bob");
    const SourceFiles before = game->files();
    const auto height_at = [&](CellPos cell) { return game.world().catalog->spaces.find("field")->grid->at(cell).z(); };
    const Length land = height_at({900, 900, 0});
    REQUIRE(land > 2 * metre);

    game.command(bob, "@grid.block 900 900");
    CHECK(height_at({900, 900, 0}) == land);
    game.command(bob, "@grid.unblock 900 900");
    game.command(bob, "@grid.create 898 898 902 902");
    game.command(bob, "@grid.create 899 899 901 901 1");
    CHECK(height_at({898, 898, 0}) == land);
    CHECK(height_at({900, 900, 1}) == land + 2 * metre);
    for (const char* line : {"@grid.remove 899 899 901 901 1", "@grid.remove 898 898 902 902",
                             "@grid.create 899 899 901 901 -1", "@grid.remove 899 899 901 901 -1"}) {
        game.command(bob, line);
    }
    CHECK((game->files() == before));
}

TEST_CASE("in a landmark, the commands for rooms edit the landmark") {
    Game game{moor};
    Client& bob = game.join("bob");
    game.teleport(bob, 60.5, 40.5);
    game.command(bob, "@landmark.add tor 3");
    const SourceFiles before = game->files();
    CHECK_THAT(game.command(bob, "@room.desc.time morning Dew shines."), mentions("biome's text is no longer shown"));
    CHECK(game->files().size() == before.size());
    game.teleport(bob, 62.5, 40.5);
    CHECK_THAT(game.command(bob, "look"), mentions("Dew shines."));
    CHECK_THAT(game.command(bob, "@room.show"), mentions("a landmark, in landmarks/field.toml") && mentions("Dew"));
    CHECK_THAT(game->command(bob, "@room.remove").text, mentions("@landmark.remove tor"));
    game.command(bob, "@room.desc.time.remove morning");
    CHECK((game->files() == before));

    game.teleport(bob, 90.5, 40.5);
    game.command(bob, "@landmark.add well The Old Well");
    CHECK_THAT(game.command(bob, "@landmark.list"), mentions("The Old Well [well] at 90, 40 in field, radius 0"));
}

TEST_CASE("landmarks are added, described, listed and removed") {
    Game game{moor};
    Client& bob = game.join("bob");
    const SourceFiles before = game->files();
    game.teleport(bob, 60.5, 40.5);
    game.command(bob, "@landmark.add tor 3 The Grey Tor");
    game.command(bob, "@landmark.desc tor Wind hums in the rocks.");
    CHECK_FALSE(game->command(bob, "@landmark.add tor").ok);
    CHECK_THAT(game->console("@landmark.list").text, mentions("The Grey Tor [tor] at 60, 40 in field, radius 3"));
    game.teleport(bob, 62.5, 40.5);
    CHECK_THAT(game.command(bob, "look"), mentions("The Grey Tor") && mentions("Wind hums"));
    CHECK_THAT(game.command(bob, "@grid.path the grey tor"), mentions("2 west"));
    game.command(bob, "@landmark.remove tor");
    CHECK(game.world().catalog->wilds->landmarks.size() == 0);
    CHECK((game->files() == before));
}

TEST_CASE("an export puts a map back as it was, and carries it to another world") {
    Game game;
    Client& bob = game.join("bob");
    const std::string yard = game->files().at("segments/yard.yaml");
    game.command(bob, "@grid.export old");
    game.command(bob, "@grid.block 7 5");
    game.command(bob, "@grid.create 20 20 22 22");
    CHECK_THAT(game.command(bob, "@grid.import old"), mentions("--replace would remove: 1"));
    CHECK(game->files().at("segments/yard.yaml") == yard);
    CHECK(terrain_under(game, {20, 20, 0}) == "floor");
    game.command(bob, "@grid.import old --replace");
    CHECK(terrain_under(game, {20, 20, 0}) == "grass");

    Game other{{{"exports/old.json", game->files().at("exports/old.json")}}};
    other->files().erase("segments/yard.yaml");
    other->files().erase("interiors/shed.yaml");
    other.reload();
    CHECK(other->console("@grid.import old").ok);
    const Catalog& copy = *other.world().catalog;
    CHECK_FALSE(
        compare_grids(*game.world().catalog->spaces.find("field")->grid, *copy.spaces.find("field")->grid).area);
    CHECK(copy.item_spawns.find("barn::lamp") != nullptr);
}

} // namespace wildkeep::test

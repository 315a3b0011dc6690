#include "support/files.hpp"
#include "support/game.hpp"
#include "wildkeep/world/snapshot.hpp"

#include <sstream>

using namespace wildkeep;
using namespace wildkeep::test;

namespace {

/// The "name USAGE" of each command that `help` lists.
std::vector<std::string> synopses(Game& game, Client& client) {
    std::vector<std::string> all;
    std::istringstream lines{game.command(client, "help all")};
    for (std::string line; std::getline(lines, line);) {
        all.push_back(line.substr(0, line.find("  ")));
    }
    return all;
}

} // namespace

TEST_CASE("a role is refused exactly the commands that its help leaves out") {
    Game game;
    Client& admin = game.join("admin");
    Client& user = game.join("user", GENERATE(Role::player, Role::builder, Role::gm));
    const std::vector<std::string> allowed = synopses(game, user);
    CHECK(allowed.size() < synopses(game, admin).size());
    for (const std::string& synopsis : synopses(game, admin)) {
        CAPTURE(synopsis);
        const Reply reply = game->command(user, synopsis.substr(0, synopsis.find(' ')));
        CHECK(reply.text.contains("needs the role") == (std::ranges::count(allowed, synopsis) == 0));
    }
}

TEST_CASE("the manual lists every command with its arguments") {
    Game game;
    std::string manual = read_bytes(source_dir() / "docs/commands.md");
    std::erase(manual, '\\'); // A table's cell escapes its bars.
    const std::string building = read_bytes(source_dir() / "docs/building.md");
    for (const std::string& synopsis : synopses(game, game.join("admin"))) {
        CAPTURE(synopsis);
        CHECK((manual.contains("| `" + synopsis + "` |") || building.contains("`" + synopsis + "`")));
    }
}

TEST_CASE("a mistyped command or argument is named, and nothing is guessed") {
    Game game;
    Client& admin = game.join("admin");
    const auto [text, code, part] = GENERATE(table<std::string, std::string, std::string>({
        {"lok", "not_found", "did you mean \"look\"?"},
        {"  ", "bad_request", "try help"},
        {".tp 5", "bad_request", "Usage: .tp X Y [MAP] [LEVEL]"},
        {".tp 5 nan", "bad_request", "Y must be a number"},
        {".tp 1e99 5", "bad_request", "X must be a number"},
        {".tp 5 5 feild", "not_found", "did you mean \"field\"?"},
        {".tp 1.5 1.5", "unreachable", "cannot stand at 1.5, 1.5"},
        {".give paer", "not_found", "did you mean \"pear\"?"},
        {".give pear 0", "bad_request", "N must be a whole number from 1"},
        {".give pear 2x", "bad_request", "not \"2x\""},
        {".give pear 1 nobody", "not_found", "nobody"},
        {".give sword 1000000000", "pack_full", "no room"},
        {".spawn eel", "unreachable", "it needs water"},
        {".remove rat", "bad_request", "ID must be"},
        {".remove 99999", "not_found", "99999"},
        {".kill 99999", "not_found", "99999"},
        {".reset rnig", "not_found", "did you mean \"ring\"?"},
        {".role admin king", "bad_request", "ROLE must be"},
        {".shutdown soon", "bad_request", "SECONDS must be"},
        {"@grid.map 1000", "bad_request", "RADIUS must be"},
        {"@grid.path attic", "not_found", "attic"},
        {"map of me", "bad_request", "Usage: map"},
    }));
    const Reply reply = game->command(admin, text);
    CAPTURE(text);
    CHECK(reply.code == code);
    CHECK_THAT(reply.text, mentions(part));
}

TEST_CASE("staff can go onto water to place a water creature") {
    Game game;
    Client& admin = game.join("admin");
    game.teleport(admin, 11.5, 2.5);
    CHECK(game->command(admin, ".spawn mole").code == "unreachable");
    CHECK(game.world().entities.find(game.spawn(admin, "eel"))->place.cell() == CellPos{11, 2});
}

TEST_CASE("a player can play by typing") {
    Game game;
    Client& player = game.join("player", Role::player);
    const std::string view = game.command(player, "LOOK");
    CHECK_THAT(view, mentions("Field (5.5, 5.5 in field)"));
    CHECK_THAT(view, mentions("5 x Pear"));
    CHECK_THAT(view, mentions("barn (enter)"));
    CHECK(game.command(player, "get pear") == "You pick up 5 x Pear.");
    CHECK(game.command(player, "drop 2 pear") == "You drop 2 x Pear.");
    CHECK(game.command(player, "i") == "Your pack holds 1 of 4 stacks.\n  3 x Pear");
    game.walk(player, 3.5, 11.5);
    CHECK_THAT(game.command(player, "l"), mentions("Strongroom (3.5, 11.5 in field)\nIt is cold."));
    CHECK(game.command(player, "close") == "The door is closed.");
}

TEST_CASE("builders see the grid as a map and as directions") {
    Game game;
    Client& builder = game.join("builder", Role::builder);
    game.teleport(builder, 3.5, 9.5);
    CHECK(game.command(builder, "@grid.map 1").starts_with("...\n.@.\n#+#\n"));
    CHECK(game.command(builder, "@grid.path Strongroom") == "2 steps, cost 2.00: 2 south.");
    game.teleport(builder, 12.5, 9.5);
    CHECK(game.command(builder, "@grid.path 13 11 1") == "3 steps, cost 3.41: 1 south, 1 up, 1 southeast.");
    CHECK(game->command(builder, "@grid.path 2 2").code == "unreachable");
}

TEST_CASE("commands that only look leave the world as it would have been") {
    const auto hash_after = [](bool looks) {
        Game game{{den("mobile_ids = ['mole']\nmax = 5", {0, 4, 9, 9})}};
        Client& admin = game.join("admin");
        game->run(20s);
        for (const char* text : {"look", "look n", "exits", "map", "weather", "places", "@grid.map",
                                 "@grid.path 100 100", ".spawns", ".itemspawns", ".inspect", ".who"}) {
            looks ? static_cast<void>(game.command(admin, text)) : game->tick();
        }
        game->run(20s);
        return state_hash(game.world());
    };
    CHECK(hash_after(true) == hash_after(false));
}

TEST_CASE("levels, tags and props are saved, and an NPC also shows its template's and its region's") {
    Game game{{den("mobile_ids = ['mole']\nmax = 1", {40, 41, 42, 43})}};
    Client& admin = game.join("admin");
    game->run(10s);
    const auto mole = std::to_underlying(game.npcs().front()->id);
    for (const char* text : {".level admin 7", ".tag admin brave", ".tag admin rash", ".untag admin rash",
                             ".prop admin motto ever \"onward\"", ".prop admin luck 2.0", ".prop admin kills 2",
                             ".prop admin gone true", ".prop admin gone"}) {
        game.command(admin, text);
    }
    game.command(admin, fmt::format(".tag {} tame", mole));
    game.restart(Headless::Stop::crash);

    const std::string self = game.command(game.join("admin"), ".inspect");
    CHECK_THAT(self, mentions("level 7, health 50/50\ntags: [\"brave\"]"));
    CHECK_THAT(self, mentions(R"(props: {"kills":2,"luck":2.0,"motto":"ever \"onward\""})"));
    const std::string npc = game->console(fmt::format("inspect {}", mole)).text;
    CHECK_THAT(npc, mentions(R"(tags: ["beast","tame"])"));
    CHECK_THAT(npc, mentions(R"("spawn.region":"den","spawn.x1":40,"spawn.x2":42,"spawn.y1":41,"spawn.y2":43)"));
}

TEST_CASE(".spawns lists the regions where you stand") {
    Game game{{den("mobile_ids = ['mole']\nmax = 3", {40, 40, 49, 49})}};
    Client& admin = game.join("admin");
    game->run(10s);
    CHECK_THAT(game.command(admin, ".spawns"), mentions("No spawn region"));
    game.teleport(admin, 49.9, 40);
    CHECK(game.command(admin, ".spawns") == "Den (den): 3/3 NPCs, next spawn in 1 min");
}

TEST_CASE("the console runs what needs no character, with or without the dot") {
    Game game;
    const Client& player = game.join("player", Role::player);
    CHECK(game->console("give pear 2 PLAYER").text == "Gave 2 x Pear to player.");
    CHECK(player.carries("pear") == 2);
    CHECK_THAT(game->console("who").text, mentions("at 5.5, 5.5 in field, from 127.0.0.1"));
    CHECK_THAT(game->console(".tp 1 1").text, mentions("needs a character"));
    CHECK_FALSE(game->console("help").text.contains(".tp"));
}

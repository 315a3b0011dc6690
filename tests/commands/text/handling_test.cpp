#include "commands/text/typing.hpp"

using namespace wildkeep;
using namespace wildkeep::test;

TEST_CASE("a thing that is seen but out of reach is walked to, and the one reply tells of the deed") {
    Game game;
    Client& admin = game.join("admin");
    game.teleport(admin, 5.5, 0.5);
    CHECK(game.command(admin, "g pears") == "You pick up 5 x Pear.");
    CHECK(game.character(admin).place.cell().y >= 4);
    CHECK(game->command(admin, "get key").code == "not_found"); // Behind the wall.
    game.restart(Headless::Stop::crash);
    CHECK(game.join("admin").carries("pear") == 5);
}

TEST_CASE("a target goes by a word of its name, its place among its like, or its id") {
    Game game{{{"mobiles/rats.toml", "mobile = [{ id = 'rat', name = 'a giant rat', hits = 1000, damage = 0 },"
                                     "{ id = 'pirate', name = 'a pirate', hits = 1000, damage = 0 }]"}}};
    Client& admin = game.join("admin");
    const auto spawn_at = [&](std::string_view mobile, double x) {
        game.teleport(admin, x, 50.5);
        return game.spawn(admin, mobile);
    };
    const EntityId pirate = spawn_at("pirate", 51.5);
    const EntityId near = spawn_at("rat", 54.5);
    const EntityId far = spawn_at("rat", 59.5);
    game.teleport(admin, 50.5, 50.5);
    const auto [typed, target] = GENERATE_COPY(table<std::string, int>(
        {{"kill rat", 1}, {"k 2.rat", 2}, {"kill gi RA", 1}, {"attack pir", 0}, {"kill #", 2}, {"kill ", 2}}));
    const EntityId meant = std::array{pirate, near, far}.at(target);
    CHECK(game->command(admin, "kill 3.rat").code == "not_found");
    game.command(
        admin, typed + (typed.ends_with('#') || typed.ends_with(' ') ? std::to_string(std::to_underlying(meant)) : ""));
    REQUIRE(game->run_until([&] { return game.world().entities.find<Npc>(meant)->health < 1000; }, 3s));
    CHECK(std::ranges::count_if(game.npcs(), [](const Npc* npc) { return npc->health < 1000; }) == 1);
}

TEST_CASE("all takes what fits and says what does not, and drops all again") {
    Game game;
    Client& admin = game.join("admin");
    game.command(admin, ".give lamp 2");
    const std::string taken = game.command(admin, "get all");
    CHECK(std::ranges::count(taken, '\n') == 2);
    CHECK_THAT(taken, mentions("Your pack has no room for"));
    CHECK(admin.pack.size() == 4);
    CHECK(game->command(admin, "get all").code == "pack_full");
    CHECK(game.command(admin, "drop all.lamp") == "You drop Lamp.\nYou drop Lamp.");
    game.command(admin, "drop all");
    CHECK(admin.pack.empty());
    CHECK(game->command(admin, "drop all").text == "You carry nothing that you can part with.");
}

TEST_CASE("a container is walked to, opened, emptied and filled by name") {
    Game game;
    Client& admin = game.join("admin");
    game.teleport(admin, 50.5, 50.5);
    for (const char* text : {".give chest", "drop chest", ".tp 56.5 50.5", ".give strongbox", "drop 1.chest"}) {
        game.command(admin, text);
    }
    CHECK(game->command(admin, "get all from strongbox").code == "locked");
    CHECK(game.command(admin, "get 3 gold from 2.chest") == "You take 3 x Gold.");
    CHECK(game->command(admin, "get sword from chest").text == "Chest holds no \"sword\".");
    CHECK(game.command(admin, "loot all") == "You take 2 x Bone.\nYou take 7 x Gold.");
    CHECK(game.command(admin, "put 4 gold in chest") == "You put 4 x Gold into Chest.");
    CHECK(game.command(admin, "look in chest") == "Chest holds: 4 x Gold.");
}

TEST_CASE("a gift changes hands whole or not at all, and lasts through a crash") {
    Game game;
    Client& ada = game.join("ada");
    Client& bob = game.join("bob", Role::player);
    game.teleport(ada, 5.5, 0.5);
    game.command(ada, ".give gold 10");
    game.command(ada, ".give lamp");
    CHECK(game.command(ada, "give 3 gold to Bob") == "You give 3 x Gold to bob.");
    CHECK(has_heard(bob, "ada gives you 3 x Gold."));
    CHECK_THAT(game->console(".trace bob").text, mentions("handed over by ada"));
    game.command(ada, ".give sword 3 bob");
    CHECK(game->command(ada, "give bob lamp").text == "bob has no room for Lamp.");
    CHECK(game->command(ada, "give 8 gold bob").code == "bad_request");
    CHECK(game->command(ada, "give gold to ada").code == "not_found");
    CHECK(game->command(ada, "give gold").code == "bad_request");
    game.command(ada, "give 2 gold bob");
    game.restart(Headless::Stop::crash);
    CHECK(game.join("ada").carries("gold") == 5);
    CHECK(game.join("ada").carries("lamp") == 1);
    CHECK(game.join("bob").carries("gold") == 5);
}

TEST_CASE("gifts that cross, with crashes at any tick, neither lose nor double anything") {
    Game game;
    Random random{11};
    game.command(game.join("ada"), ".give gold 100");
    for (int round = 0; round < 8; ++round) {
        Client& ada = game.join("ada");
        Client& bob = game.join("bob");
        REQUIRE(ada.carries("gold") + bob.carries("gold") == 100);
        for (int i = 0; i < 4; ++i) {
            type_ahead(game, ada, fmt::format("give {} gold to bob", random.between(1, 30)));
            type_ahead(game, bob, round % 2 == 0 ? "give all to ada" : "give 7 gold to ada");
        }
        game->run(Ticks{random.between(1, 6)});
        game.restart(Headless::Stop::crash);
    }
    CHECK(game.join("bob").carries("gold") > 0);
}

TEST_CASE("a gift goes to nobody when the name could be either of two") {
    Game game;
    Client& ada = game.join("ada");
    game.join("bobby");
    game.command(ada, ".give gold 10");
    game.command(ada, "give 1 gold to bo");
    game.join("boris");
    CHECK(game->command(ada, "give 1 gold to bo").code == "not_found");
    CHECK(ada.carries("gold") == 9);
}

TEST_CASE("a look tells of things, people and oneself, and its links work") {
    Game game;
    Client& admin = game.join("admin");
    game.spawn(admin, "porter");
    game.command(admin, ".give gold 7");
    CHECK_THAT(game.command(admin, "look porter"), mentions("For hire, at 3 x Gold."));
    game.command(admin, "hire porter");
    CHECK_THAT(game.command(admin, "x porter"), mentions("Works for admin."));
    CHECK_THAT(game.command(admin, "score"), mentions("Level 1, health 50 of 50.\nYou carry 4 x Gold."));
    CHECK_THAT(game.command(admin, "look west"), mentions("You see: Sword"));
    CHECK(game->command(admin, "look unicorn").code == "not_found");
    CHECK_THAT(game.command(admin, "map"), mentions("E...*@."));

    const std::string json = game->command(admin, "look").json;
    const std::size_t link = json.find("get #");
    REQUIRE(link != std::string::npos);
    CHECK_THAT(game.command(admin, json.substr(link, json.find('"', link) - link)), mentions("You pick up"));
}

TEST_CASE("a player's command goes by the beginning of its name, and a staff command does not") {
    Game game;
    Client& admin = game.join("admin");
    CHECK(game.command(admin, "tak sword") == "You pick up Sword.");
    CHECK_THAT(game.command(admin, "inven"), mentions("Sword"));
    CHECK_THAT(game.command(admin, "LOO"), mentions("Ways: "));
    CHECK(game.command(admin, "dr sword") == "You drop Sword.");
    CHECK(game.command(admin, "so") == "You head south.");
    CHECK(game->command(admin, ".giv sword").code == "not_found");
}

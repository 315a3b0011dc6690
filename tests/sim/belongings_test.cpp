// What players store or drop, and what becomes of it.
#include "support/game.hpp"
#include "wildkeep/world/storages.hpp"

using namespace wildkeep;
using namespace wildkeep::test;

namespace {

std::int64_t lost_by(Game& game, const Client& client, std::string_view item) {
    std::int64_t quantity = 0;
    for (const Stack& stack : stored_in(game.character(client), lost_and_found)) {
        quantity += stack.item.text() == item ? stack.quantity : 0;
    }
    return quantity;
}

void type_all(Game& game, Client& client, std::initializer_list<std::string_view> lines) {
    for (const std::string_view line : lines) {
        game.command(client, line);
    }
}

/// A chest that decays in two minutes, with 10 gold and 2 bones of its own.
void put_down_a_chest(Game& game, Client& staff) {
    type_all(game, staff, {".give chest", "drop chest", "open chest"});
}

SourceFiles::value_type camp_segment(std::string_view item = "chest") {
    return {"segments/camp.yaml",
            fmt::format(
                "id: camp\nmap: field\norigin: {{ x: 20, y: 20 }}\nlegend: {{ '.': grass }}\ntiles: ['...', '...']\n"
                "world_item_spawns: [{{ id: box, item_template: {}, x: 1.5, y: 0.5, scatter_m: 0 }}]",
                item)};
}

} // namespace

TEST_CASE("when a chest decays each player's deposit goes to their lost and found, and its own loot ends") {
    Game game;
    Client& ada = game.join("ada");
    Client* bob = &game.join("bob");
    put_down_a_chest(game, ada);
    type_all(game, ada, {".give gold 500", "put gold in chest"});
    type_all(game, *bob, {".give gold 70", ".give ring", "put gold in chest", "put ring in chest", "loot 25 gold"});
    const ItemId ring = game.world().entities.all<GroundDrop>().back()->stack.contents.back().id;
    game->disconnect(*bob);
    ada.records = true;
    game->run(2min);

    CHECK(lost_by(game, ada, "gold") == 500);
    CHECK(lost_by(game, ada, "bone") == 0);
    CHECK(has_heard(ada, "Now in your lost and found: 500 x Gold"));
    CHECK(std::ranges::count_if(ada.traffic,
                                [](const std::string& one) { return one.contains(R"("type":"storage")"); }) == 1);
    game->run(1s);
    CHECK(game.world().undelivered.empty());
    CHECK_THAT(game->console(".inspect bob").text, mentions("lost_and_found"));

    game.restart(Headless::Stop::crash);
    bob = &game.join("bob");
    CHECK(has_heard(*bob, "Your lost and found holds"));
    CHECK_THAT(game.command(*bob, "reclaim"), mentions("45 x Gold, Ring"));
    game.command(*bob, "reclaim ring");
    CHECK(bob->pack.back().id == ring);
    game.ok(*bob, R"({"op": "reclaim"})");
    CHECK(bob->carries("gold") == 70);
    CHECK(game.code(*bob, R"({"op": "reclaim"})") == "not_found");
    CHECK_THAT(game->console(fmt::format(".trace #{}", std::to_underlying(ring))).text,
               mentions("returned") && mentions("in a storage of bob") && mentions("reclaimed"));
}

TEST_CASE("what is on its way to an absent player survives a crash at any tick") {
    Game game;
    Client& ada = game.join("ada");
    put_down_a_chest(game, ada);
    type_all(game, ada, {".give pear 9", "put pear in chest"});
    game->disconnect(ada);
    REQUIRE(game->run_until([&] { return !game.world().undelivered.empty(); }, 3min));
    game->run(Ticks{GENERATE(0, 1, 2, 3, 4, 5)});
    game.restart(Headless::Stop::crash);
    Client& back = game.join("ada");
    game->run(5s);
    CHECK(lost_by(game, back, "pear") == 9);
}

TEST_CASE("a chest that staff move keeps its depositors") {
    Game game;
    Client& ada = game.join("ada");
    Client& bob = game.join("bob");
    put_down_a_chest(game, ada);
    type_all(game, bob, {".give pear 7", "put pear in chest"});
    game.ok(ada, game.pickup(ada, "chest"));
    game.command(ada, "drop chest");
    game->run(2min);
    CHECK(game.character(ada).storages.empty());
    game.command(bob, "reclaim 2 pear");
    CHECK(lost_by(game, bob, "pear") == 5);
}

TEST_CASE("reclaiming takes what fits, and leaves the rest") {
    Game game;
    Client& ada = game.join("ada");
    type_all(game, ada, {".give barrel", "drop barrel", ".give sword 3", "put all in barrel", ".give lamp 2"});
    game.command(ada, fmt::format(".remove {}", std::to_underlying(ada.sees("barrel", game->now()).front().id)));
    game.command(ada, "reclaim all");
    CHECK(ada.carries("sword") == 2);
    CHECK(game->command(ada, "reclaim all").code == "pack_full");
    CHECK(lost_by(game, ada, "sword") == 1);
}

TEST_CASE("a full lost and found refuses a deposit, and never ends one") {
    SourceFiles files = yard_world({{"items/crate.toml", "max_items = 100\nmovable = true"}});
    files["world.toml"] = replaced(files["world.toml"], "pack_size = 4", "pack_size = 101");
    Game game{files};
    Client& ada = game.join("ada");
    for (int crate = 0; crate < 10; ++crate) {
        type_all(game, ada, {".give crate", "drop crate", ".give lamp 100"});
        const EntityId id = game.world().entities.all<GroundDrop>().back()->id;
        for (const scenario::Carried& lamp : std::vector{ada.pack}) {
            game.ok(ada, fmt::format(R"({{"op": "put", "target": {}, "item": {}}})", std::to_underlying(id),
                                     std::to_underlying(lamp.id)));
        }
    }
    type_all(game, ada, {".give barrel", "drop barrel", ".give lamp"});
    CHECK_THAT(game->command(ada, "put lamp in barrel").text, mentions("1000 stacks"));
    CHECK(ada.carries("lamp") == 1);
    game->run(2min);
    CHECK(lost_by(game, ada, "lamp") == 1000);
}

TEST_CASE("a chest whose spawn has gone lies dormant whole, and comes back with it") {
    Game game{{camp_segment()}};
    Client* ada = &game.join("ada");
    type_all(game, *ada, {".tp 21.5 20.5", "open chest", "loot bone", ".give pear 7", "put pear in chest"});
    const auto change = [&, by_restart = GENERATE(true, false)] {
        by_restart ? game.restart(Headless::Stop::clean) : static_cast<void>(game.command(*ada, ".reload --force"));
        ada = by_restart ? &game.join("ada") : ada;
    };

    game->files().erase("segments/camp.yaml");
    CHECK_THAT(game->console(".reload").text, mentions("drops of item spawn box"));
    change();
    CHECK(game.seen(*ada, "chest") == 0);
    CHECK(game.seen(*ada, "pear") == game.seen(game.join("bob"), "pear"));
    game->run(5min);

    game->files().insert(camp_segment());
    change();
    CHECK(game.command(*ada, "open chest") == "Chest holds: 10 x Gold, 7 x Pear.");

    // A spawn that now holds something else will never have that chest back.
    game.reload({camp_segment("barrel")});
    CHECK(lost_by(game, *ada, "pear") == 7);
}

TEST_CASE("a player is told which item a forced reload puts aside") {
    Game game{{{"items/plum.toml", "name = 'Ripe Plum'"}}};
    Client& ada = game.join("ada");
    game.command(ada, ".give plum");
    game->files().erase("items/plum.toml");
    game.command(ada, ".reload --force");
    CHECK(has_heard(ada, "The world no longer has Ripe Plum"));
}

TEST_CASE("a stranger's gifts never take a player past half their pack") {
    Game game;
    Client& ada = game.join("ada");
    Client& bob = game.join("bob", Role::player);
    type_all(game, ada, {".give lamp 2", ".give gold 9", "give 1 gold to bob", "give lamp to bob"});
    CHECK(game->command(ada, "give lamp to bob").code == "pack_full");
    game.command(ada, "give 1 gold to bob");
    CHECK(ada.carries("lamp") == 1);

    game.command(ada, "invite bob");
    game.command(bob, "join");
    game.command(ada, "give lamp to bob");
    CHECK(bob.pack.size() == 3);
}

TEST_CASE("the limit of litter falls on the one who litters") {
    Game game;
    Client& ada = game.join("ada");
    Client& bob = game.join("bob");
    game.command(ada, ".give gold 3000");
    const auto drop_until_refused = [&] {
        int piles = 0;
        while (game->ask(ada, Game::drop(ada, "gold", 1)).ok) {
            ++piles;
        }
        return piles;
    };
    game->files()["world.toml"] = replaced(game->files()["world.toml"], "decay_minutes = 2", "decay_minutes = 60");
    game.reload();
    CHECK(drop_until_refused() == 500);
    type_all(game, bob, {".give pear", "drop pear"});

    int elsewhere = 0;
    for (int square = 1; square <= 4; ++square) {
        game.teleport(ada, 32.0 * square + 8, 40);
        elsewhere += drop_until_refused();
    }
    CHECK(elsewhere == 1500);
}

TEST_CASE("only those with a line of sight get a container's contents and an item's props") {
    SourceFiles files = yard_world();
    files["segments/yard.yaml"] +=
        "  - { id: safe, item_template: chest, x: 3.5, y: 12.5, scatter_m: 0 }\n"
        "  - { id: note, item_template: lamp, x: 2.5, y: 12.5, scatter_m: 0, item_props: { code: swordfish } }\n";
    files["segments/yard.yaml"] = replaced(files["segments/yard.yaml"], "key: key }", "key: key, state: locked }");
    Game game{files};
    Client& outside = game->connect();
    outside.records = true;
    const auto has_got = [&](std::string_view part) {
        return std::ranges::any_of(outside.traffic, [&](const std::string& one) { return one.contains(part); });
    };
    game.ok(outside, R"({"op": "register", "name": "bob", "password": "long enough"})");
    Client& inside = game.join("ada");
    type_all(game, inside, {".tp 3.5 11.5", "open chest", "loot bone"});
    game->run(1s);
    CHECK(has_got("Lamp"));
    CHECK_FALSE(has_got("swordfish"));
    CHECK(outside.containers.empty());

    game.command(inside, ".move bob");
    game.command(inside, "loot gold");
    game->run(1s);
    CHECK(has_got("swordfish"));
    CHECK(outside.containers.size() == 1);
    CHECK(outside.violations.empty());
}

TEST_CASE("a player who is ignored is not heard, and can neither invite nor give") {
    Game game;
    Client* ada = &game.join("ada");
    game.command(game.join("Bob"), "invite ada");
    game.command(*ada, "ignore BOB");
    CHECK(game->command(*ada, "join").code == "not_found");
    CHECK(game->command(*ada, "ignore ada").code == "bad_request");
    game.restart(Headless::Stop::crash);

    ada = &game.join("ada");
    Client& bob = game.join("bob");
    type_all(game, bob, {".give pear", "say psst"});
    CHECK(game->command(bob, "invite ada").code == "forbidden");
    CHECK(game->command(bob, "give pear to ada").code == "forbidden");
    CHECK_FALSE(has_heard(*ada, "psst"));
    CHECK(game.command(*ada, "ignore") == "You ignore bob.");

    game.command(*ada, "unignore bob");
    type_all(game, bob, {"say psst", "give pear to ada"});
    CHECK(has_heard(*ada, "psst"));
}

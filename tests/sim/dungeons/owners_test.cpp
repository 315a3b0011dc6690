// Whose an instance is, and what others can and cannot do to it.
#include "support/crypt.hpp"
#include "wildkeep/world/storages.hpp"

using namespace wildkeep;
using namespace wildkeep::test;

namespace {

/// Puts 500 gold into the crypt's urn, and drops a lamp beside it.
void leave_things(Game& game, Client& client) {
    for (const char* line : {".give gold 500", ".give lamp", "put gold in chest", "drop lamp"}) {
        game.command(client, line);
    }
}

std::string lost_things(Game& game, const Client& client) {
    return list_briefly(*game.world().catalog, stored_in(game.character(client), lost_and_found));
}

} // namespace

TEST_CASE("what a player stored comes back when an instance closes, and what they dropped if it closes early") {
    Game game{with_crypt()};
    Client& ada = game.join("ada");
    const ContentId crypt = enter_crypt(game, ada);
    leave_things(game, ada);

    SECTION("in its own time") {
        game.command(ada, "exit");
        game->run(7s);
        CHECK(lost_things(game, ada) == "500 x Gold");
    }
    SECTION("by staff") {
        game.command(ada, fmt::format(".close_instance {}", crypt));
        CHECK(lost_things(game, ada) == "500 x Gold, Lamp");
    }
    SECTION("by an edit") {
        change_file(game, "interiors/crypt.yaml", "instanced: true", "instanced: false");
        game.reload();
        CHECK(lost_things(game, ada) == "500 x Gold, Lamp");
    }
    CHECK(find_instance(game.world(), crypt) == nullptr);
}

TEST_CASE("no other player's act closes an instance early, or takes it from its owner") {
    Game game{with_crypt("linger_minutes = 1")};
    Client* ada = &game.join("ada");
    Client& bob = game.join("bob");
    const ContentId crypt = enter_crypt(game, *ada);
    leave_things(game, *ada);

    SECTION("another invites her and leaves") {
        game.command(*ada, "exit");
        enter_crypt(game, bob);
        form_party(game, bob, *ada);
        game.command(bob, "party leave");
        game->run(2s);
        CHECK(enter_crypt(game, *ada) == crypt);
    }
    SECTION("her connection drops, and her guest removes her") {
        form_party(game, *ada, bob);
        REQUIRE(enter_crypt(game, bob) == crypt);
        game->disconnect(*ada);
        game->run(1s);
        game.command(bob, "party kick ada");
        CHECK(game.character(bob).place.space.text() == "field");
        CHECK(enter_crypt(game, bob) != crypt);
        ada = &game.join("ada");
        CHECK(game.character(*ada).place.space == crypt);
    }
    CHECK_THAT(game.command(*ada, "open chest"), mentions("510 x Gold"));
}

TEST_CASE("a guest who is put out of an instance gets back what they dropped in it") {
    Game game{with_crypt()};
    Client& ada = game.join("ada");
    Client& bob = game.join("bob");
    enter_crypt(game, ada);
    form_party(game, ada, bob);
    enter_crypt(game, bob);
    leave_things(game, bob);
    game.command(ada, GENERATE("party kick bob", "party leave"));
    CHECK(lost_things(game, bob) == "Lamp");
}

TEST_CASE("no change of party gives a fresh instance") {
    Game game{with_crypt("linger_minutes = 1")};
    Client& ada = game.join("ada");
    Client& bob = game.join("bob");
    const ContentId crypt = enter_crypt(game, ada);
    game.command(ada, "open chest");
    game.command(ada, "loot gold");
    kill_npcs_in(game, crypt);
    game.command(ada, "exit");

    form_party(game, ada, bob);
    game.command(ada, "party leave");
    CHECK(enter_crypt(game, ada) == crypt);
    game.command(ada, "exit");

    form_party(game, bob, ada);
    CHECK(enter_crypt(game, bob) == crypt);
    game.command(bob, "party leave");

    // A guest goes on from where the party had got to.
    const ContentId copy = enter_crypt(game, bob);
    REQUIRE(copy != crypt);
    game->run(1s);
    CHECK(game.seen(bob, "chest") == 0);
    CHECK(npcs_in(game, copy).empty());
    CHECK(door_in(game, copy, 1) == DoorState::open);

    game.command(bob, "exit");
    game->run(61s);
    CHECK(npcs_in(game, enter_crypt(game, bob)).size() == 3);
}

TEST_CASE("at the limit of instances, the empty one that has been played least makes way") {
    Game game{with_crypt("max_instances = 3")};
    Client& ada = game.join("ada");
    const ContentId crypt = enter_crypt(game, ada);
    game->run(20s);
    game.command(ada, "exit");

    Client& first = game.join("first");
    enter_crypt(game, first);
    leave_things(game, first);
    game.command(first, "exit");

    for (int i = 0; i < 10; ++i) {
        Client& guest = game.join(fmt::format("caller{}", i));
        REQUIRE(enter_crypt(game, guest).text().starts_with("crypt#"));
        game->run(1s);
        game->disconnect(guest);
    }
    CHECK(game.world().tables.instances.size() == 3);
    CHECK(enter_crypt(game, ada) == crypt);
    CHECK(lost_things(game, first) == "500 x Gold, Lamp");
}

TEST_CASE("a run whose instance has made way goes on where it stood, for its owner and for a guest") {
    Game game{with_crypt("max_instances = 1\nlinger_minutes = 1")};
    Client& ada = game.join("ada");
    Client& bob = game.join("bob");
    form_party(game, ada, bob);
    const ContentId crypt = enter_crypt(game, ada);
    enter_crypt(game, bob);
    game.command(ada, "open chest");
    kill_npcs_in(game, crypt);
    game.command(ada, "exit");
    game.command(bob, "party leave");

    const auto crowd_out = [&] {
        Client& other = game.join("other");
        CHECK(npcs_in(game, enter_crypt(game, other)).size() == 3);
        game.command(other, "exit");
    };
    crowd_out();
    REQUIRE(find_instance(game.world(), crypt) == nullptr);
    game->run(2s);
    game.restart(Headless::Stop::crash);

    Client& back = game.join(GENERATE("ada", "bob"));
    for (int round = 0; round < 5; ++round) {
        const ContentId resumed = enter_crypt(game, back);
        game->run(1s);
        CHECK(game.seen(back, "chest") == (game.character(back).name == "ada" ? 1 : 0)); // The room's, and not the urn.
        CHECK(npcs_in(game, resumed).empty());
        CHECK(door_in(game, resumed, 1) == DoorState::open);
        game.command(back, "exit");
        crowd_out();
    }
    CHECK(game.world().tables.evicted.size() <= 3);

    game->run(71s);
    CHECK(game.world().tables.evicted.empty());
    CHECK(npcs_in(game, enter_crypt(game, back)).size() == 3);
}

TEST_CASE("a run that has made way is not forgotten when another that its owner has visited makes way too") {
    Game game{with_crypt("max_instances = 1\nlinger_minutes = 1")};
    Client& ada = game.join("ada");
    Client& bob = game.join("bob");
    Client& cy = game.join("cy");
    kill_npcs_in(game, enter_crypt(game, ada));
    game.command(ada, "exit");
    const ContentId bobs = enter_crypt(game, bob);
    form_party(game, bob, ada);
    REQUIRE(enter_crypt(game, ada) == bobs);
    game.command(ada, "party leave");
    game.command(bob, "exit");
    enter_crypt(game, cy);
    game.command(cy, "exit");
    CHECK(npcs_in(game, enter_crypt(game, ada)).empty());
}

TEST_CASE("an owner whose instance has made way still gets a room's chest that was not opened, once") {
    Game game{with_crypt("max_instances = 1\nlinger_minutes = 1")};
    Client& ada = game.join("ada");
    Client& bob = game.join("bob");
    kill_npcs_in(game, enter_crypt(game, ada));
    const auto come_back = [&] {
        game.command(ada, ".tp 4.5 4.5 field");
        enter_crypt(game, bob);
        game.command(bob, "exit");
        enter_crypt(game, ada);
        game.teleport(ada, 7.5, 2.5);
        game->run(1s);
        return game.seen(ada, "chest");
    };
    CHECK(come_back() == 2);
    game.command(ada, "open chest");
    CHECK(come_back() == 1);
}

TEST_CASE("a guest's next instance lacks what was killed or opened in any that they have lately been in") {
    Game game{with_crypt("linger_minutes = 1")};
    Client& guest = game.join("guest");
    for (const bool is_played : {true, false}) {
        Client& host = game.join(is_played ? "ada" : "bob");
        const ContentId crypt = enter_crypt(game, host);
        form_party(game, host, guest);
        REQUIRE(enter_crypt(game, guest) == crypt);
        if (is_played) {
            game.command(guest, "open chest");
            kill_npcs_in(game, crypt, 1);
        }
        game.command(guest, "party leave");
    }
    const ContentId own = enter_crypt(game, guest);
    game->run(1s);
    CHECK(game.seen(guest, "chest") == 0);
    CHECK(npcs_in(game, own).size() == 1);
    kill_npcs_in(game, own);
    CHECK(door_in(game, own, 1) == DoorState::open);
}

TEST_CASE("going back into an instance in the tick in which it must make way does not pass the limit") {
    Game game{with_crypt("max_instances = 1\nlinger_minutes = 1")};
    Client& bob = game.join("bob");
    Client& ada = game.join("ada");
    const ContentId crypt = enter_crypt(game, ada);
    game.command(ada, "exit");
    game->send(bob, R"({"op": "command", "text": ".dungeon crypt"})");
    CHECK(game->command(ada, fmt::format(".dungeon {}", GENERATE(true, false) ? crypt.text() : "crypt")).code ==
          "unavailable");
    CHECK(game.world().tables.instances.size() == 1);
}

TEST_CASE("a game master closes an instance only over those of a lower role") {
    Game game{with_crypt()};
    Client& gm = game.join("gm", Role::gm);
    const Role role = GENERATE(Role::builder, Role::gm, Role::admin);
    const ContentId crypt = enter_crypt(game, game.join("other", role));
    CHECK(game->command(gm, fmt::format(".close_instance {}", crypt)).code == (role < Role::gm ? "" : "forbidden"));
    enter_crypt(game, gm);
    game.command(gm, ".close_instance");
}

TEST_CASE("one whose invitation was declined must wait to ask again") {
    Game game;
    Client& ada = game.join("ada");
    Client& bob = game.join("bob");
    game.command(ada, "invite bob");
    game.command(bob, "party decline");
    const Reply again = game->command(ada, "invite bob");
    CHECK(again.code == "rate_limited");
    CHECK(again.text == "You can invite bob again in 120 s.");
    CHECK(game->command(bob, "join").code == "not_found");
    game->run(2min);
    form_party(game, ada, bob);
}
